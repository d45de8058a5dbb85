"""The sentence and the tasks' waits are plain, and agree with what the enemy does."""

import re

import pytest

from core.ai.tasks import TASKS
from core.ai.why import explain
from core.ai.words.names import TASK_TITLES, task_title
from core.ai.words.reasons import blindness_in_words, cause_in_words, obstacle_in_words, waiting_for
from core.ai.words.sentence import _ACCOUNTS, says
from core.history.snapshot import take_snapshot
from core.history.trace import trace_line
from core.simulation import step
from tests.core.ai.test_any_mind import any_world
from tests.core.ai.test_reasons import ambush
from tests.drawn import facing_one, run, run_until

RAW_NAME = re.compile(rf"_|\b({'|'.join(TASKS)}|lkp|cooldown|windup|None)\b")


def waits(world, foe):
    blocked = (verdict for verdict in explain(world, foe) if verdict.status == "blocked")
    return {one.key: waiting_for(world, foe, one.key, one.reason) for one in blocked}


def test_every_task_has_its_own_title_and_an_account():
    assert TASK_TITLES.keys() == _ACCOUNTS.keys() == TASKS.keys()
    assert len(set(TASK_TITLES.values())) == len(TASKS)
    assert task_title("play_dead") == "Play dead"


@pytest.mark.parametrize("seed", range(4))
def test_any_mind_is_put_in_plain_words_and_is_not_changed_by_it(seed):
    world, script = any_world(seed)
    for tick, command in enumerate(script):
        step(world, command)
        if tick % 12:
            continue
        for foe in world.enemies:
            sentence = says(world, foe)
            assert re.fullmatch(r"[A-Z].*\.", sentence) and not RAW_NAME.search(sentence)
            assert not any("_" in wait or "waits:" in wait for wait in waits(world, foe).values())
    stored = take_snapshot(world)
    trace_line(world, [], why=True)
    assert take_snapshot(world) == stored


def test_a_chase_and_what_the_other_tasks_wait_for():
    world, demon = facing_one("demon", 6)
    run(world, 2)
    assert says(world, demon) == "Chasing you, 6 cells away, because it sees you."
    assert trace_line(world, [], why=True)["enemies"][0]["says"] == says(world, demon)
    attack, hunt, wander = waits(world, demon).values()
    assert re.fullmatch(r"waits for you within [\d.]+ cells \(now [\d.]+\)", attack)
    assert (hunt, wander) == ("waits to lose track of you", "waits for it to give up")


def test_a_search_says_where_it_goes():
    world, demon = facing_one("demon", 4)
    run(world, 2)
    world.player.start("cloak", 5)
    run(world, 2)
    assert says(world, demon) == "Walking to where it last saw you, 4 cells away."


def test_a_condition_is_the_reason_for_running_and_for_waiting():
    types = {"imp": {"tasks": {"flee": 50, "demon_chase": 10}, "when": {"flee": {"hp_below": 0.5}}}}
    world, imp = facing_one("imp", 5, hp=1000, types=types)
    imp.hp = 504
    run(world, 2)
    assert waits(world, imp)["flee"] == "waits for health below 50% (now 50.4%)"
    imp.hp = 400
    run_until(world, lambda: imp.task == "flee")
    assert says(world, imp) == "Running from you, because its health is below 50%."


def test_one_still_to_arrive_is_not_dead():
    world = ambush()
    assert says(world, world.enemies[0]).startswith("Not here yet, because the trigger")
    run_until(world, lambda: world.enemies[0].alive, forward=1)
    run_until(world, lambda: not world.enemies[0].alive, fire=True, forward=1)
    assert says(world, world.enemies[0]) == "Dead."


def test_an_unknown_reason_is_shown_as_written():
    world, imp = facing_one("imp", 5)
    assert waiting_for(world, imp, "attack", "not {hurt} enough") == "waits: not {hurt} enough"
    assert waiting_for(world, imp, "attack", "hp_below a: it has b").startswith("waits: ")
    assert obstacle_in_words("the moon is full") == "the moon is full"
    assert cause_in_words("play_dead called off") == "its play dead was called off"


def test_an_idle_enemy_says_whether_it_must_see_you_or_only_have_you_near():
    world, imp = facing_one("imp", 6, types={"imp": {"sight": 4}})
    run(world, 2)
    assert says(world, imp).endswith(" until it sees you within 4 cells.")
    world, imp = facing_one("imp", 6, types={"imp": {"tasks": {"chase": 10}}})
    run(world, 2)
    assert says(world, imp).endswith(" until you come within 3 cells.")


def test_a_killer_does_not_claim_to_be_choosing_what_to_do():
    world, imp = facing_one("imp", 1)
    world.player.kit.hp = 1
    run_until(world, lambda: world.outcome == "dead")
    assert "About to" not in says(world, imp)


def test_one_that_can_only_touch_says_that_its_touch_hurts():
    world, imp = facing_one("imp", 2, types={"imp": {"tasks": {"demon_chase": 10}}})
    world.player.kit.hp = 100
    run(world, 720)  # Each touch knocks the player back, until a wall is behind them.
    assert says(world, imp) == "Pressing close to you, because its touch hurts."


@pytest.mark.parametrize(
    ("terse", "plain"),
    [
        ("out of range (8.0 > sight 5.5)", "8.0 cells is beyond its sight of 5.5"),
        ("shut door at 4,2", "a shut door is in the way"),
        ("floor at 4,2, 1.2 high", "a floor, 1.2 high, is in the way"),
    ],
)
def test_blindness_says_which_figure_is_the_limit_and_gives_no_coordinates(terse, plain):
    assert blindness_in_words(*facing_one("imp", 5), terse) == plain


def test_an_obstacle_is_named_without_coordinates():
    assert obstacle_in_words("blocked by the wall at 3,4") == "it is held up by the wall"
    narrow = obstacle_in_words("no route past a gap of 1 at 6,4, narrower than its 1.1")
    assert narrow == "it finds no way past a gap 1 cell wide, and its body is 1.1 wide"
