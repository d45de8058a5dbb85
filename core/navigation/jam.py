"""Breaks deadlocks between walkers: the higher id backs off."""

import math

from core.clock import ticks
from core.enemy import Enemy
from core.geometry import ahead, bearing, toward
from core.navigation.motion import stride, try_step, way_is_clear
from core.world import World

JAM_SECONDS = 0.5
JAM_RADIUS = 0.1
NEIGHBOUR_RANGE = 1.5
BACK_OFF_DISTANCE = 0.65
BACK_OFF_SECONDS = 0.9
BACK_OFF_TURNS = tuple(math.radians(degrees) for degrees in (0, 45, -45, 90, -90))


def rest(enemy: Enemy) -> None:
    """It stands by choice, which is no jam."""
    enemy.journey.anchor, enemy.journey.stalled = None, 0


def watch(world: World, enemy: Enemy) -> None:
    """Call on each tick that the enemy tries to walk."""
    journey = enemy.journey
    journey.walking_at = world.tick
    if journey.anchor is None or math.dist(enemy.at, journey.anchor) > JAM_RADIUS:
        journey.anchor, journey.stalled = enemy.at, 0
        return
    journey.stalled += 1
    if journey.stalled >= ticks(JAM_SECONDS):
        rest(enemy)
        _give_way(world, enemy)


def keep_giving_way(world: World, enemy: Enemy) -> bool:
    journey = enemy.journey
    if journey.retreat is None:
        return False
    if "give way" in enemy.timers and enemy.at != journey.retreat:
        journey.walking_at = world.tick
        try_step(world, enemy, toward(enemy.at, journey.retreat, stride(enemy)))
        return True
    journey.retreat, journey.outcome = None, None
    enemy.cancel("give way")
    enemy.cancel("replan")
    return False


def _give_way(world: World, enemy: Enemy) -> None:
    walkers = [
        other
        for other in world.crowd.touching(enemy.at, enemy.at, NEIGHBOUR_RANGE)
        if other.id < enemy.id
        and other.journey.walking_at >= world.tick - 1
        and math.dist(other.at, enemy.at) <= NEIGHBOUR_RANGE
    ]
    if not walkers:
        return
    senior = min(walkers, key=lambda other: other.id)
    for turn in BACK_OFF_TURNS:
        spot = ahead(enemy.at, bearing(senior.at, enemy.at) + turn, BACK_OFF_DISTANCE)
        if way_is_clear(world, enemy, enemy.at, spot):
            enemy.journey.retreat, enemy.journey.route = spot, []
            enemy.start("give way", BACK_OFF_SECONDS)
            world.emit("yield", enemy, to=senior.id)
            return
