"""Takes single steps. Every enemy move goes through here, so none enters a wall or a body.

Each step also keeps to what the enemy climbs and drops, and keeps its `z` right.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from math import trunc

from core.base.clock import TICK
from core.enemy import STOP_GAP, Enemy, Journey
from core.geometry import EPSILON, Point, bearing, distance_to_segment, toward
from core.navigation.altitude import FORESIGHT, has_height_for, rise_for_step, stand_on_floor
from core.navigation.footing import barrier_to, is_level_with
from core.space.crowd import stands_in_way
from core.space.obstacles import Obstacles
from core.world import World

JOURNEY_TIMERS = ("replan", "give way")


def stride(enemy: Enemy) -> float:
    """Return how many cells the enemy walks in one tick."""
    return enemy.speed * TICK


def stopping_distance(enemy: Enemy) -> float:
    """Return how near to the player the enemy may come, from centre to centre."""
    return enemy.radius + STOP_GAP


def way_is_clear(world: World, enemy: Enemy, start: Point, end: Point) -> bool:
    """Return whether no obstacle, no height and no other enemy bars a straight move."""
    if not world.ground_of(enemy).can_slide(start, end, enemy.radius):
        return False
    if world.crowd.blocker(enemy, start, end) is not None:
        return False
    return not world.ground.has_heights or barrier_to(world, enemy, start, end) is None


def try_shove(world: World, enemy: Enemy, to: Point) -> bool:
    """Push an enemy to a point if it could step there now, and return whether it moved."""
    if not way_is_clear(world, enemy, enemy.at, to):
        return False
    if world.ground.has_heights and not has_height_for(world, enemy, to):
        return False
    world.crowd.move(enemy, to)
    enemy.z = max(enemy.z, world.ground.floor_under(to, enemy.radius))
    return True


def try_step(world: World, enemy: Enemy, to: Point) -> bool:
    """Step to a point if nothing is in the way, and return whether the enemy did."""
    return step_to(world, enemy, to, math.dist(enemy.at, to), None)


def step_to(
    world: World,
    enemy: Enemy,
    to: Point,
    longest: float,
    otherwise: Callable[[Enemy, Point], Iterable[Point]] | None,
    goal: Point = (0.0, 0.0),
) -> bool:
    """Step to `to` or, if that is barred, to the first free point of `otherwise(enemy, goal)`.

    Return whether any of them was free. No step may be longer than `longest`. A crowd spends most
    of its time here, so the usual case, with nothing near, makes few calls.
    """
    at = enemy.at
    x, y = at
    column, row = trunc(x), trunc(y)
    radius = enemy.radius
    span = radius + longest

    # Find what could be in the way of any of the steps.
    bodies: Sequence[Enemy] = ()
    near_player = False
    if not (enemy.buried or enemy.makeup.airborne):
        bodies = world.crowd.beside(enemy, span, column, row)
        reach = radius + STOP_GAP + longest
        player = world.player.at
        near_player = -reach <= player[0] - x <= reach and math.dist(at, player) <= reach
    in_the_open = span < 1.0 and world.grid.roomy[row][column]
    near_rise = world.ground.has_heights and _height_matters(world, enemy, span)

    if bodies or near_player or near_rise or not in_the_open:
        walls = None if in_the_open else world.ground_of(enemy)
        if _is_barred(world, enemy, to, bodies, near_player, walls, near_rise):
            for other in otherwise(enemy, goal) if otherwise else ():
                if not _is_barred(world, enemy, other, bodies, near_player, walls, near_rise):
                    to = other
                    break
            else:
                return False

    if to != at:  # This is `place`, without its calls.
        if near_rise and not rise_for_step(world, enemy, to):
            return True
        to_x, to_y = to
        enemy.facing = math.atan2(to_y - y, to_x - x)
        enemy.walked += math.dist(at, to)
        enemy.moved_at = world.tick
        if trunc(to_x) == column and trunc(to_y) == row:
            enemy.at = to
        else:
            world.crowd.move(enemy, to)
    return True


def _height_matters(world: World, enemy: Enemy, span: float) -> bool:
    """Return whether a step that stays within `span` of the enemy's centre may change its `z`."""
    ground = world.ground
    x, y = enemy.at
    column, row = trunc(x), trunc(y)
    if enemy.makeup.airborne:
        span += FORESIGHT
    if span < 1.0 and ground.even[row][column]:
        return enemy.z != ground.floors[row][column]
    if enemy.makeup.airborne:
        return True
    # A walker meets a new floor only when an edge of its footprint crosses a grid line.
    near = 2 * enemy.radius - span - 2 * EPSILON
    return (
        trunc(x + span) != trunc(x + near)
        or trunc(x - span) != trunc(x - near)
        or trunc(y + span) != trunc(y + near)
        or trunc(y - span) != trunc(y - near)
    )


def _is_barred(
    world: World,
    enemy: Enemy,
    to: Point,
    bodies: Sequence[Enemy],
    near_player: bool,
    walls: Obstacles | None,
    near_rise: bool,
) -> bool:
    """Return whether a step is barred by one of the things that were found to be near."""
    at = enemy.at
    radius = enemy.radius
    for body in bodies:
        if stands_in_way(body, at, to, radius):
            return True
    if near_player and bumps_player(world, enemy, to):
        return True
    if walls is not None and not walls.can_slide(at, to, radius):
        return True
    return near_rise and barrier_to(world, enemy, at, to) is not None


def step_toward(world: World, enemy: Enemy, goal: Point) -> bool:
    """Take one stride straight at the goal, or slide along whatever is in the way.

    Return False if the enemy could not move.
    """
    length = enemy.speed * TICK
    to = toward(enemy.at, goal, length)
    return step_to(world, enemy, to, length, _slides, to)


def _slides(enemy: Enemy, to: Point) -> list[Point]:
    """Return the two parts of a barred step, one along each axis, the longer first."""
    start = enemy.at
    x, y = start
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
        stand_on_floor(world, enemy)


def halt(enemy: Enemy) -> None:
    """Forget the enemy's journey, with its route and its timers."""
    enemy.journey = Journey()
    for name in JOURNEY_TIMERS:
        enemy.cancel(name)


def bumps_player(world: World, enemy: Enemy, to: Point) -> bool:
    """Return whether a step would bring the enemy too near to the player.

    An enemy that is too near already may still step away. One that is well above or below the
    player passes freely.
    """
    if enemy.makeup.runs_over:
        return False
    player = world.player.at
    nearest = min(stopping_distance(enemy), math.dist(enemy.at, player))
    if distance_to_segment(player, enemy.at, to) >= nearest - EPSILON:
        return False
    return is_level_with(world, enemy, to, player)
