"""The levels of the Descent, which a seed and a depth decide."""

from dataclasses import replace

from core.level import Level
from levels.campaign import campaign_level
from levels.endless import endless_level

LAST_DEPTH = 10


def descent_level(seed: int, depth: int) -> Level:
    """Return the level for a seed and a depth, from 1 to `LAST_DEPTH`, whose exit needs a boss."""
    if not 1 <= depth <= LAST_DEPTH:
        raise ValueError(f"the Descent's depths are 1 to {LAST_DEPTH}, not {depth}")
    figures = campaign_level(1).weapon_changes
    return replace(endless_level(seed, depth), respawn=False, weapon_changes=figures)
