"""Reads a level's lists: its areas, enemies, pickups, props, switches, lifts and triggers."""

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
    Lift,
    PlacedPickup,
    PlacedProp,
    Switch,
)
from core.trigger import Cause, Trigger
from levels.problems import KeyPath, Problem, shorten
from levels.reading.layers import zone_boxes
from levels.reading.map_text import line_of_row
from levels.reading.schema import LISTS, Choices, fields_of, read_fields
from levels.toml.document import plain_name
from levels.toml.values import Values

# An entry makes up these names. They are kept in plain spelling, as their uses are read.
_OWN_NAMES = ("name", "tag", "side")


@dataclass
class Entries:
    """A level's things, each with the key of the entry that it was read from."""

    top_line: int | None  # The map's top row is on this line of the file.
    areas: list[tuple[KeyPath, Area]] = field(default_factory=list)
    enemies: list[tuple[KeyPath, EnemyGroup]] = field(default_factory=list)
    pickups: list[tuple[KeyPath, PlacedPickup]] = field(default_factory=list)
    props: list[tuple[KeyPath, PlacedProp]] = field(default_factory=list)
    switches: list[tuple[KeyPath, Switch]] = field(default_factory=list)
    lifts: list[tuple[KeyPath, Lift]] = field(default_factory=list)
    triggers: list[tuple[KeyPath, Trigger]] = field(default_factory=list)

    def on_map(self, message: str, cell: Cell, *, is_warning: bool = False) -> Problem:
        """Return a problem with a cell of the map, on the line of that cell's row."""
        line = line_of_row(self.top_line, cell[1])
        return Problem(message, ("map",), line, is_warning, cell)

    def one_group_per_entry(self) -> list[tuple[KeyPath, EnemyGroup]]:
        """Return the enemies without the repeats of an entry that lists several positions."""
        return list(dict(self.enemies).items())

    def lists(self) -> dict[str, Any]:
        """Return the things without their keys, by the names of the fields of `Level`."""
        return {name: tuple(thing for _, thing in getattr(self, name)) for name in LISTS}


def read_entries(
    values: Values,
    top: dict[str, Any],
    choices: Choices,
    top_line: int | None,
    zones: tuple[str, ...],
) -> Entries:
    """Read every list from the file's top table, leaving out the entries that are unusable."""
    reader = _ListReader(values, choices, zones)
    lists = {name: reader.read_list(name, top.get(name, [])) for name in LISTS}
    entries = Entries(top_line, **lists)
    total = sum(group.count for _, group in entries.enemies)
    if total > MAX_ENEMIES:
        values.fault(("enemies",), f"{total} enemies is over the limit of {MAX_ENEMIES}; use fewer")
        entries.enemies.clear()
    return entries


