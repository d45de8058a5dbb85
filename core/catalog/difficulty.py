"""The four difficulties, and how depth sharpens the demons."""

import math
from dataclasses import dataclass

from core.base.clock import round_up

AGGRESSION_PER_DEPTH = 0.03
AGGRESSION_FLOOR = 0.8


@dataclass(frozen=True)
class Difficulty:
    name: str
    speed: float
    hp: float
    count: float
    respawn_seconds: tuple[float, float] = (3.0, 6.0)
    obeys_caps: bool = True

    def scale_hp(self, hp: int) -> int:
        return round_up(hp * self.hp)

    def scale_count(self, count: int) -> int:
        return max(1, math.floor(count * self.count + 0.5 + 1e-9))


DIFFICULTIES = {
    row.name: row
    for row in (
        Difficulty("easy", speed=0.7, hp=1.0, count=0.7),
        Difficulty("normal", speed=1.0, hp=1.0, count=1.0),
        Difficulty("hard", speed=1.3, hp=1.3, count=1.3),
        Difficulty("nightmare", 1.8, 1.5, 1.5, respawn_seconds=(1.0, 2.0), obeys_caps=False),
    )
}


def aggression(depth: int) -> float:
    """The factor on a demon's cooldown. Windups never shrink, so a laggy terminal can dodge."""
    return max(AGGRESSION_FLOOR, 1 - AGGRESSION_PER_DEPTH * (depth - 1))
