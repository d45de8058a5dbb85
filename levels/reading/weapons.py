"""Reads the `[weapons.NAME]` tables of a level or a pack."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any

from msgspec import inspect

from core.base.codec import field_types
from core.catalog.arsenal import WeaponChanges, arsenal_with
from core.catalog.weapons import WEAPONS, Weapon
from levels.problems import KeyPath, unknown
from levels.toml.document import parse_document
from levels.toml.values import Values

Changes = Mapping[str, WeaponChanges]

AS_IN_CAMPAIGN = "campaign_weapons"  # A file with this key starts from the campaign's figures.
TOP_KEYS = (AS_IN_CAMPAIGN, "weapons")
WEAPON_KEYS = field_types(WeaponChanges)
_NEEDED_WITH_A_MAGAZINE = ("reload", "reserve_cap", "box")


@cache
def campaign_weapons() -> Changes:
    """Return the changes that the campaign's pack.toml makes to the weapons."""
    text = files("levels").joinpath("campaign/pack.toml").read_text("utf-8")
    return read_weapons(Values(), parse_document(text, "campaign/pack.toml").data, {})


def read_weapons(
    values: Values, top: Mapping[str, Any], of_pack: Changes
) -> dict[str, WeaponChanges]:
    """Return the changes in force for a file: its own, over its pack's, over the campaign's."""
    changes = dict(of_pack)
    if values.read((AS_IN_CAMPAIGN,), top.get(AS_IN_CAMPAIGN, False), inspect.BoolType()):
        changes = dict(campaign_weapons())
        for name, of_weapon in of_pack.items():
            _lay_over(changes, name, of_weapon.given())
    own = read_tables(values, top.get("weapons", {}))
    for name, figures in own.items():
        _lay_over(changes, name, figures)
    arsenal = arsenal_with(changes)
    for name, figures in own.items():
        _check_ammunition(values, arsenal[name], figures)
    return changes


def _lay_over(changes: dict[str, WeaponChanges], name: str, figures: dict[str, Any]) -> None:
    if figures:
        changes[name] = replace(changes.get(name, WeaponChanges()), **figures)


def read_tables(values: Values, written: Any) -> dict[str, dict[str, Any]]:
    """Return the sound figures that a file gives for each weapon."""
    if not isinstance(written, dict):
        cure = "list the player's weapons under [player], or change one under [weapons.NAME]"
        values.fault(("weapons",), f"expected a table for each weapon; {cure}")
        return {}
    tables = {}
    for name, table in values.table(("weapons",), written, None).items():
        key = ("weapons", name)
        if name not in WEAPONS:
            values.fault(key, unknown("weapon", name, WEAPONS))
        elif not isinstance(table, dict):
            values.fault(key, f"expected a table; write [weapons.{name}] above its keys")
        else:
            tables[name] = values.fields(key, values.table(key, table, WEAPON_KEYS), WEAPON_KEYS)
    return tables


def _check_ammunition(values: Values, weapon: Weapon, given: dict[str, Any]) -> None:
    """Refuse figures that would leave a weapon with no way to be loaded, or over its own cap."""
    key: KeyPath = ("weapons", weapon.name)
    missing = [name for name in _NEEDED_WITH_A_MAGAZINE if not getattr(weapon, name)]
    if weapon.magazine and missing:
        cure = f"add {', '.join(missing)}"
        values.fault((*key, "magazine"), f"the {weapon.name} could never be refilled; {cure}")
    elif weapon.magazine and given.get("reserve_start", 0) > weapon.reserve_cap:
        cure = "lower this, or raise reserve_cap"
        message = f"the player can carry only {weapon.reserve_cap} for the {weapon.name}; {cure}"
        values.fault((*key, "reserve_start"), message)
