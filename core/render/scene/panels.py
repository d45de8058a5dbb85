"""Stands the thin things in their cells: doors, windows, slanted walls and bars."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core.render.compiled import Double2, Long2
from core.render.image.pixels import Mask
from core.render.kernels.terrain import BARS_PANEL, NO_PANEL, SOLID_PANEL, WINDOW_PANEL, Panel
from core.space import tiles
from core.space.grid import Grid
from core.space.relief import Relief

Corner = tuple[float, float]  # A corner is a point within a cell, from 0 to 1 each way.


class Sides(NamedTuple):
    """Holds what a mask says of each cell's four neighbours."""

    west: Mask
    east: Mask
    north: Mask
    south: Mask

    @classmethod
    def of(cls, mask: Mask) -> "Sides":
        padded = np.pad(mask, 1)
        return cls(padded[1:-1, :-2], padded[1:-1, 2:], padded[:-2, 1:-1], padded[2:, 1:-1])


class Panels:
    """Builds a table of panels, and notes the first in each cell, as `Terrain` wants them."""

    def __init__(self, relief: Relief, grid: Grid, doors: Mask) -> None:
        self.first: Long2 = np.full(doors.shape, NO_PANEL, np.int64)
        self.table: Double2 = np.empty((0, len(Panel._fields)), np.float64)
        ways = Sides.of(grid.where(tiles.SEE_THROUGH))
        east_west = ways.west.astype(np.int8) + ways.east
        north_south = ways.north.astype(np.int8) + ways.south
        self._add_across(SOLID_PANEL, doors, east_west >= north_south)
        if not relief.is_flat:
            self._add_across(WINDOW_PANEL, relief.windows, relief.faces_east)
            self._add_slants(relief, grid)
        grates = grid.where(tiles.GRATE)
        if grates.any():
            self._add_bars(grates, Sides.of(grid.fences.mask))

    def _add_across(self, kind: int, cells: Mask, faces_east: Mask) -> None:
        """Stand a panel across the middle of each cell, facing the way that leads through it."""
        self._add(kind, cells & faces_east, (0.5, 0), (0.5, 1))
        self._add(kind, cells & ~faces_east, (0, 0.5), (1, 0.5))

    def _add_slants(self, relief: Relief, grid: Grid) -> None:
        """Cut off each slant's solid corner."""
        corners = relief.slants.items()
        rising = grid.marking(cell for cell, (east, south) in corners if east == south)
        falling = grid.marking(cell for cell, (east, south) in corners if east != south)
        self._add(SOLID_PANEL, rising, (0, 1), (1, 0))
        self._add(SOLID_PANEL, falling, (0, 0), (1, 1))

    def _add_bars(self, cells: Mask, stops: Sides) -> None:
        """Run bars from the middle of each cell to each side on which something stands."""
        # A loose end gets a crosspiece, or it could not be seen from straight ahead.
        loose_across = ~(stops.west | stops.east | stops.north & stops.south)
        loose_down = ~(stops.north | stops.south | stops.west & stops.east)
        middle = (0.5, 0.5)
        self._add(BARS_PANEL, cells & (stops.west | loose_across), (0, 0.5), middle)
        self._add(BARS_PANEL, cells & (stops.east | loose_across), middle, (1, 0.5))
        self._add(BARS_PANEL, cells & (stops.north | loose_down), (0.5, 0), middle)
        self._add(BARS_PANEL, cells & (stops.south | loose_down), middle, (0.5, 1))

    def _add(self, kind: int, cells: Mask, start: Corner, end: Corner) -> None:
        ys, xs = cells.nonzero()
        columns: tuple[ArrayLike, ...] = (
            kind,
            xs + start[0],
            ys + start[1],
            end[0] - start[0],
            end[1] - start[1],
            0.0,  # It has not slid.
            self.first[ys, xs],
        )
        rows = np.empty((len(xs), len(columns)), np.float64)
        for number, values in enumerate(columns):
            rows[:, number] = values
        self.first[ys, xs] = len(self.table) + np.arange(len(rows))
        self.table = np.concatenate([self.table, rows])
