"""Holds a set of solid cells, and says what a ray or a square footprint can do among them."""

import math
from array import array
from math import trunc  # It gives the same as `int`, in half the time.

import numpy as np
from numpy.typing import NDArray

from core.geometry import EPSILON, Cell, Point


class Obstacles:
    """The cells never change. Everything outside the map is solid."""

    def __init__(self, solid: NDArray[np.bool_]) -> None:
        self.height: int = solid.shape[0]
        self.width: int = solid.shape[1]
        self.mask = solid
        # Each row is one integer with a bit for each cell, so a footprint is tested a row at a
        # time.
        packed = np.packbits(solid, axis=1, bitorder="little")
        self._rows = [int.from_bytes(row.tobytes(), "little") for row in packed]
        # This summed-area table says how many solid cells lie above and to the left of each corner,
        # so testing any box takes four look-ups.
        sums = np.pad(solid, (1, 0)).cumsum(axis=0, dtype=np.intc).cumsum(axis=1, dtype=np.intc)
        self._sums: list[array[int]] = [array("i", row.tobytes()) for row in sums]
        self._clearance: dict[int, bytes] = {}

    def open_cells(self) -> list[bytes]:
        """Return, by row and column, whether a cell and the eight round it are all free."""
        solid = np.pad(self.mask, 1, constant_values=True)
        in_column = solid[:-2] | solid[1:-1] | solid[2:]
        in_block = in_column[:, :-2] | in_column[:, 1:-1] | in_column[:, 2:]
        return [row.tobytes() for row in ~in_block]

    def union(self, more: NDArray[np.bool_]) -> "Obstacles":
        """Return these obstacles with more solid cells, or this same object if there are none."""
        return Obstacles(self.mask | more) if more.any() else self

    def solid(self, x: int, y: int) -> bool:
        if 0 <= x < self.width and 0 <= y < self.height:
            return bool((self._rows[y] >> x) & 1)
        return True

    def fits(self, point: Point, radius: float) -> bool:
        """Return whether a footprint at this point overlaps no solid cell."""
        x, y = point
        radius -= EPSILON
        return self._box_is_clear(x - radius, y - radius, x + radius, y + radius)

    def can_slide(self, start: Point, end: Point, radius: float) -> bool:
        """Return whether a footprint can go straight from start to end and touch nothing solid."""
        if start[1] > end[1]:  # The move is always taken from north to south.
            start, end = end, start
        x0, y0 = start
        x1, y1 = end
        radius -= EPSILON
        left = (x0 if x0 <= x1 else x1) - radius
        right = (x1 if x0 <= x1 else x0) + radius
        top = y0 - radius
        bottom = y1 + radius
        if left < 0 or top < 0 or right >= self.width or bottom >= self.height:
            return False

        # Most moves are settled by their bounding box. This is `_box_is_clear` without the call.
        left_edge = trunc(left)
        right_edge = trunc(right) + 1
        upper = self._sums[trunc(top)]
        lower = self._sums[trunc(bottom) + 1]
        if lower[right_edge] - lower[left_edge] == upper[right_edge] - upper[left_edge]:
            return True
        if y1 - y0 < 1e-9:  # A move along a row fills its whole box.
            return False

        # A body is most often stopped at an end. The rows below would find that too, but later.
        if radius > 0.01 and not (
            self.fits(start, radius + EPSILON) and self.fits(end, radius + EPSILON)
        ):
            return False

        # In each row, test the cells that the footprint sweeps while it overlaps that row.
        slope = (x1 - x0) / (y1 - y0)
        for row in range(trunc(top), trunc(bottom) + 1):
            enter_y = row - radius
            leave_y = row + 1 + radius
            if leave_y > y1:
                leave_y = y1
            enter_x = x0 + (enter_y - y0) * slope if enter_y > y0 else x0
            leave_x = x0 + (leave_y - y0) * slope
            if enter_x > leave_x:
                enter_x, leave_x = leave_x, enter_x
            first = trunc(enter_x - radius)
            count = trunc(leave_x + radius) - first + 1
            if (self._rows[row] >> first) & ((1 << count) - 1):
                return False
        return True

    def box_is_clear(self, start: Point, end: Point, radius: float) -> bool:
        """Return whether no solid cell is in the box round a footprint's move from start to end."""
        left, top = start
        right, bottom = end
        if left > right:
            left, right = right, left
        if top > bottom:
            top, bottom = bottom, top
        radius -= EPSILON
        return self._box_is_clear(left - radius, top - radius, right + radius, bottom + radius)

    def _box_is_clear(self, left: float, top: float, right: float, bottom: float) -> bool:
        if left < 0 or top < 0 or right >= self.width or bottom >= self.height:
            return False
        left_edge = trunc(left)
        right_edge = trunc(right) + 1
        upper = self._sums[trunc(top)]
        lower = self._sums[trunc(bottom) + 1]
        return lower[right_edge] - lower[left_edge] == upper[right_edge] - upper[left_edge]

    def ray(self, origin: Point, angle: float, limit: float) -> tuple[float, Cell | None]:
        """Return the distance to the first solid cell and that cell, or the limit and None."""
        x, y = math.floor(origin[0]), math.floor(origin[1])
        if self.solid(x, y):  # A step can end exactly on a wall's face.
            return 0.0, (x, y)
        step_x, next_x, per_x = _crossings(origin[0], x, math.cos(angle))
        step_y, next_y, per_y = _crossings(origin[1], y, math.sin(angle))
        rows = self._rows
        width = self.width
        height = self.height
        while True:
            if next_x < next_y:
                distance = next_x
                x += step_x
                next_x += per_x
            else:
                distance = next_y
                y += step_y
                next_y += per_y
            if distance >= limit:
                return limit, None
            # This is `solid` without the call.
            if not (0 <= x < width and 0 <= y < height) or (rows[y] >> x) & 1:
                return distance, (x, y)

    def clear_line(self, start: Point, end: Point) -> bool:
        # A hair of width keeps a line from slipping between two blocks that touch at a corner.
        return self.can_slide(start, end, 3 * EPSILON)

    def clearance(self, span: int) -> bytes:
        """Return, by its top left cell, whether a square that is `span` cells wide is free.

        The rows follow one another, and there is a solid border of one cell all round.
        """
        if span not in self._clearance:
            solid = np.pad(self.mask, (1, span), constant_values=True)
            windows = np.lib.stride_tricks.sliding_window_view(solid, (span, span))
            self._clearance[span] = (~windows.any(axis=(2, 3))).tobytes()
        return self._clearance[span]


def _crossings(origin: float, cell: int, direction: float) -> tuple[int, float, float]:
    """Describe how a ray crosses the grid lines of one axis.

    Return its step in cells, its length up to the first line, and its length between two lines.
    """
    if abs(direction) < 1e-12:
        return 0, math.inf, math.inf
    between_lines = 1 / abs(direction)
    if direction > 0:
        return 1, (cell + 1 - origin) * between_lines, between_lines
    return -1, (origin - cell) * between_lines, between_lines
