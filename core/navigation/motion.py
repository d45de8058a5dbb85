"""Single steps. Every enemy move goes through here, so none can enter a wall or a body."""

import math

from core.clock import TICK
from core.enemy import STOP_GAP, Enemy, Journey
from core.geometry import EPSILON, Point, bearing, distance_to_segment, toward
from core.world import World

JOURNEY_TIMERS = ("replan", "give way")


def stride(enemy: Enemy) -> float:
    return enemy.speed * TICK


def stopping_distance(enemy: Enemy) -> float:
    return enemy.radius + STOP_GAP


def way_is_clear(world: World, enemy: Enemy, start: Point, end: Point) -> bool:
    return (
        world.grid.walls.can_slide(start, end, enemy.radius)
        and world.crowd.blocker(enemy, start, end) is None
    )


def try_step(world: World, enemy: Enemy, to: Point) -> bool:
    if _bumps_player(world, enemy, to) or not way_is_clear(world, enemy, enemy.at, to):
        return False
    place(world, enemy, to)
    return True


def step_toward(world: World, enemy: Enemy, goal: Point) -> bool:
    """One stride straight at the goal, or along whatever is in the way."""
    to = toward(enemy.at, goal, stride(enemy))
    if try_step(world, enemy, to):
        return True
    x, y = enemy.at
    slides = [(to[0], y), (x, to[1])]
    if abs(to[1] - y) > abs(to[0] - x):
        slides.reverse()
    return any(math.dist(enemy.at, s) > EPSILON and try_step(world, enemy, s) for s in slides)


def place(world: World, enemy: Enemy, to: Point) -> None:
    """Move to a spot that the caller has checked."""
    if to != enemy.at:
        enemy.facing = bearing(enemy.at, to)
        enemy.walked += math.dist(enemy.at, to)
        enemy.moved_at = world.tick
        world.crowd.move(enemy, to)


def halt(enemy: Enemy) -> None:
    enemy.journey = Journey()
    for name in JOURNEY_TIMERS:
        enemy.cancel(name)


def _bumps_player(world: World, enemy: Enemy, to: Point) -> bool:
    player, limit = world.player.at, stopping_distance(enemy)
    now = math.dist(enemy.at, player)
    if now > limit + math.dist(enemy.at, to) or not enemy.solid or "trample" in enemy.type.traits:
        return False
    return distance_to_segment(player, enemy.at, to) < min(limit, now) - EPSILON
