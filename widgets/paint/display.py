"""What this terminal is to be shown: how many colours, and which characters."""

from dataclasses import dataclass

import numpy as np

from core.render.frame import SPACE, UPPER_HALF, Frame
from widgets.paint.ascii import ascii_for
from widgets.paint.palette import Colors, brightness, palette_indices
from widgets.paint.smoothing import smooth

# Tolerances across and down, finest first. Only a slow link gets beyond the first row.
# fmt: off
DETAIL_LEVELS = (
    (1, 1), (4, 4), (7, 7), (10, 10), (13, 13), (16, 17), (20, 24),
    (20, 60), (20, 255), (30, 255), (44, 255), (64, 255), (100, 255), (255, 255),
)
# fmt: on
_SHADES = np.array([ord(c) for c in "  ..::-=+*#%@@@@"], np.uint32)


@dataclass(frozen=True)
class Display:
    colors: Colors = "truecolor"
    ascii: bool = False
    solid: bool = False  # one pixel a cell, by background alone: no seams between half blocks

    def fit(self, frame: Frame, detail: int = 0) -> Frame:
        """The frame in this terminal's own colours: RGB, palette indices, or all zero."""
        across, down = DETAIL_LEVELS[detail]
        glyph, pixels = frame.glyph, frame.glyph == UPPER_HALF
        if self.colors == "none":
            shade = (brightness(frame.fg) + brightness(frame.bg)) >> 5
            glyph = np.where(pixels, _SHADES[shade], glyph)
            fg = bg = np.zeros_like(glyph)
        else:
            fg, bg = smooth(frame, across, 255 if self.solid or self.ascii else down)
            if self.colors != "truecolor":
                fg, bg = palette_indices(fg, self.colors), palette_indices(bg, self.colors)
                bg[(fg == bg) & ~pixels & (glyph != SPACE) & (self.colors == "16")] = 0
            flat = pixels if self.solid or self.ascii else pixels & (fg == bg)
            glyph = np.where(flat, np.uint32(SPACE), glyph)
            np.copyto(fg, bg, where=glyph == SPACE)
        if self.ascii:
            codes, places = np.unique(glyph, return_inverse=True)
            plain = np.array([ord(ascii_for(chr(code))) for code in codes.tolist()], np.uint32)
            glyph = plain[places].reshape(glyph.shape)
        return Frame(glyph, fg, bg)
