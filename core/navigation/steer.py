"""How demons walk: straight at the goal, sidestepping, and by the router only when stuck."""

import math
from collections.abc import Iterator

from core.base.clock import ticks
from core.enemy import Enemy
from core.geometry import EPSILON, Point, ahead, bearing, toward, turn_between
from core.navigation import jam
from core.navigation.follow import Progress, navigate
from core.navigation.motion import halt, stride, take_first_step
from core.world import World

SIDESTEPS = tuple(math.radians(degrees) for degrees in (45, -45, 90, -90, 135, -135))
SHARPEST_TURN = math.radians(100)  # from one step to a sidestep; any more and it would shudder
STUCK_SECONDS = 0.5
HEADWAY = 0.25  # of its full speed; any less is no progress


def steer(world: World, enemy: Enemy, goal: Point, margin: float) -> Progress:
    if enemy.journey.routing and enemy.type.routes:
        progress = navigate(world, enemy, goal, margin)
        if enemy.journey.outcome == "direct" and not enemy.journey.wading:
            halt(enemy)
        return progress
    if math.dist(enemy.at, goal) <= margin + EPSILON:
        jam.rest(enemy)
        return Progress.ARRIVED
    enemy.journey.routing = not sidestep_toward(world, enemy, goal, margin)
    return Progress.UNDER_WAY


def travel(world: World, enemy: Enemy, goal: Point, margin: float) -> Progress:
    """By the router, unless its type does without."""
    return (navigate if enemy.type.routes else steer)(world, enemy, goal, margin)


def sidestep_toward(world: World, enemy: Enemy, goal: Point, margin: float) -> bool:
    """Take one step. False once it has been stuck for `STUCK_SECONDS`."""
    journey, start, length = enemy.journey, enemy.at, stride(enemy)
    if length == 0:
        return True
    journey.walking_at = world.tick
    straight = toward(start, goal, min(length, math.dist(start, goal) - margin))
    steps = _steps(enemy, straight, goal)
    if jam.worth_trying(world, enemy) and take_first_step(world, enemy, steps, length):
        journey.heading = enemy.facing
    if enemy.at != straight:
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


def _steps(enemy: Enemy, straight: Point, goal: Point) -> Iterator[Point]:
    yield straight
    heading, last = bearing(enemy.at, goal), enemy.journey.heading
    for turn in SIDESTEPS:
        if last is None or abs(turn_between(last, heading + turn)) <= SHARPEST_TURN:
            yield ahead(enemy.at, heading + turn, stride(enemy))
