"""A soul stone brings back its dead until it is broken, and is a thing in every other way."""

import pytest

from core.ai.words.sentence import says
from core.bot.rank import summarise
from core.combat.death import kill
from core.play.goals import enemies_left
from core.render.scene.threads import threads_of
from tests.drawn import draw, enemy, hall, only, run, run_until, shoot, wait_for

GRAVE = (9.5, 2.5)


def crypt(rest="wing", stone_type="soul_stone", others=(), **keys):
    enemies = [
        enemy(stone_type, (6.5, 4.5), tag="stone", hp=2),
        enemy("imp", GRAVE, tag="wing"),
        enemy("imp", (15.5, 6.5)),
        *others,
    ]
    triggers = [{"when": {"dead": "stone"}, "rest": rest}]
    world = draw(hall(), enemies=enemies, triggers=triggers, respawn=True, god=True, **keys)
    return world, *world.enemies[:3]


def test_a_stone_s_dead_get_up_where_they_fell():
    world, stone, imp, _ = crypt()
    kill(world, imp)
    assert says(world, imp).startswith("Dead, but soul stone #0 will bring it back in ")
    assert says(world, stone).startswith("Bringing back 1 of the dead")
    assert wait_for(world, "respawn")["by"] == stone.id
    assert world.enemies[1].at == GRAVE


@pytest.mark.parametrize(("rest", "held"), [("wing", [1]), (True, [1, 2])])
def test_threads_run_to_just_those_that_breaking_it_lays_to_rest(rest, held):
    world, stone, imp, stranger = crypt(rest)
    kill(world, imp)
    kill(world, stranger)
    ends = {thread.end[:2] for thread in threads_of(world)}
    assert ends == {world.enemies[number].at for number in held}
    kill(world, stone)
    assert [event["enemy"] for event in only(run(world), "rest")] == held
    assert not threads_of(world)
    assert says(world, imp) == "Dead, and at rest: it will not come back."
    run(world, 400)
    assert [one.alive for one in world.enemies] == [False, False, rest == "wing"]


def test_one_that_is_due_on_the_very_tick_that_the_stone_breaks_stays_down():
    world, stone, imp, _ = crypt()
    stone.hp = 1
    kill(world, imp)
    imp.timers["respawn"].left = 1
    events = shoot(world, stone)
    assert only(events, "rest") and not only(events, "respawn")


def test_one_that_dies_after_the_stone_stays_down():
    world, stone, imp, _ = crypt()
    kill(world, stone)
    run(world)
    kill(world, imp)
    assert not imp.timers


def test_a_level_s_own_type_without_tasks_is_a_stone_too():
    world, idol, imp, _ = crypt(stone_type="idol", types={"idol": {"base": "imp", "tasks": {}}})
    kill(world, imp)
    assert len(threads_of(world)) == 1
    kill(world, idol)
    assert not idol.timers


def test_a_stone_does_not_move_bleed_count_or_come_back():
    raiser = enemy("necromancer", (9.5, 6.5), "aware")
    world, stone, *_ = crypt(others=[raiser])
    assert enemies_left(world) == 3
    shoot(world, stone)
    assert (stone.at, stone.state, stone.hp) == ((6.5, 4.5), "dormant", 1)
    assert "blood" not in {effect.kind for effect in world.effects}
    run_until(world, lambda: not stone.alive, fire=True)
    run(world, 400)
    summary = summarise(world)
    assert not world.enemies[0].alive
    assert (world.tally.kills, summary.kills, summary.enemies) == (0, 0, 3)


def test_other_enemies_neither_hurt_a_stone_nor_take_it_for_a_rival():
    enemies = [enemy("soul_stone", (6.5, 4.5)), enemy("stoker", (9.5, 4.5), "aware", side="red")]
    world = draw(hall(), enemies=enemies, infighting=True, god=True)
    events = run(world, 240)
    assert only(events, "player_hit") and not only(events, "enemy_hit")
    assert world.enemies[1].foe is None
