"""A picture: pixels of any size and shape, under a layer of text in terminal cells."""

import zlib
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec import Struct, field
from numpy.typing import NDArray

from core.base.text import cell_width, clusters
from core.render.image.colours import INK
from core.render.image.pixels import Pixels

Cells = NDArray[np.uint32]

SPACE = ord(" ")
# Glyphs that are not characters:
CLEAR = 0  # The pixels show through this cell.
TAIL = 1  # This is the right half of a wide character.
CLUSTER = 1 << 31  # From here up, a glyph is a key of `Frame.clusters`.
LAST_PLAIN = 0x1FFFF
SEE_THROUGH = 1 << 24  # With this for a background, the pixels show behind the text.


class Raster(NamedTuple):
    """A picture's size in cells, each twice as tall as it is wide, and in pixels."""

    columns: int
    rows: int
    width: int
    height: int

    @classmethod
    def of(cls, columns: int, rows: int, across: int = 1, down: int = 2) -> "Raster":
        return cls(columns, rows, columns * across, rows * down)


class Frame(Struct):
    glyph: Cells
    fg: Cells
    bg: Cells
    pixels: Pixels | None = None  # This is None if the frame is all text.
    # These are the wide and accented characters.
    clusters: dict[int, str] = field(default_factory=dict)

    @classmethod
    def blank(cls, columns: int, rows: int, colour: int = INK) -> "Frame":
        paper = np.full((rows, columns), colour, np.uint32)
        return cls(np.full_like(paper, SPACE), paper.copy(), paper)

    @classmethod
    def over(cls, pixels: Pixels, raster: Raster) -> "Frame":
        """Return a frame that shows these pixels, with no text over them yet."""
        shape = raster.rows, raster.columns
        bg = np.empty(shape, np.uint32)
        bg.fill(SEE_THROUGH)
        return cls(np.zeros(shape, np.uint32), np.zeros(shape, np.uint32), bg, pixels)

    @property
    def columns(self) -> int:
        columns: int = self.glyph.shape[1]
        return columns

    @property
    def rows(self) -> int:
        return len(self.glyph)

    def colour_at(self, column: int, row: int) -> int:
        """Return the colour of whatever is behind this cell's text."""
        if self.pixels is None or self.bg[row, column] != SEE_THROUGH:
            return int(self.bg[row, column])
        height, width = self.pixels.shape
        y = (2 * row + 1) * height // (2 * self.rows)
        x = (2 * column + 1) * width // (2 * self.columns)
        return int(self.pixels[y, x]) & 0xFFFFFF

    def write(self, column: int, row: int, text: str, fg: int, bg: int | None = INK) -> None:
        """Write text over the picture, clipped to it. A `bg` of None keeps what is there."""
        codes, special = _codes(text)
        self.clusters.update(special)
        rows, columns = self.glyph.shape
        if column < 0 or column + len(codes) > columns:
            codes = codes[max(0, -column) : max(0, columns - column)]
        if not codes.size or not 0 <= row < rows:
            return
        start = max(0, column)
        place = row, slice(start, start + len(codes))
        self.glyph[place] = codes
        self.fg[place] = fg
        if bg is not None:
            self.bg[place] = bg
        if self.clusters:
            for edge in (start, start + len(codes)):
                self._mend(row, edge)

    def write_centred(self, column: float, row: int, text: str, fg: int, bg: int = INK) -> None:
        """Write text centred on a column, or moved inward if it would cross an edge."""
        width = len(_codes(text)[0])
        self.write(max(0, min(round(column - width / 2), self.columns - width)), row, text, fg, bg)

    def repeat_down(self, columns: slice, rows: slice) -> None:
        """Copy the text in these columns from the first of the rows to all of them."""
        for plane in (self.glyph, self.fg, self.bg):
            plane[rows, columns] = plane[rows, columns][:1]
        if not self.clusters:
            return
        for row in range(self.rows)[rows]:
            for edge in columns.indices(self.columns)[:2]:
                self._mend(row, edge)

    def _mend(self, row: int, edge: int) -> None:
        """Blank any half of a wide character that is left just before or after this column."""
        cells = self.glyph[row]
        wide = edge > 0 and cell_width(self.clusters.get(int(cells[edge - 1]), "")) == 2
        tail = edge < self.columns and cells[edge] == TAIL
        if wide and not tail:
            cells[edge - 1] = SPACE
        elif tail and not wide:
            cells[edge] = SPACE

    def text_of(self, code: int) -> str:
        if code >= CLUSTER:
            return self.clusters[code]
        if code == TAIL:
            return ""
        return " " if code == CLEAR else chr(code)

    def texts(self, row: int) -> list[str]:
        """Return each cell's text. Half of a wide character, at either end, is a space."""
        texts = list(map(self.text_of, self.glyph[row].tolist()))
        if texts and not texts[0]:
            texts[0] = " "
        if texts and cell_width(texts[-1]) == 2:
            texts[-1] = " "
        return texts

    def lines(self) -> list[str]:
        return ["".join(self.texts(row)) for row in range(self.rows)]


@lru_cache(512)
def _codes(text: str) -> tuple[Cells, dict[int, str]]:
    """Return a text's glyphs, one for each cell, and the clusters that they stand for."""
    codes = []
    special = {}
    for cluster, width in clusters(text):
        if width == len(cluster) == 1 and ord(cluster) <= LAST_PLAIN:
            codes.append(ord(cluster))
        else:  # It is named by its contents, so that the same text is the same in every frame.
            code = CLUSTER | zlib.crc32(cluster.encode())
            special[code] = cluster
            codes += [code, TAIL][:width]
    return np.array(codes, np.uint32), special
