"""Writes a changed map into the text. Indents, short rows and small letters stay as they were."""

import re
from collections.abc import Iterator, Sequence

from core.space import tiles
from levels.toml.edit import newline_of, put, replace_values, splice
from levels.toml.outline import Outline

Rows = Sequence[str]


def redrawn(text: str, old: Rows, new: Rows) -> Iterator[str]:
    """Ways to write it, the gentlest first. The caller takes the first that reads back right."""
    if (node := Outline(text).root.children.get("map")) is None:
        yield from redrawn(put(text, ("map",), ""), (), new)
        return
    written, newline = text[slice(*node.value)], newline_of(text)
    changed = [y for y, row in enumerate(new) if y >= len(old) or row != old[y]]
    if node.kind == "array":
        if len(node.children) == len(new):
            yield replace_values(text, {("map", y): new[y] for y in changed})
        yield put(text, ("map",), list(new))
    quotes = written[:3] if written[:3] in ('"""', "'''") else '"""'
    lines = list(re.finditer(r"[^\r\n]*[^\s]", written[3:-3])) if written.startswith(quotes) else []
    hangs = bool(lines) and lines[0].start() == 0
    indent = min((_indent(line[0]) for line in lines[hangs:]), key=len, default="")
    if 0 < len(lines) == len(old) <= len(new):
        edits = [
            (
                lines[y].span(),
                _redrawn_row(lines[y][0], "" if hangs and not y else indent, old[y], new[y]),
            )
            for y in changed
            if y < len(old)
        ]
        added = "".join(newline + indent + row for row in new[len(old) :])
        edits.append(((lines[-1].end(),) * 2, added))
        yield splice(text, [(node.value, quotes + splice(written[3:-3], edits) + quotes)])
    closing = written[3:-3][lines[-1].end() :] if lines else newline
    block = newline + newline.join(indent + row for row in new) + closing
    yield splice(text, [(node.value, quotes + block + quotes)])


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _redrawn_row(line: str, indent: str, old: str, new: str) -> str:
    own = line[len(indent) :]
    cells = [
        own[x] if x < min(len(own), len(old)) and old[x] == tile else tile
        for x, tile in enumerate(new)
    ]
    row = "".join(cells)
    row = _indent(row) + row.lstrip().replace(" ", tiles.WALL)  # only a margin may be blank
    needed = max(len(own), len(row.rstrip(tiles.WALL)), len(new) * (len(new) != len(old)))
    return indent + row[:needed]
