"""Sets how well the bot plays."""

import math
from dataclasses import dataclass

from core.world import World


@dataclass(frozen=True)
class Skill:
    """The limits on the bot's senses and attention."""

    reaction: float  # This many seconds pass between a thing happening and the bot acting on it.
    aim_error: float  # Its aim drifts by at most this many radians.
    half_view: float  # It notices things this many radians to each side.
    footwork: float  # It dodges for this share of the time in a fight.
    wariness: float  # It dodges for this share of the time while it has nothing to shoot at.
    sprints: bool  # It sprints when it dodges.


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


def is_tactical(world: World) -> bool:
    """Return whether the bot picks its fights, and weighs every figure of its weapons.

    It does on a level that has heights, changes a weapon or lets the dead rest. On any other it
    keeps to simpler habits, because the trace that `sim --bot` gives there is promised.
    """
    return world.ground.has_heights or bool(world.level.weapon_changes or world.rests)
