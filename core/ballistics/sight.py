"""Who can see or reach whom."""

import math

from core.enemy import CONTACT_GAP, STOP_GAP, Enemy
from core.geometry import EPSILON, Point
from core.world import Body, World

SIGHT_RANGE = 12.0
_DIAGONAL = math.sqrt(2)
_ELBOW_ROOM = 0.05


def within(world: World, origin: Point, reach: float, target: Point | None = None) -> bool:
    """Whether the target, or else the player, is this near, with no wall between."""
    target = target or world.player.at
    near = math.dist(origin, target) <= reach + EPSILON
    return near and world.grid.walls.clear_line(origin, target)


def bulk(enemy: Enemy, other: Body) -> float:
    """How much further off than the player another body has to stand from this enemy.

    Footprints are square, and cannot overlap. Every reach grows by this much between two enemies,
    so that an imp can bite a giant.
    """
    if not isinstance(other, Enemy):
        return 0.0
    corner_to_corner = (enemy.radius + other.radius) * _DIAGONAL + _ELBOW_ROOM
    return max(0.0, corner_to_corner - enemy.radius - STOP_GAP)


def reaches(world: World, enemy: Enemy, other: Body, reach: float) -> bool:
    return within(world, enemy.at, reach + bulk(enemy, other), other.at)


def distance_to_foe(world: World, enemy: Enemy) -> float:
    """As its ranges count it."""
    if enemy.foe is None:
        return math.dist(enemy.at, world.player.at)
    foe = world.enemies[enemy.foe]
    return math.dist(enemy.at, foe.at) - bulk(enemy, foe)


def can_see(world: World, enemy: Enemy) -> bool:
    foe = world.foe_of(enemy)
    return not foe.concealed and within(world, enemy.at, SIGHT_RANGE, foe.at)


def touches_foe(world: World, enemy: Enemy) -> bool:
    foe = world.foe_of(enemy)
    return not foe.concealed and reaches(world, enemy, foe, enemy.radius + CONTACT_GAP)


def caught_by(world: World, enemy: Enemy, reach: float) -> list[Body]:
    """Those whom an attack all round this enemy would hurt."""
    bodies = [world.player] if enemy.foe is None else [world.player, world.foe_of(enemy)]
    return [body for body in bodies if reaches(world, enemy, body, reach)]
