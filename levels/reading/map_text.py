"""Reads the drawn map."""

import re
import textwrap
from typing import Any

from core.level import MAX_SIDE
from core.space import tiles
from levels.problems import KeyPath
from levels.toml.document import Document
from levels.toml.values import Values

KEY = ("map",)
_TILES = frozenset(tiles.ALL)
_UP_TO_FIRST_ROW = re.compile(r"""[^=]*=[ \t]*(?:\"\"\"|''')\s*""")


def first_row_line(document: Document, key: KeyPath = KEY) -> int | None:
    """Return the line of the file that holds a map's top row, or None if that is not known."""
    line = document.line_of(key)
    if line is None:
        return None
    rest = "\n".join(document.text.split("\n")[line - 1 :])
    opening = _UP_TO_FIRST_ROW.match(rest)
    return line + opening[0].count("\n") if opening else None


def read_map(values: Values, written: Any, document: Document) -> tuple[str, ...] | None:
    """Return rows of one length, with wall where nothing is drawn, or None if it is unusable."""
    if isinstance(written, list) and all(isinstance(row, str) for row in written):
        written = "\n".join(written)
    if not isinstance(written, str) or not written.strip():
        cure = 'draw it between map = """ and """, with @ for the start'
        values.fault(KEY, f"a map is needed; {cure}")
        return None
    top_line = first_row_line(document)
    follows_quotes = top_line is not None and top_line == document.line_of(KEY)
    drawn = _drawn_rows(written, top_follows_quotes=follows_quotes)
    width = max(map(len, drawn))
    if width > MAX_SIDE or len(drawn) > MAX_SIDE:
        limit = f"the limit of {MAX_SIDE} x {MAX_SIDE}"
        values.fault(KEY, f"{width} x {len(drawn)} cells is over {limit}; make it smaller")
        return None
    rows = []
    for y, row in enumerate(drawn):
        read = _read_row(values, row, y, line_of_row(top_line, y))
        rows.append(read.ljust(width, tiles.WALL))
    _check_start(values, rows, top_line)
    return tuple(rows)


def line_of_row(top_line: int | None, y: int) -> int | None:
    """Return the line of the file that holds a row of the map, given that of the top row."""
    return None if top_line is None else top_line + y


def _drawn_rows(written: str, *, top_follows_quotes: bool) -> list[str]:
    """Return the rows without blank lines round them, trailing spaces or a shared indent."""
    text = "\n".join(row.rstrip() for row in written.split("\n")).strip("\n")
    if top_follows_quotes:  # Then the top row lacks the indent that the others have.
        top, _, rest = text.partition("\n")
        text = "\n".join([top.lstrip(), *textwrap.dedent(rest).splitlines()])
    return textwrap.dedent(text).split("\n")


def _read_row(values: Values, row: str, y: int, line: int | None) -> str:
    """Return the row in capitals. A margin becomes wall, and a faulty character becomes floor."""
    if not row:
        values.fault(KEY, "a blank line inside the map; remove it, or fill it with #", line)
    if _TILES.issuperset(row):
        return row
    margin = len(row) - len(row.lstrip(" "))
    read = [tiles.WALL] * margin
    reported = set()
    for x in range(margin, len(row)):
        tile = row[x].upper() if row[x].isascii() else row[x]
        read.append(tile if tile in _TILES else tiles.FLOOR)
        if tile not in _TILES and tile not in reported:
            reported.add(tile)
            values.fault(KEY, _why_not_a_tile(row[x], x, y), line)
    return "".join(read)


def _why_not_a_tile(character: str, x: int, y: int) -> str:
    if character == " ":
        return f"a space at [{x}, {y}] could mean floor or wall; write . or #"
    if character == "\t":
        return f"a tab at [{x}, {y}] has no certain width; indent every row alike"
    return f'unknown map character "{character}" at [{x}, {y}]; use one of {tiles.ALL}'


def _check_start(values: Values, rows: list[str], top_line: int | None) -> None:
    start_rows = [y for y, row in enumerate(rows) for _ in range(row.count(tiles.START))]
    if not start_rows:
        values.fault(KEY, "the map has no start; put one @ on the floor")
    elif len(start_rows) > 1:
        message = f"the map has {len(start_rows)} starts; keep one @"
        values.fault(KEY, message, line_of_row(top_line, start_rows[1]))
