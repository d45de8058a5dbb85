"""Turns any level into the ground of a fight between two sides, while the player looks on."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from core.base.rng import Rng
from core.catalog.enemy_type import EnemyType
from core.geometry import Point, bearing
from core.level import EnemyGroup, Level
from core.simulation import new_world
from levels.battleground.camps import NUDGE, Camp, find_camps
from levels.duel import SIDES, title_of

COURT = Path(__file__).with_name("court.toml")  # This is the ground unless another is named.
DUELLIST = "duellist"  # The court defines this type.


@dataclass(frozen=True)
class Battleground:
    """A level without its own enemies and triggers, and the two sides that will fight in it."""

    level: Level
    names: tuple[str, str]  # These are the ids of the two sides' types.
    counts: tuple[int, int]
    camps: tuple[Camp, Camp]

    def level_for(self, seed: int) -> Level:
        """Return the level with both sides in their camps, where this seed puts them."""
        rng = Rng(seed)
        groups = []
        for side, name in enumerate(self.names):
            camp = self.camps[side]
            facing = math.degrees(bearing(camp[0], self.camps[1 - side][0]))
            for place in list(rng.shuffled(list(camp)))[: self.counts[side]]:
                at = _nudged(rng, place)
                groups.append(
                    EnemyGroup(name, at=at, state="wander", side=SIDES[side], facing=facing)
                )
        if seed % 2:  # Enemies act in order and going last is an advantage, so they take turns.
            groups.reverse()
        return replace(self.level, enemies=tuple(groups))


def battleground(
    level: Level, types: Mapping[str, EnemyType], names: tuple[str, str], counts: tuple[int, int]
) -> Battleground:
    """Clear a level for a fight. Raise `NoRoomError` if the sides do not fit in it."""
    cleared = replace(
        level,
        name=title_of(types, names, counts),
        hint="",
        exit="open",
        respawn=False,
        watching=True,
        enemies=(),
        triggers=(),
        types=dict(types),
    )
    radius = max(types[name].radius for name in names)
    return Battleground(cleared, names, counts, find_camps(new_world(cleared), radius, counts))


def _nudged(rng: Rng, place: Point) -> Point:
    x, y = place
    return x + rng.uniform(-NUDGE, NUDGE), y + rng.uniform(-NUDGE, NUDGE)
