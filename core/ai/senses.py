"""Sight, touch, and how far a noise carries."""

import math

from core.enemy import CONTACT_GAP, Enemy
from core.geometry import EPSILON, Point, cell_of
from core.space.grid import flood
from core.world import Noise, World

SIGHT_RANGE = 12.0
NOISE_STEPS = 3


def can_see(world: World, enemy: Enemy) -> bool:
    return not world.player.concealed and within(world, enemy.at, SIGHT_RANGE)


def within(world: World, origin: Point, reach: float) -> bool:
    """Whether the player is this near, with no wall between."""
    target = world.player.at
    near = math.dist(origin, target) <= reach + EPSILON
    return near and world.grid.walls.clear_line(origin, target)


def touches_player(world: World, enemy: Enemy) -> bool:
    return not world.player.concealed and within(world, enemy.at, enemy.radius + CONTACT_GAP)


def noise_from(world: World, origin: Point) -> Noise:
    return Noise(world.tick, origin, list(flood(cell_of(origin), world.grid.is_floor, NOISE_STEPS)))
