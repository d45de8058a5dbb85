"""A grid holds a picture's cells while they are being fitted to a terminal."""

from typing import NamedTuple

import numpy as np

from core.render.compiled import Byte2, Word2
from core.render.image.colours import INK
from core.render.image.frame import SPACE, Frame
from core.render.image.pixels import resampled

# What a cell stands for. Its role decides how freely its colours may be changed.
SCENERY = 0
FOCUSED = 1  # It holds part of an enemy, a bolt or a warning.
TEXT = 2


class Planes(NamedTuple):
    """A frame's cells, in the form that kernels take."""

    glyph: Word2
    fg: Word2
    bg: Word2

    @classmethod
    def of(cls, frame: Frame) -> "Planes":
        return cls(for_kernel(frame.glyph), for_kernel(frame.fg), for_kernel(frame.bg))


class CellGrid(NamedTuple):
    """Each cell has a character, a foreground colour, a background colour and a role."""

    glyph: Word2
    fg: Word2
    bg: Word2
    role: Byte2

    @classmethod
    def blank(cls, columns: int, rows: int) -> "CellGrid":
        planes = np.empty((3, rows, columns), np.uint32)
        planes[0] = SPACE
        planes[1:] = INK
        return cls(planes[0], planes[1], planes[2], np.zeros((rows, columns), np.uint8))

    @classmethod
    def unfilled(cls, columns: int, rows: int) -> "CellGrid":
        """Return a grid for a kernel that will write every cell."""
        planes = np.empty((3, rows, columns), np.uint32)
        return cls(planes[0], planes[1], planes[2], np.empty((rows, columns), np.uint8))

    def widened(self, columns: int) -> "CellGrid":
        """Repeat cells along each row until it has this many."""
        rows = len(self.glyph)
        glyph = resampled(self.glyph, rows, columns)
        fg = resampled(self.fg, rows, columns)
        bg = resampled(self.bg, rows, columns)
        return CellGrid(glyph, fg, bg, resampled(self.role, rows, columns))


def for_kernel(plane: Word2) -> Word2:
    """Return the plane itself, or a copy if it is read-only or a slice of a larger one."""
    return plane if plane.flags.carray else plane.copy()
