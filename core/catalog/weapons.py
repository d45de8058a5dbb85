"""The seven weapons, in the order of their keys."""

from dataclasses import dataclass
from typing import Literal

DamageType = Literal["ballistic", "melee", "plasma", "fire"]


@dataclass(frozen=True)
class Weapon:
    name: str
    damage: int
    cooldown: float  # seconds between shots
    damage_type: DamageType
    pattern: Literal["pierce", "spread", "single", "splash"]
    found_on: int  # the campaign level that holds it; 0 is the start
    magazine: int = 0  # 0 needs no ammunition
    reload: float = 0.0
    reserve_start: int = 0
    reserve_cap: int = 0
    box: int = 0  # rounds in one ammunition pickup
    reach: float = 12.0
    splash_damage: int = 0
    splash_radius: float = 0.0
    walk_factor: float = 1.0  # on walking speed, while in hand
    missile_speed: float = 0.0  # where the level has missiles; 0 always arrives at once


# fmt: off
WEAPONS = {weapon.name: weapon for weapon in (
    Weapon("pistol", 1, 0.12, "ballistic", "pierce", found_on=0,
           magazine=10, reload=1.2, reserve_start=30, reserve_cap=50, box=15),
    Weapon("shotgun", 3, 0.6, "ballistic", "spread", found_on=2,
           magazine=4, reload=2.0, reserve_start=8, reserve_cap=24, box=4),
    Weapon("chaingun", 1, 0.05, "ballistic", "single", found_on=3,
           magazine=30, reload=1.8, reserve_start=0, reserve_cap=90, box=20),
    Weapon("chainsaw", 1, 0.10, "melee", "single", found_on=4, reach=1.5, walk_factor=0.5),
    Weapon("bfg", 10, 1.2, "plasma", "splash", found_on=7, splash_damage=6, splash_radius=3.0,
           magazine=1, reload=2.5, reserve_start=5, reserve_cap=20, box=1, missile_speed=9.0),
    Weapon("incinerator", 1, 0.06, "fire", "single", found_on=6, reach=4.0,
           magazine=40, reload=1.6, reserve_start=0, reserve_cap=120, box=25, missile_speed=9.0),
    Weapon("rocket", 4, 0.9, "ballistic", "splash", found_on=5, splash_damage=3, splash_radius=2.0,
           magazine=1, reload=1.5, reserve_start=5, reserve_cap=30, box=2, missile_speed=14.0),
)}
# fmt: on
WEAPON_ORDER = tuple(WEAPONS)
