"""The player's state, and the part of it that carries between levels."""

from dataclasses import dataclass, field

from core.base.bounds import Count, Moment, Real
from core.base.clock import LONG_AGO
from core.base.timers import Timed
from core.catalog.weapons import WEAPONS, Weapon
from core.geometry import Point

MAX_HP = 10
LOW_HP = 3  # one more hit may be the last
MAX_STAMINA = 100.0
PLAYER_RADIUS = 0.25
PUSH_SECONDS = 0.15  # a hit pushes the player back for this long


@dataclass(slots=True)
class Ammo:
    loaded: Count
    reserve: Count


@dataclass(slots=True)
class Kit:
    """What the player takes through an exit."""

    hp: Count = MAX_HP
    armor: Count = 0
    backpack: bool = False
    in_hand: str = "pistol"
    weapons: dict[str, Ammo] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not self.weapons:
            self.take_weapon("pistol")

    def take_weapon(self, name: str) -> None:
        weapon = WEAPONS[name]
        self.weapons.setdefault(name, Ammo(weapon.magazine, weapon.reserve_start))
        self.in_hand = name

    def reserve_cap(self, name: str) -> int:
        return WEAPONS[name].reserve_cap * (2 if self.backpack else 1)


@dataclass(slots=True, kw_only=True)
class Player(Timed):
    at: Point
    angle: Real = 0.0
    pitch: Real = 0.0  # the crosshair's rise per unit of distance
    kit: Kit = field(default_factory=Kit)
    keys: list[str] = field(default_factory=list)
    stamina: Real = MAX_STAMINA
    winded: bool = False  # ran out of stamina, and cannot sprint until some is back
    using: bool = False  # a held use key acts once
    watching: bool = False  # a spectator, whom nothing notices or hurts
    soaked: Count = 0  # ticks spent in harmful liquid
    walked: Real = 0.0
    fired_at: Moment = LONG_AGO
    hurt_at: Moment = LONG_AGO
    hurt_from: Real = 0.0  # the bearing of the last hit

    @property
    def weapon(self) -> Weapon:
        return WEAPONS[self.kit.in_hand]

    @property
    def ammo(self) -> Ammo:
        return self.kit.weapons[self.kit.in_hand]

    @property
    def concealed(self) -> bool:
        return "cloak" in self.timers or self.watching

    @property
    def immune(self) -> bool:
        return "immunity" in self.timers or "invuln" in self.timers or self.watching
