"""Reads a level file, and reports everything wrong with it at once."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from msgspec import inspect

from core.base.codec import field_types
from core.catalog.themes import PROPS, THEMES
from core.catalog.weapons import WEAPONS
from core.geometry import Point
from core.level import MAX_ENEMIES, MAX_WAYPOINTS, MONSTERS, EnemyGroup, Level, Placed, Switch
from core.play.pickups import PICKUPS
from levels.checker import Entries, check_layout
from levels.document import Document, parse_document, plain_name, read_document
from levels.map_text import first_row_line, read_map
from levels.own_types import read_types
from levels.problems import KeyPath, Problem
from levels.review import review
from levels.values import Values

FORMAT = 1
MAX_ENTRIES = 2000  # of each of enemies, pickups, props and switches
_SIMPLE = {
    name: field_types(Level)[name]
    for name in ("name", "hint", "depth", "chase", "respawn", "infighting", "exit", "par")
}
_KEYS = (
    "format",
    *_SIMPLE,
    "theme",
    "map",
    "player",
    "enemies",
    "pickups",
    "props",
    "switches",
    "types",
)


def read_level(path: Path) -> Level:
    """Raises `BadFileError`."""
    return _playable(read_document(path))


def parse_level(text: str, source: str = "level") -> Level:
    return _playable(parse_document(text, source))


def review_level(document: Document) -> tuple[Level, list[str]]:
    """The level and its warnings. Unlike `read_level`, it refuses one that cannot be won."""
    level, entries, faults = _build(document)
    found = document.error(faults + list(review(level, entries, sound=not faults)))
    if not all(problem.is_warning for problem in found.problems):
        raise found
    return level, found.lines


def _playable(document: Document) -> Level:
    level, _, faults = _build(document)
    if faults:
        raise document.error(faults)
    return level


def require_format(document: Document, newest: int) -> None:
    """A newer file is refused for that alone: its other keys would only be noise."""
    values = Values()
    written = values.table((), document.data, None).get("format", 1)
    version = values.read(("format",), written, inspect.IntType(ge=1, le=1000))
    if version is not None and version > newest:
        cure = "it is from a newer Hellcast, so upgrade"
        values.fault(("format",), f"this version reads format {newest}, not {version}; {cure}")
    if values.problems:
        raise document.error(values.problems)


def _build(document: Document) -> tuple[Level, Entries, list[Problem]]:
    require_format(document, FORMAT)
    values = Values()
    top = values.table((), document.data, _KEYS)
    settings = values.fields((), top, _SIMPLE) | _read_player(values, top.get("player", {}))
    settings["theme"] = (
        values.name(("theme",), top.get("theme", "stone"), "theme", THEMES) or "stone"
    )
    if not settings.get("name"):
        settings.pop("name", None)
    top_line = first_row_line(document)
    rows = read_map(values, top.get("map"), top_line, hangs=top_line == document.line_of(("map",)))
    types = read_types(values, top.get("types", {}))
    entries = Entries(
        enemies=list(_read_enemies(values, top, types)),
        pickups=list(_read_placed(values, top, "pickups", "pickup", PICKUPS)),
        props=list(_read_placed(values, top, "props", "prop", PROPS)),
        switches=list(_read_switches(values, top)),
        top_line=top_line,
    )
    if (total := sum(group.count for _, group in entries.enemies)) > MAX_ENEMIES:
        values.fault(("enemies",), f"{total} enemies is over the limit of {MAX_ENEMIES}; use fewer")
        entries.enemies.clear()
    if rows is None:
        raise document.error(values.problems)
    level = Level(
        rows=rows,
        types=types,
        enemies=tuple(group for _, group in entries.enemies),
        pickups=tuple(pickup for _, pickup in entries.pickups),
        props=tuple(prop for _, prop in entries.props),
        switches=tuple(switch for _, switch in entries.switches),
        **settings,
    )
    return level, entries, values.problems + list(check_layout(level, entries))


def _read_player(values: Values, written: Any) -> dict[str, Any]:
    key = ("player",)
    table = values.table(key, written, ("facing", "weapons"))
    read = values.fields(key, table, {n: field_types(Level)[n] for n in ("facing", "weapons")})
    names = (values.name((*key, "weapons"), n, "weapon", WEAPONS) for n in read.get("weapons", ()))
    return read | {"weapons": tuple(name for name in names if name)}


def _entries(
    values: Values, top: dict[str, Any], name: str, known: Collection[str], needed: Collection[str]
) -> Iterator[tuple[KeyPath, dict[str, Any]]]:
    written = top.get(name, [])
    tables = written if isinstance(written, list) else [written]
    if len(tables) > MAX_ENTRIES:
        values.fault((name,), f"over the limit of {MAX_ENTRIES} entries; remove some")
        return
    for number, entry in enumerate(tables):
        key = (name, number)
        if not isinstance(entry, dict):
            values.fault(key, f"expected a table; start each entry with [[{name}]]")
            continue
        table = values.table(key, entry, known)
        for missing in (field for field in needed if field not in table):
            values.fault(key, f'"{missing}" is missing; add a line {missing} = ...')
        yield key, table


def _read_enemies(
    values: Values, top: dict[str, Any], types: Collection[str]
) -> Iterator[tuple[KeyPath, EnemyGroup]]:
    hints = {n: hint for n, hint in field_types(EnemyGroup).items() if n not in ("type", "at")}
    for key, table in _entries(values, top, "enemies", ["type", "at", *hints], ["type"]):
        read = values.fields(key, table, hints)
        places = _points(values, (*key, "at"), table["at"]) if "at" in table else None
        if places and read.pop("count", 1) not in (1, len(places)):
            cure = "remove it, list more positions, or give each its own entry"
            values.fault((*key, "count"), f'"at" places one enemy at each position; {cure}')
        if len(read.get("patrol", ())) > MAX_WAYPOINTS:
            values.fault((*key, "patrol"), f"over the limit of {MAX_WAYPOINTS} points; use fewer")
            del read["patrol"]
        if "side" in read:
            read["side"] = plain_name(read["side"]) or MONSTERS
        if "type" in table and (
            kind := values.name((*key, "type"), table["type"], "enemy type", types)
        ):
            for at in [None] if places is None else places:
                yield key, EnemyGroup(kind, at=at, **read)


def _points(values: Values, key: KeyPath, written: Any) -> list[Point]:
    """One position or a list of them."""
    many = isinstance(written, list) and written and isinstance(written[0], list)
    points = (
        values.read(key, at, field_types(Placed)["at"]) for at in (written if many else [written])
    )
    return [point for point in points if point]


def _read_placed(
    values: Values, top: dict[str, Any], name: str, what: str, choices: Collection[str]
) -> Iterator[tuple[KeyPath, Placed]]:
    count = 0
    for key, table in _entries(values, top, name, ("type", "at"), ("type", "at")):
        kind = (
            values.name((*key, "type"), table["type"], what, choices) if "type" in table else None
        )
        if "at" not in table:
            continue
        places = _points(values, (*key, "at"), table["at"])
        if (count := count + len(places)) > MAX_ENTRIES:
            values.fault(key, f"over the limit of {MAX_ENTRIES} {name}; remove some")
            return
        yield from ((key, Placed(kind, point)) for point in places if kind)


def _read_switches(values: Values, top: dict[str, Any]) -> Iterator[tuple[KeyPath, Switch]]:
    hints = field_types(Switch)
    for key, table in _entries(values, top, "switches", hints, hints):
        if (read := values.fields(key, table, hints)).keys() == hints.keys():
            yield key, Switch(**read)
