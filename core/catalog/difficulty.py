"""Defines the four difficulties, and how depth makes the demons attack more often."""

import math
from dataclasses import dataclass

from core.base.clock import round_up

AGGRESSION_PER_DEPTH = 0.03  # Each level of depth takes this share off a demon's cooldown.
AGGRESSION_FLOOR = 0.8  # The cooldown never falls below this share.


@dataclass(frozen=True)
class Difficulty:
    """The factors on the enemies' speed, HP and numbers, and how soon the dead return."""

    name: str
    speed: float
    hp: float
    count: float
    respawn_seconds: tuple[float, float] = (3.0, 6.0)  # A wait is random, between these two.
    obeys_caps: bool = True  # Without this, a group's `max_alive` is ignored.

    def scale_hp(self, hp: int) -> int:
        """Return an enemy's HP on this difficulty, rounded up."""
        return round_up(hp * self.hp)

    def scale_count(self, count: int) -> int:
        """Return a group's size on this difficulty. A half rounds up, and the least is 1."""
        return max(1, math.floor(count * self.count + 0.5 + 1e-9))


DIFFICULTIES = {
    row.name: row
    for row in (
        Difficulty("easy", speed=0.7, hp=1.0, count=0.7),
        Difficulty("normal", speed=1.0, hp=1.0, count=1.0),
        Difficulty("hard", speed=1.3, hp=1.3, count=1.3),
        Difficulty(
            "nightmare", speed=1.8, hp=1.5, count=1.5, respawn_seconds=(1.0, 2.0), obeys_caps=False
        ),
    )
}


def aggression(depth: int) -> float:
    """Return the factor on a demon's cooldown at a depth.

    Windups never shrink, so that a player on a slow terminal can still dodge.
    """
    return max(AGGRESSION_FLOOR, 1 - AGGRESSION_PER_DEPTH * (depth - 1))
