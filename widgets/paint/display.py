"""What this terminal is to be shown: how many colours, and which characters."""

from dataclasses import dataclass

import numpy as np

from core.render.image.frame import SPACE, UPPER_HALF, Cells, Frame
from widgets.paint.ascii import ascii_for
from widgets.paint.palette import BLACK, Colors, brightness, palette_indices
from widgets.paint.smoothing import keep_alike, smooth

# Tolerances across, down, and against what is already shown, finest first. Only a slow link
# gets beyond the first row.
# fmt: off
DETAIL_LEVELS = (
    (0, 0, 0), (2, 2, 0), (5, 5, 0), (8, 8, 0), (11, 11, 0), (14, 15, 0), (18, 22, 0),
    (20, 60, 0), (22, 255, 6), (32, 255, 12), (44, 255, 18), (56, 255, 24), (72, 255, 30),
    (100, 255, 38), (150, 255, 48),
)
# fmt: on
HIGHLIGHT_BRIGHTNESS = 90  # with few colours, only a background brighter than this is kept
_DOTS = np.array([ord(c) for c in "  ..::-=+*#%@@@@"], np.uint32)  # by brightness
_SHADES = np.array([ord(c) for c in "  ░░░▒▒▒▓▓▓█████"], np.uint32)


@dataclass(frozen=True)
class Display:
    colors: Colors = "truecolor"
    ascii: bool = False
    solid: bool = False  # one pixel a cell, by background alone: no seams between half blocks

    def fit(self, frame: Frame, detail: int = 0, shown: Frame | None = None) -> Frame:
        """The frame in this terminal's own colours: RGB, palette indices, or all zero."""
        across, down, slack = DETAIL_LEVELS[detail]
        shaded = self.colors in ("16", "none")
        one_pixel = self.solid or self.ascii or shaded
        down = 255 if one_pixel else down
        fg, bg = smooth(frame, across, down) if down else (frame.fg.copy(), frame.bg)
        glyph, pixels = frame.glyph, frame.glyph == UPPER_HALF
        if shaded:  # too few colours for a picture, so the character carries the brightness
            light = brightness(bg)
            glyph = np.where(
                pixels, (_DOTS if self.colors == "none" else _SHADES)[light >> 4], glyph
            )
            lit = ~pixels & (light > HIGHLIGHT_BRIGHTNESS) & (light > brightness(fg))
            fg, bg = (palette_indices(plane, "16") for plane in (fg, bg))
            fg[lit], bg[~lit] = BLACK, BLACK
            if self.colors == "none":
                fg[:] = bg[:] = 0
        else:
            if self.colors == "256":
                fg, bg = palette_indices(fg, "256"), palette_indices(bg, "256")
            glyph = np.where(pixels if one_pixel else pixels & (fg == bg), np.uint32(SPACE), glyph)
        np.copyto(fg, bg, where=glyph == SPACE)
        fitted = Frame(_in_ascii(glyph) if self.ascii else glyph, fg, bg)
        lazy = slack and self.colors == "truecolor"  # a palette's colours repeat by themselves
        return keep_alike(fitted, shown, slack) if shown and lazy else fitted


def _in_ascii(glyph: Cells) -> Cells:
    codes, places = np.unique(glyph, return_inverse=True)
    plain = np.array([ord(ascii_for(chr(code))) for code in codes.tolist()], np.uint32)
    return plain[places].reshape(glyph.shape)
