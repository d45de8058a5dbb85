"""Writes a changed map into the text. Indents, short rows and small letters stay as they were."""

import re
from collections.abc import Iterator, Sequence

from core.space import tiles
from levels.toml.edit import put, replace_values, splice
from levels.toml.outline import Outline

Rows = Sequence[str]

_TRIPLE_QUOTES = ('"""', "'''")
_DRAWN_LINE = re.compile(r"[^\r\n]*[^\s]")


def redrawn(text: str, old: Rows, new: Rows, newline: str) -> Iterator[str]:
    """Yield versions of the text that should hold the new map, the least changed first.

    The caller takes the first that reads back as the new map.
    """
    node = Outline(text).root.children.get("map")
    if node is None:
        return
    if node.kind == "array":
        if len(node.children) == len(new):
            yield replace_values(text, {("map", y): new[y] for y in _changed_rows(old, new)})
        yield put(text, ("map",), list(new))
    start, end = node.value
    for string in _redrawn_strings(text[start:end], old, new, newline):
        yield text[:start] + string + text[end:]


def _changed_rows(old: Rows, new: Rows) -> list[int]:
    return [y for y, row in enumerate(new) if y >= len(old) or row != old[y]]


def _redrawn_strings(written: str, old: Rows, new: Rows, newline: str) -> Iterator[str]:
    """Yield the new map as a multi-line string: first edited in place, and then written afresh."""
    if written.startswith(_TRIPLE_QUOTES):
        quotes = written[:3]
        body = written[3:-3]
    else:
        quotes = '"""'
        body = ""
    lines = list(_DRAWN_LINE.finditer(body))
    # A first row that follows the quotes on their own line has no indent.
    indented_lines = [line[0] for line in lines if line.start() > 0]
    indent = min(map(_indent_of, indented_lines), key=len, default="")

    if 0 < len(lines) == len(old) <= len(new):
        edits = []
        for y in _changed_rows(old, new[: len(old)]):
            line = lines[y]
            own_indent = indent if line.start() > 0 else ""
            edits.append((line.span(), _redrawn_row(line[0], own_indent, old[y], new[y])))
        bottom = lines[-1].end()
        added_rows = "".join(newline + indent + row for row in new[len(old) :])
        edits.append(((bottom, bottom), added_rows))
        yield quotes + splice(body, edits) + quotes

    closing = body[lines[-1].end() :] if lines else newline
    all_rows = "".join(newline + indent + row for row in new)
    yield quotes + all_rows + closing + quotes


def _indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _redrawn_row(line: str, indent: str, old: str, new: str) -> str:
    """Return a line of the map with its new tiles. Unchanged cells keep their spelling."""
    written = line[len(indent) :]
    cells = list(new)
    for x, (character, old_tile, new_tile) in enumerate(zip(written, old, new, strict=False)):
        if old_tile == new_tile:
            cells[x] = character
    row = "".join(cells)
    row = _indent_of(row) + row.lstrip().replace(" ", tiles.WALL)  # Only a margin may be blank.
    if len(new) == len(old):
        # The walls at the end of a short row are left unwritten, as they were.
        row = row[: max(len(written), len(row.rstrip(tiles.WALL)))]
    return indent + row
