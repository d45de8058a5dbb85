"""Tables that show at a glance that most steps and lines are clear, wherever floors move to.

A table can only say yes. When it does not, the ground looks at the cells one by one.
"""

import math
from functools import cached_property
from math import trunc  # It gives the same as `int`, in half the time.

import numpy as np

from core.geometry import EPSILON, Point
from core.space.obstacles import Obstacles
from core.space.relief import NOTCHES_PER_UNIT, Heights, Relief

WIDEST = 1.0  # `cliffs` holds for footprints of up to this radius.
_WIDEST_SPAN = 3  # The cells under such a footprint, in two steps running, are this far apart.
_HIGHEST_LINE = (
    8.0  # No eye is higher than this. A line that is gets no table, which keeps them few.
)


class Shortcuts:
    """Each table is built when it is first needed."""

    def __init__(self, relief: Relief, climb: float, opening: float) -> None:
        self._relief = relief
        self._climb = climb
        self._opening = opening
        self._lowest, self._highest = relief.floor_range()
        self._ceiling = np.where(relief.sky | relief.fixed_walls, math.inf, relief.ceiling)
        self._lowest_ceiling = float(self._ceiling.min())
        # For a height in notches, these hold the floors above it, and the ceilings below it.
        self._floors_above: dict[int, Obstacles] = {}
        self._ceilings_below: dict[int, Obstacles] = {}

    @cached_property
    def cliffs(self) -> Obstacles:
        """The cells that may be more than a step above a neighbour, or too near to a ceiling.

        A walker whose footprint touches none of these meets no ledge, drop or low opening.
        """
        floors = np.where(self._relief.fixed_walls, math.inf, self._lowest)
        is_steep = self._highest - _least_within(floors, 1) > self._climb + EPSILON
        headroom = _least_within(self._ceiling, _WIDEST_SPAN) - self._highest
        return Obstacles(is_steep | (headroom < self._opening - EPSILON))

    def is_open(self, start: Point, end: Point, low: float, high: float) -> bool:
        """Return whether the box round a line holds no surface between two heights."""
        if low < 0 or high > _HIGHEST_LINE:
            return False
        notch = trunc(low * NOTCHES_PER_UNIT)
        floors = self._floors_above.get(notch)
        if floors is None:
            is_above = self._highest > notch / NOTCHES_PER_UNIT
            floors = self._floors_above[notch] = Obstacles(is_above | self._relief.panels())
        if not floors.box_is_clear(start, end, 2 * EPSILON):
            return False
        if high <= self._lowest_ceiling:
            return True
        notch = trunc(high * NOTCHES_PER_UNIT) + 1
        ceilings = self._ceilings_below.get(notch)
        if ceilings is None:
            is_below = self._ceiling < notch / NOTCHES_PER_UNIT
            ceilings = self._ceilings_below[notch] = Obstacles(is_below)
        return ceilings.box_is_clear(start, end, 2 * EPSILON)


def _least_within(heights: Heights, distance: int) -> Heights:
    """Return, for each cell, the least of the heights in the square that reaches this far out."""
    least = heights
    for _ in range(distance):
        padded = np.pad(least, 1, constant_values=math.inf)
        in_column = np.minimum(np.minimum(padded[:-2], padded[1:-1]), padded[2:])
        least = np.minimum(np.minimum(in_column[:, :-2], in_column[:, 1:-1]), in_column[:, 2:])
    return least
