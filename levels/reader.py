"""Reads a level file, and reports everything wrong with it at once."""

from collections.abc import Mapping
from pathlib import Path

from core.ai.built_in import BUILT_IN
from core.behaviour import Repertoire
from core.catalog import CATALOG
from core.catalog.enemy_type import EnemyType
from core.level import Level
from levels.checking.layout import check_layout, drop_strays
from levels.checking.review import review, review_types
from levels.problems import Problem
from levels.reading.entries import Entries, read_entries
from levels.reading.map_text import first_row_line, read_map
from levels.reading.own_types import read_types
from levels.reading.schema import BUILT_IN_CHOICES, LISTS, PLAYER, SETTINGS, read_fields
from levels.toml.document import Document, parse_document, read_document
from levels.toml.values import Values, require_format

FORMAT = 1
_KEYS = ("format", *SETTINGS, "map", "player", *LISTS, "types")


Catalog = Mapping[str, EnemyType]


def read_level(path: Path, repertoire: Repertoire = BUILT_IN, catalog: Catalog = CATALOG) -> Level:
    """Raises `BadFileError`."""
    return playable(read_document(path), repertoire, catalog)


def parse_level(text: str, source: str = "level", repertoire: Repertoire = BUILT_IN) -> Level:
    return playable(parse_document(text, source), repertoire)


def playable(document: Document, repertoire: Repertoire, catalog: Catalog = CATALOG) -> Level:
    level, entries, faults = assemble(document, repertoire, catalog)
    if faults := faults + list(check_layout(level, entries)):
        raise document.error(faults)
    return level


def review_level(
    document: Document, repertoire: Repertoire = BUILT_IN, catalog: Catalog = CATALOG
) -> tuple[Level, list[str]]:
    """The level and its warnings. Unlike `read_level`, it refuses one that cannot be won."""
    level, problems = findings(document, repertoire, catalog)
    if not all(problem.is_warning for problem in problems):
        raise document.error(problems)
    return level, document.error(problems).lines


def findings(
    document: Document, repertoire: Repertoire, catalog: Catalog
) -> tuple[Level, list[Problem]]:
    level, entries, problems = assemble(document, repertoire, catalog)
    problems += check_layout(level, entries)
    own = (
        [] if problems else [kind for kind in level.types.values() if kind != catalog.get(kind.id)]
    )
    return level, [
        *problems,
        *review(level, entries, sound=not problems),
        *review_types(own, repertoire),
    ]


def assemble(
    document: Document, repertoire: Repertoire, catalog: Catalog
) -> tuple[Level, Entries, list[Problem]]:
    """As much of the level as can be read, before anything is asked about where things are."""
    require_format(document, FORMAT)
    values = Values(repertoire.tasks)
    top = values.table((), document.data, _KEYS)
    player = values.table(("player",), top.get("player", {}), PLAYER)
    settings = read_fields(values, (), top, SETTINGS, BUILT_IN_CHOICES)
    settings |= read_fields(values, ("player",), player, PLAYER, BUILT_IN_CHOICES)
    if not settings.get("name"):
        settings.pop("name", None)
    rows, top_line = read_map(values, top.get("map"), document), first_row_line(document)
    types = read_types(values, top.get("types", {}), catalog)
    entries = read_entries(values, top, {**BUILT_IN_CHOICES, "enemy type": types}, top_line)
    if rows is None:
        raise document.error(values.problems)
    values.problems += drop_strays(rows, entries)
    level = Level(
        rows=rows, types=types, plain_text=values.plain_text, **entries.lists(), **settings
    )
    return level, entries, values.problems
