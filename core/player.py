"""The player's state, and the part of it that carries between levels."""

from dataclasses import dataclass, field

from core.base.bounds import Count, Moment, Real
from core.base.clock import LONG_AGO
from core.base.timers import Timed
from core.catalog.weapons import WEAPONS, Arsenal, Weapon
from core.geometry import Point
from core.space.ground import EYE

MAX_HP = 10
LOW_HP = 3  # With this much HP or less, one more hit may be the last.
MAX_STAMINA = 100.0
PLAYER_RADIUS = 0.25  # The player keeps this many cells from walls and bodies.
PUSH_SECONDS = 0.15  # A hit pushes the player back for this long.
SWAP_SECONDS = 1.5  # A change of weapon is shown for this long. It delays no shot.
ON_THE_MOVE = "on the move"  # A player who has perks has this timer for a moment after each step.
BACKPACK_FACTOR = 2  # A backpack multiplies the cap on each reserve by this.


@dataclass(slots=True)
class Ammo:
    """The rounds that the player has for one weapon."""

    loaded: Count
    reserve: Count

    @property
    def has_rounds(self) -> bool:
        return bool(self.loaded or self.reserve)

    @property
    def rounds(self) -> int:
        """Return the loaded and the spare rounds together, which is the figure that is shown."""
        return self.loaded + self.reserve


@dataclass(slots=True)
class Kit:
    """Holds what the player takes through an exit. A new kit holds a pistol."""

    hp: Count = MAX_HP
    armor: Count = 0
    backpack: bool = False
    in_hand: str = "pistol"
    weapons: dict[str, Ammo] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not self.weapons:
            self.take_weapon("pistol")

    def take_weapon(self, name: str, arsenal: Arsenal = WEAPONS) -> None:
        """Put a weapon in hand. One that is new comes loaded, and with its starting reserve."""
        weapon = arsenal[name]
        self.weapons.setdefault(name, Ammo(weapon.magazine, weapon.reserve_start))
        self.in_hand = name


class _Linked(Timed):
    """This attribute is supplied by `World.link`, and never stored."""

    arsenal: Arsenal = WEAPONS


@dataclass(slots=True, kw_only=True)
class Player(_Linked):
    """The player's body on one level. Powers and cooldowns are among its timers."""

    at: Point
    angle: Real = 0.0
    pitch: Real = 0.0  # The crosshair rises by this much for each cell of distance.
    kit: Kit = field(default_factory=Kit)
    keys: list[str] = field(default_factory=list)
    stamina: Real = MAX_STAMINA
    winded: bool = False  # Stamina has run out, and there is no sprinting until some is back.
    using: bool = False  # The use key was down on the last tick. A held key acts only once.
    watching: bool = False  # The player is a spectator, whom nothing notices or hurts.
    soaked: Count = 0  # The player has spent this many ticks in harmful liquid.
    walked: Real = 0.0  # The view bobs in step with this distance.
    fired_at: Moment = LONG_AGO
    put_away: str = ""  # The last change of weapon put this one away. It is only shown.
    hurt_at: Moment = LONG_AGO
    hurt_from: Real = 0.0  # The last hit came from this bearing.
    killer: Count | None = None  # This is the id of the enemy that killed the player.
    fatal_cause: str = ""  # This is the cause of the hit that did, such as "keg" or "rocket".
    z: Real = 0.0  # The player's feet are this far above the level's zero.
    fall_speed: Real = 0.0  # The player is falling this far in a second.
    view_lag: Real = 0.0  # After a step, the view is still this far below where it belongs.
    kills_counted: Count = 0  # This many kills have gone toward a perk's next point of healing.

    @property
    def view_height(self) -> float:
        """Return the camera's height above the level's zero.

        It follows steps smoothly, as `z` cannot.
        """
        return self.z + EYE - self.view_lag

    @property
    def weapon(self) -> Weapon:
        """Return the weapon in hand, as this level has it."""
        return self.arsenal[self.kit.in_hand]

    @property
    def ammo(self) -> Ammo:
        return self.kit.weapons[self.kit.in_hand]

    def reserve_cap(self, name: str) -> int:
        """Return how many spare rounds the player can carry for a weapon."""
        cap = self.arsenal[name].reserve_cap
        return cap * BACKPACK_FACTOR if self.kit.backpack else cap

    def is_out_of(self, name: str) -> bool:
        """Say whether the player has a weapon that needs ammunition, and has none for it."""
        ammo = self.kit.weapons.get(name)
        if ammo is None or ammo.loaded or ammo.reserve:
            return False
        return self.arsenal[name].magazine > 0

    def show_swap(self) -> None:
        """Start to show a change of weapon. The old one must still be in hand."""
        self.put_away = self.kit.in_hand
        self.start("draw", SWAP_SECONDS)

    @property
    def ticks_since_swap(self) -> int | None:
        """Return how long ago the weapon was changed, or None if that is no longer shown."""
        timer = self.timers.get("draw")
        return timer.total - timer.left if timer else None

    @property
    def ran_dry(self) -> bool:
        """Say whether an empty weapon has just been changed for another."""
        return "draw" in self.timers and self.is_out_of(self.put_away)

    @property
    def concealed(self) -> bool:
        """Say whether enemies are unable to see the player."""
        return "cloak" in self.timers or self.watching

    @property
    def immune(self) -> bool:
        """Say whether blows, bolts and blasts are unable to hurt the player."""
        return "immunity" in self.timers or "invuln" in self.timers or self.watching
