"""Real pixels are sent as sixel.

Sixel draws a band of six rows at a time, in as many passes as it likes. The picture is enlarged
as it is written, so a band holds only a few of the picture's own rows. Each of those is one pass
of colours and run lengths, and no plane for each colour is needed.
"""

import math
from typing import NamedTuple

import numpy as np

from core.render.compiled import Byte1, Int1, helper, kernel
from core.render.image.frame import Frame
from core.render.image.pixels import Pixels, resampled
from widgets.display.canvas import Window
from widgets.display.cells.codes import (
    not_negative,
    put_byte,
    put_number,
    put_small_number,
    put_text,
)
from widgets.display.cells.colour import blue_of, green_of, red_of
from widgets.display.cells.encoder import move_to
from widgets.display.display import Display
from widgets.display.images.canvas import ImageCanvas, marked_runs
from widgets.display.images.sixel_palette import Indices, Palette

BAND = 6
NO_DOTS = ord("?")  # A column of a band is this character plus a bit for each row that is inked.
HOLE = -1  # This stands in place of a palette index.
MOST_BYTES_PER_RUN = 12
MOST_BYTES_PER_ENTRY = 20


class Enlargement(NamedTuple):
    """Each pixel becomes `across` by `down` of the terminal's, and the whole is cut to size."""

    across: int
    down: int  # It divides six, or six divides it.
    width: int
    height: int


@kernel
def write_sixel(indices: Indices, palette: Int1, size: Enlargement, buffer: Byte1) -> int:
    """Write the body of a sixel image into the buffer, and return how many bytes it took."""
    at = 0
    for entry in range(len(palette)):
        at = _put_entry(buffer, at, entry, palette[entry])
    pass_height = min(size.down, BAND)
    for top in range(0, size.height, pass_height):
        if top > 0:
            # A dash starts the next band, and a dollar goes back to the start of this one.
            at = put_byte(buffer, at, ord("-") if top % BAND == 0 else ord("$"))
        inked_rows = min(pass_height, size.height - top)
        dots = ((1 << inked_rows) - 1) << (top % BAND)
        at = _put_pass(buffer, at, indices, top // size.down, dots, size)
    return at


@helper
def _put_entry(buffer: Byte1, at: int, entry: int, colour: int) -> int:
    """Define an entry of the palette. Sixel gives each channel as a percentage."""
    at = put_text(buffer, at, b"#")
    at = put_small_number(buffer, at, entry)
    at = put_text(buffer, at, b";2")
    for channel in (red_of(colour), green_of(colour), blue_of(colour)):
        at = put_text(buffer, at, b";")
        at = put_small_number(buffer, at, (channel * 100 + 127) // 255)
    return at


@helper
def _put_pass(
    buffer: Byte1, at: int, indices: Indices, y: int, dots: int, size: Enlargement
) -> int:
    """Write one row of the picture as runs of one colour, which ink these dots of the band."""
    columns = indices.shape[1]
    start = 0
    index = indices[y, 0]
    for x in range(1, columns):
        if indices[y, x] != index:
            at = _put_run(buffer, not_negative(at), index, dots, (x - start) * size.across)
            start = x
            index = indices[y, x]
    return _put_run(buffer, at, index, dots, size.width - start * size.across)


@helper
def _put_run(buffer: Byte1, at: int, index: int, dots: int, length: int) -> int:
    character = NO_DOTS
    if index != HOLE:
        character += dots
        at = put_text(buffer, at, b"#")
        at = put_small_number(buffer, at, index)
    if length > 2:
        at = put_text(buffer, at, b"!")
        at = put_number(buffer, at, length)
    elif length == 2:  # Writing it twice is shorter than counting.
        at = put_byte(buffer, at, character)
    return put_byte(buffer, at, character)


class SixelCanvas(ImageCanvas):
    """Text wipes sixel out, so the image is sent again after anyone has painted over it."""

    def __init__(self, display: Display, columns: int, rows: int) -> None:
        super().__init__(display, columns, rows)
        self._palette = Palette(display.sixel_colours)
        # These are reused, since fresh memory is slow.
        self._indices = np.empty((0, 0), np.int16)
        self._buffer = np.empty(0, np.uint8)

    def repainted(self) -> None:
        self.remove()

    def _text_cells(self, pixels: Pixels, frame: Frame, window: Window) -> Frame:
        cells = super()._text_cells(pixels, frame, window)
        if window.rows_below == 0:  # An image on the last row would scroll, so that row is cells.
            strip = pixels[-max(1, len(pixels) // frame.rows) :]
            row = Frame(frame.glyph[-1:], frame.fg[-1:], frame.bg[-1:], strip, frame.clusters)
            fitted = self.display.fit(row)
            cells.glyph[-1:] = fitted.glyph
            cells.fg[-1:] = fitted.fg
            cells.bg[-1:] = fitted.bg
        return cells

    def _text_with_image(self, target: Frame, image: bytes, window: Window) -> bytes:
        changes = self._encode_changes(target, window)
        if not image:
            return changes
        return b"".join((changes, image, self._encode(target, self._holes, window)))

    def _image(self, pixels: Pixels, step: float, frame: Frame, window: Window) -> bytes:
        size = self._enlargement(pixels, step, frame, window)
        if size.height == 0:
            return b""
        whole_height = frame.rows * self.display.cell_size[1]
        shape = (math.ceil(whole_height / size.down), math.ceil(size.width / size.across))
        if self._indices.shape != shape:
            self._indices = np.empty(shape, np.int16)
        self._palette.match(resampled(pixels, *shape), self._indices)
        self._punch_holes(size)

        entries = self._palette.entries
        passes = math.ceil(whole_height / min(size.down, BAND))
        most_bytes = passes * (shape[1] + 1) * MOST_BYTES_PER_RUN + 256 * MOST_BYTES_PER_ENTRY
        if len(self._buffer) < most_bytes:
            self._buffer = np.empty(most_bytes, np.uint8)
        length = write_sixel(self._indices, entries, size, self._buffer)
        # The header asks for square pixels, and leaves those that are not inked as they are.
        header = b'\x1bP0;1q"1;1;%d;%d' % (size.width, size.height)
        return b"".join((move_to(*window.origin), header, self._buffer.data[:length], b"\x1b\\"))

    def _enlargement(
        self, pixels: Pixels, step: float, frame: Frame, window: Window
    ) -> Enlargement:
        cell_width, cell_height = self.display.cell_size
        width = frame.columns * cell_width
        height = frame.rows * cell_height
        across = math.ceil(width / pixels.shape[1])
        down = math.ceil(height / pixels.shape[0])

        area = across * down * step * step
        down = math.floor(down * step)
        down = min(down, 3) if down < BAND else down - down % BAND
        across = max(1, round(area / down))

        # Neither the image nor its last band may reach the terminal's last row.
        if window.rows_below == 0:
            height -= cell_height
        if window.rows_below <= 1:
            height -= height % BAND
        return Enlargement(across, down, width, height)

    def _punch_holes(self, size: Enlargement) -> None:
        """Leave out every pixel that overlaps a cell of text."""
        cell_width, cell_height = self.display.cell_size
        for row, start, end in marked_runs(self._holes):
            top = row * cell_height // size.down
            bottom = math.ceil((row + 1) * cell_height / size.down)
            left = start * cell_width // size.across
            right = math.ceil(end * cell_width / size.across)
            self._indices[top:bottom, left:right] = HOLE
