"""Walks a demon: straight at its goal, sidestepping, and by the router only when it is stuck."""

import math
from collections.abc import Iterator

from core.base.clock import LONG_AGO, TICK, ticks
from core.enemy import Enemy
from core.geometry import EPSILON, Point, ahead, bearing, short_of, toward, turn_between
from core.navigation import jam
from core.navigation.follow import UNDER_WAY, Progress, navigate
from core.navigation.footing import barrier_to, is_level_with
from core.navigation.motion import halt, step_to, stride
from core.world import World

SIDESTEPS = tuple(math.radians(degrees) for degrees in (45, -45, 90, -90, 135, -135))
# A sidestep turns at most this far from the last step, or the demon would shudder.
SHARPEST_TURN = math.radians(100)
STUCK_SECONDS = 0.5  # A demon turns to the router after this long without progress.
HEADWAY = 0.25  # Gaining on the goal at less than this share of its full speed is no progress.
LOOK_FOR_LEDGES_TICKS = 20  # A demon looks along its line for a ledge or a drop this often.


def steer(world: World, enemy: Enemy, goal: Point, margin: float) -> Progress:
    """Take one tick's walk toward a place `margin` short of the goal, as a demon does."""
    journey = enemy.journey
    if world.ground.has_heights and not journey.routing and enemy.type.routes:
        journey.routing = _sees_height_in_way(world, enemy, goal, margin)
    if (journey.routing or enemy.makeup.pathfinder) and enemy.type.routes:
        progress = navigate(world, enemy, goal, margin)
        if enemy.journey.outcome == "direct" and not enemy.journey.wading:
            halt(enemy)
        return progress
    gap = math.dist(enemy.at, goal)
    if gap <= margin + EPSILON:
        jam.rest(enemy)
        is_level = is_level_with(world, enemy, enemy.at, goal)
        journey.routing = journey.routing or not is_level
        return Progress.ARRIVED if is_level or not enemy.type.routes else UNDER_WAY
    journey.routing = not sidestep_toward(world, enemy, goal, margin, gap)
    return UNDER_WAY


def _sees_height_in_way(world: World, enemy: Enemy, goal: Point, margin: float) -> bool:
    """Return whether a demon looks ahead on this tick, and finds that heights bar its line.

    Sidestepping will not get it up a ledge. It would also walk back to the foot of the ledge each
    time that the way to the stairs brought its foe into sight.
    """
    is_setting_out = enemy.journey.walking_at == LONG_AGO
    if not is_setting_out and (world.tick + enemy.id) % LOOK_FOR_LEDGES_TICKS:
        return False
    end = short_of(enemy.at, goal, margin)
    if end == enemy.at:
        return False
    if not is_level_with(world, enemy, end, goal):
        return True
    return barrier_to(world, enemy, enemy.at, end) is not None


def travel(world: World, enemy: Enemy, goal: Point, margin: float) -> Progress:
    """Take one tick's walk by the router, or by steering if the enemy's type does not route."""
    if enemy.type.routes:
        return navigate(world, enemy, goal, margin)
    return steer(world, enemy, goal, margin)


def sidestep_toward(world: World, enemy: Enemy, goal: Point, margin: float, gap: float) -> bool:
    """Take one step toward a goal that is `gap` away, or a sidestep if the way is barred.

    Return False once the enemy has made no progress for `STUCK_SECONDS`.
    """
    journey = enemy.journey
    start = enemy.at
    length = enemy.speed * TICK
    if length == 0:
        return True
    journey.walking_at = world.tick
    if length < gap - margin and margin >= 0:  # This is `toward`, without the call.
        x, y = start
        share = length / gap
        straight = x + (goal[0] - x) * share, y + (goal[1] - y) * share
    else:
        straight = toward(start, goal, min(length, gap - margin))
    tries = not journey.stalled or jam.worth_trying(world, enemy)
    if tries and step_to(world, enemy, straight, length, _sidesteps, goal):
        journey.heading = enemy.facing
    if enemy.at is not straight and enemy.at != straight:  # The first test is the quicker.
        journey.anchor = journey.anchor or start
        # It faces its goal, or it would flicker between sidesteps.
        enemy.facing = bearing(start, goal)
    if journey.anchor is None:
        return True
    journey.stalled += 1
    if journey.stalled < ticks(STUCK_SECONDS):
        return True
    gained = math.dist(journey.anchor, goal) - math.dist(enemy.at, goal)
    jam.rest(enemy)
    return gained >= HEADWAY * enemy.speed * STUCK_SECONDS


def _sidesteps(enemy: Enemy, goal: Point) -> Iterator[Point]:
    """Yield the sidesteps that do not double back, the smallest turn first."""
    heading = bearing(enemy.at, goal)
    last = enemy.journey.heading
    for turn in SIDESTEPS:
        if last is None or abs(turn_between(last, heading + turn)) <= SHARPEST_TURN:
            yield ahead(enemy.at, heading + turn, stride(enemy))
