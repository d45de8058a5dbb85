"""What holds for enemies on any uneven ground."""

import math
import random

import pytest

from core.catalog import CATALOG
from core.geometry import cells_under, centre_of
from core.history.snapshot import restore, take_snapshot
from core.navigation.altitude import FALL_SPEED, FLIGHT_SPEED, sink_to_floors
from core.navigation.motion import step_toward
from core.navigation.search import find_route
from core.navigation.terrain import Terrain
from core.play.spawning import bring_in, new_enemy
from core.simulation import step
from core.space.grid import flood
from core.space.ground import ANY_HEIGHT, CLIMB
from tests.core.menagerie import commands
from tests.random_ground import HEIGHT, WIDTH, random_world

HAIR = 1e-4


def room_of(world, body):
    """The highest floor and the lowest ceiling, worked out apart from the code under test."""
    cells = cells_under(body.at, body.radius)
    floor = max(world.ground.floors[y][x] for x, y in cells)
    return floor, min(world.ground.ceilings[y][x] for x, y in cells)


def assert_in_the_open(world, foe):
    floor, ceiling = room_of(world, foe)
    assert world.grid.fences.fits(foe.at, foe.radius)
    assert floor - HAIR <= foe.z
    assert foe.buried or foe.z <= ceiling - 0.8 + HAIR


@pytest.mark.parametrize("seed", range(6))
def test_no_enemy_is_ever_in_a_wall_or_a_floor_or_takes_a_step_too_great(seed):
    kinds = sorted(CATALOG)[seed % 2 :: 2]
    types = {kind: {"drop": 3} for kind in kinds[seed % 3 :: 3]}
    groups = [{"type": kind, "state": "aware"} for kind in kinds]
    world = random_world(seed, enemies=groups, types=types, god=True, respawn=True, chase=3)
    for command in commands(seed, 300):
        before = [(foe, foe.z, room_of(world, foe)[0], foe.buried) for foe in world.enemies]
        revision = world.ground.revision
        events = step(world, command)
        for foe in world.enemies:
            if foe.alive:
                assert_in_the_open(world, foe)
        if world.ground.revision != revision or any(e["kind"] == "enemy_hit" for e in events):
            continue
        for foe, z, floor, buried in before:
            if foe.alive and foe.makeup.airborne:
                assert abs(foe.z - z) <= FLIGHT_SPEED / 60 + HAIR
            elif foe.alive and not buried:
                assert -foe.type.drop - HAIR <= room_of(world, foe)[0] - floor <= CLIMB + HAIR
                assert z - foe.z <= FALL_SPEED / 60 + HAIR


@pytest.mark.parametrize("seed", range(12))
def test_every_route_can_be_walked_and_a_small_body_finds_one_wherever_there_is_one(seed):
    dice = random.Random(seed)
    drop = dice.choice((0.4, 0.4, 0.8, 9))
    world = random_world(seed, moving=False, types={"imp": {"drop": drop, "speed": 8}})
    world.player.at = (0.0, 0.0)
    ground, walls = world.ground, world.grid.fences
    kind = dice.choice(("imp", "imp", "imp", "harpy"))
    foe = bring_in(world, new_enemy(world, world.types[kind], (1.5, 1.5)))
    limits = (ANY_HEIGHT, ANY_HEIGHT) if foe.makeup.airborne else (drop, CLIMB)
    cells = [(x, y) for x in range(WIDTH) for y in range(HEIGHT) if not walls.solid(x, y)]

    for foe.radius in (0.25, 0.3, 0.45, 0.6, 0.9, 1.2):
        places = [centre_of(cell) for cell in cells]
        places = [at for at in places if walls.fits(at, foe.radius)]
        places = [at for at in places if ground.has_headroom(at, foe.radius)]
        for start, goal in zip(dice.choices(places, k=4), dice.choices(places, k=4), strict=True):
            terrain = Terrain(ground, foe.radius, goal, *limits)
            found = find_route(walls, start, goal, foe.radius, terrain=terrain)
            if foe.radius < 0.5:
                reached = flood(
                    (int(start[0]), int(start[1])),
                    cells.__contains__,
                    can_step=lambda a, b: not ground.cell_barrier(a, b, *limits),
                )
                has_way = goal in map(centre_of, reached)
                assert not has_way or found.outcome in ("direct", "found")
            world.crowd.move(foe, start)
            foe.z = ground.floor_under(start, foe.radius)
            walk(world, foe, found.route)


def walk(world, foe, route):
    for corner in route:
        for _ in range(300 + int(60 * math.dist(foe.at, corner))):
            if foe.at == corner:
                break
            world.tick += 1
            assert step_toward(world, foe, corner)
            sink_to_floors(world)
            assert_in_the_open(world, foe)
        assert foe.at == corner


@pytest.mark.parametrize("seed", [3, 8])
def test_a_world_that_is_restored_mid_fight_plays_on_the_same(seed):
    groups = [{"type": kind, "state": "aware"} for kind in sorted(CATALOG)[seed % 2 :: 2]]
    world = random_world(seed, enemies=groups, god=True, chase=3)
    script = list(commands(seed, 200))
    for command in script[:80]:
        step(world, command)
    twin = restore(world.level, take_snapshot(world))
    for command in script[80:]:
        step(world, command)
        step(twin, command)
    assert take_snapshot(twin) == take_snapshot(world)
