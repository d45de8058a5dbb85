"""How well the bot plays."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Skill:
    reaction: float  # seconds between a thing happening and the bot acting on it
    aim_error: float  # the furthest its aim drifts, in radians
    half_view: float  # how far to each side it notices things, in radians
    footwork: float  # the share of a fight in which it minds its feet as well as its aim
    wariness: float  # the same, while it has nothing to shoot at
    sprints: bool


PERFECT = Skill(
    reaction=0.0,
    aim_error=0.0,
    half_view=math.pi,
    footwork=1.0,
    wariness=1.0,
    sprints=True,
)
# Most terminals repeat one key at a time, so their players often stand still to shoot.
HUMAN = Skill(
    reaction=0.2,
    aim_error=math.radians(12),
    half_view=math.radians(45),
    footwork=0.5,
    wariness=0.85,
    sprints=False,
)
SKILLS = {"human": HUMAN, "perfect": PERFECT}
