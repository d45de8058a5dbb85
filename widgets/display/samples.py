"""One small picture in each kind of cell, side by side, so that a font can be judged by eye."""

import numpy as np

from core.render.image.colours import AMBER, GREY, INK
from core.render.image.frame import Frame, Raster
from widgets.display.cells.blocks import CellKind
from widgets.display.display import Display

KINDS: tuple[CellKind, ...] = ("half", "quadrant", "sextant", "octant")
COLUMNS, ROWS = 10, 4
WIDTH, HEIGHT = len(KINDS) * (COLUMNS + 1) - 1, ROWS + 1
ADVICE = "Choose the finest that shows a face, with no boxes or question marks."


def _face(raster: Raster) -> Frame:
    y = (np.arange(raster.height)[:, None] + 0.5) / raster.height * 2 - 1
    x = ((np.arange(raster.width) + 0.5) / raster.width * 2 - 1) * COLUMNS / (2 * ROWS)
    eyes = np.hypot(np.abs(x) - 0.38, y + 0.25) < 0.2
    smile = (np.abs(np.hypot(x, y) - 0.58) < 0.12) & (y > 0.25)
    face = (np.hypot(x, y) < 0.98) & ~eyes & ~smile
    return Frame.over(np.where(face, np.uint32(AMBER), np.uint32(INK)), raster)


def cell_samples(chosen: CellKind) -> Frame:
    """All text, so that it looks the same whichever kind is in use."""
    sheet = Frame.blank(WIDTH, HEIGHT)
    for number, kind in enumerate(KINDS):
        display, left = Display(cells=kind), number * (COLUMNS + 1)
        cells = display.fit(_face(display.raster(COLUMNS, ROWS)))
        place = slice(0, ROWS), slice(left, left + COLUMNS)
        sheet.glyph[place], sheet.fg[place], sheet.bg[place] = cells.glyph, cells.fg, cells.bg
        label, colour = (f"[{kind}]", AMBER) if kind == chosen else (kind, GREY)
        sheet.write_centred(left + COLUMNS / 2, ROWS, label, colour)
    return sheet
