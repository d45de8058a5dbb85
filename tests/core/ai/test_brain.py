"""Choosing among tasks, and saying why."""

import pytest

from core.ai.why import explain
from core.history.snapshot import take_snapshot
from tests.core.menagerie import menagerie, play
from tests.drawn import draw, enemy, facing_one, only, run, shoot


def standings(world, foe):
    return [(v.key, v.priority, v.status, v.reason) for v in explain(world, foe)]


def test_every_task_is_listed_by_priority_with_its_reason():
    world, foe = facing_one("stalker", 6.5, state="aware")
    run(world, 12)
    assert standings(world, foe) == [
        ("lunge", 20, "blocked", "out of range (6.0 > 3)"),
        ("chase", 10, "running", ""),
        ("hunt", 5, "blocked", "it is aware"),
        ("wander", 1, "blocked", "it is aware"),
    ]


def test_the_eligible_task_of_highest_priority_runs():
    world, foe = facing_one("stalker", 2)
    run(world)
    assert standings(world, foe)[:2] == [
        ("lunge", 20, "running", "warn"),
        ("chase", 10, "eligible", ""),
    ]


def test_a_level_can_reorder_the_priorities():
    world, foe = facing_one("stalker", 2, types={"stalker": {"tasks": {"lunge": 1, "chase": 2}}})
    run(world)
    assert foe.task == "chase"


def test_a_cooldown_says_how_long_is_left():
    world, foe = facing_one("imp", 1.4, chase=0)
    run(world, 25 + 30)
    assert standings(world, foe)[0] == ("attack", 20, "blocked", "cooldown 0.5 s")


def test_a_blocked_lunge_names_the_body_in_its_way():
    world = draw("@.is", i="imp", s=enemy("stalker", state="aware"), chase=0)
    assert explain(world, world.enemies[1])[0].reason == "line blocked by #0"


@pytest.mark.parametrize(("hp", "reason"), [(8, "in pain"), (1, "dead")])
def test_pain_and_death_block_every_task(hp, reason):
    world, foe = facing_one("medusa", 5, hp=hp)
    shoot(world, foe)
    assert {verdict.reason for verdict in explain(world, foe)} == {reason}


def test_a_task_that_loses_its_turn_drops_its_route():
    world = draw("......\n@.#..m\n......", m=enemy("medusa", state="aware"))
    foe = world.enemies[0]
    run(world, 3)
    assert foe.journey.route
    world.player.at = 3.5, foe.at[1]
    shoot(world, foe)
    assert (foe.task, foe.journey.route, foe.journey.goal) == ("idle", [], None)


def test_each_change_of_state_is_logged_with_its_cause():
    world, foe = facing_one("imp", 1.3, chase=0)
    events = only(run(world, 30), "state")
    logged = [(t.tick, t.before, t.after, t.cause) for t in foe.log]
    assert logged == [(e["tick"], e["from"], e["to"], e["cause"]) for e in events]
    assert [cause for *_, cause in logged] == ["sight", "in range", "windup over"]


def test_explaining_never_changes_the_world():
    world, untouched = menagerie(1), menagerie(1)
    for events, same in zip(play(world, 1, 300), play(untouched, 1, 300), strict=True):
        for foe in world.enemies:
            assert all(v.reason for v in explain(world, foe) if v.status == "blocked")
        assert events == same
    assert take_snapshot(world) == take_snapshot(untouched)
