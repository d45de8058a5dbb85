"""What a type's numbers come to on a level. The rules and the bestiary both read them here."""

from core.base.clock import round_up
from core.catalog.difficulty import Difficulty, aggression
from core.catalog.enemy_type import EnemyType
from core.catalog.weapons import Weapon


def walking_speed(kind: EnemyType, chase: float, difficulty: Difficulty) -> float:
    return kind.speed * (chase if kind.speed_unit == "chase" else 1.0) * difficulty.speed


def cooldown_seconds(kind: EnemyType, depth: int) -> float:
    return kind.cooldown * (aggression(depth) if kind.aggression else 1.0)


def resists(kind: EnemyType, weapon: Weapon) -> bool:
    return weapon.damage_type in kind.resists


def shots_to_kill(kind: EnemyType, weapon: Weapon, difficulty: Difficulty) -> int | None:
    if resists(kind, weapon):
        return None
    return round_up(difficulty.scale_hp(kind.hp) / weapon.damage)
