"""Writes a changed map or layer into the text. Indents, short rows and spelling stay."""

import re
from collections.abc import Iterator, Sequence

from core.space import tiles
from core.space.relief import UNDRAWN
from levels.toml.edit import put, replace_values, splice
from levels.toml.outline import Outline

Rows = Sequence[str]

_TRIPLE_QUOTES = ('"""', "'''")
_DRAWN_LINE = re.compile(r"[^\r\n]*[^\s]")
_LINE = re.compile(r"([^\r\n]*)(?:\r*\n|\r|\Z)")
_UNSAFE = re.compile(r"""[\s"'\\\x00-\x1f\x7f]""")  # These could be an indent, or end the string.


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


def redrawn_layer(
    entry: str, map_entry: str, old: Rows, new: Rows, width: int, newline: str
) -> Iterator[str]:
    """Yield versions of a layer's key and value that should hold new rows, the least changed first.

    The rows are as they are drawn, and may be short. A new layer is indented as the map is.
    """
    ((name, node),) = Outline(entry).root.children.items()
    if node.kind == "array":
        if len(node.children) == len(new):
            yield replace_values(entry, {(name, y): new[y] for y in _changed_rows(old, new)})
        yield put(entry, (name,), _whole_rows(new, width))
        return
    start, end = node.value
    quotes, body = _quotes_and_body(entry[start:end])
    if body and 0 < len(old) <= len(new):
        yield entry[:start] + quotes + _edited_layer(body, old, new, newline) + quotes
    if not body.strip():
        start_of_map, end_of_map = Outline(map_entry).root.children["map"].value
        _, body = _quotes_and_body(map_entry[start_of_map:end_of_map])
    yield entry[:start] + quotes + _written_afresh(body, _whole_rows(new, width), newline) + quotes


def _whole_rows(rows: Rows, width: int) -> list[str]:
    """Return a layer's rows at the map's width, in characters that can be read only one way."""
    return [_UNSAFE.sub(UNDRAWN, row).ljust(width, UNDRAWN) for row in rows]


def _edited_layer(body: str, old: Rows, new: Rows, newline: str) -> str:
    """Return a layer's string with its changed rows replaced. A blank line in it is a row."""
    lines = list(_LINE.finditer(body))
    top = next((number for number, line in enumerate(lines) if line[1].strip()), 0)
    lines = lines[top : top + len(old)]
    indent = _shared_indent(body)
    edits = []
    for y in _changed_rows(old, new[: len(lines)]):
        start = lines[y].start()
        end = start + len(lines[y][1].rstrip())
        if old[y]:
            edits.append(((max(start, end - len(old[y])), end), new[y]))
        else:
            edits.append((lines[y].span(1), indent + new[y]))
    bottom = lines[-1].end(1)
    edits.append(((bottom, bottom), "".join(newline + indent + row for row in new[len(old) :])))
    return splice(body, edits)


def _quotes_and_body(written: str) -> tuple[str, str]:
    """Split a multi-line string. Any other value is to become one, and has no body to keep."""
    if written.startswith(_TRIPLE_QUOTES):
        return written[:3], written[3:-3]
    return '"""', ""


def _shared_indent(body: str) -> str:
    # A first row that follows the quotes on their own line has no indent.
    lines = [line[0] for line in _DRAWN_LINE.finditer(body) if line.start() > 0]
    return min(map(_indent_of, lines), key=len, default="")


def _written_afresh(body: str, rows: Rows, newline: str) -> str:
    """Return a string's body that holds these rows, with the indent and the ending of another."""
    indent = _shared_indent(body)
    closing = body[len(body.rstrip()) :] if body.strip() else newline
    return "".join(newline + indent + row for row in rows) + closing


def _changed_rows(old: Rows, new: Rows) -> list[int]:
    return [y for y, row in enumerate(new) if y >= len(old) or row != old[y]]


def _redrawn_strings(written: str, old: Rows, new: Rows, newline: str) -> Iterator[str]:
    """Yield the new map as a multi-line string: first edited in place, and then written afresh."""
    quotes, body = _quotes_and_body(written)
    lines = list(_DRAWN_LINE.finditer(body))
    indent = _shared_indent(body)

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

    yield quotes + _written_afresh(body, new, newline) + quotes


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
