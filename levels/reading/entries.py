"""Reads a level's lists: its areas, enemies, pickups, props, switches and triggers."""

from collections.abc import Iterator
from dataclasses import MISSING, dataclass, field
from typing import Any

from core.base.codec import field_types, to_plain
from core.geometry import Cell, Point
from core.level import (
    MAX_AREAS,
    MAX_ENEMIES,
    MAX_ENTRIES,
    MAX_WAYPOINTS,
    Area,
    EnemyGroup,
    PlacedPickup,
    PlacedProp,
    Switch,
)
from core.trigger import Cause, Trigger
from levels.problems import KeyPath, Problem
from levels.reading.schema import LISTS, Choices, fields_of, read_fields
from levels.toml.document import plain_name
from levels.toml.values import Values

_OWN_NAMES = ("name", "tag", "side")  # read in plain spelling, as their uses are


@dataclass
class Entries:
    """A level's things, each with the key that it was read from."""

    top_line: int | None  # of the map
    areas: list[tuple[KeyPath, Area]] = field(default_factory=list)
    enemies: list[tuple[KeyPath, EnemyGroup]] = field(default_factory=list)
    pickups: list[tuple[KeyPath, PlacedPickup]] = field(default_factory=list)
    props: list[tuple[KeyPath, PlacedProp]] = field(default_factory=list)
    switches: list[tuple[KeyPath, Switch]] = field(default_factory=list)
    triggers: list[tuple[KeyPath, Trigger]] = field(default_factory=list)

    def on_map(self, message: str, cell: Cell, *, is_warning: bool = False) -> Problem:
        line = self.top_line and self.top_line + cell[1]
        return Problem(message, ("map",), line, is_warning, cell)

    def lists(self) -> dict[str, Any]:
        return {name: tuple(thing for _, thing in getattr(self, name)) for name in LISTS}


def read_entries(
    values: Values, top: dict[str, Any], choices: Choices, top_line: int | None
) -> Entries:
    entries, given = Entries(top_line), {"name": dict[str, None](), "tag": dict[str, None]()}
    known = {**choices, "area": given["name"], "tag": given["tag"]}
    for name, record in LISTS.items():
        things, limit = getattr(entries, name), MAX_AREAS if record is Area else MAX_ENTRIES
        for key, read in _read_list(values, top.get(name, []), name, known):
            # Even a faulty entry's name is known, so that its uses are not reported as well.
            for own in given.keys() & read.keys():
                given[own][read[own]] = None
            things += ((key, thing) for thing in _build(values, key, record, read))
            if len(things) > limit:
                values.fault(key, f"over the limit of {limit} {name}; remove some")
                things.clear()
                break
    if (total := sum(group.count for _, group in entries.enemies)) > MAX_ENEMIES:
        values.fault(("enemies",), f"{total} enemies is over the limit of {MAX_ENEMIES}; use fewer")
        entries.enemies.clear()
    return entries


def _read_list(
    values: Values, written: Any, name: str, choices: Choices
) -> Iterator[tuple[KeyPath, dict[str, Any]]]:
    tables, wanted = written if isinstance(written, list) else [written], fields_of(LISTS[name])
    if len(tables) > MAX_ENTRIES:
        values.fault((name,), f"over the limit of {MAX_ENTRIES} entries; remove some")
        return
    for number, entry in enumerate(tables):
        key = (name, number)
        if not isinstance(entry, dict):
            values.fault(key, f"expected a table; start each entry with [[{name}]]")
            continue
        table = values.table(key, entry, wanted)
        for missing in (k for k in wanted if wanted[k].default is MISSING and k not in table):
            values.fault(key, f'"{missing}" is missing; add a line {missing} = ...')
        places = table.pop("at", None) if name != "switches" else None
        read = read_fields(values, key, table, wanted, choices)
        for own in (own for own in _OWN_NAMES if own in read):
            read[own] = plain_name(values.plain_text.get(read[own], read[own]))
        if places is not None:
            read["places"] = _points(values, (*key, "at"), places)
        yield key, {name: value for name, value in read.items() if value != ""}


def _points(values: Values, key: KeyPath, written: Any) -> list[Point]:
    """One position or a list of them."""
    many = isinstance(written, list) and written and isinstance(written[0], list)
    hint = field_types(PlacedProp)["at"]
    return list(
        filter(None, (values.read(key, at, hint) for at in (written if many else [written])))
    )


def _build(values: Values, key: KeyPath, record: type, read: dict[str, Any]) -> list[Any]:
    """One thing for each position, or none if something that it needs is faulty."""
    places = read.pop("places", None)
    if record is EnemyGroup:
        _mend_group(values, key, read, places)
    if (
        record is Trigger
        and "when" in read
        and sum(v is not None for v in to_plain(read["when"]).values()) != 1
    ):
        values.fault((*key, "when"), f"give just one cause, of: {', '.join(fields_of(Cause))}")
        return []
    needed = {field.name for field in fields_of(record).values() if field.default is MISSING}
    each = [read] if places is None else [read | {"at": at} for at in places]
    return [record(**one) for one in each if needed <= one.keys()]


def _mend_group(
    values: Values, key: KeyPath, read: dict[str, Any], places: list[Point] | None
) -> None:
    if places and read.pop("count", 1) not in (1, len(places)):
        cure = "remove it, list more positions, or give each its own entry"
        values.fault((*key, "count"), f'"at" places one enemy at each position; {cure}')
    if places and read.pop("area", None):
        values.fault((*key, "in"), '"at" and "in" both say where; remove one')
    if len(read.get("patrol", ())) > MAX_WAYPOINTS:
        values.fault((*key, "patrol"), f"over the limit of {MAX_WAYPOINTS} points; use fewer")
        del read["patrol"]
