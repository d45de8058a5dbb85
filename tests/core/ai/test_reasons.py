"""A reason never contradicts itself, and never calls an enemy dead before it has arrived."""

import math

import pytest

from core.ai.signs import absence_of
from core.ai.task import cooling_down
from core.ai.why import explain, why_not_seeing
from core.command import IDLE
from core.history.futures import Futures
from core.history.trace import trace_line
from tests.drawn import draw, enemy, facing_one, hall, run, run_until


def reason_for(world, foe, key):
    return next(verdict.reason for verdict in explain(world, foe) if verdict.key == key)


@pytest.mark.parametrize(
    ("when", "hp", "distance", "reason"),
    [
        ({"hp_below": 0.66}, 664, 5, "hp_below 0.66: it has 0.664"),
        ({"hp_below": 0.66}, 660, 5, "hp_below 0.66: it has exactly 0.66"),
        ({"hp_below": 0.662}, 663, 5, "hp_below 0.662: it has 0.663"),
        ({"hp_below": 0.66}, 700, 5, "hp_below 0.66: it has 0.70"),
        ({"hp_above": 0.5}, 497, 5, "hp_above 0.5: it has 0.497"),
        ({"closer_than": 5}, 1000, 5.03, "closer_than 5: it is 5.03 off"),
        ({"farther_than": 5}, 1000, 4.97, "farther_than 5: it is 4.97 off"),
        ({"farther_than": 5}, 1000, 5, "farther_than 5: it is exactly 5 off"),
        ({}, 1000, 7.04, "out of range (7.04 > 7)"),
        ({}, 1000, 7.26, "out of range (7.3 > 7)"),
    ],
)
def test_a_figure_stays_on_its_side_of_the_limit(when, hp, distance, reason):
    types = {"imp": {"range": 7, "when": {"attack": when}}}
    world, imp = facing_one("imp", distance, hp=1000, chase=0, types=types)
    imp.hp = hp
    run(world, 2)
    assert reason_for(world, imp, "attack") == reason


def test_just_out_of_sight():
    world, imp = facing_one("imp", 12.02, chase=0)
    run(world)
    assert why_not_seeing(world, imp) == "out of range (12.02 > sight 12)"


def test_just_out_of_view():
    world, imp = facing_one("imp", 5, chase=0, types={"imp": {"view": 120}})
    imp.facing = math.radians(119.7)
    run(world)
    assert why_not_seeing(world, imp) == "out of view (60.3° > 60°)"


def test_just_far_enough():
    types = {"imp": {"range": 6.44, "tasks": {"keep_distance": 20, "demon_chase": 10}}}
    world, imp = facing_one("imp", 3.24, chase=0, types=types)
    run(world, 2)
    assert reason_for(world, imp, "keep_distance") == "far enough (3.24 of 3.22)"


def test_the_last_tick_of_a_cooldown_is_not_zero():
    _, imp = facing_one("imp", 5)
    imp.start("cooldown", 1 / 60)
    assert cooling_down(imp) == "cooldown 0.02 s"


def ambush():
    """Return a world whose one imp is called for when the player has walked a few cells."""
    return draw(
        hall(),
        enemies=[enemy("imp", (15.5, 4.5), waiting=True, tag="ambush")],
        areas=[{"name": "trap", "from": (3, 1), "to": (4, 7)}],
        triggers=[{"when": {"enter": "trap"}, "spawn": "ambush"}],
    )


def words_about(world):
    """Return every reason that `sim --why` gives for the last enemy."""
    line = trace_line(world, [], why=True)["enemies"][-1]
    return {task["reason"] for task in line["tasks"]} | set(filter(None, line["why"].values()))


def test_an_enemy_waits_then_enters_and_only_then_can_be_dead():
    world = ambush()
    assert words_about(world) == {"waiting for a trigger"}
    run_until(world, lambda: world.incoming, forward=1)
    assert words_about(world) == {"waiting to enter"}
    run_until(world, lambda: world.enemies[0].alive)
    assert absence_of(world, world.enemies[0]) is None
    run_until(world, lambda: not world.enemies[0].alive, fire=True, forward=1)
    assert "dead" in words_about(world)


def test_an_enemy_over_its_cap_waits_to_enter():
    world = draw(hall(), enemies=[enemy("imp", count=2, max_alive=1)])
    assert words_about(world) == {"waiting to enter"}


def test_an_enemy_that_arrives_in_only_one_future_does_not_die_in_the_other():
    world, other = ambush(), ambush()
    for each in (world, other):
        run_until(each, lambda each=each: each.incoming, forward=1)
    futures = Futures(world, 0, [IDLE] * 60)
    other.incoming.clear()
    for _ in range(60):
        futures.advance(other, run(other))
    assert futures.divergence[1] == "imp #0 does not arrive"
