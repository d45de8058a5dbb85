"""How demons walk: straight at the goal, sidestepping, and by the router only when stuck."""

import math

from core.clock import ticks
from core.enemy import Enemy
from core.geometry import EPSILON, Point, ahead, bearing, short_of, toward
from core.navigation import jam
from core.navigation.follow import Progress, navigate
from core.navigation.motion import halt, stride, try_step
from core.world import World

SIDESTEPS = tuple(math.radians(degrees) for degrees in (45, -45, 90, -90, 135, -135))
STUCK_SECONDS = 0.5
HEADWAY = 0.25  # of its full speed; any less is no progress


def steer(world: World, enemy: Enemy, goal: Point, margin: float) -> Progress:
    if enemy.journey.routing:
        progress = navigate(world, enemy, goal, margin)
        if enemy.journey.outcome == "direct":
            halt(enemy)
        return progress
    if math.dist(enemy.at, goal) <= margin + EPSILON:
        jam.rest(enemy)
        return Progress.ARRIVED
    enemy.journey.routing = not sidestep_toward(world, enemy, goal, margin)
    return Progress.UNDER_WAY


def sidestep_toward(world: World, enemy: Enemy, goal: Point, margin: float) -> bool:
    """Take one step. False once it has been stuck for `STUCK_SECONDS`."""
    journey, start, length = enemy.journey, enemy.at, stride(enemy)
    if length == 0:
        return True
    journey.walking_at = world.tick
    if not try_step(world, enemy, toward(start, short_of(start, goal, margin), length)):
        journey.anchor = journey.anchor or start
        heading = bearing(start, goal)
        for turn in SIDESTEPS:
            if try_step(world, enemy, ahead(start, heading + turn, length)):
                break
        enemy.facing = heading  # or it would flicker between sidesteps
    if journey.anchor is None:
        return True
    journey.stalled += 1
    if journey.stalled < ticks(STUCK_SECONDS):
        return True
    gained = math.dist(journey.anchor, goal) - math.dist(enemy.at, goal)
    jam.rest(enemy)
    return gained >= HEADWAY * enemy.speed * STUCK_SECONDS
