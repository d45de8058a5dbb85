"""A set of solid cells, and what a ray or a square footprint can do among them."""

import math
from array import array
from math import trunc  # the same as `int`, in half the time

import numpy as np
from numpy.typing import NDArray

from core.geometry import EPSILON, Cell, Point


class Obstacles:
    """Immutable. Everything outside the map is solid."""

    def __init__(self, solid: NDArray[np.bool_]) -> None:
        self.height: int = solid.shape[0]
        self.width: int = solid.shape[1]
        self.mask = solid
        # One integer per row, a bit per cell, so a footprint is tested a row at a time.
        packed = np.packbits(solid, axis=1, bitorder="little")
        self._rows = [int.from_bytes(row.tobytes(), "little") for row in packed]
        # How many solid cells lie above and left of each corner, so any box takes four look-ups.
        sums = np.pad(solid, (1, 0)).cumsum(axis=0, dtype=np.intc).cumsum(axis=1, dtype=np.intc)
        self._sums: list[array[int]] = [array("i", row.tobytes()) for row in sums]
        self._clearance: dict[int, bytes] = {}

    def roomy(self) -> list[bytes]:
        """By row and column: whether a cell and the eight round it are all free."""
        solid = np.pad(self.mask, 1, constant_values=True)
        solid = solid[:-2] | solid[1:-1] | solid[2:]
        return [row.tobytes() for row in ~(solid[:, :-2] | solid[:, 1:-1] | solid[:, 2:])]

    def besides(self, more: NDArray[np.bool_]) -> "Obstacles":
        return Obstacles(self.mask | more) if more.any() else self

    def solid(self, x: int, y: int) -> bool:
        return not (0 <= x < self.width and 0 <= y < self.height) or bool(self._rows[y] >> x & 1)

    def fits(self, point: Point, radius: float) -> bool:
        x, y = point
        radius -= EPSILON
        return self._box_is_clear(x - radius, y - radius, x + radius, y + radius)

    def can_slide(self, start: Point, end: Point, radius: float) -> bool:
        """Whether a footprint can go straight from start to end without touching a wall."""
        (x0, y0), (x1, y1) = (start, end) if start[1] <= end[1] else (end, start)
        radius -= EPSILON
        left, right = (x0, x1) if x0 <= x1 else (x1, x0)
        left, top, right, bottom = left - radius, y0 - radius, right + radius, y1 + radius
        if left < 0 or top < 0 or right >= self.width or bottom >= self.height:
            return False
        sums, left_edge, right_edge = self._sums, trunc(left), trunc(right) + 1
        upper, lower = sums[trunc(top)], sums[trunc(bottom) + 1]
        if lower[right_edge] - lower[left_edge] == upper[right_edge] - upper[left_edge]:
            return True
        if y1 - y0 < 1e-9:
            return False
        # A body is most often stopped at an end. The rows below would find that too, but later.
        if radius > 0.01 and not (
            self.fits(start, radius + EPSILON) and self.fits(end, radius + EPSILON)
        ):
            return False
        slope = (x1 - x0) / (y1 - y0)
        for row in range(trunc(y0 - radius), trunc(y1 + radius) + 1):
            above, below = row - radius, row + 1 + radius
            enter = x0 + (above - y0) * slope if above > y0 else x0
            leave = x0 + ((below if below < y1 else y1) - y0) * slope
            if enter > leave:
                enter, leave = leave, enter
            first = trunc(enter - radius)
            if self._rows[row] >> first & (2 << trunc(leave + radius) - first) - 1:
                return False
        return True

    def _box_is_clear(self, left: float, top: float, right: float, bottom: float) -> bool:
        if left < 0 or top < 0 or right >= self.width or bottom >= self.height:
            return False
        sums, left_edge, right_edge = self._sums, trunc(left), trunc(right) + 1
        upper, lower = sums[trunc(top)], sums[trunc(bottom) + 1]
        return lower[right_edge] - lower[left_edge] == upper[right_edge] - upper[left_edge]

    def ray(self, origin: Point, angle: float, limit: float) -> tuple[float, Cell | None]:
        """The distance to the first solid cell and that cell, or the limit and None."""
        dx, dy = math.cos(angle), math.sin(angle)
        x, y = math.floor(origin[0]), math.floor(origin[1])
        if self.solid(x, y):  # a step can end exactly on a wall's face
            return 0.0, (x, y)
        step_x, step_y = (1 if dx > 0 else -1), (1 if dy > 0 else -1)
        per_x, per_y = 1 / max(abs(dx), 1e-12), 1 / max(abs(dy), 1e-12)
        next_x = (x + 1 - origin[0] if dx > 0 else origin[0] - x) * per_x
        next_y = (y + 1 - origin[1] if dy > 0 else origin[1] - y) * per_y
        if abs(dx) < 1e-12:
            next_x = math.inf
        if abs(dy) < 1e-12:
            next_y = math.inf
        while True:
            if next_x < next_y:
                distance, x, next_x = next_x, x + step_x, next_x + per_x
            else:
                distance, y, next_y = next_y, y + step_y, next_y + per_y
            if distance >= limit:
                return limit, None
            if self.solid(x, y):
                return distance, (x, y)

    def clear_line(self, start: Point, end: Point) -> bool:
        # A hair of width keeps a line from slipping between two blocks that touch at a corner.
        return self.can_slide(start, end, 3 * EPSILON)

    def clearance(self, span: int) -> bytes:
        """Where a square `span` cells wide is free, by its top left cell, with a border of 1."""
        if span not in self._clearance:
            solid = np.pad(self.mask, (1, span), constant_values=True)
            windows = np.lib.stride_tricks.sliding_window_view(solid, (span, span))
            self._clearance[span] = (~windows.any(axis=(2, 3))).tobytes()
        return self._clearance[span]
