"""A poster is a frame that is put together from smaller pictures, little drawings and lines.

Places on it are measured in dots. A dot is one column wide and half a row tall, and so is square.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.base.text import cell_width, elided
from core.render.image.colours import INK
from core.render.image.frame import CLEAR, SEE_THROUGH, Frame, Raster
from core.render.image.pixels import FOCUS, Pixels, resampled

Places = NDArray[np.float64]  # Each row is an x and a y, in dots.
Field = NDArray[np.float32]

BLANK = 1 << 25  # A drawing has this where what is behind it shows through.
FINE_PIXELS = 3  # With this many pixels to a dot, it does not show that dots differ by one.


class Area(NamedTuple):
    """A box of cells."""

    left: int
    top: int
    columns: int
    rows: int

    @property
    def cells(self) -> tuple[slice, slice]:
        return slice(self.top, self.top + self.rows), slice(self.left, self.left + self.columns)


def drawing(rows: str, paints: Mapping[str, int], scale: int = 1) -> Pixels:
    """Return the dots of a drawing, whose rows are words with a letter for each dot's paint."""
    dots = np.array([[paints.get(letter, BLANK) for letter in row] for row in rows.split()])
    return dots.astype(np.uint32).repeat(scale, axis=0).repeat(scale, axis=1)


class Poster:
    def __init__(self, frame: Frame) -> None:
        self.frame = frame

    @classmethod
    def page(cls, raster: Raster) -> "Poster":
        """Return an empty poster, on which pictures of pixels or of text can be pasted."""
        frame = Frame.blank(raster.columns, raster.rows)
        frame.pixels = np.full((raster.height, raster.width), INK, np.uint32)
        return cls(frame)

    def copy(self) -> "Poster":
        frame = self.frame
        pixels = None if frame.pixels is None else frame.pixels.copy()
        planes = frame.glyph.copy(), frame.fg.copy(), frame.bg.copy()
        return Poster(Frame(*planes, pixels, dict(frame.clusters)))

    def raster_of(self, area: Area) -> Raster:
        """Return the size at which to draw a picture that is to fill an area of a page."""
        height, width = self._pixels_under(area).shape
        return Raster(area.columns, area.rows, max(1, width), max(1, height))

    def paste(self, picture: Frame, area: Area) -> None:
        frame = self.frame
        frame.glyph[area.cells] = picture.glyph
        frame.fg[area.cells] = picture.fg
        frame.bg[area.cells] = picture.bg
        frame.clusters.update(picture.clusters)
        if picture.pixels is not None:
            target = self._pixels_under(area)
            target[:] = resampled(picture.pixels, *target.shape)

    def _pixels_under(self, area: Area) -> Pixels:
        pixels = self.frame.pixels
        assert pixels is not None
        down = pixels.shape[0] / self.frame.rows
        across = pixels.shape[1] / self.frame.columns
        rows = slice(round(area.top * down), round((area.top + area.rows) * down))
        columns = slice(round(area.left * across), round((area.left + area.columns) * across))
        return pixels[rows, columns]

    def caption(self, area: Area, row: int, text: str, colour: int) -> None:
        """Write a line in the middle of one of an area's rows, cut short if it is too long."""
        text = elided(text, area.columns)
        left = area.left + (area.columns - cell_width(text)) // 2
        self.frame.write(left, area.top + row, text, colour)

    def plot(self, places: Places, colours: Pixels | int, width: float, glyph: str) -> None:
        """Mark each place with a spot that is `width` dots wide or, without pixels, a character."""
        frame = self.frame
        grains = frame.glyph if frame.pixels is None else frame.pixels
        per_dot = np.array([grains.shape[1] / frame.columns, grains.shape[0] / (2 * frame.rows)])
        brush = (1, 1) if frame.pixels is None else np.maximum(1, np.rint(width * per_dot))
        corners = np.floor(places * per_dot - (np.array(brush) - 1) / 2).astype(np.intp)
        for down, across in np.ndindex(int(brush[1]), int(brush[0])):
            xs = (corners[:, 0] + across).clip(0, grains.shape[1] - 1)
            ys = (corners[:, 1] + down).clip(0, grains.shape[0] - 1)
            if frame.pixels is None:
                frame.glyph[ys, xs] = ord(glyph)
                frame.fg[ys, xs] = colours
            else:
                frame.pixels[ys, xs] = colours | FOCUS

    def stamp(self, dots: Pixels, left: int, top: int) -> None:
        """Lay a drawing on the picture, with its top left corner at this dot."""
        frame = self.frame
        assert frame.pixels is not None
        down = frame.pixels.shape[0] / (2 * frame.rows)
        # Sextants have three pixels to two dots, which would make a small drawing lopsided.
        if down < FINE_PIXELS and not down.is_integer():
            self.stamp_in_blocks(dots, left, top)
            return
        sheet = resampled(self._sheet_with(dots, left, top), *frame.pixels.shape)
        np.copyto(frame.pixels, sheet | FOCUS, where=sheet != BLANK)

    def stamp_in_blocks(self, dots: Pixels, left: int, top: int) -> None:
        """Lay a drawing over the picture as half blocks, which are sharp at any size of pixel."""
        frame = self.frame
        sheet = self._sheet_with(dots, left, top)
        is_drawn = sheet != BLANK
        sheet = np.where(is_drawn, sheet, self._dots())
        cells = is_drawn[::2] | is_drawn[1::2]
        frame.glyph[cells] = ord("▄")
        frame.bg[cells] = sheet[::2][cells]
        frame.fg[cells] = sheet[1::2][cells]

    def _dots(self) -> Pixels:
        """Return the colour that each dot has now."""
        frame = self.frame
        is_block = frame.glyph == ord("▄")
        dots = frame.bg.repeat(2, axis=0)
        dots[1::2][is_block] = frame.fg[is_block]
        if frame.pixels is not None:
            is_clear = ((frame.glyph == CLEAR) | (frame.bg == SEE_THROUGH)).repeat(2, axis=0)
            np.copyto(dots, resampled(frame.pixels, *dots.shape) & ~FOCUS, where=is_clear)
        return dots

    def _sheet_with(self, dots: Pixels, left: int, top: int) -> Pixels:
        """Return all of the poster's dots, blank but for as much of a drawing as fits."""
        sheet = np.full((2 * self.frame.rows, self.frame.columns), BLANK, np.uint32)
        dots = dots[max(0, -top) :, max(0, -left) :]
        target = sheet[max(0, top) :, max(0, left) :][: dots.shape[0], : dots.shape[1]]
        target[:] = dots[: target.shape[0], : target.shape[1]]
        return sheet


def dots_under(raster: Raster) -> tuple[Field, Field]:
    """Return the place of the middle of each pixel: a row of xs, and a column of ys."""
    xs = (np.arange(raster.width, dtype=np.float32) + 0.5) * (raster.columns / raster.width)
    ys = (np.arange(raster.height, dtype=np.float32) + 0.5) * (2 * raster.rows / raster.height)
    return xs[None, :], ys[:, None]
