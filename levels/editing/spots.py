"""Finds every position in a level file, by the types of its fields."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from msgspec import inspect

from core.geometry import Cell, Point, cell_of
from core.level import Area
from levels.problems import KeyPath
from levels.reading.schema import LISTS, fields_of

# A larger coordinate is a fault that the reader reports, and is not treated as a position.
LARGEST_COORDINATE = 10**6


class Spot(NamedTuple):
    """One `[x, y]` in a level file, such as where an enemy stands or a point of its patrol."""

    path: KeyPath  # This leads to the pair itself, as in ("enemies", 3, "patrol", 0).
    at: Point

    @property
    def list_name(self) -> str:
        return str(self.path[0])

    @property
    def entry(self) -> KeyPath:
        """The path of the entry that it belongs to, as in ("enemies", 3)."""
        return self.path[:2]

    @property
    def key(self) -> str:
        """The key that holds it in that entry, as in "patrol"."""
        return str(self.path[2])

    @property
    def cell(self) -> Cell:
        return cell_of(self.at)


class SpotIndex:
    """A level's spots in the file's order, which can also be looked up by cell."""

    def __init__(self, spots: list[Spot]) -> None:
        self._spots = spots
        self._by_cell: dict[Cell, list[Spot]] = {}
        corners: dict[KeyPath, list[Spot]] = {}
        for spot in spots:
            if spot.list_name == "areas":
                corners.setdefault(spot.entry, []).append(spot)
            else:
                self._by_cell.setdefault(spot.cell, []).append(spot)
        self._areas = [(Area(own[0].cell, own[-1].cell), own[0]) for own in corners.values()]

    def __iter__(self) -> Iterator[Spot]:
        return iter(self._spots)

    def at(self, cell: Cell) -> list[Spot]:
        """Return what stands on a cell, then what points at it, then the areas over it.

        An area is given by its first corner, and the topmost comes first.
        """
        here = sorted(self._by_cell.get(cell, ()), key=lambda spot: spot.key != "at")
        areas = [corner for area, corner in reversed(self._areas) if area.holds(cell)]
        return here + areas


def bare_hint(hint: inspect.Type) -> inspect.Type:
    """Return a field's type without its `| None`."""
    return hint.types[0] if isinstance(hint, inspect.UnionType) else hint


def pair_hint(hint: inspect.Type) -> inspect.TupleType | None:
    """Return the type of a position if the field holds one or several, and otherwise None."""
    hint = bare_hint(hint)
    if isinstance(hint, inspect.VarTupleType):
        hint = hint.item_type
    if isinstance(hint, inspect.TupleType) and len(hint.item_types) == 2:
        return hint
    return None


def entries_of(data: Mapping[str, Any], name: str) -> list[Any]:
    """Return the entries of one of a level's lists. A lone table counts as a list of one."""
    written = data.get(name, [])
    return written if isinstance(written, list) else [written]


def zone_areas_in(data: Mapping[str, Any]) -> list[tuple[KeyPath, str]]:
    """Return the path and the letter of each area that is given by a zone."""
    return [
        (("areas", number), table["zone"])
        for number, table in enumerate(entries_of(data, "areas"))
        if isinstance(table, dict) and isinstance(table.get("zone"), str)
    ]


def spots_of(data: Mapping[str, Any]) -> list[Spot]:
    """Return every position in a level's lists, even those of faulty entries."""
    spots: list[Spot] = []
    for name, record in LISTS.items():
        for number, table in enumerate(entries_of(data, name)):
            spots += _spots_in_table((name, number), table, record)
    return spots


def _spots_in_table(path: KeyPath, table: Any, record: type) -> Iterator[Spot]:
    if not isinstance(table, dict):
        return
    for key, field in fields_of(record).items():
        value = table.get(key)
        if value is None:
            continue
        if isinstance(field.hint, inspect.DataclassType):
            yield from _spots_in_table((*path, key), value, field.hint.cls)
        elif isinstance(value, list) and pair_hint(field.hint):
            yield from _spots_in_list((*path, key), value)


def _spots_in_list(path: KeyPath, value: list[Any]) -> Iterator[Spot]:
    if is_pair(value):
        yield Spot(path, (value[0], value[1]))
        return
    for number, item in enumerate(value):
        if is_pair(item):
            yield Spot((*path, number), (item[0], item[1]))


def is_pair(value: Any) -> bool:
    """Say whether a value from a file is a position."""
    if not isinstance(value, list) or len(value) != 2:
        return False
    return all(type(part) in (int, float) and abs(part) < LARGEST_COORDINATE for part in value)


def shifted(point: Point, by: Cell) -> list[float]:
    """Return a position moved by whole cells, as a file would have it."""
    # Without the rounding, 1.1 moved by 2 would be written with a long tail of digits.
    return [round(point[0] + by[0], 9), round(point[1] + by[1], 9)]
