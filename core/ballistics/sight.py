"""Who can see or reach whom."""

import math

from core.enemy import CONTACT_GAP, STOP_GAP, Enemy
from core.geometry import EPSILON, Point, bearing, turn_between
from core.world import Body, World

SIGHT_RANGE = 12.0  # the player's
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


def in_view(enemy: Enemy, point: Point) -> bool:
    aside = abs(turn_between(enemy.facing, bearing(enemy.at, point)))
    return math.degrees(aside) <= enemy.type.view / 2 + EPSILON


def can_see(world: World, enemy: Enemy, other: Body) -> bool:
    kind, at = enemy.type, other.at
    return (
        math.dist(enemy.at, at) <= kind.sight + EPSILON
        and not other.concealed
        and (kind.view >= 360 or in_view(enemy, at))
        and world.grid.walls.clear_line(enemy.at, at)
    )


def in_players_sight(world: World, enemy: Enemy) -> bool:
    return enemy.alive and (
        (enemy.sees and enemy.foe is None) or within(world, enemy.at, SIGHT_RANGE)
    )


def touches_foe(world: World, enemy: Enemy) -> bool:
    foe = world.foe_of(enemy)
    return not foe.concealed and reaches(world, enemy, foe, enemy.radius + CONTACT_GAP)


def may_hurt_enemies(world: World, enemy: Enemy) -> bool:
    return enemy.foe is not None or world.has_sides or world.level.infighting


def can_hurt(world: World, enemy: Enemy, other: Enemy, *, stray: bool) -> bool:
    """Bolts and blasts are `stray`: with infighting, they hurt any other type."""
    if other is enemy or other.buried:
        return False
    if other.side != enemy.side or enemy.foe == other.id or other.foe == enemy.id:
        return True
    return stray and world.level.infighting and other.type_id != enemy.type_id


def hurtable(
    world: World, enemy: Enemy, start: Point, end: Point, reach: float, *, stray: bool
) -> list[Enemy]:
    """The enemies near a line that this one's attack may hurt, by id."""
    if not may_hurt_enemies(world, enemy):
        return []
    near = world.crowd.touching(start, end, reach)
    return sorted((e for e in near if can_hurt(world, enemy, e, stray=stray)), key=lambda e: e.id)


def caught_by(world: World, enemy: Enemy, reach: float, *, stray: bool = False) -> list[Body]:
    """Those whom an attack all round this enemy would hurt."""
    others = hurtable(world, enemy, enemy.at, enemy.at, reach + enemy.radius + 1, stray=stray)
    bodies: list[Body] = [world.player, *others]
    return [body for body in bodies if reaches(world, enemy, body, reach)]
