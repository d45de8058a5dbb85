"""Works out what a type's numbers come to on a level, for the rules and the catalog screen."""

from core.base.clock import round_up
from core.catalog.difficulty import Difficulty, aggression
from core.catalog.enemy_type import EnemyType
from core.catalog.weapons import Weapon


def walking_speed(kind: EnemyType, chase: float, difficulty: Difficulty) -> float:
    """Return a type's speed in cells a second, on a level whose base speed is `chase`."""
    unit = chase if kind.speed_unit == "chase" else 1.0
    return kind.speed * unit * difficulty.speed


def cooldown_seconds(kind: EnemyType, depth: int) -> float:
    """Return how long a type waits between attacks at a depth."""
    return kind.cooldown * aggression(depth) if kind.aggression else kind.cooldown


def resists(kind: EnemyType, weapon: Weapon) -> bool:
    """Return whether a weapon does a type no harm at all."""
    return weapon.damage_type in kind.resists


def shots_to_kill(kind: EnemyType, weapon: Weapon, difficulty: Difficulty) -> int | None:
    """Return how many shots kill a type if every pellet hits, or None if it resists the weapon."""
    if resists(kind, weapon):
        return None
    return round_up(difficulty.scale_hp(kind.hp) / (weapon.damage * max(1, weapon.pellets)))
