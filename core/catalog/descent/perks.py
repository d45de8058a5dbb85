"""The figures through which boons reach the rules. No rule knows a boon by its name."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Annotated, Any

from core.base.bounds import Damage, Fraction, between
from core.catalog.enemy_type import Seconds

CLOSE_RANGE = 3.0  # A victim within this many cells is close.
FAR_RANGE = 4.0  # A victim beyond this many cells is far.
DESPERATE_HP = 5  # A player with this much HP or less is desperate.
ARC_REACH = 3.5  # An arc jumps this many cells.
TURN_REST_SECONDS = 12.0  # After turning one enemy, this long passes before the next can be turned.
BURST_REACH = 2.2  # A corpse that bursts hurts enemies within this many cells.
STREAK_KILLS = 3  # So many kills, within STREAK_SECONDS, make a streak.
STREAK_SECONDS = 5.0
TERROR_REACH = 5.0  # A kill terrifies the enemies within this many cells of it.
RIPOSTE = 3  # The thrower of a bolt that is parried takes this much damage.
HALO_REACH = 2.5  # A halo scorches the enemies within this many cells of the player.

_Bonus = Annotated[int, between(0, 20)]


@dataclass(frozen=True, slots=True, kw_only=True)
class Perks:
    """What the player can do beyond the usual. A figure of 0 does nothing."""

    # Each bonus adds so many times a hit's own damage to it, and bonuses add up.
    close_bonus: _Bonus = 0
    far_bonus: _Bonus = 0
    off_guard_bonus: _Bonus = 0  # The victim is unhurt, flinching, or not after the player.
    desperate_bonus: _Bonus = 0
    finish_share: Fraction = 0.0  # A hit that leaves this share of HP or less kills, but no boss.

    # These follow from wounding an enemy.
    arc_damage: Damage = 0  # A shot also does this to the nearest other enemy.
    burn_seconds: Seconds = 0.0
    stun_seconds: Seconds = 0.0  # An enemy's first wound makes it flinch for this long.
    turn_seconds: Seconds = 0.0  # A shot sets an enemy on its allies for this long.

    # These follow from any enemy's death.
    kills_to_heal: Annotated[int, between(0, 1000)] = 0  # Each so many kills give back 1 HP.
    burst_damage: Damage = 0
    loot_chance: Fraction = 0.0  # This is added to the chance that it drops something.
    refund_share: Fraction = 0.0  # This share of a magazine is loaded, for nothing.
    streak_seconds: Seconds = 0.0  # A streak of kills gives berserk for this long.
    terror_seconds: Seconds = 0.0  # The enemies round it flinch for this long.
    vanish_seconds: Seconds = 0.0  # The player is cloaked for this long.

    # These protect the player.
    ward_seconds: Seconds = 0.0  # This long without armour gives a point of it.
    thorn_damage: Damage = 0  # An enemy that hits the player takes this.
    reprieve_seconds: Seconds = 0.0  # Once on a level, a fatal hit makes the player invulnerable.
    damage_turned: Damage = 0  # A hit on the player does this much less, but always at least 1.
    parry_width: Annotated[float, between(0, 8)] = 0.0  # A shot destroys bolts this near its line.
    dodge_chance: Fraction = 0.0  # A blow misses a player who is on the move with this chance.
    blastproof: bool = False

    # These are the player's own doing.
    speed_bonus: Fraction = 0.0  # Walking is faster by this share.
    tireless: bool = False  # Sprinting costs no stamina.
    halo_damage: Damage = 0  # Enemies near the player take this on each pulse.
    keg_seconds: Seconds = 0.0  # The use key sets down a keg, this often.

    def given(self) -> dict[str, Any]:
        """Return the figures that do something, by name."""
        figures = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: value for name, value in figures.items() if value}


def combined(all_perks: Iterable[Perks]) -> Perks:
    """Return the perks that do all of these. Where two give one figure, the greater holds."""
    figures: dict[str, Any] = {}
    for perks in all_perks:
        for name, value in perks.given().items():
            figures[name] = max(value, figures.get(name, value))
    return Perks(**figures)
