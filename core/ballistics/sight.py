"""Decides who can see, reach or hurt whom."""

import math

from core.enemy import CONTACT_GAP, STOP_GAP, Enemy
from core.geometry import EPSILON, Point, bearing, turn_between
from core.space.ground import EYE, is_within_reach
from core.world import Body, World

SIGHT_RANGE = 12.0  # The player sees enemies up to this many cells away.
PLAYER_HEIGHT = 1.1  # Bolts, beams and blasts can hit the player up to this far above the feet.
_DIAGONAL = math.sqrt(2)
_ELBOW_ROOM = 0.05  # Two enemies can touch across a gap of this many cells.


def within(world: World, origin: Point, reach: float, target: Point | None = None) -> bool:
    """Return whether the target, or else the player, is in reach and in sight from a point.

    A point is taken to have an eye above its own floor. For two bodies, `in_sight` is exact.
    """
    at = target or world.player.at
    if math.dist(origin, at) > reach + EPSILON:
        return False
    ground = world.ground
    if ground.is_flat:
        return world.grid.walls.clear_line(origin, at)
    z = ground.floor_at(at) if target else world.player.z
    return ground.sees(origin, ground.floor_at(origin), at, z)


def in_sight(world: World, one: Body, other: Body) -> bool:
    """Return whether nothing lies between two bodies' eyes, however far apart they are."""
    if world.ground.is_flat:
        return world.grid.walls.clear_line(one.at, other.at)
    return world.ground.sees(one.at, one.z, other.at, other.z)


def span_of(body: Body) -> tuple[float, float]:
    """Return the lowest and the highest that a body can be hit, above the level's zero.

    This always takes in its eye, since that is where shots are aimed.
    """
    if isinstance(body, Enemy):
        return body.z + body.feet - EPSILON, body.z + max(body.top, EYE) + EPSILON
    return body.z, body.z + PLAYER_HEIGHT


def blast_reaches(world: World, at: Point, height: float, reach: float, body: Body) -> bool:
    """Return whether a blast this far above the level's zero is in reach of a body, and sees it."""
    distance = math.dist(at, body.at)
    if not world.ground.is_flat:
        feet, top = span_of(body)
        distance = math.hypot(distance, max(0.0, feet - height, height - top))
    return distance <= reach + EPSILON and world.ground.clear_line(
        at, height, body.at, body.z + EYE
    )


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
    """Return whether an enemy's blow of this reach gets to a body, allowing for bulk and height."""
    return (
        math.dist(enemy.at, other.at) <= reach + bulk(enemy, other) + EPSILON
        and is_within_reach(enemy.z, other.z)
        and in_sight(world, enemy, other)
    )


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
    """Return whether an enemy sees a body, given its range, its angle of view and the ground."""
    kind = enemy.type
    at = other.at
    return (
        math.dist(enemy.at, at) <= kind.sight + EPSILON
        and not other.concealed
        and (kind.view >= 360 or in_view(enemy, at))
        and (
            world.grid.walls.clear_line(enemy.at, at)  # This is `in_sight` without the call.
            if world.ground.is_flat
            else world.ground.sees(enemy.at, enemy.z, at, other.z)
        )
    )


def in_players_sight(world: World, enemy: Enemy) -> bool:
    """Return whether the player could see a living enemy by turning to face it."""
    if not enemy.alive:
        return False
    sees_player = enemy.sees and enemy.foe is None
    if sees_player:
        return True
    is_near = math.dist(enemy.at, world.player.at) <= SIGHT_RANGE + EPSILON
    return is_near and in_sight(world, enemy, world.player)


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
    if other is enemy or other.buried or other.makeup.inert:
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
    """Return the bodies that an attack all round this enemy would hurt.

    A `stray` attack is a blast, which carries up and down as a blow does not.
    """
    others = hurtable(world, enemy, enemy.at, enemy.at, reach + enemy.radius + 1, stray=stray)
    bodies: list[Body] = [world.player, *others]
    if stray:
        height = enemy.z + EYE
        return [
            body
            for body in bodies
            if blast_reaches(world, enemy.at, height, reach + bulk(enemy, body), body)
        ]
    return [body for body in bodies if reaches(world, enemy, body, reach)]
