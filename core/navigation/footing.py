"""Asks the ground what one enemy can walk over, and whether that brings it level with its goal.

On a level without heights, nothing here bars anything. Nor does any height bar a buried enemy.
"""

from core.enemy import Enemy
from core.geometry import Point
from core.player import PLAYER_RADIUS
from core.space.ground import ANY_HEIGHT, CLIMB, Barrier, is_within_reach
from core.world import World


def limits_of(enemy: Enemy) -> tuple[float, float]:
    """Return the greatest fall that the enemy walks off, and the greatest rise that it climbs."""
    return (ANY_HEIGHT, ANY_HEIGHT) if enemy.makeup.airborne else (enemy.type.drop, CLIMB)


def barrier_to(world: World, enemy: Enemy, start: Point, end: Point) -> Barrier | None:
    """Return the ledge, drop or low opening that bars the enemy's straight move, or None."""
    ground = world.ground
    if not ground.has_heights or enemy.buried:
        return None
    return ground.barrier(start, end, enemy.radius, *limits_of(enemy))


def can_cross(world: World, enemy: Enemy, start: Point, end: Point) -> bool:
    """Return whether neither obstacles nor heights bar a straight move. Bodies do not count."""
    if not world.ground_of(enemy).can_slide(start, end, enemy.radius):
        return False
    return not world.ground.has_heights or barrier_to(world, enemy, start, end) is None


def can_stand(world: World, at: Point, radius: float) -> bool:
    """Return whether a body that appeared here would have headroom, and not hang off a ledge."""
    ground = world.ground
    if not ground.has_heights:
        return True
    is_supported = is_within_reach(ground.floor_under(at, radius), ground.floor_at(at))
    return is_supported and ground.has_headroom(at, radius)


def stands_level_with(world: World, at: Point, radius: float, z: float) -> bool:
    """Return whether a body could appear here, and would be within reach of this height."""
    if not world.ground.has_heights:
        return True
    return is_within_reach(world.ground.floor_under(at, radius), z) and can_stand(world, at, radius)


def height_of_goal(world: World, enemy: Enemy, goal: Point) -> float:
    """Return the height at which the enemy's foe stands, or at which a player at the goal would."""
    radius = PLAYER_RADIUS
    if enemy.foe is not None and goal == world.enemies[enemy.foe].at:
        radius = world.enemies[enemy.foe].radius
    elif goal == world.player.at and not world.player.fall_speed:
        return world.player.z
    return world.ground.floor_under(goal, radius)


def is_level_with(world: World, enemy: Enemy, place: Point, goal: Point) -> bool:
    """Return whether the enemy, standing at a place, would be within reach of the goal's height."""
    ground = world.ground
    if not ground.has_heights or place == goal or enemy.buried:
        return True
    height = ground.floor_under(place, enemy.radius)
    return is_within_reach(height, height_of_goal(world, enemy, goal))
