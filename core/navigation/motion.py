"""Single steps. Every enemy move goes through here, so none can enter a wall or a body."""

import math
from collections.abc import Callable, Iterable, Sequence
from math import trunc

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
    return step_to(world, enemy, to, math.dist(enemy.at, to), None)


def step_to(
    world: World,
    enemy: Enemy,
    to: Point,
    longest: float,
    otherwise: Callable[[Enemy, Point], Iterable[Point]] | None,
    goal: Point = (0.0, 0.0),
) -> bool:
    """Or else to the first that it can reach of the steps that `otherwise` offers for its goal.

    None is further than `longest`. A crowd spends most of its time here, so the usual case, with
    nothing near, makes few calls.
    """
    x, y = at = enemy.at
    radius = enemy.radius
    column, row, span = trunc(x), trunc(y), radius + longest
    bodies: Sequence[Enemy] = ()
    near_player = False
    if not (enemy.buried or enemy.makeup.airborne):
        bodies = world.crowd.beside(enemy, span, column, row)
        reach, player = radius + STOP_GAP + longest, world.player.at
        near_player = -reach <= player[0] - x <= reach and math.dist(at, player) <= reach
    in_the_open = span < 1.0 and world.grid.roomy[row][column]
    if bodies or near_player or not in_the_open:
        ground, others = None if in_the_open else world.ground_of(enemy), None
        while True:
            for body in bodies:
                if stands_in_way(body, at, to, radius):
                    break
            else:
                if not (near_player and _bumps_player(world, enemy, to)) and (
                    ground is None or ground.can_slide(at, to, radius)
                ):
                    break
            others = others or iter(otherwise(enemy, goal) if otherwise else ())
            if (following := next(others, None)) is None:
                return False
            to = following
    if to != at:
        to_x, to_y = to
        enemy.facing = math.atan2(to_y - y, to_x - x)
        enemy.walked += math.dist(at, to)
        enemy.moved_at = world.tick
        if trunc(to_x) == column and trunc(to_y) == row:
            enemy.at = to
        else:
            world.crowd.move(enemy, to)
    return True


def step_toward(world: World, enemy: Enemy, goal: Point) -> bool:
    """One stride straight at the goal, or along whatever is in the way."""
    length = enemy.speed * TICK
    to = toward(enemy.at, goal, length)
    return step_to(world, enemy, to, length, _slides, to)


def _slides(enemy: Enemy, to: Point) -> list[Point]:
    x, y = start = enemy.at
    slides = [(to[0], y), (x, to[1])]
    if abs(to[1] - y) > abs(to[0] - x):
        slides.reverse()
    return [slide for slide in slides if math.dist(start, slide) > EPSILON]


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
