"""Writes cells as escape codes with numpy, repeating no colour.

Every piece of output is a four-byte word padded with zeros. The words are scattered into one
array, and the zeros are dropped at the end.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from core.render.image.frame import SPACE, Cells, Frame
from widgets.paint.palette import Colors

RESET = b"\x1b[0m"
_WORD = np.dtype("<u4")
Words = NDArray[np.uint32]
Places = NDArray[np.intp]


def _word(text: str) -> int:
    return int.from_bytes(text.encode(), "little")


def _words(pattern: str, count: int) -> Words:
    return np.array([_word(pattern.format(number)) for number in range(count)], _WORD)


_PARAMETER, _NUMBER = _words(";{}", 256), _words("{}", 10_000)
_OPEN, _JOIN, _CLOSE = _word("\x1b["), _word(";"), np.uint32(_word("m"))
_MOVE_WORDS = 5


@cache
def _utf8() -> Words:
    """Each character's bytes, after one left free for the `m` that closes a colour."""
    code = np.arange(0x10000, dtype=_WORD)
    two = 0x80C0 | code >> 6 | (code & 63) << 8
    three = 0x8080E0 | code >> 12 | (code >> 6 & 63) << 8 | (code & 63) << 16
    return (np.where(code < 0x80, code, np.where(code < 0x800, two, three)) << 8).astype(_WORD)


def _colour_words(
    colours: Cells, colors: Colors, *, background: bool
) -> tuple[int, list[Words | int]]:
    """What shares a word with the opening bracket, and the words after it."""
    if colors == "16":
        return 0, [_NUMBER.take(colours + np.where(colours < 8, 30, 82) + 10 * background)]
    lead = _word("48" if background else "38") << 16
    if colors == "256":
        return lead, [_word(";5"), _PARAMETER.take(colours)]
    blue, green, red, _ = colours.astype(_WORD, copy=False).view(np.uint8).reshape(-1, 4).T
    return lead, [_word(";2"), *(_PARAMETER.take(channel) for channel in (red, green, blue))]


def _changes(colours: Cells) -> NDArray[np.bool_]:
    changed = np.ones(len(colours), np.bool_)
    np.not_equal(colours[1:], colours[:-1], out=changed[1:])
    return changed


def encode(
    frame: Frame, wanted: NDArray[np.bool_], colors: Colors, origin: tuple[int, int] | None
) -> bytes:
    """The wanted cells of a fitted frame. With no origin, the cursor is not moved."""
    cells = np.flatnonzero(wanted)
    if not cells.size:
        return b""
    glyphs = frame.glyph.take(cells)
    tails, lengths = _utf8().take(glyphs), np.ones(len(cells), np.intp)

    jumps = np.zeros(0, np.intp)
    if origin is not None:
        starts = wanted.copy()
        starts[:, 1:] &= ~wanted[:, :-1]
        jumps = np.flatnonzero(starts.take(cells))
        lengths[jumps] += _MOVE_WORDS

    if colors != "none":
        inked = np.flatnonzero(glyphs != SPACE)  # a space shows no foreground, so needs none
        fg, bg = frame.fg.take(cells.take(inked)), frame.bg.take(cells)
        fg_changes = np.flatnonzero(_changes(fg))
        new_fg, new_bg = inked.take(fg_changes), np.flatnonzero(_changes(bg))
        fg_lead, fg_words = _colour_words(fg.take(fg_changes), colors, background=False)
        bg_lead, bg_words = _colour_words(bg.take(new_bg), colors, background=True)
        size = 1 + len(fg_words)
        settings = np.zeros(len(cells), np.intp)  # how many colours each cell sets
        settings[new_fg] = 1
        joined = settings.take(new_bg) > 0
        settings[new_bg] += 1
        lengths += settings * size
        tails |= (settings > 0) * _CLOSE

    ends = np.cumsum(lengths)
    out = np.zeros(ends[-1], _WORD)
    out[ends - 1] = tails
    if origin is not None:
        moves = _move_words(cells, jumps, frame.columns, origin)
        _scatter(out, ends.take(jumps) - lengths.take(jumps), moves)
    if colors != "none":
        first = ends.take(new_fg) - 1 - settings.take(new_fg) * size
        _scatter(out, first, [_OPEN | fg_lead, *fg_words])
        opening = np.where(joined, np.uint32(_JOIN | bg_lead), np.uint32(_OPEN | bg_lead))
        _scatter(out, ends.take(new_bg) - 1 - size, [opening, *bg_words])
    return out.tobytes().translate(None, b"\0") + (b"" if colors == "none" else RESET)


def _move_words(
    cells: Places, jumps: Places, columns: int, origin: tuple[int, int]
) -> list[Words | int]:
    """Forward along a row where that will do, since it is shorter, and otherwise to a place."""
    target, before = cells.take(jumps), cells.take(jumps - 1)
    row, column = np.divmod(target, columns)
    forward = (jumps > 0) & (before // columns == row)
    first = _NUMBER.take(np.where(forward, target - before - 1, row + origin[1] + 1))
    second = _NUMBER.take(column + origin[0] + 1) * ~forward
    separator = np.where(forward, np.uint32(_word("C")), np.uint32(_JOIN))
    return [_OPEN, first, separator, second, np.uint32(_word("H")) * ~forward]


def _scatter(out: Words, starts: Places, words: list[Words | int]) -> None:
    for offset, word in enumerate(words):
        out[offset:][starts] = word
