"""The weapons as one level has them: the table's rows, with the figures that the level changes."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Annotated, Any

from core.base.bounds import Damage, between
from core.catalog.weapons import WEAPONS, Arsenal, Weapon

MAX_PELLETS = 20
_Rounds = Annotated[int, between(0, 999)]
_SomeRounds = Annotated[int, between(1, 999)]


@dataclass(frozen=True, slots=True, kw_only=True)
class WeaponChanges:
    """One `[weapons.NAME]` table. `Weapon` explains the fields, and None leaves one as it is."""

    damage: Annotated[int, between(1, 1000)] | None = None
    cooldown: Annotated[float, between(0.01, 60)] | None = None
    magazine: _Rounds | None = None
    reload: Annotated[float, between(0.01, 60)] | None = None
    reach: Annotated[float, between(1, 40)] | None = None
    pellets: Annotated[int, between(1, MAX_PELLETS)] | None = None
    spread: Annotated[float, between(0, 45)] | None = None
    pierces: bool | None = None
    splash_damage: Damage | None = None
    splash_radius: Annotated[float, between(0, 16)] | None = None
    hurts_user: bool | None = None
    knockback: Annotated[float, between(0, 4)] | None = None
    stagger: Annotated[float, between(0, 100)] | None = None
    auto_switch: bool | None = None
    reserve_start: _Rounds | None = None
    reserve_cap: _SomeRounds | None = None
    box: _SomeRounds | None = None
    loot: Annotated[int, between(0, 100)] | None = None

    def given(self) -> dict[str, Any]:
        """Return the figures that are changed, by their keys."""
        figures = {field.name: getattr(self, field.name) for field in fields(self)}
        return {key: value for key, value in figures.items() if value is not None}


def arsenal_with(changes: Mapping[str, WeaponChanges]) -> Arsenal:
    """Return all the weapons by name, in the order of their keys, with these changes made."""
    if not changes:
        return WEAPONS
    return {
        name: _changed(weapon, changes[name]) if name in changes else weapon
        for name, weapon in WEAPONS.items()
    }


def figures_of(weapon: Weapon) -> dict[str, Any]:
    """Return a weapon's figures, by the keys that a file gives them."""
    special = {"pierces": weapon.pattern == "pierce", "pellets": max(1, weapon.pellets)}
    keys = (field.name for field in fields(WeaponChanges))
    return {key: special[key] if key in special else getattr(weapon, key) for key in keys}


def _changed(weapon: Weapon, changes: WeaponChanges) -> Weapon:
    figures = changes.given()
    if figures.pop("pierces", weapon.pattern == "pierce"):
        figures["pattern"] = "pierce"
    elif weapon.pattern == "pierce" or (weapon.pattern == "spread" and changes.pellets):
        figures["pattern"] = "single"
    if weapon.missile and changes.reach:
        figures["missile"] = replace(weapon.missile, flight=None)
    if changes.magazine == 0:
        figures |= {"reserve_cap": 0, "box": 0, "loot": 0}
    changed = replace(weapon, **figures)
    return replace(changed, reserve_start=min(changed.reserve_start, changed.reserve_cap))
