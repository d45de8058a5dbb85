"""A display says what this terminal is shown: how many colours, and which characters or pixels."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from core.render.compiled import is_compiled
from core.render.image.colours import INK
from core.render.image.frame import Frame, Raster
from core.render.image.pixels import Pixels, resampled
from widgets.display.cells.ascii import glyphs_in_ascii
from widgets.display.cells.blocks import BLOCKS, HALVES, Blocks, CellKind
from widgets.display.cells.colour import Colors
from widgets.display.cells.fitting import fit_blocks, fit_halves, lay_text
from widgets.display.cells.grid import SCENERY, TEXT, CellGrid, Planes, for_kernel
from widgets.display.cells.palette_16 import recolour_in_16
from widgets.display.cells.palette_256 import choices_in_256, recolour_in_256
from widgets.display.cells.smoothing import ALWAYS, DETAIL_LEVELS, Detail, smooth

PixelKind = Literal["kitty", "kitty-shared", "sixel"]

# An image is drawn with about this many pixels at most, and is then enlarged.
MOST_PIXELS = {"kitty-shared": 285_000, "kitty": 110_000, "sixel": 110_000}
MOST_UNCOMPILED_PIXELS = 4000  # The same limit holds for cells while kernels run as Python.
_NO_PIXELS = np.full((1, 1), INK, np.uint32)


@dataclass(frozen=True)
class Display:
    colors: Colors = "truecolor"
    ascii: bool = False
    cells: CellKind = "half"
    lower_halves: bool = False  # Fonts leave a gap above the upper half, which xterm leaves empty.
    pixels: PixelKind | None = None  # If this is set, pictures are images instead of cells.
    cell_size: tuple[int, int] = (8, 16)  # It is measured in the terminal's own pixels.
    sixel_colours: int = 256
    transient_images: bool = False  # The terminal can be told not to keep images on disk.

    @property
    def blocks(self) -> Blocks:
        return HALVES if self.is_solid else BLOCKS[self.cells]

    @property
    def is_solid(self) -> bool:
        """Say whether a cell shows only one colour, or one shade."""
        return self.cells == "solid" or self.ascii or self.colors in ("16", "none")

    def raster(self, columns: int, rows: int) -> Raster:
        """Return the size to draw a picture at, if it is to fill this many cells."""
        if not is_compiled():
            return small_raster(columns, rows)
        if self.pixels is None:
            return Raster.of(columns, rows, self.blocks.across, self.blocks.down)
        width = columns * self.cell_size[0]
        height = rows * self.cell_size[1]
        coarseness = max(1.0, math.sqrt(width * height / MOST_PIXELS[self.pixels]))
        across, down = _sixel_scale(coarseness) if self.pixels == "sixel" else (coarseness,) * 2
        return Raster(columns, rows, math.ceil(width / across), math.ceil(height / down))

    def fit(self, frame: Frame, detail: int = 0, shown: Frame | None = None) -> Frame:
        """Return the frame as cells, whose colours are RGB, or numbers in a palette, or all 0.

        `detail` is an index of `DETAIL_LEVELS`. The coarsest levels leave cells as they are in
        `shown`, where that is near enough.
        """
        level = DETAIL_LEVELS[detail]
        if shown is None or self.colors != "truecolor":  # A palette's colours repeat anyway.
            level = level._replace(slack=0)
        cells = self._cells_for_pixels(frame, level)
        _lay_text_of(frame, cells)
        if level.across > 0:
            before = Planes.of(shown or frame)
            if frame.pixels is None:  # The text is the picture here, so it is smoothed too.
                cells.role.fill(SCENERY)
                smooth(cells, before, level)
                cells.role.fill(TEXT)
            else:
                smooth(cells, before, level)
        return self._in_own_colours(cells, frame)

    def fit_text(self, frame: Frame) -> Frame:
        """Return the cells that go with an image: the frame's text, and blanks under the rest."""
        cells = CellGrid.blank(frame.columns, frame.rows)
        cells.role.fill(TEXT)
        _lay_text_of(frame, cells)
        return self._in_own_colours(cells, frame)

    def _cells_for_pixels(self, frame: Frame, level: Detail) -> CellGrid:
        if frame.pixels is None:
            return CellGrid.blank(frame.columns, frame.rows)
        if self.is_solid:
            level = level._replace(flatten=ALWAYS)
        # A picture with at most one pixel across a cell gains nothing from finer blocks. One
        # with fewer is fitted at its own width, which is quicker, and then widened.
        width = frame.pixels.shape[1]
        blocks = self.blocks if width > frame.columns else HALVES
        columns = min(frame.columns, width)
        pixels = resampled(frame.pixels, frame.rows * blocks.down, columns * blocks.across)
        cells = CellGrid.unfilled(columns, frame.rows)
        if blocks is HALVES:
            fit_halves(for_kernel(pixels), self.lower_halves, level, cells)
        else:
            fit_blocks(for_kernel(pixels), blocks.patterns, level, cells)
        return cells if columns == frame.columns else cells.widened(frame.columns)

    def _in_own_colours(self, cells: CellGrid, frame: Frame) -> Frame:
        if self.colors == "256":
            recolour_in_256(cells, choices_in_256(), not self.is_solid)
        elif self.colors != "truecolor":
            recolour_in_16(cells, self.colors == "16")
        glyph = glyphs_in_ascii(cells.glyph) if self.ascii else cells.glyph
        return Frame(glyph, cells.fg, cells.bg, None, frame.clusters)


def small_raster(columns: int, rows: int) -> Raster:
    """Return a size that plain Python can draw in time: half blocks, or whole multiples of them."""
    scale = max(1, math.ceil(math.sqrt(2 * columns * rows / MOST_UNCOMPILED_PIXELS)))
    return Raster(columns, rows, math.ceil(columns / scale), math.ceil(2 * rows / scale))


def _sixel_scale(coarseness: float) -> tuple[int, int]:
    """Return how many of the terminal's pixels each of ours becomes, across and down.

    Both are whole numbers, and the second divides the six rows that sixel sends at a time.
    """
    shortest = coarseness * 0.85  # A pixel may be a little shorter than it is wide.
    down = next((height for height in (2, 3) if height >= shortest), 6)
    across = max(2, round(coarseness * coarseness / down))
    return across, down


def _lay_text_of(frame: Frame, cells: CellGrid) -> None:
    pixels: Pixels = _NO_PIXELS if frame.pixels is None else frame.pixels
    lay_text(Planes.of(frame), for_kernel(pixels), cells)
