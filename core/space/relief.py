"""Describes the shape of a level's ground as it is built. `Ground` adds what changes in play."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.geometry import Cell

# A map of floors gives each cell one of these characters, which count notches up from 0.
NOTCHES = "0123456789abcdefghijklmnopqrstuvwxyz"
NOTCHES_PER_UNIT = 5
MAX_FLOOR = (len(NOTCHES) - 1) / NOTCHES_PER_UNIT
UNDRAWN = "."  # This stands for a floor at 0, or for a cell that is in no zone.

ROOM_HEIGHT = 1.6  # This is the usual ceiling, and the top of a door or of a window's opening.
LEAST_ROOM_HEIGHT = 1.2  # No ceiling is ever nearer than this to the floor of its own cell.
SILL_HEIGHT = 0.2

Mask = NDArray[np.bool_]
Heights = NDArray[np.float64]


def height_of_notch(character: str) -> float:
    """Return the height that a character of a map of floors stands for."""
    return max(0, NOTCHES.find(character)) / NOTCHES_PER_UNIT


@dataclass(frozen=True, slots=True)
class Platform:
    """Cells whose floors always move as one: a lift, or floor that the same triggers move."""

    cells: tuple[Cell, ...]
    stops: tuple[float, ...]  # It can rest at these heights, and it starts at the first.
    lift: int | None = None  # This is its place in the level's lifts, if it is one.
    areas: frozenset[str] = frozenset()  # A `move` of any of these areas moves it.


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Relief:
    """Each array is indexed by a cell's `[y, x]`, and heights count from the level's zero."""

    is_flat: bool  # The level has no floors, lifts, moves, windows or slants.
    has_heights: bool  # The level has floors, a lift or a move.
    fixed_walls: Mask  # These walls, exits and switches never open. Their floors are 0.
    floor: Heights  # This is each floor as the level starts.
    ceiling: Heights  # Under the sky, this is only how high the walls are drawn.
    sky: Mask
    windows: Mask
    # Where this is true, a window's sill runs north and south. Elsewhere it runs east and west.
    faces_east: Mask
    # This gives the way from each slant's centre to its solid corner. North-west is (-1, -1).
    slants: dict[Cell, Cell]
    platforms: tuple[Platform, ...]

    def floor_range(self) -> tuple[Heights, Heights]:
        """Return the lowest and the highest that each floor can be."""
        lowest = self.floor.copy()
        highest = self.floor.copy()
        for platform in self.platforms:
            for x, y in platform.cells:
                lowest[y, x] = min(platform.stops)
                highest[y, x] = max(platform.stops)
        return lowest, highest

    def moving(self) -> Mask:
        """Return the cells whose floors can move."""
        moving = np.zeros_like(self.sky)
        for platform in self.platforms:
            for x, y in platform.cells:
                moving[y, x] = True
        return moving

    def panels(self) -> Mask:
        """Return the cells that hold a window or a slant."""
        panels = self.windows.copy()
        for x, y in self.slants:
            panels[y, x] = True
        return panels

    def uneven(self) -> Mask:
        """Return the cells that a body or a line cannot cross without a look at the heights.

        They are the windows, the slants, the floors that move, and each cell whose neighbour to
        the east or the south is, or may be, at another height.
        """
        moving = self.moving()
        uneven: Mask = self.panels() | moving
        is_open = ~self.fixed_walls
        for here, beyond in ((np.s_[:, :-1], np.s_[:, 1:]), (np.s_[:-1, :], np.s_[1:, :])):
            differs = (self.floor[here] != self.floor[beyond]) | moving[beyond]
            uneven[here] |= differs & is_open[here] & is_open[beyond]
        return uneven
