"""Finds the hedges and low walls that a level builds out of raised floor."""

import numpy as np

from core.geometry import EPSILON
from core.space.ground import CLIMB
from core.space.relief import Heights, Mask


def find_ridges(floor: Heights, is_wall: Mask) -> Mask:
    """Return the cells that are too high to climb, in strips less than three cells wide.

    The top of a step is never one, so that a narrow stair still looks like a stair.
    """
    # No wall is lower than a floor, or a corridor would be a ridge between its own walls.
    heights = np.where(is_wall, np.inf, floor)
    # The greatest of the least heights nearby is the ground with its narrow parts planed off.
    lowest_nearby = np.minimum.reduce(_around(heights))
    planed = np.maximum.reduce(_around(lowest_nearby))
    ridges: Mask = ~is_wall & (floor - planed > CLIMB + EPSILON)
    for neighbour in _around(heights)[1::2]:
        rise = floor - neighbour
        ridges &= (rise < EPSILON) | (rise > CLIMB + EPSILON)
    return ridges


def _around(heights: Heights) -> list[Heights]:
    """Return the nine heights round each cell, in reading order. Every second shares its side."""
    rows, columns = heights.shape
    padded = np.pad(heights, 1, mode="edge")
    return [padded[y : y + rows, x : x + columns] for y in range(3) for x in range(3)]
