"""Decides who can see, reach or hurt whom."""

import math

from core.enemy import CONTACT_GAP, STOP_GAP, Enemy
from core.geometry import EPSILON, Point, bearing, turn_between
from core.world import Body, World

SIGHT_RANGE = 12.0  # The player sees enemies up to this many cells away.
_DIAGONAL = math.sqrt(2)
_ELBOW_ROOM = 0.05  # Two enemies can touch across a gap of this many cells.


def within(world: World, origin: Point, reach: float, target: Point | None = None) -> bool:
    """Return whether the target, or else the player, is in reach with no wall between."""
    target = target or world.player.at
    near = math.dist(origin, target) <= reach + EPSILON
    return near and world.grid.walls.clear_line(origin, target)


def bulk(enemy: Enemy, other: Body) -> float:
    """Return how much further off than the player another body has to stand from this enemy.

    Footprints are square, and cannot overlap. Every reach grows by this much between two enemies,
    so that an imp can bite a giant.
    """
    if not isinstance(other, Enemy):
        return 0.0
    corner_to_corner = (enemy.radius + other.radius) * _DIAGONAL + _ELBOW_ROOM
    return max(0.0, corner_to_corner - enemy.radius - STOP_GAP)


def reaches(world: World, enemy: Enemy, other: Body, reach: float) -> bool:
    """Return whether an enemy's attack of this reach gets to a body, allowing for its bulk."""
    return within(world, enemy.at, reach + bulk(enemy, other), other.at)


def distance_to_foe(world: World, enemy: Enemy) -> float:
    """Return the distance from an enemy to its foe, less the foe's bulk, as ranges count it."""
    if enemy.foe is None:
        return math.dist(enemy.at, world.player.at)
    foe = world.enemies[enemy.foe]
    return math.dist(enemy.at, foe.at) - bulk(enemy, foe)


def in_view(enemy: Enemy, point: Point) -> bool:
    """Return whether a point lies inside the angle that an enemy can see."""
    aside = abs(turn_between(enemy.facing, bearing(enemy.at, point)))
    return math.degrees(aside) <= enemy.type.view / 2 + EPSILON


def can_see(world: World, enemy: Enemy, other: Body) -> bool:
    """Return whether an enemy sees a body, given its range, its angle of view and the walls."""
    kind = enemy.type
    at = other.at
    return (
        math.dist(enemy.at, at) <= kind.sight + EPSILON
        and not other.concealed
        and (kind.view >= 360 or in_view(enemy, at))
        and world.grid.walls.clear_line(enemy.at, at)
    )


def in_players_sight(world: World, enemy: Enemy) -> bool:
    """Return whether the player could see a living enemy by turning to face it."""
    if not enemy.alive:
        return False
    sees_player = enemy.sees and enemy.foe is None
    return sees_player or within(world, enemy.at, SIGHT_RANGE)


def touches_foe(world: World, enemy: Enemy) -> bool:
    """Return whether an enemy is in contact with a foe that is not hidden from it."""
    foe = world.foe_of(enemy)
    return not foe.concealed and reaches(world, enemy, foe, enemy.radius + CONTACT_GAP)


def may_hurt_enemies(world: World, enemy: Enemy) -> bool:
    """Return whether an enemy might hurt any other. On most levels this saves looking."""
    return enemy.foe is not None or world.has_sides or world.level.infighting


def can_hurt(world: World, enemy: Enemy, other: Enemy, *, stray: bool) -> bool:
    """Return whether an enemy's attack hurts another, as it does a foe or one of another side.

    Bolts and blasts are `stray`. On a level with infighting, they also hurt any other type.
    """
    if other is enemy or other.buried:
        return False
    if other.side != enemy.side or enemy.foe == other.id or other.foe == enemy.id:
        return True
    return stray and world.level.infighting and other.type_id != enemy.type_id


def hurtable(
    world: World, enemy: Enemy, start: Point, end: Point, reach: float, *, stray: bool
) -> list[Enemy]:
    """Return the enemies near a line that this one's attack can hurt, in order of id."""
    if not may_hurt_enemies(world, enemy):
        return []
    near = world.crowd.touching(start, end, reach)
    victims = [other for other in near if can_hurt(world, enemy, other, stray=stray)]
    return sorted(victims, key=lambda other: other.id)


def caught_by(world: World, enemy: Enemy, reach: float, *, stray: bool = False) -> list[Body]:
    """Return the bodies that an attack all round this enemy would hurt."""
    others = hurtable(world, enemy, enemy.at, enemy.at, reach + enemy.radius + 1, stray=stray)
    bodies: list[Body] = [world.player, *others]
    return [body for body in bodies if reaches(world, enemy, body, reach)]
