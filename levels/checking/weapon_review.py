"""Warns of weapons' figures that do nothing, and of ammunition that nobody can use."""

from collections.abc import Iterator
from typing import Any

from core.catalog.weapons import Arsenal, Weapon
from core.level import Level
from levels.problems import Problem
from levels.reading.entries import Entries
from levels.reading.weapons import read_tables
from levels.toml.values import Values

_KEYS_OF_A_MAGAZINE = ("reload", "reserve_start", "reserve_cap", "box", "loot", "auto_switch")


def weapons_on_offer(level: Level) -> set[str]:
    """Return the weapons that the player starts with, or can find on the level."""
    names = {"pistol", *level.weapons}
    names.update(pickup.type for pickup in level.pickups)
    return names.intersection(level.arsenal())


def review_boxes(level: Level, entries: Entries) -> Iterator[Problem]:
    """Warn once of each entry that places boxes which a player who starts here cannot take."""
    on_offer = weapons_on_offer(level)
    fed_by = {weapon.box_pickup: weapon for weapon in level.arsenal().values()}
    for key, pickup in dict(entries.pickups).items():
        weapon = fed_by.get(pickup.type)
        if weapon is None:
            continue
        if not weapon.magazine:
            message = f"the {weapon.name} needs no ammunition here; remove this"
            yield Problem(message, (*key, "type"), is_warning=True)
        elif weapon.name not in on_offer:
            cure = "place one, or list it in the player's weapons"
            message = f"a player who starts here has no {weapon.name} for this; {cure}"
            yield Problem(message, (*key, "type"), is_warning=True)


def review_figures(arsenal: Arsenal, top: dict[str, Any]) -> Iterator[Problem]:
    """Warn of the figures that a well-formed file gives itself, and not of those it inherits."""
    values = Values()
    written = values.table((), top, None).get("weapons", {})
    for name, figures in read_tables(values, written).items():
        for key, value in figures.items():
            if value and (message := _fault_in(arsenal[name], key)):
                yield Problem(message, ("weapons", name, key), is_warning=True)


def _fault_in(weapon: Weapon, key: str) -> str | None:
    """Return what is odd about a figure that is neither 0 nor false, or None if nothing is."""
    if key in ("splash_damage", "hurts_user") and not weapon.splash_radius:
        return "this does nothing without a splash; add splash_radius"
    if key in ("splash_radius", "hurts_user") and not weapon.splash_damage:
        return "its splash hurts nobody; add splash_damage"
    if key in _KEYS_OF_A_MAGAZINE and not weapon.magazine:
        return f"this does nothing, since the {weapon.name} has no magazine; remove it"
    if key == "loot" and not weapon.rounds:
        return f"the {weapon.name} has no box of its own for the dead to drop; remove this"
    if key == "pellets" and weapon.pellets > 1 and not weapon.spread:
        return "they all fly along one line; add spread"
    if key == "stagger" and not weapon.can_stagger:
        return "pellets, blasts and piercing shots never make an enemy flinch; remove this"
    if key == "reach" and weapon.hurts_user and weapon.reach < weapon.splash_radius:
        return "every shot bursts near enough to hurt its user; make this more than splash_radius"
    return None
