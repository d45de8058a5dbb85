"""What holds on any map, for a body of any size."""

import math
import random
from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from core.ai.task import occupied
from core.ai.tasks.pounce import LEAP_SPEED
from core.catalog import CATALOG
from core.command import Command
from core.geometry import centre_of
from core.level import EnemyGroup, Level
from core.navigation.search import find_route
from core.play.spawning import new_enemy
from core.simulation import new_world, step
from core.space.crowd import Crowd
from core.space.grid import flood
from core.space.obstacles import Obstacles
from tests.core.menagerie import commands, menagerie, play

SIDE = 12
seeds = st.integers(0, 2**32)
radii = st.sampled_from([0.05, 0.25, 0.3, 0.45, 0.5, 0.6, 0.7, 1.0, 1.2])


def scattered(dice, density):
    return np.array([[dice.random() < density for _ in range(SIDE)] for _ in range(SIDE)])


def in_a_wall(solid, at, radius):
    """Worked out cell by cell, apart from the code under test."""
    columns, rows = (range(math.floor(v - radius + 1e-5), math.ceil(v + radius - 1e-5)) for v in at)
    height, width = solid.shape
    return any(
        not (0 <= x < width and 0 <= y < height) or solid[y, x] for x in columns for y in rows
    )


def random_world(seed, radius):
    dice = random.Random(seed)
    solid = scattered(dice, 0.06 if radius > 0.5 else 0.2)
    rows = [["#" if cell else "." for cell in row] for row in solid]
    rows[SIDE // 2][SIDE // 2] = "@"
    kinds = dice.sample(sorted(CATALOG), 8)
    types = {k: replace(CATALOG[k], radius=dice.choice((radius, CATALOG[k].radius))) for k in kinds}
    types = CATALOG | types
    groups = tuple(EnemyGroup(kind, state="aware") for kind in kinds)
    level = Level(tuple(map("".join, rows)), chase=3, enemies=groups, types=types, respawn=True)
    return new_world(level, seed=seed, god=True, difficulty=dice.choice(("easy", "nightmare")))


def overlap(first, second):
    apart = max(abs(a - b) for a, b in zip(first.at, second.at, strict=True))
    return first.solid and second.solid and apart < first.radius + second.radius - 1e-5


@settings(max_examples=15)
@given(seeds, radii)
def test_no_footprint_enters_a_wall_or_a_body_and_no_step_overshoots(seed, radius):
    world = random_world(seed, radius)
    for command in commands(seed, 300):
        before = [(foe, foe.at) for foe in world.enemies]
        events = step(world, command)
        knocked = {event["enemy"] for event in events if event["kind"] == "enemy_hit"}
        solid = world.grid.walls.mask
        assert not in_a_wall(solid, world.player.at, 0.25)
        for foe, start in before:
            assert not (foe.alive and in_a_wall(solid, foe.at, foe.radius))
            lunge = 6 * (foe.struck_at == world.tick)
            speed = max(foe.speed, lunge, LEAP_SPEED * (foe.task == "pounce"))
            assert math.dist(start, foe.at) <= speed / 60 + 0.3 * (foe.id in knocked) + 1e-9
        adults = [foe for foe in world.enemies if not foe.child]
        assert not any(overlap(*pair) for pair in combinations(adults, 2))


@settings(max_examples=4)
@given(seeds)
def test_no_timer_route_or_bolt_outlives_what_clears_it(seed):
    world = menagerie(seed)
    for _ in play(world, seed, 400):
        for foe in world.enemies:
            if not foe.alive:
                assert foe.timers.keys() <= {"respawn"}
                assert (foe.task, occupied(foe), any(p.warns(foe) for p in foe.makeup.parts)) == (
                    "idle",
                    None,
                    False,
                )
            if foe.task in ("idle", "attack", "lunge", "axe", "ranged", "quake"):
                assert (foe.journey.route, foe.journey.goal) == ([], None)
            if foe.alive and foe.type.family == "myth" and world.player.concealed:
                assert not foe.has_target or foe.state_since == world.tick
            is_winding_up = foe.state == "attacking" or foe.phase in ("casting", "linking")
            assert "windup" not in foe.timers or is_winding_up
        owners = [world.enemies[bolt.owner] for bolt in world.bolts]
        assert all(owner.alive or not owner.type.bolts_die for owner in owners)
    world.player.at, world.player.angle, world.player.keys = (18.5, 9.5), 0.0, ["blue"]
    world.player.using = False
    step(world, Command(use=True))
    assert (world.outcome, world.bolts, world.search_queue) == ("exit", [], [])
    assert not any(foe.timers or foe.journey.route for foe in world.enemies)


@settings(max_examples=150)
@given(seeds, radii)
def test_a_route_is_found_exactly_when_the_footprint_has_one_and_never_cuts_a_corner(seed, radius):
    dice = random.Random(seed)
    solid = scattered(dice, 0.07 if radius > 0.5 else 0.3)
    # On a lattice of half cells, a flood finds every place that a footprint can get to.
    places = {(x, y) for x in range(2 * SIDE) for y in range(2 * SIDE)}
    places = {(x, y) for x, y in places if not in_a_wall(solid, (x / 2, y / 2), radius)}
    assume(places)
    first, last = dice.choices(sorted(places), k=2)
    start, goal = (first[0] / 2, first[1] / 2), (last[0] / 2, last[1] / 2)
    plan = find_route(Obstacles(solid), start, goal, radius)
    assert (plan.outcome in ("direct", "found")) == (last in flood(first, places.__contains__))
    for leg in pairwise([start, *plan.route]):
        assert not any(in_a_wall(solid, at, radius) for at in np.linspace(*leg, 60))


@settings(max_examples=30)
@given(seeds, st.sampled_from([5, 60]), radii)
def test_the_crowd_finds_the_same_bodies_as_looking_at_all_of_them(seed, count, radius):
    dice, world = random.Random(seed), new_world(Level(("@",)))
    foes = [new_enemy(world, CATALOG["imp"], centre_of((3, 3))) for _ in range(count)]
    for number, foe in enumerate(foes):
        foe.id, foe.radius = number, dice.choice((0.3, radius))
    crowd = Crowd(foes)
    for foe in foes * 2:
        crowd.move(foe, (dice.uniform(0, SIDE), dice.uniform(0, SIDE)))
    for reach in (0.1, 0.3, 0.7, 1.5, 4) * 6:
        x, y = dice.uniform(0, SIDE), dice.uniform(0, SIDE)
        near = [f.id for f in foes if max(abs(f.at[0] - x), abs(f.at[1] - y)) < reach + f.radius]
        assert sorted(foe.id for foe in crowd.touching((x, y), (x, y), reach)) == near
