"""A burrower's navigator: under bodies, round walls, and never out of its own room."""

import math

from core.enemy import Enemy
from core.geometry import Point, cell_of, toward
from core.navigation.motion import place, stride
from core.navigation.planner import request_route
from core.obstacles import Obstacles
from core.world import World

_SPACING = 0.25
_OFFSETS = sorted(
    ((x * _SPACING, y * _SPACING) for x in range(-16, 17) for y in range(-16, 17)),
    key=lambda offset: math.hypot(*offset),
)


def room_of(world: World, enemy: Enemy) -> Obstacles:
    return world.grid.room_at(cell_of(enemy.home))


def is_safe_exit(world: World, enemy: Enemy, spot: Point) -> bool:
    return room_of(world, enemy).fits(spot, enemy.radius) and world.crowd.is_free(
        spot, enemy.radius, but=enemy
    )


def nearest_exit(world: World, enemy: Enemy) -> Point | None:
    """The safe spot nearest the player, within the type's range."""
    x, y = world.player.at
    for dx, dy in _OFFSETS:
        if math.hypot(dx, dy) > enemy.type.range:
            break
        if is_safe_exit(world, enemy, (x + dx, y + dy)):
            return x + dx, y + dy
    return None


def tunnel_to(world: World, enemy: Enemy, spot: Point) -> None:
    journey, room = enemy.journey, room_of(world, enemy)
    journey.goal = spot
    if room.can_slide(enemy.at, spot, enemy.radius):
        journey.route, journey.outcome = [spot], "direct"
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
