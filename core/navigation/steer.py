"""How demons walk: straight at the goal, sidestepping, and by the router only when stuck."""

import math
from collections.abc import Iterator

from core.base.clock import TICK, ticks
from core.enemy import Enemy
from core.geometry import EPSILON, Point, ahead, bearing, toward, turn_between
from core.navigation import jam
from core.navigation.follow import UNDER_WAY, Progress, navigate
from core.navigation.motion import halt, step_to, stride
from core.world import World

SIDESTEPS = tuple(math.radians(degrees) for degrees in (45, -45, 90, -90, 135, -135))
SHARPEST_TURN = math.radians(100)  # from one step to a sidestep; any more and it would shudder
STUCK_SECONDS = 0.5
HEADWAY = 0.25  # of its full speed; any less is no progress


def steer(world: World, enemy: Enemy, goal: Point, margin: float) -> Progress:
    journey = enemy.journey
    if journey.routing and enemy.type.routes:
        progress = navigate(world, enemy, goal, margin)
        if enemy.journey.outcome == "direct" and not enemy.journey.wading:
            halt(enemy)
        return progress
    if (gap := math.dist(enemy.at, goal)) <= margin + EPSILON:
        jam.rest(enemy)
        return Progress.ARRIVED
    journey.routing = not sidestep_toward(world, enemy, goal, margin, gap)
    return UNDER_WAY


def travel(world: World, enemy: Enemy, goal: Point, margin: float) -> Progress:
    """By the router, unless its type does without."""
    return (navigate if enemy.type.routes else steer)(world, enemy, goal, margin)


def sidestep_toward(world: World, enemy: Enemy, goal: Point, margin: float, gap: float) -> bool:
    """One step to a goal that is `gap` away. False once it has been stuck for `STUCK_SECONDS`."""
    journey, start, length = enemy.journey, enemy.at, enemy.speed * TICK
    if length == 0:
        return True
    journey.walking_at = world.tick
    if length < gap - margin and margin >= 0:  # as `toward` has it, without the call
        (x, y), share = start, length / gap
        straight = x + (goal[0] - x) * share, y + (goal[1] - y) * share
    else:
        straight = toward(start, goal, min(length, gap - margin))
    if (not journey.stalled or jam.worth_trying(world, enemy)) and step_to(
        world, enemy, straight, length, _sidesteps, goal
    ):
        journey.heading = enemy.facing
    if enemy.at is not straight and enemy.at != straight:
        journey.anchor = journey.anchor or start
        enemy.facing = bearing(start, goal)  # or it would flicker between sidesteps
    if journey.anchor is None:
        return True
    journey.stalled += 1
    if journey.stalled < ticks(STUCK_SECONDS):
        return True
    gained = math.dist(journey.anchor, goal) - math.dist(enemy.at, goal)
    jam.rest(enemy)
    return gained >= HEADWAY * enemy.speed * STUCK_SECONDS


def _sidesteps(enemy: Enemy, goal: Point) -> Iterator[Point]:
    heading, last = bearing(enemy.at, goal), enemy.journey.heading
    for turn in SIDESTEPS:
        if last is None or abs(turn_between(last, heading + turn)) <= SHARPEST_TURN:
            yield ahead(enemy.at, heading + turn, stride(enemy))
