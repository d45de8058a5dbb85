"""What this terminal is to be shown: how many colours, and which characters or pixels."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from core.render.image.frame import CLEAR, CLUSTER, SEE_THROUGH, SPACE, TAIL, Cells, Frame, Raster
from core.render.image.pixels import Mask, brightness, either
from widgets.display.cells.ascii import ascii_for
from widgets.display.cells.blocks import BLOCKS, LOWER_HALVES, Blocks, CellKind
from widgets.display.cells.palette import BLACK, Colors, palette_indices, picture_in_256
from widgets.display.cells.smoothing import DETAIL_LEVELS, Detail, keep_alike, merge_runs
from widgets.display.cells.two_tone import by_place, fit_cells, mean_colours

PixelKind = Literal["kitty", "kitty-shared", "sixel"]

HIGHLIGHT_BRIGHTNESS = 90  # with few colours, only a background brighter than this is kept
MOST_PIXELS = {"kitty-shared": 285_000, "kitty": 110_000, "sixel": 110_000}
_DOTS = np.array([ord(c) for c in "  ..::-=+*#%@@@@"], np.uint32)  # by brightness
_SHADES = np.array([ord(c) for c in "  ░░░▒▒▒▓▓▓█████"], np.uint32)


@dataclass(frozen=True)
class Display:
    colors: Colors = "truecolor"
    ascii: bool = False
    cells: CellKind = "half"
    lower_halves: bool = False
    pixels: PixelKind | None = None  # instead of cells
    cell_size: tuple[int, int] = (8, 16)  # in the terminal's own pixels
    sixel_colours: int = 256

    @property
    def blocks(self) -> Blocks:
        if self.is_solid or self.cells == "half":
            return LOWER_HALVES if self.lower_halves else BLOCKS["half"]
        return BLOCKS[self.cells]

    @property
    def is_solid(self) -> bool:
        """A cell shows one colour, or one shade."""
        return self.cells == "solid" or self.ascii or self.colors in ("16", "none")

    def raster(self, columns: int, rows: int) -> Raster:
        """What a picture of this many cells should be drawn at."""
        if self.pixels is None:
            return Raster.of(columns, rows, self.blocks.across, self.blocks.down)
        width, height = columns * self.cell_size[0], rows * self.cell_size[1]
        coarseness = max(1.0, math.sqrt(width * height / MOST_PIXELS[self.pixels]))
        across = down = coarseness
        if self.pixels == "sixel":  # it is enlarged by whole numbers, and rows come six at a time
            down = next((n for n in (2, 3) if n >= coarseness * 0.85), 6)
            across = max(2, round(coarseness * coarseness / down))
        return Raster(columns, rows, math.ceil(width / across), math.ceil(height / down))

    def fit(self, frame: Frame, detail: int = 0, shown: Frame | None = None) -> Frame:
        """The frame as cells, in this terminal's own colours: RGB, palette indices, or all zero."""
        level = DETAIL_LEVELS[detail]
        if frame.pixels is None:
            picture = np.zeros(frame.glyph.shape, np.bool_)
            planes = np.stack([frame.fg, frame.bg])
            fg, bg = merge_runs(planes, level.across, picture) if level.across else planes
            cells = Frame(frame.glyph, fg, bg)
        else:
            picture, cells = frame.glyph == CLEAR, self._under_text(frame, frame.pixels, level)
        cells.clusters = frame.clusters
        cells = self.recoloured(cells, picture)
        if (
            shown and level.slack and self.colors == "truecolor"
        ):  # a palette's colours repeat anyway
            keep_alike(cells, shown, level.slack)
        return cells

    def _under_text(self, frame: Frame, pixels: Cells, level: Detail) -> Frame:
        planes = by_place(pixels, frame.rows, frame.columns, self.blocks)
        cells = fit_cells(
            mean_colours(planes)[None] if self.is_solid else planes, self.blocks, level
        )
        text = (frame.glyph.ravel() != CLEAR).nonzero()[0]
        paper = frame.bg.take(text)
        if np.count_nonzero(clear := paper == SEE_THROUGH):
            paper[clear] = mean_colours(planes.reshape(len(planes), -1).take(text[clear], axis=1))
        cells.bg.put(text, paper)
        cells.glyph.put(text, frame.glyph.take(text))
        cells.fg.put(text, frame.fg.take(text))
        return cells

    def recoloured(self, cells: Frame, picture: Mask) -> Frame:
        """`picture` marks the cells that stand for pixels, and not for text."""
        glyph, fg, bg = cells.glyph, cells.fg, cells.bg
        if self.colors in ("16", "none"):  # too few for a picture, so the character is the shade
            light = brightness(bg)
            shades = _DOTS if self.colors == "none" else _SHADES
            glyph = np.where(picture, shades[light >> 4], glyph)
            lit = ~picture & (light > HIGHLIGHT_BRIGHTNESS) & (light > brightness(fg))
            fg, bg = (palette_indices(plane, "16") for plane in (np.where(picture, bg, fg), bg))
            fg[lit], bg[~lit] = BLACK, BLACK
            if self.colors == "none":
                fg[:] = bg[:] = 0
        elif self.colors == "256":
            as_text = glyph, palette_indices(fg, "256"), palette_indices(bg, "256")
            as_picture = picture_in_256(glyph, fg, bg, shades=not self.is_solid)
            pairs = zip(as_picture, as_text, strict=True)
            glyph, fg, bg = (np.where(picture, *pair) for pair in pairs)
        fg = either(glyph == SPACE, bg, fg)
        return Frame(_in_ascii(glyph) if self.ascii else glyph, fg, bg, None, cells.clusters)


def _in_ascii(glyph: Cells) -> Cells:
    codes, places = np.unique(glyph, return_inverse=True)
    plain = (
        "?" if code >= CLUSTER or code == TAIL else ascii_for(chr(code)) for code in codes.tolist()
    )
    return np.array(list(map(ord, plain)), np.uint32)[places].reshape(glyph.shape)
