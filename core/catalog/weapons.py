"""The weapons, in the order of their keys. One row holds a weapon's rules, look and sound.

A level may change the figures, so the rules read them from `world.arsenal`, and not from here.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from core.catalog.themes import Prop

DamageType = Literal["ballistic", "melee", "plasma", "fire"]
KNOCKBACK = 0.3  # A wound pushes a small enemy back by this many cells, unless its weapon differs.


@dataclass(frozen=True, kw_only=True)
class Gun:
    """Says how a weapon looks in the player's hand. A frame is a letter of a sprite in a WAD."""

    sprite: str
    idle: str = "A"  # This frame shows between shots.
    firing: str  # These frames play over one shot.
    flash_sprite: str = ""  # A weapon without one has no muzzle flash, and does not light the room.
    flash: str = ""  # These are the frames of the flash.
    reloading: str = ""  # These frames play over a reload.
    kick: float = 0.035  # A shot drives it down by this share of the view's height.
    jolt: float = 0.0  # A shot throws the view up by this share of its height.
    glow: float = 1.0  # Its flash lights the room this many times as much as a pistol's.
    spark: str = "\\*/"  # The glyph renderer shows this in place of the flash.
    spark_colour: int = 227  # This is an xterm colour.
    drawing: tuple[str, ...]  # The glyph renderer shows these rows in place of the sprite.
    tint: int | None = None  # This xterm colour recolours the sprite.


@dataclass(frozen=True, kw_only=True)
class MissileType:
    """Holds what a weapon launches on a level that has `missiles = true`."""

    speed: float  # It flies this many cells a second.
    look: Prop
    flight: float | None = None  # It flies this many cells, or if None, the weapon's reach.
    sound: str | None = None  # This replaces the weapon's sound, when that is the sound of a burst.
    glow: float = 1.0  # It lights its surroundings with this strength, up to 1.
    smokes: bool = False  # It leaves a trail of smoke.


@dataclass(frozen=True)
class Rounds:
    """Describes the pickup that feeds one weapon alone."""

    title: str  # The player is told this on taking it.
    look: Prop


@dataclass(frozen=True, kw_only=True)
class Weapon:
    """One row of the table of weapons. Times are in seconds, and distances in cells.

    The `pattern` says whom a shot hurts: everyone in line (`pierce`), the first in line
    (`single`), the first and two more in a cone (`spread`), or the first and everyone round the
    impact (`splash`). Only a `single` shot, and no pellet, can make an enemy flinch.
    """

    name: str
    damage: int
    cooldown: float  # This long passes between shots.
    damage_type: DamageType
    pattern: Literal["pierce", "spread", "single", "splash"]
    reach: float = 12.0
    pellets: int = 0  # A shot throws this many in an even fan, and each one does `damage`.
    spread: float = 0.0  # A fan or a cone reaches, or a lone shot strays, this many degrees aside.
    splash_damage: int = 0
    splash_radius: float = 0.0
    hurts_user: bool = False  # Its splash hurts the player too.
    knockback: float = KNOCKBACK
    stagger: float = 1.0  # An enemy's chance of flinching is multiplied by this.
    walk_factor: float = 1.0  # Walking speed is multiplied by this while the weapon is in hand.
    missile: MissileType | None = None  # Without one, a shot always arrives at once.

    magazine: int = 0  # A weapon with no magazine needs no ammunition.
    reload: float = 0.0
    reserve_start: int = 0
    reserve_cap: int = 0
    box: int = 0  # One ammunition pickup holds this many rounds.
    loot: int = 0  # The dead drop its boxes in proportion to this. If all are 0, they drop `ammo`.
    auto_switch: bool = False  # After its last round, it gives way to the next best weapon.
    found_on: int = 0  # The campaign and endless play hand it out at this depth, or never for 0.

    gun: Gun
    pickup_sprite: str  # It lies on the floor as this sprite.
    pickup_height: float = 0.3
    rounds: Rounds | None = None  # Without this, only the pickup `ammo` feeds it.
    sound: str  # This is the name of a lump, without the DS.
    pitch: float = 1.0  # Its sound is played this many times as fast.
    reload_sound: str = "DBOPN"
    draw_sound: str = "DBLOAD"
    short_name: str = ""  # The status bar uses this, if the name is too long for it.

    @property
    def label(self) -> str:
        return self.short_name or self.name

    @property
    def box_pickup(self) -> str:
        """Return the name of the pickup that feeds it alone, if it has `rounds`."""
        return f"{self.name}_ammo"

    @property
    def fan(self) -> list[float]:
        """Return how many degrees aside each pellet flies, from the middle outward."""
        if self.pellets <= 1:
            return [0.0]
        gap = 2 * self.spread / (self.pellets - 1)
        return sorted((number * gap - self.spread for number in range(self.pellets)), key=abs)

    @property
    def can_stagger(self) -> bool:
        """Say whether its hits roll for pain."""
        return self.pattern == "single" and self.pellets <= 1 and not self.splash_radius

    @property
    def missile_speed(self) -> float:
        """Return the speed of its missile, or 0 if it has none."""
        return self.missile.speed if self.missile else 0.0

    @property
    def flight(self) -> float:
        """Return how many cells its missile flies before it is spent."""
        return self.missile.flight if self.missile and self.missile.flight else self.reach


