"""Breaks deadlocks between walkers: the higher id backs off."""

import math
from collections.abc import Iterator

from core.base.clock import ticks
from core.enemy import Enemy
from core.geometry import Point, ahead, bearing, toward, turn_between
from core.navigation.motion import stride, try_step, way_is_clear
from core.world import World

JAM_SECONDS = 0.5
JAM_RADIUS = 0.1
NEIGHBOUR_RANGE = 1.5
PATIENCE = 3  # jams on one spot before it gives way even to a higher id
BACK_OFF_DISTANCE = 0.65
BACK_OFF_SECONDS = 0.9
BACK_OFF_TURNS = tuple(math.radians(degrees) for degrees in (0, 45, -45, 90, -90))
WEDGED_TICKS = 4  # how often a body that could not move at all tries again
_AXES = tuple(math.radians(degrees) for degrees in (0, 90, 180, 270))
_JAM_TICKS = ticks(JAM_SECONDS)


def rest(enemy: Enemy) -> None:
    """It stands by choice, which is no jam."""
    enemy.journey.anchor, enemy.journey.stalled = None, 0


def worth_trying(world: World, enemy: Enemy) -> bool:
    wedged = enemy.journey.stalled > 0 and enemy.moved_at < world.tick - 1
    return not wedged or (world.tick + enemy.id) % WEDGED_TICKS == 0


def watch(world: World, enemy: Enemy) -> bool:
    """Call on each tick that the enemy tries to walk. True when it finds itself jammed."""
    journey = enemy.journey
    journey.walking_at = world.tick
    if journey.anchor is None or math.dist(enemy.at, journey.anchor) > JAM_RADIUS:
        journey.anchor, journey.stalled, journey.jams = enemy.at, 0, 0
        return False
    journey.stalled += 1
    if journey.stalled < _JAM_TICKS:
        return False
    journey.stalled, journey.jams = 0, journey.jams + 1
    _give_way(world, enemy)
    return True


def is_parked(world: World, enemy: Enemy) -> bool:
    """It has not lately tried to walk, so there is no use in queueing behind it."""
    return world.tick - max(enemy.journey.walking_at, enemy.moved_at) > _JAM_TICKS


def keep_giving_way(world: World, enemy: Enemy) -> bool:
    journey = enemy.journey
    if journey.retreat is None:
        return False
    if "give way" in enemy.timers:  # it waits there, or it would only wedge itself in again
        journey.walking_at = world.tick
        try_step(world, enemy, toward(enemy.at, journey.retreat, stride(enemy)))
        return True
    journey.retreat, journey.outcome = None, None
    rest(enemy)
    enemy.cancel("give way")
    enemy.cancel("replan")
    return False


def _give_way(world: World, enemy: Enemy) -> None:
    # A higher id may be boxed in, so in the end anyone backs off. The ids keep them out of step.
    humble = enemy.journey.jams >= PATIENCE + enemy.id % 2
    walkers = [
        other
        for other in world.crowd.touching(enemy.at, enemy.at, NEIGHBOUR_RANGE)
        if (other.id < enemy.id or (humble and other is not enemy))
        and other.journey.walking_at >= world.tick - 1
        and math.dist(other.at, enemy.at) <= NEIGHBOUR_RANGE
    ]
    if not walkers:
        return
    senior = min(walkers, key=lambda other: other.id)
    for spot in _retreats(enemy, senior):
        if way_is_clear(world, enemy, enemy.at, spot):
            enemy.journey.retreat, enemy.journey.route = spot, []
            enemy.start("give way", BACK_OFF_SECONDS)
            world.emit({"kind": "yield", "enemy": enemy.id, "to": senior.id})
            return


def _retreats(enemy: Enemy, senior: Enemy) -> Iterator[Point]:
    away = bearing(senior.at, enemy.at)
    for turn in BACK_OFF_TURNS:
        yield ahead(enemy.at, away + turn, BACK_OFF_DISTANCE)
    # Squares wedged in a doorway can only slide along an axis, and often not far.
    if enemy.journey.route:
        away = bearing(enemy.journey.route[0], enemy.at)
    axes = sorted(_AXES, key=lambda angle: abs(turn_between(away, angle)))
    for angle in axes[:3]:
        for share in (1, 0.5, 0.25):
            yield ahead(enemy.at, angle, BACK_OFF_DISTANCE * share)
