"""Writes cells as escape codes with numpy, repeating no colour.

Every piece of output is a four-byte word padded with zeros. The words are scattered into one
array, and the zeros are dropped at the end.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from core.render.image.frame import CLUSTER, LAST_PLAIN, SPACE, TAIL, Cells, Frame
from widgets.paint.palette import Colors

RESET = b"\x1b[0m"
_WORD = np.dtype("<u4")
Words = NDArray[np.integer]
Places = NDArray[np.intp]


def _word(text: str) -> int:
    return int.from_bytes(text.encode(), "little")


def _words(pattern: str, count: int) -> Words:
    return np.array([_word(pattern.format(number)) for number in range(count)], _WORD)


_PARAMETER, _NUMBER = _words(";{}", 256), _words("{}", 10_000)
_OPEN, _JOIN, _CLOSE = _word("\x1b["), _word(";"), _word("m")
_MOVE_WORDS = 5


@cache
def _utf8() -> Words:
    code = np.arange(LAST_PLAIN + 1, dtype=_WORD)
    low, middle, high = code & 63, code >> 6 & 63, code >> 12 & 63
    words = 0x808080F0 | high << 8 | middle << 16 | low << 24
    words[:0x10000] = (0x8080E0 | high | middle << 8 | low << 16)[:0x10000]
    words[:0x800] = (0x80C0 | middle | low << 8)[:0x800]
    words[:0x80] = code[:0x80]
    return words.astype(_WORD)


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
    if frame.clusters:
        return _with_clusters(frame, wanted, colors, origin or (0, 0))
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
        lengths += settings * size + (settings > 0)

    ends = np.cumsum(lengths)
    out = np.zeros(ends[-1], _WORD)
    out[ends - 1] = tails
    if origin is not None:
        moves = _move_words(cells, jumps, frame.columns, origin)
        _scatter(out, ends.take(jumps) - lengths.take(jumps), moves)
    if colors != "none":
        first = ends.take(new_fg) - 2 - settings.take(new_fg) * size
        _scatter(out, first, [_OPEN | fg_lead, *fg_words, _CLOSE])
        opening = np.where(joined, np.uint32(_JOIN), np.uint32(_OPEN)) | bg_lead
        _scatter(out, ends.take(new_bg) - 2 - size, [opening, *bg_words, _CLOSE])
    return out.tobytes().translate(None, b"\0") + (b"" if colors == "none" else RESET)


def encode_row(row: Frame, colors: Colors) -> bytes:
    """All of one row, from wherever the cursor is."""
    special = (row.glyph >= CLUSTER) | (row.glyph == TAIL)
    plain = Frame(np.where(special, np.uint32(TAIL), row.glyph), row.fg, row.bg)
    first, *rest = encode(plain, np.ones_like(special), colors, None).split(bytes([TAIL]))
    if not rest:
        return first
    texts = (
        text.encode()
        for text, is_special in zip(row.texts(0), special[0], strict=True)
        if is_special
    )
    return first + b"".join(text + after for text, after in zip(texts, rest, strict=True))


def _with_clusters(
    frame: Frame, wanted: NDArray[np.bool_], colors: Colors, origin: tuple[int, int]
) -> bytes:
    """Each goes to its own place, so a terminal that measures it differently shifts nothing."""
    special = (frame.glyph >= CLUSTER) | (frame.glyph == TAIL)
    parts = [encode(Frame(frame.glyph, frame.fg, frame.bg), wanted & ~special, colors, origin)]
    for row, column in np.argwhere(wanted & (frame.glyph >= CLUSTER)).tolist():
        place = slice(row, row + 1), slice(column, column + 1)
        stand_in = Frame(np.array([[ord("?")]], np.uint32), frame.fg[place], frame.bg[place])
        codes = encode(stand_in, wanted[place], colors, (origin[0] + column, origin[1] + row))
        parts.append(codes.replace(b"?", frame.text_of(int(frame.glyph[row, column])).encode()))
    return b"".join(parts)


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
