"""The player on stairs, ledges, slants and lifts."""

import math
import random
from itertools import pairwise

import pytest

from core.history.snapshot import restore, take_snapshot
from core.player import PLAYER_RADIUS
from core.world import Hit
from tests.drawn import draw, only, ramp, run, run_until

LIFT = {"at": [[3, 1]], "to": 1.2}
OCTAGON = """
    #########
    ###/./###
    ##/.../##
    #/...../#
    #...@...#
    #/...../#
    ##/.../##
    ###/./###
    #########
"""


@pytest.mark.parametrize("floors", ["..2468aaaa", "aa8642...."])
def test_stairs_cost_no_speed_and_the_view_follows_smoothly(floors):
    world, level = ramp(floors), ramp("." * 10)
    views = [world.player.view_height]
    for _ in range(110):
        run(world, forward=1)
        views.append(world.player.view_height)
    run(level, 110, forward=1)
    assert world.player.at == level.player.at
    assert max(abs(after - before) for before, after in pairwise(views)) < 0.07
    assert views[-1] == pytest.approx(world.ground.floor_at((9, 1)) + 0.7, abs=0.01)


def test_a_ledge_stops_the_player_as_a_wall_does():
    world = ramp("..33")
    run(world, 60, forward=1)
    assert (world.player.at, world.player.z) == ((2.75, 1.5), 0)


def test_a_player_who_clips_the_side_of_a_stair_slips_onto_it():
    world = draw("#######\n#.....#\n#@....#\n#######", floors=".\n...666\n...246")
    world.player.at = (1.5, 2.05)
    run(world, 70, forward=1)
    assert world.player.z == 1.2


def test_a_fall_is_quick_and_harmless_and_no_sprint_crosses_a_gap():
    world = ramp("666.666")
    run_until(world, lambda: world.player.z < 1.2, forward=1, sprint=True)
    run(world, 15, forward=1, sprint=True)
    assert (world.player.at[0], world.player.z, world.player.kit.hp) == (4.75, 0, 10)


def test_a_blow_pushes_the_player_off_no_ledge():
    world = ramp("33...", ".@...")
    world.hits.append(Hit(None, world.player, 1, "keg", (1.5, 1.5)))
    run(world, 20)
    assert world.player.z == 0.6
    assert world.player.at[0] > 3


def test_the_player_slides_the_whole_length_of_a_run_of_slants():
    world = draw(OCTAGON)
    world.player.at = (6.5, 3.8)
    world.player.angle = -math.pi / 2
    run(world, 70, forward=1)
    assert world.player.at == pytest.approx((4.75, 1.25), abs=0.05)


def test_no_walk_ends_inside_a_slant():
    dice = random.Random(1)
    world = draw(OCTAGON)
    for _ in range(40):
        world.player.angle = dice.uniform(0, math.tau)
        for _ in range(40):
            run(world, forward=1, sprint=True)
            x, y = world.player.at
            assert abs(x - 4.5) + abs(y - 4.5) + 2 * PLAYER_RADIUS <= 4 + 1e-5
    assert restore(world.level, take_snapshot(world)) == world


def test_a_lift_carries_the_player_waits_and_comes_back():
    world = ramp("...666", lifts=[LIFT])
    walls = world.grid.walls
    events = run_until(world, lambda: world.player.at[0] > 3.4, forward=1) + run(world, 300)
    assert world.player.z == 1.2
    assert [event["kind"] for event in events] == ["floor_start", "floor_stop"]
    run_until(world, lambda: world.player.at[0] > 4.25, forward=1)
    run(world, 115)
    assert world.ground.floor_at((3, 1)) == 1.2
    run(world, 55)
    assert world.ground.floor_at((3, 1)) == 0
    assert world.grid.walls is walls


def test_use_calls_a_lift_from_beside_it_but_brushing_past_does_not():
    world = ramp("...666", lifts=[LIFT], facing=180)
    world.player.at = (2.9, 1.5)
    assert run(world, 5) == []
    assert only(run(world, use=True), "floor_start", to=1.2)


def test_a_snapshot_holds_a_lift_in_mid_travel():
    world = ramp("...666", lifts=[LIFT])
    run_until(world, lambda: world.player.z > 0.5, forward=1)
    twin = restore(world.level, take_snapshot(world))
    assert twin.ground.floors == world.ground.floors
    assert run(twin, 40, forward=1) == run(world, 40, forward=1)
    assert twin == world


def test_a_move_brings_uneven_floors_to_one_height_with_what_is_on_them():
    area = {"name": "bridge", "from": [3, 1], "to": [5, 1]}
    move = {"when": {"time": 0}, "move": {"area": "bridge", "to": 1.0, "seconds": 0.5}}
    world = ramp("....a", "@.i.i", i="imp", chase=0, areas=[area], triggers=[move])
    world.enemies[1].z = 2.0
    run(world, 31)
    assert world.ground.floors[1][2:6] == [0, 1, 1, 1]
    assert [enemy.z for enemy in world.enemies] == [1, 1]


def test_a_rising_floor_waits_for_a_player_under_a_low_ceiling():
    low = {"from": [2, 1], "to": [2, 1], "height": 1.2}
    world = ramp("...666", lifts=[LIFT], areas=[low])
    world.player.at = (3.1, 1.5)
    run(world, 100)
    assert world.player.z == pytest.approx(0.4)
    run(world, 60, forward=1)
    assert world.player.z == 1.2


@pytest.mark.parametrize(("ledge", "reached"), [("3", True), ("4", False)])
def test_a_pickup_and_an_exit_are_reached_from_0_6_below(ledge, reached):
    world = ramp(f"..{ledge}", pickups=[{"type": "shard", "at": [3.2, 1.5]}])
    events = run(world, 40, forward=1) + run(world, use=True)
    assert bool(only(events, "pickup")) is reached
    assert bool(only(events, "exit")) is reached


def test_a_teleport_stands_the_player_on_the_far_floor():
    world = ramp("..aa", triggers=[{"when": {"time": 0}, "teleport": [3.5, 1.5]}])
    run(world)
    assert (world.player.z, world.player.view_height) == (2, 2.7)


def test_walking_at_a_ledge_beside_another_does_not_drift_sideways():
    world = draw("#####\n#@..#\n#...#\n#####", floors=".\n..66\n.666")
    run(world, 30, forward=1)
    assert world.player.at == (1.75, 1.5)
