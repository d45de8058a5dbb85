"""Reads the drawn map."""

import re
import textwrap
from typing import Any

from core.level import MAX_SIDE
from core.space import tiles
from levels.toml.document import Document
from levels.toml.values import Values

KEY = ("map",)
_TILES = frozenset(tiles.ALL)


def first_row_line(document: Document) -> int | None:
    """The file's line that holds the map's top row."""
    line = document.line_of(KEY)
    if line is None:
        return None
    rest = "\n".join(document.text.split("\n")[line - 1 :])
    opening = re.match(r"""[^=]*=[ \t]*(?:\"\"\"|''')\s*""", rest)
    return line + opening[0].count("\n") if opening else None


def read_map(values: Values, written: Any, document: Document) -> tuple[str, ...] | None:
    """Rows of one length, with wall wherever nothing is drawn. None if there is no usable map."""
    top_line = first_row_line(document)
    if isinstance(written, list) and all(isinstance(row, str) for row in written):
        written = "\n".join(written)
    if not isinstance(written, str) or not written.strip():
        values.fault(
            KEY, 'a map is needed; draw it between map = """ and """, with @ for the start'
        )
        return None
    rows = "\n".join(row.rstrip() for row in written.split("\n")).strip("\n").split("\n")
    if top_line and top_line == document.line_of(KEY):  # after the quotes, it lacks the indent
        rows = [rows[0].lstrip(), *textwrap.dedent("\n".join(rows[1:])).splitlines()]
    rows = textwrap.dedent("\n".join(rows)).split("\n")
    width = max(map(len, rows))
    if width > MAX_SIDE or len(rows) > MAX_SIDE:
        limit = f"{MAX_SIDE} x {MAX_SIDE}"
        values.fault(
            KEY, f"{width} x {len(rows)} cells is over the limit of {limit}; make it smaller"
        )
        return None

    clean = []
    for y, row in enumerate(rows):
        line = top_line and top_line + y
        if not row:
            values.fault(KEY, "a blank line inside the map; remove it, or fill it with #", line)
        clean.append(_read_row(values, row, y, line).ljust(width, tiles.WALL))
    starts = [y for y, row in enumerate(clean) for tile in row if tile == tiles.START]
    if not starts:
        values.fault(KEY, "the map has no start; put one @ on the floor")
    elif len(starts) > 1:
        message = f"the map has {len(starts)} starts; keep one @"
        values.fault(KEY, message, top_line and top_line + starts[1])
    return tuple(clean)


def _read_row(values: Values, row: str, y: int, line: int | None) -> str:
    if _TILES.issuperset(row):
        return row
    indent = len(row) - len(row.lstrip(" "))
    read = [tile.upper() if tile.isascii() else tile for tile in row]
    reported = set()
    for x, tile in enumerate(read):
        if tile in tiles.ALL:
            continue
        read[x] = tiles.WALL if x < indent else tiles.FLOOR
        if x < indent or tile in reported:
            continue
        reported.add(tile)
        if tile == " ":
            message = f"a space at [{x}, {y}] could mean floor or wall; write . or #"
        elif tile == "\t":
            message = f"a tab at [{x}, {y}] has no certain width; indent every row alike"
        else:
            message = f'unknown map character "{row[x]}" at [{x}, {y}]; use one of {tiles.ALL}'
        values.fault(KEY, message, line)
    return "".join(read)
