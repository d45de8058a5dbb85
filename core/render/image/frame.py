"""A picture as terminal cells."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from core.catalog.themes import Rgb
from core.render.image.colours import INK, channels

Image = NDArray[np.float32]  # channel, row, column; 0 to 255, and any alpha 0 to 1
Cells = NDArray[np.uint32]

UPPER_HALF = ord("▀")
SPACE = ord(" ")


@dataclass(slots=True)
class Frame:
    """Under `UPPER_HALF`, a cell's `fg` is its top pixel and `bg` its bottom one."""

    glyph: Cells
    fg: Cells
    bg: Cells

    @classmethod
    def blank(cls, columns: int, rows: int, colour: int = INK) -> "Frame":
        glyph, fg, bg = (np.full((rows, columns), v, np.uint32) for v in (SPACE, colour, colour))
        return cls(glyph, fg, bg)

    @classmethod
    def from_pixels(cls, pixels: Cells) -> "Frame":
        top, bottom = pixels[0::2].copy(), pixels[1::2].copy()
        return cls(np.full(top.shape, UPPER_HALF, np.uint32), top, bottom)

    @property
    def columns(self) -> int:
        return int(self.glyph.shape[1])

    @property
    def rows(self) -> int:
        return int(self.glyph.shape[0])

    def write(self, column: int, row: int, text: str, fg: int, bg: int | None = INK) -> None:
        """Real characters over the picture, clipped to it. A `bg` of None keeps what is there."""
        text = text[max(0, -column) : max(0, self.columns - column)]
        if not text or not 0 <= row < self.rows:
            return
        place = row, slice(max(0, column), max(0, column) + len(text))
        self.glyph[place] = list(map(code_of, text))
        self.fg[place] = fg
        if bg is not None:
            self.bg[place] = bg

    def write_centred(self, column: float, row: int, text: str, fg: int, bg: int = INK) -> None:
        """Centred on a column, but kept whole at the edges."""
        left = min(round(column - len(text) / 2), self.columns - len(text))
        self.write(max(0, left), row, text, fg, bg)

    def lines(self) -> list[str]:
        return ["".join(map(chr, row)) for row in self.glyph.tolist()]


@lru_cache(1024)
def code_of(character: str) -> int:
    """Only characters one cell wide may enter a frame: anything else would shift its row."""
    if " " <= character <= "~":
        return ord(character)
    wide = unicodedata.east_asian_width(character) in "WF" or character > "\uffff"
    hidden = not character.isprintable() or unicodedata.category(character).startswith("M")
    return ord("?" if wide or hidden else character)


def pack(image: Image) -> Cells:
    red, green, blue = np.minimum(image[:3], 255).astype(np.int32)
    packed: Cells = (red << 16 | green << 8 | blue).view(np.uint32)
    return packed


def paint_of(colour: int | Rgb) -> Image:
    """A colour that broadcasts over an image."""
    return np.array(channels(colour) if isinstance(colour, int) else colour, np.float32).reshape(
        3, 1, 1
    )
