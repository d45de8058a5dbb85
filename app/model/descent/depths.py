"""Makes each generated level as hard as it must be for a player who has gathered boons."""

from dataclasses import replace
from functools import lru_cache

from core.catalog.enemy_type import EnemyType
from core.level import Level
from levels.descent import descent_level

# With each depth after the first, a monster gains so many hundredths of its HP, speed and damage.
HP_PER_DEPTH = 30
SPEED_PER_DEPTH = 6
DAMAGE_PER_DEPTH = 17
LOOT_CHANCE = 0.1  # The dead drop less than elsewhere, so that a wound matters for longer.


@lru_cache(4)
def bare_level(seed: int, depth: int) -> Level:
    """Return a depth's level, with no boon or curse. The offers want it, and so does play."""
    level = descent_level(seed, depth)
    hardened = {kind.id: _hardened(kind, depth) for kind in ordinary_types(level)}
    return replace(level, types=level.types | hardened, loot_chance=LOOT_CHANCE)


def ordinary_types(level: Level) -> list[EnemyType]:
    """Return the level's types but for its bosses, which stay as they were designed."""
    bosses = {group.type for group in level.enemies if group.boss}
    return [kind for kind in level.types.values() if kind.id not in bosses]


def _hardened(kind: EnemyType, depth: int) -> EnemyType:
    def grown(figure: float, per_depth: int) -> float:
        return figure * (100 + per_depth * (depth - 1)) / 100

    return replace(
        kind,
        hp=int(grown(kind.hp, HP_PER_DEPTH)),
        speed=round(grown(kind.speed, SPEED_PER_DEPTH), 3),
        damage=round(grown(kind.damage, DAMAGE_PER_DEPTH)),
    )
