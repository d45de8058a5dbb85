"""Holds a mod's task to the limits that built-in tasks keep, in a level with `fair = true`."""

import zlib

from core.ai.task import blow_lands, out_of_range
from core.base.rng import Rng
from core.enemy import Enemy
from core.world import World

ARMS_REACH = 1.4  # A type whose `range` is that of its bolts strikes only this many cells off.
ATTACK_TIMERS = ("cooldown", "windup")  # These are the enemy's own, and shared by all its tasks.


def lengthen(enemy: Enemy, timer: str, seconds: float) -> None:
    """Start a timer, unless that would end it sooner."""
    if seconds > enemy.seconds_left(timer):
        enemy.start(timer, seconds)


def is_waiting(enemy: Enemy) -> bool:
    """Return whether the enemy's cooldown or its windup is still running."""
    return any(timer in enemy.timers for timer in ATTACK_TIMERS)


def fair_blow_lands(world: World, enemy: Enemy) -> bool:
    """Return whether a blow lands. A thrower's would otherwise be a bolt that nobody can dodge."""
    if enemy.type.attack == "ranged" and out_of_range(world, enemy, ARMS_REACH):
        return False
    return blow_lands(world, enemy)


def own_stream(world: World, enemy: Enemy, purpose: str) -> Rng:
    """Return random numbers for one call of a hook. Drawing them changes nobody else's luck."""
    tick_seed = Rng(world.rng.state + world.tick).bits()
    return Rng(tick_seed + zlib.crc32(f"{enemy.id} {purpose}".encode()))
