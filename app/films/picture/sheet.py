"""Holds the picture that the map is drawn on, and says where the level's cells fall in it."""

import math

from PIL import Image, ImageDraw

from app.films.picture import inks
from core.geometry import Cell, Point

OVERSAMPLING = 2  # Pillow's shapes have hard edges, so they are drawn this much larger, and shrunk.


class Sheet:
    def __init__(self, size: tuple[int, int], cell: int, centre: Point, scale: float) -> None:
        """`size` and `cell` are in the film's pixels. `scale` is that of its layout."""
        width, height = size
        self.image = Image.new("RGB", (width * OVERSAMPLING, height * OVERSAMPLING), inks.ROCK)
        self.pen = ImageDraw.Draw(self.image)
        self.cell = cell * OVERSAMPLING
        self._scale = scale * OVERSAMPLING
        # The map moves by whole pixels of the film, or its lines would shimmer.
        self._left = round(centre[0] * cell - width / 2) * OVERSAMPLING
        self._top = round(centre[1] * cell - height / 2) * OVERSAMPLING

    def pixel(self, point: Point) -> Point:
        return point[0] * self.cell - self._left, point[1] * self.cell - self._top

    def point(self, pixel: Point) -> Point:
        return (pixel[0] + self._left) / self.cell, (pixel[1] + self._top) / self.cell

    def length(self, designed: float) -> int:
        """Return the pixels for a length that was chosen for a film of the usual size."""
        return max(1, round(designed * self._scale))

    def box(self, cell: Cell, inset: float = 0) -> tuple[float, float, float, float]:
        x, y = cell
        left, top = self.pixel((x + inset, y + inset))
        right, bottom = self.pixel((x + 1 - inset, y + 1 - inset))
        return left, top, max(left, right - 1), max(top, bottom - 1)

    def window(self, width: int, height: int) -> tuple[slice, slice]:
        """Return the rows and the columns that are in view, of a level that is this large."""
        left, top = self.point((0, 0))
        right, bottom = self.point(self.image.size)
        rows = slice(max(0, math.floor(top)), min(height, math.ceil(bottom)))
        return rows, slice(max(0, math.floor(left)), min(width, math.ceil(right)))

    def shows(self, point: Point) -> bool:
        """Say whether a point is in view, or within a cell of that."""
        x, y = self.pixel(point)
        width, height = self.image.size
        return -self.cell < x < width + self.cell and -self.cell < y < height + self.cell

    def finished(self) -> Image.Image:
        return self.image.reduce(OVERSAMPLING)
