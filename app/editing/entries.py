"""Describes the entries of a level's lists in a few words each, and says where they are."""

from typing import Any

from core.geometry import Cell
from core.level import Area
from levels.editing.draft import Draft
from levels.editing.spots import entries_of, zone_areas_in
from levels.problems import KeyPath, Problem, printable, shorten
from levels.reading.schema import LISTS
from levels.toml.writing import as_toml

SINGULAR = {
    "areas": "area",
    "enemies": "enemy",
    "pickups": "pickup",
    "props": "prop",
    "switches": "switch",
    "lifts": "lift",
    "triggers": "trigger",
}
LONGEST_CAPTION = 70  # This many characters fit a list on a screen of 80 columns.
_POSITION_KEYS = ("at", "from", "to")  # The map shows these, so a caption leaves them out.


def caption(draft: Draft, entry: KeyPath) -> str:
    """Return a line such as "imp: tag guard, waiting", which is safe to show."""
    table = draft.get(entry)
    if not isinstance(table, dict):
        table = {}
    details = {key: value for key, value in table.items() if key not in _POSITION_KEYS}
    if entry[0] == "lifts" and "to" in table:
        details = {"to": table["to"]} | details  # This one is a height.
    title = details.pop("type", None)
    if not title:
        name = details.pop("name", "")
        title = f"{SINGULAR[str(entry[0])]} {name}".strip()
    text = f"{title}: {_in_words(details)}" if details else title
    return printable(shorten(text, LONGEST_CAPTION))


def weapon_caption(draft: Draft, path: KeyPath) -> str:
    """Return a weapon's name, with any keys that the level gives it, as in "pistol: damage 2"."""
    table = draft.get(path)
    text = f"{path[1]}: {_in_words(table)}" if table and isinstance(table, dict) else path[1]
    return printable(shorten(text, LONGEST_CAPTION))


def _in_words(table: dict[str, Any]) -> str:
    phrases = []
    for key, value in table.items():
        if key == "move" and isinstance(value, dict):
            phrases.append(f"move {_in_words(value)}")
        elif isinstance(value, dict):
            phrases.append(_in_words(value))
        elif key == "on" and isinstance(value, list):
            phrases.append(f"on {' and '.join(map(str, value))}")
        elif value is True:
            phrases.append(key)
        else:
            unquoted = as_toml(value).strip('"')
            phrases.append(f"{key} {unquoted}")
    return ", ".join(phrases)


def every_entry(draft: Draft) -> list[KeyPath]:
    paths: list[KeyPath] = []
    for name in LISTS:
        paths += [(name, number) for number in range(len(entries_of(draft.data, name)))]
    return paths


def places_of_entries(draft: Draft) -> dict[KeyPath, Cell]:
    """Return a cell for each entry that has one: the middle of its area, or its first position."""
    places: dict[KeyPath, Cell] = {}
    for spot in draft.spots:
        places.setdefault(spot.entry, spot.cell)
    middles = {area.name: middle_of(area) for area in draft.level.areas if area.name}
    zone_middles = {area.zone: middle_of(area) for area in draft.level.areas if area.zone}
    for entry, letter in zone_areas_in(draft.data):
        if letter in zone_middles:
            places[entry] = zone_middles[letter]
    for entry in every_entry(draft):
        area_name = draft.get((*entry, "in")) or draft.get((*entry, "when", "enter"))
        if isinstance(area_name, str) and area_name in middles:
            places[entry] = middles[area_name]
    return places


def place_of(problem: Problem, places: dict[KeyPath, Cell]) -> Cell | None:
    """Return the cell that a problem is about, given what `places_of_entries` returned."""
    return problem.cell or places.get(problem.key[:2])


def middle_of(area: Area) -> Cell:
    return (area.first[0] + area.last[0]) // 2, (area.first[1] + area.last[1]) // 2
