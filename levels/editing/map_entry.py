"""Finds a level's `map = ...` in its text, and reads it apart from the rest of the file."""

from typing import Any, NamedTuple

from levels.problems import BadFileError, Problem
from levels.reading.map_text import read_map
from levels.toml.document import parse_document, plain_name
from levels.toml.outline import Outline, Span
from levels.toml.values import Values


class MapEntry(NamedTuple):
    value: Any  # This is a string or a list of strings, as the file has it.
    rows: tuple[str, ...]
    faults: list[Problem]


def read_map_entry(text: str) -> MapEntry | None:
    """Read a text that holds a usable map and no other key. Return None for any other text."""
    try:
        document = parse_document(text, "")
    except BadFileError:
        return None
    if [plain_name(key) for key in document.data] != ["map"]:
        return None
    (value,) = document.data.values()
    values = Values()
    rows = read_map(values, value, document)
    if rows is None:
        return None
    return MapEntry(value, rows, values.problems)


def find_map_entry(text: str, rows: tuple[str, ...]) -> Span | None:
    """Return where the map's key and value stand, if they give these rows when read alone."""
    node = Outline(text).root.children.get("map")
    if node is None:
        return None
    start, end = node.entry
    entry = read_map_entry(text[start:end])
    if entry is None or entry.rows != rows:
        return None
    return start, end
