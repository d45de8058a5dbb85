"""Reads a level file, and reports everything wrong with it at once."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec import inspect

from core.ai.built_in import BUILT_IN
from core.behaviour import Repertoire
from core.catalog import CATALOG
from core.catalog.enemy_type import EnemyType
from core.level import Level
from levels.checking.layout import check_layout, drop_strays
from levels.checking.review import review
from levels.checking.type_review import review_types
from levels.checking.weapon_review import review_boxes, review_figures
from levels.problems import Problem
from levels.reading.entries import Entries, read_entries
from levels.reading.layers import LAYERS, Layer
from levels.reading.map_text import first_row_line, read_map
from levels.reading.own_types import changed_types, read_types, weapon_changes_of
from levels.reading.schema import BUILT_IN_CHOICES, LISTS, PLAYER, SANDBOX, SETTINGS, read_fields
from levels.reading.weapons import TOP_KEYS, read_weapons
from levels.toml.document import Document, parse_document, read_document
from levels.toml.values import Values, require_format

FORMAT = 1
_KEYS = ("format", SANDBOX, *SETTINGS, "map", *LAYERS, "player", *LISTS, "types", *TOP_KEYS)


Catalog = Mapping[str, EnemyType]  # A level starts with these types, by their ids.


def read_level(path: Path, repertoire: Repertoire = BUILT_IN, catalog: Catalog = CATALOG) -> Level:
    """Return the level in a file, or raise `BadFileError`."""
    return playable(read_document(path), repertoire, catalog)


def parse_level(text: str, source: str = "level", repertoire: Repertoire = BUILT_IN) -> Level:
    """Return the level in a text, or raise `BadFileError`."""
    return playable(parse_document(text, source), repertoire)


def playable(document: Document, repertoire: Repertoire, catalog: Catalog = CATALOG) -> Level:
    """Return the level if it is well formed, whether or not it can be won."""
    level, entries, problems = assemble(document, repertoire, catalog)
    problems += check_layout(level, entries)
    if problems:
        raise document.error(problems)
    return level


def review_level(
    document: Document, repertoire: Repertoire = BUILT_IN, catalog: Catalog = CATALOG
) -> tuple[Level, list[str]]:
    """Return the level and its warnings. Unlike `playable`, it refuses one that cannot be won."""
    level, problems = findings(document, repertoire, catalog)
    if not all(problem.is_warning for problem in problems):
        raise document.error(problems)
    return level, document.error(problems).lines


def findings(
    document: Document, repertoire: Repertoire, catalog: Catalog
) -> tuple[Level, list[Problem]]:
    """Return as much of the level as can be read, and all that `check` has to say about it."""
    level, entries, problems = assemble(document, repertoire, catalog)
    problems += check_layout(level, entries)
    is_well_formed = not problems
    problems += review(level, entries, sound=is_well_formed)
    if is_well_formed:
        problems += review_types(changed_types(level.types, catalog), repertoire)
        problems += review_figures(level.arsenal(), document.data)
        problems += review_boxes(level, entries)
    return level, problems


def assemble(
    document: Document, repertoire: Repertoire, catalog: Catalog
) -> tuple[Level, Entries, list[Problem]]:
    """Return as much of the level as can be read, without asking whether its things fit the map.

    It raises `BadFileError` only if the format is too new, or there is no usable map.
    """
    require_format(document, FORMAT)
    values = Values(repertoire.tasks, repertoire.pathfinders)
    top = values.table((), document.data, _KEYS)
    settings = _read_settings(values, top)
    values.read((SANDBOX,), top.get(SANDBOX, False), inspect.BoolType())
    rows = read_map(values, top.get("map"), document)
    layers = {}
    if rows is not None:
        size = (len(rows[0]), len(rows))
        layers = {name: Layer(values, name, top, document, size) for name in LAYERS if name in top}
    settings |= {name: layer.rows() for name, layer in layers.items()}
    types = read_types(values, top.get("types", {}), catalog)
    settings["weapon_changes"] = read_weapons(values, top, weapon_changes_of(catalog))
    choices = {**BUILT_IN_CHOICES, "enemy type": types}
    entries = read_entries(
        values, top, choices, first_row_line(document), settings.get("zones", ())
    )
    if rows is None:
        raise document.error(values.problems)
    values.problems += drop_strays(rows, entries)
    level = Level(rows, types=types, plain_text=values.plain_text, **entries.lists(), **settings)
    for layer in layers.values():
        layer.check_characters(level.fixed_walls())
    return level, entries, values.problems


def _read_settings(values: Values, top: dict[str, Any]) -> dict[str, Any]:
    """Return the fields of `Level` that the top table and `[player]` give."""
    player = values.table(("player",), top.get("player", {}), PLAYER)
    settings = read_fields(values, (), top, SETTINGS, BUILT_IN_CHOICES)
    settings |= read_fields(values, ("player",), player, PLAYER, BUILT_IN_CHOICES)
    if settings.get("name") == "":
        del settings["name"]
    return settings
