"""A level's entries in a few words each, and the lines that join them on the map."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from core.geometry import Cell, cell_of
from core.level import Level
from core.trigger import Cause
from levels.editing.draft import Draft
from levels.editing.spots import entries_of
from levels.problems import KeyPath, Problem, printable, shorten
from levels.reading.schema import LISTS
from levels.toml.writing import as_toml

SINGULAR = {
    "areas": "area", "enemies": "enemy", "pickups": "pickup", "props": "prop",
    "switches": "switch", "triggers": "trigger",
}  # fmt: skip


def caption(draft: Draft, entry: KeyPath) -> str:
    table = draft.get(entry)
    said = (
        {k: v for k, v in table.items() if k not in ("at", "from", "to")}
        if isinstance(table, dict)
        else {}
    )
    title = said.pop("type", None) or f"{SINGULAR[str(entry[0])]} {said.pop('name', '')}".strip()
    details = ", ".join(_detail(key, value) for key, value in said.items())
    return printable(shorten(f"{title}: {details}" if details else title, 70))


def _detail(key: str, value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(_detail(*pair) for pair in value.items())
    return key if value is True else f"{key} {as_toml(value).strip(chr(34))}"


def every_entry(draft: Draft) -> list[KeyPath]:
    return [(name, n) for name in LISTS for n in range(len(entries_of(draft.data, name)))]


def places_of_entries(draft: Draft) -> dict[KeyPath, Cell]:
    """One with no position of its own is where its area is."""
    places = {spot.entry: spot.cell for spot in reversed(draft.spots)}
    areas = {area.name: _middle(area.first, area.last) for area in draft.level.areas if area.name}
    for entry in every_entry(draft):
        named = draft.get((*entry, "in")) or draft.get((*entry, "when", "enter"))
        if isinstance(named, str) and named in areas:
            places[entry] = areas[named]
    return places


def place_of(problem: Problem, places: dict[KeyPath, Cell]) -> Cell | None:
    return problem.cell or places.get(problem.key[:2])


def links(level: Level) -> Iterator[tuple[Cell, Cell]]:
    """From each switch, trigger's cause and patrol point, to what it leads to."""
    yield from ((switch.at, cell) for switch in level.switches for cell in switch.toggles)
    for group in level.enemies:
        yield from pairwise(map(cell_of, [*filter(None, [group.at]), *group.patrol]))
    tags = _tag_places(level)
    for trigger in level.triggers:
        ends = trigger.named_cells()
        ends += [cell for tag in trigger.named_tags() for cell in tags.get(tag, ())]
        for start in _cause_places(level, trigger.when, tags)[:1]:
            yield from ((start, end) for end in ends)


def _middle(first: Cell, last: Cell) -> Cell:
    return (first[0] + last[0]) // 2, (first[1] + last[1]) // 2


def _area_places(level: Level, name: str | None) -> list[Cell]:
    return [_middle(area.first, area.last) for area in level.areas if name and area.name == name]


def _tag_places(level: Level) -> dict[str | None, list[Cell]]:
    places: dict[str | None, list[Cell]] = {}
    for group in (group for group in level.enemies if group.tag):
        own = [cell_of(group.at)] if group.at else _area_places(level, group.area)
        places.setdefault(group.tag, []).extend(own)
    return places


def _cause_places(level: Level, when: Cause, tags: dict[str | None, list[Cell]]) -> list[Cell]:
    pickups = (
        [cell_of(one.at) for one in level.pickups if one.type == when.pickup] if when.pickup else []
    )
    fought = tags.get(when.dead or when.wounded, [])
    return [*filter(None, [when.switch]), *_area_places(level, when.enter), *pickups, *fought]
