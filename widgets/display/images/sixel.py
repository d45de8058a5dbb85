"""Real pixels as sixel.

The picture is enlarged as it is written, so a band of six rows holds only a few of its own. Each
of those is one pass of colours and run lengths, and no colour planes are needed.
"""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

from core.render.image.frame import Frame
from core.render.image.pixels import Mask, Pixels, resampled
from widgets.display.canvas import Window
from widgets.display.display import Display
from widgets.display.images.canvas import ImageCanvas, move_to
from widgets.display.images.sixel_palette import Floats, Palette

BAND = 6
LONGEST_RUN = 9999
HOLE = -1  # in place of a colour
_TOKEN = np.dtype([("colour", "<u4"), ("run", "<u8")])  # padded with zeros, which are dropped


@cache
def _words() -> tuple[NDArray[np.uint32], NDArray[np.uint64]]:
    colours = [*(b"#%d" % number for number in range(256)), b""]
    runs = [b"!%d" % length if length > 1 else b"" for length in range(LONGEST_RUN + 1)]
    return np.array(colours, "S4").view("<u4"), np.array(runs, "S8").view("<u8")


def encode_sixel(
    indices: NDArray[np.int16], palette: Floats, across: int, down: int, size: tuple[int, int]
) -> bytes:
    """Each pixel becomes `across` by `down`, cut to `size`. `down` divides 6, or 6 divides it."""
    (width, height), tall = size, min(down, BAND)
    indices = indices.repeat(down // tall, axis=0)[: -(-height // tall), : -(-width // across)]
    rows, columns = indices.shape
    tops = np.arange(rows) * tall
    bits = (1 << np.minimum(tall, height - tops)) - 1 << tops % BAND
    endings = np.where((tops + tall) % BAND, ord("$"), ord("-"))
    endings[-1] = 0

    changes = np.ones(indices.shape, np.bool_)
    np.not_equal(indices[:, 1:], indices[:, :-1], out=changes[:, 1:])
    starts = np.flatnonzero(changes)
    colours, counts = indices.take(starts), np.count_nonzero(changes, axis=1)
    lengths, lasts = np.diff(starts, append=indices.size) * across, np.cumsum(counts) - 1
    lengths[lasts] -= columns * across - width
    tails = (bits.repeat(counts) * (colours != HOLE) + ord("?")) << 40
    tails[lasts] |= endings << 48

    colour_words, run_words = _words()
    tokens = np.empty(len(starts), _TOKEN)
    tokens["colour"] = colour_words.take(colours)
    tokens["run"] = run_words.take(lengths, mode="clip") | tails.astype(np.uint64)
    percents = enumerate((palette * (100 / 255)).round().astype(int).tolist())
    registers = b"".join(b"#%d;2;%d;%d;%d" % (number, *rgb) for number, rgb in percents)
    body = tokens.tobytes().translate(None, b"\0")
    return b'\x1bP0;1q"1;1;%d;%d%s%s\x1b\\' % (width, height, registers, body)


class SixelCanvas(ImageCanvas):
    """Text wipes sixel out, so the image is sent again after anyone has painted over it."""

    def __init__(self, display: Display, columns: int, rows: int) -> None:
        super().__init__(display, columns, rows)
        self._palette = Palette(display.sixel_colours)

    def repainted(self) -> None:
        self.remove()

    def _text(self, frame: Frame, pixels: Pixels, window: Window) -> Frame:
        cells = super()._text(frame, pixels, window)
        if not window.rows_below:  # an image there would scroll the screen, so that row is cells
            strip = pixels[-max(1, len(pixels) // frame.rows) :]
            last = self.display.fit(
                Frame(frame.glyph[-1:], frame.fg[-1:], frame.bg[-1:], strip, frame.clusters)
            )
            cells.glyph[-1:], cells.fg[-1:], cells.bg[-1:] = last.glyph, last.fg, last.bg
        return cells

    def _image(self, pixels: Pixels, step: float, frame: Frame, window: Window) -> bytes:
        cell_width, cell_height = self.display.cell_size
        rows = frame.rows - (window.rows_below == 0)
        width, height = frame.columns * cell_width, rows * cell_height
        across, down = -(-width // pixels.shape[1]), -(-frame.rows * cell_height // pixels.shape[0])
        area, down = across * down * step * step, math.floor(down * step)
        down = min(down, 3) if down < BAND else down - down % BAND
        across = max(1, round(area / down))
        pixels = resampled(pixels, -(-frame.rows * cell_height // down), -(-width // across))
        if window.rows_below <= 1:  # nor may its last band reach that row
            height -= height % BAND
        if not height:
            return b""
        indices = self._palette.indices(pixels)
        indices[_touching(_touching(self._holes, cell_height, down).T, cell_width, across).T] = HOLE
        image = encode_sixel(indices, self._palette.entries, across, down, (width, height))
        return move_to(window.origin) + image

    def _arranged(self, target: Frame, image: bytes, window: Window) -> bytes:
        if not image:
            return self._codes(target, window)
        cleared = self._codes(target, window)
        self.shown = target
        return cleared + image + self._codes(target, window, also=self._holes)


def _touching(cells: Mask, cell_side: int, pixel_side: int) -> Mask:
    """For each row of pixels, whether it overlaps a marked row of cells."""
    starts = np.arange(0, len(cells) * cell_side, pixel_side)
    first, last = (
        cells.take(at // cell_side, 0, mode="clip") for at in (starts, starts + pixel_side - 1)
    )
    return first | last
