"""Moves a burrower: under bodies, under ledges, round walls, and never out of its own room."""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

from core.enemy import Enemy
from core.geometry import EPSILON, Point, cell_of, toward
from core.navigation.footing import can_stand, height_of_goal, stands_level_with
from core.navigation.motion import place, stride
from core.navigation.planner import request_route
from core.space.obstacles import Obstacles
from core.world import World

_SPACING = 0.25  # The exit spots that it considers are this many cells apart.
_FURTHEST = 4.0  # It never comes up more than this many cells from its foe.


@cache
def _offsets(reach: float) -> NDArray[np.float64]:
    """Return the offset from a foe to each exit spot within reach, nearest first."""
    count = int(reach / _SPACING)
    steps = [step * _SPACING for step in range(-count, count + 1)]
    inside = ((x, y) for x in steps for y in steps if math.hypot(x, y) <= reach)
    return np.array(sorted(inside, key=lambda offset: math.hypot(*offset)))


def room_of(world: World, enemy: Enemy) -> Obstacles:
    """Return the walls of the room that the enemy is in now.

    Its home will not do, because a switch may since have walled that place off.
    """
    return world.grid.room_at(cell_of(enemy.at))


def is_safe_exit(world: World, enemy: Enemy, spot: Point) -> bool:
    """Return whether the enemy could come up here: in its room, and clear of every body."""
    return _has_floor(world, enemy, spot) and world.crowd.is_free(spot, enemy.radius, but=enemy)


def _has_floor(world: World, enemy: Enemy, spot: Point) -> bool:
    radius = enemy.radius
    return (
        room_of(world, enemy).fits(spot, radius)
        and world.grid.barriers.fits(spot, radius)
        and can_stand(world, spot, radius)
    )


def nearest_exit(world: World, enemy: Enemy) -> Point | None:
    """Return the nearest safe spot that is level with the foe and within range of it, or None."""
    foe = world.foe_of(enemy).at
    reach = min(enemy.type.range, _FURTHEST)
    height = height_of_goal(world, enemy, foe)
    if is_safe_exit(world, enemy, foe) and stands_level_with(world, foe, enemy.radius, height):
        return foe
    spots = _offsets(reach) + foe
    for body in world.crowd.touching(foe, foe, reach + enemy.radius):
        if body.solid:
            apart = np.abs(spots - body.at) >= body.radius + enemy.radius - EPSILON
            spots = spots[apart[:, 0] | apart[:, 1]]
    for x, y in spots.tolist():
        spot = x, y
        if stands_level_with(world, spot, enemy.radius, height) and _has_floor(world, enemy, spot):
            return spot
    return None


def tunnel_to(world: World, enemy: Enemy, spot: Point) -> None:
    """Take one tick's travel underground toward the spot."""
    journey = enemy.journey
    room = room_of(world, enemy)
    journey.goal = spot
    if room.can_slide(enemy.at, spot, enemy.radius):
        journey.route = [spot]
        journey.outcome = "direct"
    elif "replan" not in enemy.timers:
        request_route(world, enemy)
    if not journey.route:
        return
    to = toward(enemy.at, journey.route[0], stride(enemy))
    if not room.can_slide(enemy.at, to, enemy.radius):
        journey.route = []
        enemy.cancel("replan")
        return
    place(world, enemy, to)
    if to == journey.route[0]:
        del journey.route[0]
