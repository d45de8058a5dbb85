"""Finds a level's map, floors and zones in its text, and reads them apart from the rest."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from core.level import Level
from levels.problems import BadFileError, Problem
from levels.reading.layers import LAYERS, Layer
from levels.reading.map_text import read_map
from levels.toml.document import Document, parse_document, plain_name
from levels.toml.outline import Outline, Span
from levels.toml.values import Values

NAMES = ("map", *LAYERS)


class Drawing(NamedTuple):
    """The map, or one of the layers."""

    value: Any  # This is a string or a list of strings, as the file has it.
    rows: tuple[str, ...]  # These are as a `Level` has them.
    drawn: tuple[str, ...]  # In a layer, these may be short, and may hold any character.
    faults: list[Problem]  # A layer's leave out its unknown characters.


@dataclass(frozen=True)
class Drawings:
    """The drawings in a level's text. Each dict goes by the keys that the text has."""

    text: str
    spans: dict[str, Span]  # Each covers a key and its value.
    by_name: dict[str, Drawing]

    def entry(self, name: str) -> str:
        """Return a drawing's key and value as they are written."""
        start, end = self.spans[name]
        return self.text[start:end]

    def text_with(self, name: str, entry: str) -> str:
        """Return the whole text, with another key and value in place of a drawing's."""
        start, end = self.spans[name]
        return self.text[:start] + entry + self.text[end:]

    def rows(self, name: str) -> tuple[str, ...]:
        """Return a drawing as a `Level` has it. A layer that is not given has no rows."""
        return self.by_name[name].rows if name in self.by_name else ()

    def changed_to(self, text: str) -> "Drawings | None":
        """Read a text that differs from this one inside just one drawing, or else return None."""
        growth = len(text) - len(self.text)
        for name, (start, end) in self.spans.items():
            if text.startswith(self.text[:start]) and text.endswith(self.text[end:]):
                spans = {
                    other: span if span[0] < start else (span[0] + growth, span[1] + growth)
                    for other, span in self.spans.items()
                }
                spans[name] = (start, end + growth)
                return _read(text, spans)
        return None


def find_drawings(text: str, level: Level) -> Drawings | None:
    """Return a text's drawings, if they give this level's map and layers when read alone."""
    nodes = Outline(text).root.children
    if "map" not in nodes:
        return None
    found = _read(text, {name: nodes[name].entry for name in NAMES if name in nodes})
    if found is None or found.rows("map") != level.rows:
        return None
    if any(found.rows(name) != getattr(level, name) for name in LAYERS):
        return None
    return found


def _read(text: str, spans: dict[str, Span]) -> Drawings | None:
    """Return None unless each span holds its own key and no other, and the map is usable."""
    entries = {name: text[start:end] for name, (start, end) in spans.items()}
    drawings = {name: _read_drawing(name, entry, entries["map"]) for name, entry in entries.items()}
    usable = {name: drawing for name, drawing in drawings.items() if drawing is not None}
    return Drawings(text, spans, usable) if len(usable) == len(drawings) else None


# The caches spare the drawings that a change has left as they were.


@lru_cache(2 * len(NAMES))
def _read_drawing(name: str, entry: str, map_entry: str) -> Drawing | None:
    """Read one drawing. How a layer reads depends on the map's size and its indent."""
    document = _parsed(entry)
    if document is None or [plain_name(key) for key in document.data] != [name]:
        return None
    (value,) = document.data.values()
    values = Values()
    if name == "map":
        rows = read_map(values, value, document)
        return None if rows is None else Drawing(value, rows, rows, values.problems)
    the_map = _read_drawing("map", map_entry, map_entry)
    if the_map is None:
        return None
    size = (len(the_map.rows[0]), len(the_map.rows))
    layer = Layer(values, name, {"map": the_map.value, name: value}, document, size)
    return Drawing(value, layer.rows(), layer.drawn, values.problems)


@lru_cache(2 * len(NAMES))
def _parsed(entry: str) -> Document | None:
    try:
        return parse_document(entry, "")
    except BadFileError:
        return None