# fmt: off
_ROWS = (
    Weapon(
        name="pistol", damage=1, cooldown=0.12, damage_type="ballistic", pattern="pierce",
        magazine=10, reload=1.2, reserve_start=30, reserve_cap=50, box=15,
        gun=Gun(sprite="PISG", firing="BCB", flash_sprite="PISF", flash="A", reloading="ABCCCCBA",
                drawing=(" ▄ ", " █ ", "▓█▓", "▓▓▓")),
        rounds=Rounds("A clip for the pistol", Prop("CLIP", "A", 0.26, 229, "p")),
        pickup_sprite="PIST", pickup_height=0.25, sound="PISTOL",
    ),
    Weapon(
        name="shotgun", damage=3, cooldown=0.6, damage_type="ballistic", pattern="spread",
        spread=15.0,
        magazine=4, reload=2.0, reserve_start=8, reserve_cap=24, box=4, found_on=2,
        gun=Gun(sprite="SHTG", firing="AAABCCBA", flash_sprite="SHTF", flash="AB",
                reloading="ABCDCDCDCB", kick=0.09, jolt=0.035, glow=2.0, spark="\\\\*##*//",
                drawing=(" ╥╥ ", " ██ ", "▓██▓", "▓██▓")),
        rounds=Rounds("Shells for the shotgun", Prop("SBOX", "A", 0.2, 203, "s")),
        pickup_sprite="SHOT", pickup_height=0.24, sound="SHOTGN", reload_sound="SGCOCK",
    ),
    Weapon(
        name="chaingun", damage=1, cooldown=0.05, damage_type="ballistic", pattern="single",
        magazine=30, reload=1.8, reserve_start=0, reserve_cap=90, box=20, found_on=3,
        gun=Gun(sprite="CHGG", firing="AB", flash_sprite="CHGF", flash="AB",
                reloading="AAABABAB", kick=0.025, glow=1.4, spark="-*+*-",
                drawing=(" ╥╥╥ ", " ║║║ ", "▓███▓", "▓███▓")),
        rounds=Rounds("Bullets for the chaingun", Prop("AMMO", "A", 0.3, 149, "c")),
        pickup_sprite="MGUN", sound="DSHTGN", pitch=1.6, short_name="chain",
    ),
    Weapon(
        name="chainsaw", damage=1, cooldown=0.10, damage_type="melee", pattern="single",
        reach=1.5, walk_factor=0.5, found_on=4,
        gun=Gun(sprite="SAWG", idle="C", firing="AB", kick=0.015,
                drawing=("  ▲  ", " <█> ", " <█> ", "▓███▓")),
        pickup_sprite="CSAW", pickup_height=0.32, sound="SAWHIT", draw_sound="SAWUP",
        short_name="saw",
    ),
    Weapon(
        name="bfg", damage=10, cooldown=1.2, damage_type="plasma", pattern="splash",
        splash_damage=6, splash_radius=3.0,
        missile=MissileType(speed=9.0, look=Prop("BFS1", "AB", 0.7, 75, "●"), sound="PLASMA",
                            flight=40.0),
        magazine=1, reload=2.5, reserve_start=5, reserve_cap=20, box=1, found_on=7,
        gun=Gun(sprite="BFGG", firing="BBC", flash_sprite="BFGF", flash="AB",
                kick=0.12, jolt=0.06, glow=3.0, spark="(((@)))", spark_colour=75,
                drawing=(" ▄▄▄▄▄ ", "▓█(●)█▓", "▓█████▓")),
        rounds=Rounds("A charge for the BFG", Prop("CELP", "A", 0.34, 75, "b")),
        pickup_sprite="BFUG", pickup_height=0.42, sound="RXPLOD", reload_sound="BSPACT",
    ),
    Weapon(
        name="incinerator", damage=1, cooldown=0.06, damage_type="fire", pattern="single",
        reach=4.0,
        # Each flame glows faintly, because several are in the air at once.
        missile=MissileType(speed=9.0, look=Prop("FIRE", "ABCDE", 0.6, 214, "^"), glow=0.125),
        magazine=40, reload=1.6, reserve_start=0, reserve_cap=120, box=25, found_on=6,
        gun=Gun(sprite="PLSG", firing="A", flash_sprite="PLSF", flash="AB", tint=208,
                kick=0.008, glow=1.7, spark="^^^^^", spark_colour=208,
                drawing=(" ╔^╗ ", " ║≈║ ", "▓███▓")),
        rounds=Rounds("Fuel for the incinerator", Prop("CELL", "A", 0.25, 208, "i", tint=208)),
        pickup_sprite="PLAS", sound="FLAMST", short_name="flame",
    ),
    Weapon(
        name="rocket", damage=4, cooldown=0.9, damage_type="ballistic", pattern="splash",
        splash_damage=3, splash_radius=2.0,
        missile=MissileType(speed=14.0, look=Prop("MISL", "A", 0.24, 220, "●"), sound="RLAUNC",
                            flight=40.0, smokes=True),
        magazine=1, reload=1.5, reserve_start=5, reserve_cap=30, box=2, found_on=5,
        gun=Gun(sprite="MISG", firing="BB", flash_sprite="MISF", flash="ABCD",
                kick=0.1, jolt=0.045, glow=2.4, spark="<(***)>", spark_colour=214,
                drawing=(" ▄▄▄ ", "█( )█", "█████", "█████")),
        rounds=Rounds("Rockets", Prop("ROCK", "A", 0.38, 252, "r")),
        pickup_sprite="LAUN", sound="BAREXP",
    ),
)
# fmt: on

Arsenal = Mapping[str, Weapon]  # This holds every weapon by its name, in the order of their keys.

WEAPONS = {weapon.name: weapon for weapon in _ROWS}
WEAPON_ORDER = tuple(WEAPONS)
# An empty weapon gives way to the first of these that can be used. Blasts come last, so that a
# held trigger does not fire one by surprise.
NEXT_BEST = ("chaingun", "shotgun", "incinerator", "pistol", "chainsaw", "rocket", "bfg")
