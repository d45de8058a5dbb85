"""One small picture is shown in each kind of cell, so that a font can be judged by eye."""

import math

import numpy as np

from core.render.image.colours import AMBER, GREY, INK
from core.render.image.frame import Frame, Raster
from widgets.display.cells.blocks import BLOCKS, CellKind
from widgets.display.display import Display

KINDS: tuple[CellKind, ...] = ("half", "quadrant", "sextant", "octant")
COLUMNS = 10  # Each sample is this many cells wide and high.
ROWS = 4
WIDTH = len(KINDS) * (COLUMNS + 1) - 1  # The sheet has gaps between samples, and labels below.
HEIGHT = ROWS + 1
ADVICE = "Choose the finest that shows a face, with no boxes or question marks."


def cell_samples(chosen: CellKind) -> Frame:
    """Return the sheet of samples. It is all text, so it looks the same in any kind of cell."""
    sheet = Frame.blank(WIDTH, HEIGHT)
    for number, kind in enumerate(KINDS):
        raster = Raster.of(COLUMNS, ROWS, BLOCKS[kind].across, BLOCKS[kind].down)
        cells = Display(cells=kind).fit(_face(raster))
        left = number * (COLUMNS + 1)
        place = (slice(0, ROWS), slice(left, left + COLUMNS))
        sheet.glyph[place] = cells.glyph
        sheet.fg[place] = cells.fg
        sheet.bg[place] = cells.bg
        if kind == chosen:
            sheet.write_centred(left + COLUMNS / 2, ROWS, f"[{kind}]", AMBER)
        else:
            sheet.write_centred(left + COLUMNS / 2, ROWS, kind, GREY)
    return sheet


def _face(raster: Raster) -> Frame:
    pixels = np.full((raster.height, raster.width), INK, np.uint32)
    aspect = COLUMNS / (2 * ROWS)
    for row, column in np.ndindex(pixels.shape):
        x = ((column + 0.5) / raster.width * 2 - 1) * aspect
        y = (row + 0.5) / raster.height * 2 - 1
        if _is_on_face(x, y):
            pixels[row, column] = AMBER
    return Frame.over(pixels, raster)


def _is_on_face(x: float, y: float) -> bool:
    """Say whether a point is inked, on a smiling face whose radius is about 1."""
    from_centre = math.hypot(x, y)
    is_eye = math.hypot(abs(x) - 0.38, y + 0.25) < 0.2
    is_smile = abs(from_centre - 0.58) < 0.12 and y > 0.25
    return from_centre < 0.98 and not is_eye and not is_smile
