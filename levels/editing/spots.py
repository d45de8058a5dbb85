"""Every position in a level file, found by the types of its fields."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from msgspec import inspect

from core.geometry import Cell, Point, cell_of
from levels.problems import KeyPath
from levels.reading.schema import LISTS, fields_of


class Spot(NamedTuple):
    path: KeyPath  # of the [x, y] itself
    at: Point

    @property
    def entry(self) -> KeyPath:
        return self.path[:2]

    @property
    def key(self) -> str:
        return str(self.path[2])

    @property
    def cell(self) -> Cell:
        return cell_of(self.at)


def bare_hint(hint: inspect.Type) -> inspect.Type:
    return hint.types[0] if isinstance(hint, inspect.UnionType) else hint


def pair_hint(hint: inspect.Type) -> inspect.TupleType | None:
    """Of a field that holds one position, or several."""
    hint = bare_hint(hint)
    hint = hint.item_type if isinstance(hint, inspect.VarTupleType) else hint
    return hint if isinstance(hint, inspect.TupleType) and len(hint.item_types) == 2 else None


def entries_of(data: Mapping[str, Any], name: str) -> list[Any]:
    written = data.get(name, [])
    return written if isinstance(written, list) else [written]


def spots_of(data: Mapping[str, Any]) -> list[Spot]:
    return [
        spot
        for name, record in LISTS.items()
        for number, table in enumerate(entries_of(data, name))
        for spot in _in_table((name, number), table, record)
    ]


def _in_table(path: KeyPath, table: Any, record: type) -> Iterator[Spot]:
    for key, field in fields_of(record).items() if isinstance(table, dict) else ():
        value = table.get(key)
        if isinstance(field.hint, inspect.DataclassType):
            yield from _in_table((*path, key), value, field.hint.cls)
        elif isinstance(value, list) and pair_hint(field.hint):
            pairs = [((*path, key), value), *(((*path, key, n), v) for n, v in enumerate(value))]
            yield from (Spot(at, (pair[0], pair[1])) for at, pair in pairs if _is_pair(pair))


def _is_pair(value: Any) -> bool:
    return (
        isinstance(value, list)
        and len(value) == 2
        and all(type(part) in (int, float) and abs(part) < 10**6 for part in value)
    )