class _ListReader:
    """Reads lists in turn. Later ones may use the names of areas and the tags of earlier ones."""

    def __init__(self, values: Values, choices: Choices, zones: tuple[str, ...]) -> None:
        self._values = values
        self._zone_boxes = zone_boxes(zones)
        # These are dicts, and not sets, so that a message lists them in the order of the file.
        self._area_names: dict[str, None] = {}
        self._tags: dict[str, None] = {}
        self._choices: Choices = {**choices, "area": self._area_names, "tag": self._tags}

    def read_list(self, name: str, written: Any) -> list[tuple[KeyPath, Any]]:
        """Return the things of one list, or none of them if it is over a limit."""
        tables = written if isinstance(written, list) else [written]
        if len(tables) > MAX_ENTRIES:
            self._values.fault((name,), f"over the limit of {MAX_ENTRIES} entries; remove some")
            return []
        record = LISTS[name]
        limit = MAX_AREAS if record is Area else MAX_ENTRIES
        things = []
        for number, table in enumerate(tables):
            key: KeyPath = (name, number)
            if not isinstance(table, dict):
                self._values.fault(key, f"expected a table; start each entry with [[{name}]]")
                continue
            things += [(key, thing) for thing in self._read_entry(key, table, record)]
            if len(things) > limit:
                self._values.fault(key, f"over the limit of {limit} {name}; remove some")
                return []
        return things

    def _read_entry(self, key: KeyPath, written: dict[str, Any], record: type) -> list[Any]:
        """Return one thing for each position, or none if a field that it needs is faulty."""
        values = self._values
        wanted = fields_of(record)
        table = values.table(key, written, wanted)
        required = [name for name, one in wanted.items() if one.default is MISSING]
        is_zone = record is Area and "zone" in table
        for name in required:
            if name not in table and not is_zone:
                values.fault(key, f'"{name}" is missing; add a line {name} = ...')
        # A switch or a lift is one thing, but any other `at` may be a list of points.
        at = None if record in (Switch, Lift) else table.pop("at", None)
        read = self._with_plain_names(read_fields(values, key, table, wanted, self._choices))
        self._learn_names(read)
        places = None if at is None else _read_points(values, (*key, "at"), at)
        if is_zone and not self._find_zone(key, table, read):
            return []
        if table.get("on") == []:
            cure = 'name some, as in on = ["hard", "nightmare"], or remove it to mean all'
            values.fault((*key, "on"), f"it lists no difficulty; {cure}")
        if record is EnemyGroup:
            _drop_faulty_group_fields(values, key, read, places)
        if record is Trigger and "when" in read and not _has_one_cause(read["when"]):
            values.fault((*key, "when"), f"give just one cause, of: {', '.join(fields_of(Cause))}")
            return []
        if record is Trigger:
            _check_trigger_keys(values, key, read)
        needed = {wanted[name].name for name in required}
        each = [read] if places is None else [read | {"at": place} for place in places]
        return [record(**one) for one in each if needed <= one.keys()]

    def _find_zone(self, key: KeyPath, table: dict[str, Any], read: dict[str, Any]) -> bool:
        """Give an area the corners of the box round its zone, or say why not and return False."""
        letter = read.get("zone", "")
        if "from" in table or "to" in table:
            message = '"zone" and the corners both say where; remove "zone", or "from" and "to"'
        elif letter in self._zone_boxes:
            read["first"], read["last"] = self._zone_boxes[letter]
            return True
        elif self._zone_boxes:
            drawn = ", ".join(self._zone_boxes)
            message = f'"{shorten(letter)}" is not drawn in zones; draw it, or use one of: {drawn}'
        else:
            message = 'no zone is drawn; draw its letter between zones = """ and """'
        if isinstance(table["zone"], str):  # Anything else has been reported already.
            self._values.fault((*key, "zone"), message)
        return False

    def _with_plain_names(self, read: dict[str, Any]) -> dict[str, Any]:
        """Return the fields with their own names in plain spelling, and without any empty text."""
        result = {}
        for name, value in read.items():
            if name in _OWN_NAMES:
                value = plain_name(self._values.plain_text.get(value, value))
            if value != "":
                result[name] = value
        return result

    def _learn_names(self, read: dict[str, Any]) -> None:
        # Even a faulty entry's name is known, so that its uses are not reported as well.
        if "name" in read:
            self._area_names[read["name"]] = None
        if "tag" in read:
            self._tags[read["tag"]] = None


def _read_points(values: Values, key: KeyPath, written: Any) -> list[Point]:
    """Read one position, or a list of them, and return those that are sound."""
    is_many = isinstance(written, list) and len(written) > 0 and isinstance(written[0], list)
    items = written if is_many else [written]
    hint = field_types(PlacedProp)["at"]
    points = [values.read(key, item, hint) for item in items]
    return [point for point in points if point is not None]


def _has_one_cause(cause: Cause) -> bool:
    given = [value for value in to_plain(cause).values() if value is not None]
    return len(given) == 1


def _check_trigger_keys(values: Values, key: KeyPath, read: dict[str, Any]) -> None:
    """Report the keys of a trigger that make no sense together."""
    if "below" in read and "when" in read and read["when"].wounded is None:
        values.fault((*key, "below"), "it goes only with when = { wounded = TAG }; remove it")
    if read.get("secret") and read.get("repeat"):
        values.fault((*key, "secret"), "a secret is found only once; remove repeat")


def _drop_faulty_group_fields(
    values: Values, key: KeyPath, read: dict[str, Any], places: list[Point] | None
) -> None:
    """Take out of `read` what the positions override, and a patrol that is too long."""
    if places:
        count = read.pop("count", 1)
        area = read.pop("area", None)
        if count not in (1, len(places)):
            cure = "remove it, list more positions, or give each its own entry"
            values.fault((*key, "count"), f'"at" places one enemy at each position; {cure}')
        if area:
            values.fault((*key, "in"), '"at" and "in" both say where; remove one')
    if len(read.get("patrol", ())) > MAX_WAYPOINTS:
        values.fault((*key, "patrol"), f"over the limit of {MAX_WAYPOINTS} points; use fewer")
        del read["patrol"]
