"""Makes each generated level as hard as it must be for a player who has gathered boons."""

from dataclasses import replace
from functools import lru_cache

from core.catalog.enemy_type import EnemyType
from core.level import Level, PlacedPickup
from levels.descent import descent_level

# With each depth after the first, a monster gains so many hundredths of its HP, speed and damage.
HP_PER_DEPTH = 46
SPEED_PER_DEPTH = 8  # Its bolts gain this too.
DAMAGE_PER_DEPTH = 18
# Healing is scarce, so that a wound is still felt on the next depth and a reward is worth having.
LOOT_CHANCE = 0.1
HEARTS_PER_KEPT = 2  # Of each so many hearts that the generator lays down, one stays.


@lru_cache(4)
def bare_level(seed: int, depth: int) -> Level:
    """Return a depth's level, with no boon or curse. The offers want it, and so does play."""
    level = descent_level(seed, depth)
    hardened = {kind.id: _hardened(kind, depth) for kind in ordinary_types(level)}
    pickups = _with_fewer_hearts(level.pickups)
    return replace(level, types=level.types | hardened, pickups=pickups, loot_chance=LOOT_CHANCE)


def ordinary_types(level: Level) -> list[EnemyType]:
    """Return the level's types but for its bosses, which stay as they were designed."""
    bosses = {group.type for group in level.enemies if group.boss}
    return [kind for kind in level.types.values() if kind.id not in bosses]


def _with_fewer_hearts(pickups: tuple[PlacedPickup, ...]) -> tuple[PlacedPickup, ...]:
    """Thin the hearts out, from the last one back. Those that only easy has all stay."""
    hearts = [one for one in pickups if one.type == "heart" and one.on != ("easy",)]
    kept = hearts[::-HEARTS_PER_KEPT]
    return tuple(one for one in pickups if one in kept or one not in hearts)


def _hardened(kind: EnemyType, depth: int) -> EnemyType:
    def grown(figure: float, per_depth: int) -> float:
        return figure * (100 + per_depth * (depth - 1)) / 100

    bolt_speed = kind.bolt_speed and round(grown(kind.bolt_speed, SPEED_PER_DEPTH), 3)
    return replace(
        kind,
        bolt_speed=bolt_speed,
        hp=int(grown(kind.hp, HP_PER_DEPTH)),
        speed=round(grown(kind.speed, SPEED_PER_DEPTH), 3),
        damage=round(grown(kind.damage, DAMAGE_PER_DEPTH)),
    )
