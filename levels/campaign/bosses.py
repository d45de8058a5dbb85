"""Finds the campaign's bosses that are types of the catalog, grown stronger."""

from typing import NamedTuple

from core.level_difficulty import level_hp
from levels.campaign import campaign_level

# This gives each one's level, so that the other levels need not be read to find it.
BOSS_LEVELS = {"cyber": 10, "sleipnir": 14, "snake": 15, "overmind": 20}


class Boss(NamedTuple):
    level: int
    hp: int  # The difficulty has not scaled this.


def boss_of(type_id: str, difficulty: str) -> Boss | None:
    """Return the boss that the campaign makes of a type, or None if it makes none."""
    number = BOSS_LEVELS.get(type_id)
    if number is None:
        return None
    level = campaign_level(number)
    _, most = level_hp(level, level.types, difficulty)[type_id]
    return Boss(number, most)
