"""The Minotaur's swings, to the tick."""

import math

import pytest

from core.ai.tasks.axe import Arm
from core.geometry import ahead
from tests.drawn import facing_one, only, run, ticks_of, wait_for


def swinging(*, charging):
    """A Minotaur on the tick that its swing begins."""
    world, minotaur = facing_one("minotaur", 3 if charging else 1.2)
    if not charging:
        minotaur.start("cooldown", 60)
    assert wait_for(world, "swing")["charging"] == charging
    return world, minotaur


def hits_if_in_reach_only_at(age, *, charging, distance=1.0, degrees=0):
    world, minotaur = swinging(charging=charging)
    world.player.at = 3.5, 8.5
    run(world, age - 1)
    world.player.at = ahead(minotaur.at, math.radians(180 + degrees), distance)
    return bool(only(run(world), "player_hit", cause="axe", damage=2))


@pytest.mark.parametrize(("distance", "swings"), [(1.3, [1]), (1.31, [2])])
def test_it_swings_when_the_player_is_within_1_3(distance, swings):
    world, minotaur = facing_one("minotaur", distance)
    minotaur.start("cooldown", 60)
    assert ticks_of(run(world, 5), "swing") == swings


@pytest.mark.parametrize(("age", "hits"), [(23, False), (24, True), (35, True), (36, False)])
def test_a_standing_swing_can_hit_from_0_4_to_0_6_seconds(age, hits):
    assert hits_if_in_reach_only_at(age, charging=False) == hits


@pytest.mark.parametrize(("age", "hits"), [(17, False), (18, True), (29, True), (30, False)])
def test_a_charging_swing_can_hit_from_0_3_to_0_5_seconds(age, hits):
    assert hits_if_in_reach_only_at(age, charging=True) == hits


@pytest.mark.parametrize(("charging", "ticks"), [(False, 42), (True, 54)])
def test_a_swing_lasts_0_7_seconds_or_0_9_in_a_charge_and_outlasts_the_dash(charging, ticks):
    world, _ = swinging(charging=charging)
    began = world.tick
    ended = wait_for(world, "state")
    assert (ended["tick"] - began, ended["cause"]) == (ticks, "swing over")


@pytest.mark.parametrize(
    ("distance", "degrees", "hits"),
    [
        (1.3, 0, True),
        (1.31, 0, False),
        (1, 59.9, True),
        (1, -59.9, True),
        (1, 61, False),
        (1, -61, False),
    ],
)
def test_a_swing_covers_1_3_units_and_60_degrees_either_side_of_its_first_facing(
    distance, degrees, hits
):
    assert hits_if_in_reach_only_at(28, charging=False, distance=distance, degrees=degrees) == hits


def test_a_swing_hits_at_most_once():
    world, _ = swinging(charging=False)
    hits = []
    for _ in range(42):
        world.player.timers.clear()
        hits += ticks_of(run(world), "player_hit")
    assert hits == [25]


def test_swings_start_at_least_a_second_apart():
    world, minotaur = facing_one("minotaur", 1.2)
    world.player.start("invuln", 10)
    minotaur.start("cooldown", 60)
    assert ticks_of(run(world, 150), "swing") == [1, 61, 121]


def test_a_swing_keeps_its_feet_and_its_facing():
    world, minotaur = swinging(charging=False)
    run(world, 40, strafe=1)
    assert (minotaur.at, minotaur.facing) == ((9.7, 8.5), math.pi)


@pytest.mark.parametrize(("charging", "window"), [(False, range(24, 36)), (True, range(18, 30))])
def test_the_drawn_arc_crosses_during_exactly_the_damage_window(charging, window):
    world, minotaur = swinging(charging=charging)
    crossing = [
        age for age in range(54) if 0 <= minotaur.recall(Arm).swing.swept(world.tick + age) < 1
    ]
    assert crossing == list(window)
