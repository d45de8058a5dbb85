"""Reads the `[weapons.NAME]` tables of a level or a pack."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from core.base.codec import field_types
from core.catalog.arsenal import WeaponChanges, arsenal_with
from core.catalog.weapons import WEAPONS, Weapon
from levels.problems import KeyPath, unknown
from levels.toml.values import Values

WEAPON_KEYS = field_types(WeaponChanges)
_NEEDED_WITH_A_MAGAZINE = ("reload", "reserve_cap", "box")


def read_weapons(
    values: Values, written: Any, beneath: Mapping[str, WeaponChanges]
) -> dict[str, WeaponChanges]:
    """Return the changes that a file makes to the weapons, laid over those of its pack."""
    changes = dict(beneath)
    if isinstance(written, list | str):
        cure = "list the player's weapons under [player], or change one under [weapons.NAME]"
        values.fault(("weapons",), f"expected a table for each weapon; {cure}")
        return changes
    for name, table in values.table(("weapons",), written, None).items():
        key = ("weapons", name)
        if name not in WEAPONS:
            values.fault(key, unknown("weapon", name, WEAPONS))
        elif not isinstance(table, dict):
            values.fault(key, f"expected a table; write [weapons.{name}] above its keys")
        elif figures := _read_figures(values, key, table):
            changes[name] = replace(changes.get(name, WeaponChanges()), **figures)
            _check_ammunition(values, key, arsenal_with(changes)[name], figures)
    return changes


def _read_figures(values: Values, key: KeyPath, table: dict[str, Any]) -> dict[str, Any]:
    return values.fields(key, values.table(key, table, WEAPON_KEYS), WEAPON_KEYS)


def _check_ammunition(values: Values, key: KeyPath, weapon: Weapon, given: dict[str, Any]) -> None:
    """Refuse figures that would leave a weapon with no way to be loaded, or over its own cap."""
    missing = [name for name in _NEEDED_WITH_A_MAGAZINE if not getattr(weapon, name)]
    if weapon.magazine and missing:
        cure = f"add {' and '.join(missing)}"
        values.fault((*key, "magazine"), f"the {weapon.name} could never be refilled; {cure}")
    elif weapon.magazine and weapon.reserve_start > weapon.reserve_cap:
        blamed = "reserve_start" if "reserve_start" in given else "reserve_cap"
        figures = f"reserve_start is {weapon.reserve_start} and reserve_cap {weapon.reserve_cap}"
        values.fault((*key, blamed), f"{figures}; lower the start, or raise the cap")
