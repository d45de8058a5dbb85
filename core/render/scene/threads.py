"""Finds the threads of light: from a soul stone to its dead, and from a shield to its maker."""

import math
from collections.abc import Iterator

from msgspec import Struct

from core.ai.tasks.shield import Ward, ward_of
from core.enemy import SHIELDED, Enemy
from core.play.resting import bonds
from core.world import World

MOST_THREADS = 12  # Those that end nearest to the player are drawn.
SOUL_GREEN = 0x58F080
SHIELD_BLUE = 0x50C0FF
CORPSE_HEIGHT = 0.12
SOURCE_SHARE = 0.7  # A thread leaves a body at this share of its height.
SOUL_ARCH = 0.35
SHIELD_ARCH = 0.3

Spot = tuple[float, float, float]  # These are x, y, and the height above the level's zero.


class Thread(Struct, frozen=True):
    """A curve of light, along which beads run from its start to its end."""

    start: Spot
    end: Spot
    colour: int
    arch: float  # Its middle is this far above the straight line.
    strength: float  # It is thinnest at 0, and thickest at 1.
    grown: float = 1.0  # Only this share of it is there yet.


def threads_of(world: World) -> list[Thread]:
    """Return the threads to draw. One to a corpse thickens as the corpse's return nears."""
    threads = list(_shield_links(world))
    if world.rests:
        for stone, dead in bonds(world):
            corpse = (*dead.at, dead.z + CORPSE_HEIGHT)
            strength = dead.progress("respawn")
            threads.append(Thread(_heart_of(stone), corpse, SOUL_GREEN, SOUL_ARCH, strength))
    threads.sort(key=lambda thread: math.dist(thread.end[:2], world.player.at))
    return threads[:MOST_THREADS]


def _shield_links(world: World) -> Iterator[Thread]:
    for enemy in world.enemies:
        if not (enemy.task == "shield" and enemy.phase and Ward in enemy.makeup.memories):
            continue
        if ally := ward_of(world, enemy):
            strength = 1.0 if SHIELDED in ally.timers else 0.0
            ends = _heart_of(enemy), _heart_of(ally)
            yield Thread(*ends, SHIELD_BLUE, SHIELD_ARCH, strength, enemy.progress("windup"))


def _heart_of(enemy: Enemy) -> Spot:
    return *enemy.at, enemy.z + enemy.feet + SOURCE_SHARE * (enemy.top - enemy.feet)
