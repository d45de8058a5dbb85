"""The harpy and Sleipnir."""

import math

import pytest

from core.ai.tasks.patrol import Round
from tests.drawn import (
    draw,
    enemy,
    facing_one,
    hall,
    only,
    run,
    run_until,
    shoot,
    ticks_of,
    wait_for,
)

STILL_HARPY = {"harpy": {"speed": 0}}
STILL_SLEIPNIR = {"sleipnir": {"speed": 0}}


def corners_visited(world, foe, count):
    visited = []
    for _ in range(count):
        waypoint = foe.recall(Round).next
        run_until(world, lambda waypoint=waypoint: foe.recall(Round).next != waypoint)
        visited.append((round(foe.at[0], 5), round(foe.at[1], 5)))
    return visited


@pytest.mark.parametrize("kind", ["harpy", "sleipnir", "snake"])
def test_patrollers_and_the_snake_start_dormant_only_when_told(kind):
    rolled = {facing_one(kind, 15, state=None, seed=seed)[1].state for seed in range(8)}
    assert (rolled, facing_one(kind, 15, state="dormant")[1].state) == ({"wander"}, "dormant")


@pytest.mark.parametrize(("kind", "speed"), [("harpy", 3), ("sleipnir", 6)])
def test_a_patroller_moves_at_its_own_speed(kind, speed):
    world, foe = facing_one(kind, 15)
    run(world, 30)
    assert foe.walked == pytest.approx(speed / 2)


def test_a_harpy_loops_a_triangle_round_its_spawn_point():
    world, harpy = facing_one("harpy", 15)
    assert corners_visited(world, harpy, 4) == [(21.5, 8.5), (23.5, 10), (25.5, 8.5), (21.5, 8.5)]


def test_sleipnir_loops_a_10_by_10_rectangle_round_its_spawn_point():
    world, foe = facing_one("sleipnir", 15)
    lap = [(18.5, 3.5), (28.5, 3.5), (28.5, 13.5), (18.5, 13.5), (18.5, 3.5)]
    assert corners_visited(world, foe, 5) == lap


@pytest.mark.parametrize(("kind", "corners"), [("harpy", 3), ("sleipnir", 4)])
def test_a_patrol_is_pulled_in_where_walls_cut_it(kind, corners):
    world = draw("@#...\n##.p.\n##...", p=kind)
    foe = world.enemies[0]
    visited = corners_visited(world, foe, corners)
    assert len(set(visited)) == corners
    assert visited == [pytest.approx(corner) for corner in foe.circuit]


def test_a_patrol_routes_round_a_wall_between_waypoints():
    rows = hall(18, 15, start=(1, 1)).split("\n")
    for y in (1, 2, 3):
        rows[y] = rows[y][:9] + "#" + rows[y][10:]
    world = draw("\n".join(rows), enemies=[enemy("sleipnir", (9.5, 7.5))], god=True)
    assert corners_visited(world, world.enemies[0], 2) == [(4.5, 2.5), (14.5, 2.5)]


def test_a_harpy_flies_over_bodies():
    world = draw("@#.ih..", h="harpy", i="imp")
    assert corners_visited(world, world.enemies[0], 1) == [(2.5, 0.5)]
    assert world.tick <= 41


@pytest.mark.parametrize(("distance", "task"), [(6, "ranged"), (6.01, "triangle_patrol")])
def test_a_harpy_hovers_on_seeing_the_player_within_6(distance, task):
    world, harpy = facing_one("harpy", distance, types=STILL_HARPY)
    run(world)
    assert harpy.task == task


def test_it_fires_every_1_8_seconds_after_half_a_seconds_windup_without_moving():
    world, harpy = facing_one("harpy", 5)
    world.player.start("invuln", 10)
    events = run(world, 250)
    assert ticks_of(events, "state", to="attacking") == [1, 109, 217]
    assert ticks_of(events, "bolt") == [31] * 3 + [139] * 3 + [247] * 3
    assert harpy.walked == 0


def test_a_volley_is_three_bolts_10_degrees_apart_at_5_units_a_second():
    world, harpy = facing_one("harpy", 5)
    wait_for(world, "bolt")
    run(world, 29)
    turns = sorted(math.degrees(bolt.angle) for bolt in world.bolts)
    assert turns == pytest.approx([170, 180, 190])
    assert [math.dist(harpy.at, bolt.at) for bolt in world.bolts] == pytest.approx([2.5] * 3)


def test_past_7_it_resumes_its_patrol_at_the_same_waypoint():
    world, harpy = facing_one("harpy", 15)
    corners_visited(world, harpy, 1)
    for distance, task in [(5, "ranged"), (7, "ranged"), (7.01, "triangle_patrol")]:
        world.player.at = harpy.at[0] - distance, harpy.at[1]
        run(world, 5)
        assert harpy.task == task
    assert corners_visited(world, harpy, 1) == [(23.5, 10)]


def test_a_harpy_stops_firing_when_the_player_is_out_of_sight():
    world = draw("@...h\n.####\n.####", h="harpy", types=STILL_HARPY)
    run(world, 20)
    world.player.at = 0.5, 2.5
    assert not only(run(world, 120), "bolt")


def test_sleipnir_warns_then_tramples_once_a_lap_within_2_units_without_stopping():
    world, foe = facing_one("sleipnir", 15)
    world.player.at = 24.5, 1.6
    run_until(world, lambda: foe.warning)
    assert world.distance_to_player(foe) > 4
    hit = wait_for(world, "player_hit")
    assert (hit["cause"], hit["damage"]) == ("trample", 2)
    assert 1.9 < world.distance_to_player(foe) <= 2
    assert foe.walked == pytest.approx(world.tick / 10, abs=0.1)


@pytest.mark.parametrize(("away", "again"), [(4.99, False), (5.01, True)])
def test_trampling_rearms_beyond_5_units(away, again):
    world, foe = facing_one("sleipnir", 15)
    hits = []
    for distance in (1.5, away, 1.5):
        world.player.timers.clear()
        world.player.at = foe.at[0] + distance * 0.5**0.5, foe.at[1] + distance * 0.5**0.5
        world.player.at = tuple(value - 0.1 * 0.5**0.5 for value in world.player.at)
        hits.append(bool(only(run(world), "player_hit")))
    assert hits == [True, False, again]


def test_from_half_hp_it_halts_for_three_quakes_a_second_apart():
    world, foe = facing_one("sleipnir", 4, types=STILL_SLEIPNIR)
    foe.hp = 16
    assert not only(run(world, 99), "state")
    shoot(world, foe)
    world.player.start("invuln", 10)
    events = run(world, 300)
    assert ticks_of(events, "state", to="attacking") == [101]
    assert ticks_of(events, "quake") == [161, 221, 281]


@pytest.mark.parametrize(("distance", "damage"), [(5, [2]), (5.01, [])])
def test_a_quake_hurts_out_to_5_units(distance, damage):
    world, foe = facing_one("sleipnir", 4)
    foe.hp = 15
    run(world)
    world.player.at = 12.5 + distance, 8.5
    assert [hit["damage"] for hit in only(run(world, 60), "player_hit")] == damage
    assert foe.at == (12.5, 8.5)
