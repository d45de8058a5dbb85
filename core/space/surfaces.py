"""Follows a line through the cells, to the first floor, ceiling, sill, lintel or slant on it."""

import math
from math import trunc  # It gives the same as `int`, in half the time.

import numpy as np

from core.geometry import Cell, Point
from core.space.relief import ROOM_HEIGHT, SILL_HEIGHT, Relief

_GRAZE = 1e-9  # A line that only touches a surface, to within this much, passes it.

# A line is its start's x, y and height, and then how much each of those changes along it.
_Line = tuple[float, float, float, float, float, float]


class Surfaces:
    """It shares the ground's own lists, and so it follows the floors as they move."""

    def __init__(
        self, relief: Relief, floors: list[list[float]], ceilings: list[list[float]]
    ) -> None:
        self._floors = floors
        self._ceilings = ceilings
        self._slants = relief.slants
        self._faces_east: dict[Cell, bool] = {
            (x, y): bool(relief.faces_east[y, x]) for y, x in np.argwhere(relief.windows).tolist()
        }
        self._has_panel = [row.tobytes() for row in relief.panels()]

    def first_met(
        self, start: Point, start_height: float, end: Point, end_height: float
    ) -> float | None:
        """Return the share of a line that lies before the first surface on it, or None.

        The caller must know that no wall is on the line, which also keeps it on the map.
        """
        x0, y0 = start
        dx = end[0] - x0
        dy = end[1] - y0
        rise = end_height - start_height
        x = trunc(x0)
        y = trunc(y0)
        step_x, next_x, per_x = _crossings(x0 - x, dx)
        step_y, next_y, per_y = _crossings(y0 - y, dy)
        floors = self._floors
        ceilings = self._ceilings
        has_panel = self._has_panel
        enter = 0.0
        height_in = start_height
        while True:
            leave = next_x if next_x < next_y else next_y
            is_last = leave >= 1.0 - _GRAZE
            if is_last:
                leave = 1.0
            height_out = start_height + rise * leave
            floor = floors[y][x] - _GRAZE
            ceiling = ceilings[y][x] + _GRAZE
            if not floor <= height_in <= ceiling:
                return enter
            met = None
            if height_out < floor:
                met = (floor - start_height) / rise
            elif height_out > ceiling:
                met = (ceiling - start_height) / rise
            if has_panel[y][x]:
                line = (x0 - x, y0 - y, start_height - floor, dx, dy, rise)
                panel = self._panel_met((x, y), line, enter, leave if met is None else met)
                if panel is not None:
                    return panel
            if met is not None or is_last:
                return met

            if abs(next_x - next_y) < _GRAZE:
                # A line through a corner touches the cells on both sides, as it does with walls.
                for column, row in ((x + step_x, y), (x, y + step_y)):
                    lowest = floors[row][column] - _GRAZE
                    if not lowest <= height_out <= ceilings[row][column] + _GRAZE:
                        return leave
            if next_x < next_y:
                x += step_x
                next_x += per_x
            else:
                y += step_y
                next_y += per_y
            enter = leave
            height_in = height_out

    def _panel_met(self, cell: Cell, line: _Line, enter: float, leave: float) -> float | None:
        """Return the share at which a line meets a cell's slant, sill or lintel, or None.

        The line is measured from the cell's own corner and floor.
        """
        x, y, height, dx, dy, rise = line
        if cell in self._slants:
            east, south = self._slants[cell]
            # This is positive in the solid half, and changes evenly along the line.
            depth = (x - 0.5) * east + (y - 0.5) * south
            deepening = dx * east + dy * south
            if depth + deepening * enter > _GRAZE:
                return enter
            if depth + deepening * leave > _GRAZE:
                return max(enter, -depth / deepening)
            return None
        offset, move = (x, dx) if self._faces_east[cell] else (y, dy)
        if not move:
            return None
        share = (0.5 - offset) / move
        is_in_opening = SILL_HEIGHT <= height + rise * share <= ROOM_HEIGHT + 2 * _GRAZE
        if enter <= share <= leave and not is_in_opening:
            return share
        return None


def _crossings(offset: float, move: float) -> tuple[int, float, float]:
    """Describe how a line that starts this far into a cell crosses the grid lines of one axis.

    Return its step in cells, its share up to the first line, and its share between two lines.
    """
    if abs(move) < 1e-12:
        return 0, math.inf, math.inf
    if move > 0:
        return 1, (1 - offset) / move, 1 / move
    return -1, offset / -move, 1 / -move
