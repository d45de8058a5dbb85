"""The cloak, taken during each task."""

import pytest

from core.ai.task import occupied
from core.catalog import CATALOG
from core.world import Pickup
from tests.drawn import facing_one, only, run, run_until, shoot, wait_for


def take_cloak(world):
    world.pickups.append(Pickup("cloak", world.player.at))
    return run(world)


def test_the_cloak_hides_the_player_for_15_seconds():
    world, _ = facing_one("imp", 3)
    take_cloak(world)
    assert wait_for(world, "state", cause="sight")["tick"] == 1 + 900


@pytest.mark.parametrize("kind", CATALOG)
def test_nobody_sees_attacks_or_touches_a_hidden_player(kind):
    world, foe = facing_one(kind, 0.65, state="aware")
    foe.hp = (foe.hp + 1) // 2
    events = take_cloak(world) + run(world, 300)
    assert not (foe.sees or foe.has_target or "fuse" in foe.timers)
    assert not only(events, "state", to="attacking") and not only(events, "player_hit")


def test_a_demon_treats_it_as_sight_lost():
    world, foe = facing_one("imp", 5)
    run(world)
    assert only(take_cloak(world), "state", to="hunting", cause="sight lost")
    run(world, 20, strafe=1)
    assert foe.lkp == (8.5, 8.5)


def test_a_demons_swing_under_way_misses():
    world, _ = facing_one("imp", 1)
    events = run(world, 10) + take_cloak(world) + run(world, 30)
    assert only(events, "strike") and not only(events, "player_hit")


@pytest.mark.parametrize(
    ("kind", "distance", "task", "phase"),
    [
        ("stalker", 8, "chase", ""),
        ("giant", 5, "direct_chase", ""),
        ("stalker", 3, "lunge", "warn"),
        ("stalker", 3, "lunge", "dash"),
        ("minotaur", 3, "axe", ""),
        ("harpy", 5, "ranged", "windup"),
        ("sleipnir", 4, "quake", "quake"),
        ("snake", 8, "burrow", "underground"),
        ("snake", 3, "burrow", "ring"),
        ("snake", 3, "burrow", "exposed"),
    ],
)
def test_a_myth_stops_on_the_next_tick_and_forgets_target_and_route(kind, distance, task, phase):
    world, foe = facing_one(kind, distance, state="aware")
    foe.hp = foe.hp // 2
    run_until(world, lambda: (foe.task, foe.phase) == (task, phase))
    run(world, 2)
    take_cloak(world)
    assert (foe.state, foe.has_target, foe.lkp, occupied(foe)) == ("wander", False, None, None)
    assert foe.journey.goal is None or foe.journey.goal in foe.circuit
    events = run(world, 200)
    assert not only(events, "player_hit") and not only(events, "bolt")


@pytest.mark.parametrize(("kind", "task"), [("harpy", "triangle_patrol"), ("stalker", "wander")])
def test_patrols_and_strolls_carry_on(kind, task):
    world, foe = facing_one(kind, 15, state="wander")
    run(world, 5)
    take_cloak(world)
    assert (foe.task, foe.moved_at) == (task, world.tick)


def test_a_lunge_called_off_by_the_cloak_costs_no_cooldown():
    world, foe = facing_one("stalker", 2)
    run(world, 10)
    take_cloak(world)
    world.player.cancel("cloak")
    run(world)
    assert foe.phase == "warn"


def test_a_hit_from_under_the_cloak_starts_a_hunt_to_where_the_shot_came_from():
    world, foe = facing_one("stalker", 6)
    take_cloak(world)
    shoot(world, foe)
    run(world, 30, strafe=1)
    assert (foe.task, foe.lkp, foe.has_target) == ("hunt", (8.5, 8.5), False)
    assert wait_for(world, "state")["to"] == "wander"
