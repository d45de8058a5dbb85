"""Single steps. Every enemy move goes through here, so none can enter a wall or a body."""

import math
from collections.abc import Iterable, Iterator

from core.base.clock import TICK
from core.enemy import STOP_GAP, Enemy, Journey
from core.geometry import EPSILON, Point, bearing, distance_to_segment, toward
from core.space.crowd import stands_in_way
from core.world import World

JOURNEY_TIMERS = ("replan", "give way")


def stride(enemy: Enemy) -> float:
    return enemy.speed * TICK


def stopping_distance(enemy: Enemy) -> float:
    return enemy.radius + STOP_GAP


def way_is_clear(world: World, enemy: Enemy, start: Point, end: Point) -> bool:
    return (
        world.ground_of(enemy).can_slide(start, end, enemy.radius)
        and world.crowd.blocker(enemy, start, end) is None
    )


def try_step(world: World, enemy: Enemy, to: Point) -> bool:
    return take_first_step(world, enemy, (to,), math.dist(enemy.at, to))


def take_first_step(world: World, enemy: Enemy, options: Iterable[Point], longest: float) -> bool:
    """Move to the first of the options that it can reach. None is further than `longest`."""
    at, radius, ground = enemy.at, enemy.radius, world.ground_of(enemy)
    bodies, near_player = [], False
    if enemy.solid:
        near = world.crowd.touching(at, at, radius + longest)
        bodies = [other for other in near if other is not enemy and other.solid]
        near_player = math.dist(at, world.player.at) <= radius + STOP_GAP + longest
    for to in options:
        for body in bodies:
            if stands_in_way(body, at, to, radius):
                break
        else:
            if near_player and _bumps_player(world, enemy, to):
                continue
            if ground.can_slide(at, to, radius):
                place(world, enemy, to)
                return True
    return False


def step_toward(world: World, enemy: Enemy, goal: Point) -> bool:
    """One stride straight at the goal, or along whatever is in the way."""
    length = stride(enemy)
    return take_first_step(world, enemy, _slides(enemy.at, toward(enemy.at, goal, length)), length)


def _slides(start: Point, to: Point) -> Iterator[Point]:
    yield to
    x, y = start
    slides = [(to[0], y), (x, to[1])]
    if abs(to[1] - y) > abs(to[0] - x):
        slides.reverse()
    yield from (slide for slide in slides if math.dist(start, slide) > EPSILON)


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
    if enemy.makeup.runs_over:
        return False
    player = world.player.at
    nearest = min(stopping_distance(enemy), math.dist(enemy.at, player))
    return distance_to_segment(player, enemy.at, to) < nearest - EPSILON
