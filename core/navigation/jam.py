"""Breaks deadlocks between walkers: the higher id backs off."""

import math
from collections.abc import Iterator

from core.base.clock import ticks
from core.enemy import Enemy
from core.geometry import Point, ahead, bearing, toward, turn_between
from core.navigation.motion import stride, try_step, way_is_clear
from core.world import World

JAM_SECONDS = 0.5  # A walker is jammed once it has made no headway for this long.
JAM_RADIUS = 0.1  # Moving this many cells counts as headway.
NEIGHBOUR_RANGE = 1.5  # A jammed walker gives way to another within this many cells.
PATIENCE_JAMS = 3  # After this many jams on one spot, it gives way even to a higher id.
BACK_OFF_DISTANCE = 0.65  # It backs off by this many cells, where there is room.
BACK_OFF_SECONDS = 0.9  # It plans a new route this long after it began to back off.
BACK_OFF_TURNS = tuple(math.radians(degrees) for degrees in (0, 45, -45, 90, -90))
WEDGED_TICKS = 4  # A body that could not move at all tries again only this often.
_AXES = tuple(math.radians(degrees) for degrees in (0, 90, 180, 270))
_JAM_TICKS = ticks(JAM_SECONDS)


def rest(enemy: Enemy) -> None:
    """Note that the enemy stands by choice, which is no jam."""
    enemy.journey.anchor = None
    enemy.journey.stalled = 0


def worth_trying(world: World, enemy: Enemy) -> bool:
    """Return whether to try a step on this tick. A wedged body saves time by trying less."""
    wedged = enemy.journey.stalled > 0 and enemy.moved_at < world.tick - 1
    return not wedged or (world.tick + enemy.id) % WEDGED_TICKS == 0


def watch(world: World, enemy: Enemy) -> bool:
    """Note that the enemy tried to walk on this tick. Return True if it finds itself jammed."""
    journey = enemy.journey
    journey.walking_at = world.tick
    if journey.anchor is None or math.dist(enemy.at, journey.anchor) > JAM_RADIUS:
        journey.anchor = enemy.at
        journey.stalled = 0
        journey.jams = 0
        return False
    journey.stalled += 1
    if journey.stalled < _JAM_TICKS:
        return False
    journey.stalled = 0
    journey.jams += 1
    _give_way(world, enemy)
    return True


def is_parked(world: World, enemy: Enemy) -> bool:
    """Return whether the enemy has stopped trying to walk, so that queueing is no use."""
    return world.tick - max(enemy.journey.walking_at, enemy.moved_at) > _JAM_TICKS


def keep_giving_way(world: World, enemy: Enemy) -> bool:
    """Go on backing off, if the enemy is doing so. Return whether that took its turn."""
    journey = enemy.journey
    if journey.retreat is None:
        return False
    # It waits out the timer, or it would only wedge itself in again.
    if "give way" in enemy.timers:
        journey.walking_at = world.tick
        try_step(world, enemy, toward(enemy.at, journey.retreat, stride(enemy)))
        return True
    journey.retreat = None
    journey.outcome = None
    rest(enemy)
    enemy.cancel("give way")
    enemy.cancel("replan")
    return False


def _give_way(world: World, enemy: Enemy) -> None:
    """Start backing off from the walker of lowest id nearby, if there is one and there is room."""
    # A higher id may be boxed in, so in the end anyone backs off. The ids keep them out of step.
    gives_way_to_all = enemy.journey.jams >= PATIENCE_JAMS + enemy.id % 2
    walkers = [
        other
        for other in world.crowd.touching(enemy.at, enemy.at, NEIGHBOUR_RANGE)
        if (other.id < enemy.id or (gives_way_to_all and other is not enemy))
        and other.journey.walking_at >= world.tick - 1
        and math.dist(other.at, enemy.at) <= NEIGHBOUR_RANGE
    ]
    if not walkers:
        return
    other_walker = min(walkers, key=lambda other: other.id)
    for spot in _back_off_spots(enemy, other_walker):
        if way_is_clear(world, enemy, enemy.at, spot):
            enemy.journey.retreat = spot
            enemy.journey.route = []
            enemy.start("give way", BACK_OFF_SECONDS)
            world.emit({"kind": "yield", "enemy": enemy.id, "to": other_walker.id})
            return


def _back_off_spots(enemy: Enemy, other_walker: Enemy) -> Iterator[Point]:
    """Yield the places that the enemy might back off to, the best first."""
    away = bearing(other_walker.at, enemy.at)
    for turn in BACK_OFF_TURNS:
        yield ahead(enemy.at, away + turn, BACK_OFF_DISTANCE)
    # Squares wedged in a doorway can only slide along an axis, and often not far.
    if enemy.journey.route:
        away = bearing(enemy.journey.route[0], enemy.at)
    axes = sorted(_AXES, key=lambda angle: abs(turn_between(away, angle)))
    for angle in axes[:3]:
        for share in (1, 0.5, 0.25):
            yield ahead(enemy.at, angle, BACK_OFF_DISTANCE * share)
