"""Reads `floors` and `zones`, the two maps that are laid over the first."""

import re
from collections.abc import Sequence
from string import ascii_letters
from typing import Any

from core.space.relief import NOTCHES, UNDRAWN, Mask
from levels.reading.map_text import first_row_line, line_of_row
from levels.toml.document import Document
from levels.toml.values import Values

# Each layer has these characters, as well as the dot and the space, which both leave a cell out.
LAYERS = {"floors": NOTCHES, "zones": ascii_letters}
_CURES = {
    "floors": "use . for 0, or 0 to 9 and then small a to z for notches of 0.2",
    "zones": "use a letter, or . for no zone",
}
_UNKNOWN = {name: re.compile(f"[^{known}{UNDRAWN}]") for name, known in LAYERS.items()}
_FILLERS = frozenset(".#0")  # People draw a layer's left edge with these.


class Layer:
    """One layer's rows as they are drawn, in line with the map's own."""

    def __init__(
        self,
        values: Values,
        name: str,
        top: dict[str, Any],
        document: Document,
        size: tuple[int, int],
    ) -> None:
        """Read the layer of this name from the file's top table, for a map of this size."""
        self._values = values
        self._name = name
        self._width, self._height = size
        self._top_line = first_row_line(document, (name,))
        self._drawn: list[str] = []
        written = top.get(name, "")
        lines = _lines_of(written)
        if lines is None:
            self._fault(f'expected a drawing; put it between {name} = """ and """')
        elif any(lines):
            map_lines = _lines_of(top["map"]) or []
            if isinstance(written, str):
                lines = self._without_blank_top(lines, map_lines)
            follows_quotes = self._top_line is not None and self._top_line == document.line_of(
                (name,)
            )
            self._drawn = self._without_indent(lines, map_lines, follows_quotes=follows_quotes)
            self._check_size()

    def rows(self) -> tuple[str, ...]:
        """Return a row for each of the map's, with a dot wherever nothing of use is drawn.

        A layer that the file does not give has no rows.
        """
        if not self._drawn:
            return ()
        return layer_rows(self._name, self._drawn, (self._width, self._height))

    @property
    def drawn(self) -> tuple[str, ...]:
        """The rows with the characters and the lengths that the file has, but with no indent."""
        return tuple(self._drawn)

    def check_characters(self, fixed_walls: Mask) -> None:
        """Report each unknown character once a row, unless it is over a wall that never opens."""
        known = frozenset(LAYERS[self._name] + UNDRAWN + " ")
        for y, row in enumerate(self._drawn[: self._height]):
            reported = set()
            for x, character in enumerate(row[: self._width]):
                if character in known or character in reported:
                    continue
                if character == "\t":
                    self._fault(
                        f"a tab at [{x}, {y}] has no certain width; indent every row alike", y
                    )
                elif fixed_walls[y, x]:
                    continue
                else:
                    cure = _CURES[self._name]
                    self._fault(f'unknown character "{character}" at [{x}, {y}]; {cure}', y)
                reported.add(character)

    def _fault(self, message: str, y: int | None = None) -> None:
        line = None if y is None else line_of_row(self._top_line, y)
        self._values.fault((self._name,), message, line)

    def _without_blank_top(self, lines: list[str], map_lines: list[str]) -> list[str]:
        """Drop the blank lines above the drawing, and report them if they might be rows."""
        blank = _blank_at_top(lines)
        could_be_rows = blank > _blank_at_top(map_lines) and len(lines) <= self._height
        if could_be_rows:
            self._fault(
                "a blank line at the top could be a row, or not; remove it, or put a . on it"
            )
        return lines[blank:]

    def _without_indent(
        self, lines: list[str], map_lines: list[str], *, follows_quotes: bool
    ) -> list[str]:
        """Take off the indent that the rows share, but not a margin that the map has too."""
        map_lines = map_lines[_blank_at_top(map_lines) :]
        if follows_quotes:  # Then the top row lacks the indent that the others have.
            indent = _shared_indent(lines[1:])
            return [lines[0].lstrip(), *(line[len(indent) :] for line in lines[1:])]
        map_indent = _shared_indent(map_lines)
        beside_map = zip(lines, map_lines, strict=False)
        if all(_indent_of(line) == _indent_of(other) for line, other in beside_map if line):
            indent = min(map_indent, _shared_indent(lines), key=len)
            return [line[len(indent) :] for line in lines]
        indent = _shared_indent(lines)
        rows = [line[len(indent) :] for line in lines]
        has_left_edge = any(row[:1] in _FILLERS for row in rows)
        is_narrow = max(map(len, rows)) < self._width
        if len(indent) > len(map_indent) and is_narrow and not has_left_edge:
            cure = "draw each row from the map's left edge, with . where there is nothing"
            self._fault(f"the spaces before its rows could be an indent, or cells; {cure}", 0)
        return rows

    def _check_size(self) -> None:
        cure = f"the map is {self._width} x {self._height}, so remove what lies outside it"
        for y, row in enumerate(self._drawn):
            if row and y >= self._height:
                self._fault(f"[0, {y}] is below the map; {cure}", y)
                return
            if len(row) > self._width:
                self._fault(f"[{self._width}, {y}] is beyond the map's right edge; {cure}", y)
                return


def layer_rows(name: str, drawn: Sequence[str], size: tuple[int, int]) -> tuple[str, ...]:
    """Return a layer's rows at the map's size, with a dot wherever nothing of use is drawn."""
    width, height = size
    rows = [*drawn, *[""] * height][:height]
    return tuple(_UNKNOWN[name].sub(UNDRAWN, row[:width]).ljust(width, UNDRAWN) for row in rows)


def _lines_of(written: Any) -> list[str] | None:
    """Return a drawing's lines, with no blanks after them, or None if it is no drawing."""
    if isinstance(written, list) and all(isinstance(row, str) for row in written):
        written = "\n".join(written)
    if not isinstance(written, str):
        return None
    return [line.rstrip() for line in written.rstrip().split("\n")]


def _blank_at_top(lines: list[str]) -> int:
    return next((number for number, line in enumerate(lines) if line), 0)


def _indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def _shared_indent(lines: list[str]) -> str:
    return min((_indent_of(line) for line in lines if line), key=len, default="")


def zone_boxes(zones: tuple[str, ...]) -> dict[str, tuple[tuple[int, int], tuple[int, int]]]:
    """Return the top left and the bottom right corner of the box round each letter's cells."""
    boxes = {}
    drawn = "".join(zones)
    for letter in sorted(letter for letter in ascii_letters if letter in drawn):
        ys = [y for y, row in enumerate(zones) if letter in row]
        left = min(zones[y].index(letter) for y in ys)
        right = max(zones[y].rindex(letter) for y in ys)
        boxes[letter] = ((left, ys[0]), (right, ys[-1]))
    return boxes
