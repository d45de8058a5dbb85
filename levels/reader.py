"""Reads a level file, and reports everything wrong with it at once."""

from pathlib import Path

from msgspec import inspect

from core.ai.built_in import BUILT_IN
from core.behaviour import Repertoire
from core.level import Level
from levels.checker import check_layout, drop_strays
from levels.document import Document, parse_document, read_document
from levels.entries import Entries, read_entries
from levels.map_text import first_row_line, read_map
from levels.own_types import read_types
from levels.problems import Problem
from levels.review import review
from levels.schema import BUILT_IN_CHOICES, LISTS, PLAYER, SETTINGS, read_fields
from levels.values import Values

FORMAT = 1
_KEYS = ("format", *SETTINGS, "map", "player", *LISTS, "types")


def read_level(path: Path, repertoire: Repertoire = BUILT_IN) -> Level:
    """Raises `BadFileError`."""
    return _playable(read_document(path), repertoire)


def parse_level(text: str, source: str = "level", repertoire: Repertoire = BUILT_IN) -> Level:
    return _playable(parse_document(text, source), repertoire)


def review_level(document: Document, repertoire: Repertoire = BUILT_IN) -> tuple[Level, list[str]]:
    """The level and its warnings. Unlike `read_level`, it refuses one that cannot be won."""
    level, entries, faults = _build(document, repertoire)
    found = document.error(faults + list(review(level, entries, repertoire, sound=not faults)))
    if not all(problem.is_warning for problem in found.problems):
        raise found
    return level, found.lines


def _playable(document: Document, repertoire: Repertoire) -> Level:
    level, _, faults = _build(document, repertoire)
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


def _build(document: Document, repertoire: Repertoire) -> tuple[Level, Entries, list[Problem]]:
    require_format(document, FORMAT)
    values = Values(repertoire.tasks)
    top = values.table((), document.data, _KEYS)
    player = values.table(("player",), top.get("player", {}), PLAYER)
    settings = read_fields(values, (), top, SETTINGS, BUILT_IN_CHOICES)
    settings |= read_fields(values, ("player",), player, PLAYER, BUILT_IN_CHOICES)
    if not settings.get("name"):
        settings.pop("name", None)
    top_line = first_row_line(document)
    rows = read_map(values, top.get("map"), top_line, hangs=top_line == document.line_of(("map",)))
    types = read_types(values, top.get("types", {}))
    entries = read_entries(values, top, {**BUILT_IN_CHOICES, "enemy type": types}, top_line)
    if rows is None:
        raise document.error(values.problems)
    values.problems += drop_strays(rows, entries)
    level = Level(rows=rows, types=types, **entries.lists(), **settings)
    return level, entries, values.problems + list(check_layout(level, entries))
