"""Writes cells as escape codes with numpy, repeating no colour."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from core.render.image.frame import CLUSTER, SPACE, TAIL, Cells, Frame
from widgets.display.cells import codes
from widgets.display.cells.codes import Buffer, Codes, Places
from widgets.display.cells.palette import Colors

RESET = b"\x1b[0m"
OPENING = len("\x1b[")  # a background that follows a foreground shares it


def encode(
    frame: Frame, wanted: NDArray[np.bool_], colors: Colors, origin: tuple[int, int] | None
) -> bytes:
    """The wanted cells of a fitted frame. With no origin, the cursor is not moved."""
    if frame.clusters:
        return _with_clusters(frame, wanted, colors, origin or (0, 0))
    cells = wanted.ravel().nonzero()[0]
    if not cells.size:
        return b""
    glyphs = frame.glyph.take(cells)
    own = codes.character_lengths(glyphs)
    before = np.zeros(len(cells), np.intp)  # the bytes of codes that come before each character
    placed: list[tuple[Codes, Places, Places]] = []  # for which cells, and how far back each ends

    def prepend(new: Codes, at: Places, back: Places) -> None:
        placed.append((new, at, back))
        before[at] = back + new.lengths

    if colors != "none":
        at, bg = _changes(frame.bg.take(cells))
        prepend(codes.set_colours(bg, colors, background=True), at, np.zeros_like(at))
        inked = (glyphs != SPACE).nonzero()[0]  # a space shows no foreground, so needs none
        changed, fg = _changes(frame.fg.take(cells.take(inked)))
        new_fg = inked.take(changed)
        back = before.take(new_fg)
        joined = back > 0
        prepend(codes.set_colours(fg, colors, background=False), new_fg, back - OPENING * joined)
    for moves, at in _moves(cells, frame, origin) if origin else ():
        prepend(moves, at, before.take(at))

    ends = (before + own).cumsum()
    buffer, starts = Buffer(ends[-1]), ends - own
    buffer.put_characters(starts, glyphs, int(own.max()))
    last_bytes = []
    for new, at, back in placed:
        last_bytes.append(starts.take(at) - back)
        new.write(buffer, last_bytes[-1])
    if colors == "none":
        return buffer.bytes[: ends[-1]].tobytes()
    buffer.bytes[last_bytes[1].compress(joined) - 1] = ord(";")
    return b"".join((buffer.bytes[: ends[-1]].data, RESET))


def _changes(colours: Cells) -> tuple[Places, Cells]:
    changed = np.empty(len(colours), np.bool_)
    changed[:1] = True
    np.not_equal(colours[1:], colours[:-1], out=changed[1:])
    at = changed.nonzero()[0]
    return at, colours.take(at)


def _moves(cells: Places, frame: Frame, origin: tuple[int, int]) -> list[tuple[Codes, Places]]:
    """Forward over each gap; and before that, for the first cell of a row, to the row's start."""
    (left, top), columns = origin, frame.columns
    bounds = cells.searchsorted(np.arange(0, frame.glyph.size + 1, columns))
    rows = (bounds[1:] > bounds[:-1]).nonzero()[0]
    firsts, gaps = bounds.take(rows), np.empty_like(cells)
    np.subtract(cells[1:], cells[:-1], out=gaps[1:])
    gaps[firsts] = cells.take(firsts) - rows * columns + (left + 1)
    jumps = (gaps > 1).nonzero()[0]
    return [
        (codes.forward(gaps.take(jumps) - 1, left + columns), jumps),
        (codes.to_rows(rows + (top + 1), top + frame.rows), firsts),
    ]


def encode_row(row: Frame, colors: Colors) -> bytes:
    """All of one row, from wherever the cursor is."""
    special = (row.glyph >= CLUSTER) | (row.glyph == TAIL)
    plain = np.array([np.where(special, TAIL, row.glyph), row.fg, row.bg], np.uint32)
    first, *rest = _plain_row(plain.tobytes(), colors).split(bytes([TAIL]))
    if not rest:
        return first
    texts = (
        text.encode()
        for text, is_special in zip(row.texts(0), special[0], strict=True)
        if is_special
    )
    return first + b"".join(text + after for text, after in zip(texts, rest, strict=True))


@lru_cache(128)
def _plain_row(planes: bytes, colors: Colors) -> bytes:
    """Textual paints the same rows several times while a layout settles."""
    glyph, fg, bg = np.frombuffer(planes, np.uint32).reshape(3, 1, -1)
    return encode(Frame(glyph, fg, bg), np.ones(glyph.shape, np.bool_), colors, None)


def _with_clusters(
    frame: Frame, wanted: NDArray[np.bool_], colors: Colors, origin: tuple[int, int]
) -> bytes:
    """Each goes to its own place, so a terminal that measures it differently shifts nothing."""
    special = (frame.glyph >= CLUSTER) | (frame.glyph == TAIL)
    parts = [encode(Frame(frame.glyph, frame.fg, frame.bg), wanted & ~special, colors, origin)]
    for row, column in np.argwhere(wanted & (frame.glyph >= CLUSTER)).tolist():
        place = slice(row, row + 1), slice(column, column + 1)
        stand_in = Frame(np.array([[ord("?")]], np.uint32), frame.fg[place], frame.bg[place])
        sent = encode(stand_in, wanted[place], colors, (origin[0] + column, origin[1] + row))
        parts.append(sent.replace(b"?", frame.text_of(int(frame.glyph[row, column])).encode()))
    return b"".join(parts)
