"""Fitted cells are written as escape codes, with no colour repeated."""

import numpy as np

from core.render.compiled import Bool2, Byte1, helper, kernel
from core.render.image.frame import CLUSTER, SPACE, TAIL, Frame
from widgets.display.cells.codes import (
    not_negative,
    put_byte,
    put_number,
    put_small_number,
    put_text,
    put_utf8,
)
from widgets.display.cells.colour import RGB, Colors, blue_of, green_of, red_of
from widgets.display.cells.grid import Planes

COLOUR_BITS: dict[Colors, int] = {"truecolor": 24, "256": 8, "16": 4, "none": 0}
MOST_BYTES_PER_CELL = 64  # This holds a move, two colours, a character and the final reset.
FOREGROUND = 30  # Each of these is the code of its first colour, which is black.
BACKGROUND = 40
CODE_POINT = 0x1FFFFF


def encode(frame: Frame, wanted: Bool2, colors: Colors, origin: tuple[int, int]) -> bytes:
    """Return the codes that draw the wanted cells of a fitted frame, whose corner is `origin`."""
    if not frame.clusters:
        return _encode_plain(frame, wanted, colors, origin)
    # Each cluster goes to its own place, so a terminal that measures it differently shifts nothing.
    parts = [_encode_plain(frame, wanted & ~_is_in_cluster(frame), colors, origin)]
    left, top = origin
    for row, column in np.argwhere(wanted & (frame.glyph >= CLUSTER)).tolist():
        cell = part_of_row(frame, row, column, column + 1)
        text = frame.clusters[int(frame.glyph[row, column])]
        parts.append(move_to(left + column, top + row))
        parts.append(_encode_with_texts(cell, [text], colors))
    return b"".join(parts)


def encode_row(row: Frame, colors: Colors) -> bytes:
    """Return the codes that draw a frame of one row, from wherever the cursor is."""
    if not row.clusters:
        return _encode_plain(row, np.ones(row.glyph.shape, np.bool_), colors, None)
    texts = row.texts(0)
    places = np.flatnonzero(_is_in_cluster(row)).tolist()
    return _encode_with_texts(row, [texts[place] for place in places], colors)


def move_to(column: int, row: int) -> bytes:
    """Return the code that moves the cursor to a cell, counting from 0."""
    return b"\x1b[%d;%dH" % (row + 1, column + 1)


def part_of_row(frame: Frame, row: int, start: int, end: int) -> Frame:
    """Return the cells of one row, from a column up to another, as a frame."""
    place = (slice(row, row + 1), slice(start, end))
    return Frame(frame.glyph[place], frame.fg[place], frame.bg[place], None, frame.clusters)


def _is_in_cluster(frame: Frame) -> Bool2:
    return (frame.glyph >= CLUSTER) | (frame.glyph == TAIL)


def _encode_with_texts(row: Frame, texts: list[str], colors: Colors) -> bytes:
    """Encode a row in which these texts stand for the cells of clusters, in order.

    The kernel knows only single characters, so it writes a placeholder for each such cell.
    """
    glyph = np.where(_is_in_cluster(row), np.uint32(TAIL), row.glyph)
    data = encode_row(Frame(glyph, row.fg, row.bg), colors)
    for text in texts:
        data = data.replace(bytes([TAIL]), text.encode(), 1)
    return data


def _encode_plain(
    frame: Frame, wanted: Bool2, colors: Colors, origin: tuple[int, int] | None
) -> bytes:
    count = np.count_nonzero(wanted)
    if count == 0:
        return b""
    buffer = np.empty(count * MOST_BYTES_PER_CELL, np.uint8)
    left, top = origin or (0, 0)
    moves = origin is not None
    length = write_cells(Planes.of(frame), wanted, COLOUR_BITS[colors], moves, left, top, buffer)
    return buffer[:length].tobytes()


@kernel
def write_cells(
    cells: Planes, wanted: Bool2, bits: int, moves: bool, left: int, top: int, buffer: Byte1
) -> int:
    """Write the wanted cells into the buffer, and return how many bytes they took."""
    rows, columns = wanted.shape
    at = 0
    current_fg = -1
    current_bg = -1
    for row in range(rows):
        cursor = -1 if moves else 0  # This is its column, or -1 while it is on another row.
        for column in range(columns):
            if not wanted[row, column]:
                continue
            if cursor < 0:
                at = _put_move(buffer, at, left + column, top + row)
            elif cursor < column:
                at = _put_skip(buffer, at, column - cursor)
            cursor = column + 1
            at = not_negative(at)

            glyph = cells.glyph[row, column] & CODE_POINT
            fg = cells.fg[row, column] & RGB
            bg = cells.bg[row, column] & RGB
            needs_fg = fg != current_fg and glyph != SPACE  # A space shows no foreground.
            needs_bg = bg != current_bg
            if bits > 0 and (needs_fg or needs_bg):
                at = put_text(buffer, at, b"\x1b[")
                if needs_fg:
                    at = _put_colour(buffer, at, FOREGROUND, fg, bits)
                    current_fg = fg
                if needs_bg:
                    at = _put_colour(buffer, at, BACKGROUND, bg, bits)
                    current_bg = bg
                buffer[at - 1] = ord("m")  # This takes the place of the last semicolon.
            at = put_utf8(buffer, at, glyph)
    if bits > 0:
        at = put_text(buffer, at, b"\x1b[0m")
    return at


@helper
def _put_move(buffer: Byte1, at: int, column: int, row: int) -> int:
    at = put_text(buffer, at, b"\x1b[")
    at = put_number(buffer, at, row + 1)
    at = put_text(buffer, at, b";")
    at = put_number(buffer, at, column + 1)
    return put_text(buffer, at, b"H")


@helper
def _put_skip(buffer: Byte1, at: int, columns: int) -> int:
    at = put_text(buffer, at, b"\x1b[")
    at = put_number(buffer, at, columns)
    return put_text(buffer, at, b"C")


@helper
def _put_colour(buffer: Byte1, at: int, layer: int, colour: int, bits: int) -> int:
    """Write the parameters that set the foreground or background, with a semicolon after each."""
    if bits == 24:
        at = _put_parameter(buffer, at, layer + 8)
        at = put_text(buffer, at, b"2;")
        at = _put_parameter(buffer, at, red_of(colour))
        at = _put_parameter(buffer, at, green_of(colour))
        return _put_parameter(buffer, at, blue_of(colour))
    if bits == 8:
        at = _put_parameter(buffer, at, layer + 8)
        at = put_text(buffer, at, b"5;")
        return _put_parameter(buffer, at, colour)
    # The codes of the eight bright colours start 60 after those of the eight plain ones.
    code = layer + colour if colour < 8 else layer + 60 + (colour - 8)
    return _put_parameter(buffer, at, code)


@helper
def _put_parameter(buffer: Byte1, at: int, number: int) -> int:
    at = put_small_number(buffer, at, number)
    return put_byte(buffer, at, ord(";"))
