"""Sight, view, hearing and deafness, and the reasons given when they fail."""

import math

import pytest

from core.ai.why import hearing_of_last_noise, why_not_seeing
from tests.drawn import draw, enemy, facing_one, hall, run, shoot


def watcher(distance, facing=None, deaf=None, **keys):
    entry = enemy("imp", (1.5 + distance, 4.5), facing=facing, deaf=deaf, hp=9)
    world = draw(hall(40), enemies=[entry], types={"imp": keys}, chase=0, facing=180)
    return world, world.enemies[0]


@pytest.mark.parametrize(
    ("distance", "facing", "keys", "reason"),
    [
        (12, None, {}, None),
        (13, None, {}, "out of range (13.0 > sight 12)"),
        (20, None, {"sight": 20}, None),
        (5, 120, {"view": 120}, None),
        (5, 119, {"view": 120}, "out of view (61° > 60°)"),
        (5, 0, {}, None),
    ],
)
def test_it_sees_within_its_range_and_its_view(distance, facing, keys, reason):
    world, imp = watcher(distance, facing, **keys)
    run(world)
    assert (imp.has_target, why_not_seeing(world, imp)) == (reason is None, reason)


@pytest.mark.parametrize(("tile", "reason"), [("#", "wall at 3,1"), ("D", "shut door at 3,1")])
def test_what_stops_sight_is_named(tile, reason):
    world = draw(f"#######\n#@.{tile}.i#\n#######", i="imp")
    run(world)
    assert why_not_seeing(world, world.enemies[0]) == reason


def test_a_cloak_is_named():
    world, imp = facing_one("imp", 4)
    run(world, stage="cloak")
    assert why_not_seeing(world, imp) == "cloak"


@pytest.mark.parametrize(
    ("distance", "keys", "answer"),
    [
        (3, {}, (True, "3 steps off")),
        (4, {}, (False, "too far (4 steps > hearing 3)")),
        (6, {"hearing": 6}, (True, "6 steps off")),
        (2, {"deaf": True}, (False, "deaf")),
    ],
)
def test_it_hears_within_its_steps_unless_it_is_deaf(distance, keys, answer):
    world, imp = watcher(distance, facing=0, view=90, **keys)
    run(world, fire=True)
    assert hearing_of_last_noise(world, imp) == answer
    assert (imp.state != "dormant") == answer[0]


def test_a_door_between_is_named():
    world = draw("######\n#@Di.#\n######", i="imp", facing=180)
    run(world, fire=True)
    assert hearing_of_last_noise(world, world.enemies[0]) == (False, "a wall or door is between")


def test_one_shot_in_the_back_turns_round_though_it_is_deaf():
    world, imp = watcher(6, facing=0, deaf=True, view=90)
    run(world, 30)
    assert imp.state == "dormant"
    shoot(world, imp)
    assert (imp.has_target, imp.facing) == (True, pytest.approx(math.pi))
