"""Finds the player's shortest walks, through doors that would open and teleporters that work.

The search floods outward only as far as the answer, which on a campaign map is a few hundred cells.
"""

from collections import deque
from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from core.geometry import Cell, cell_of, cells_under
from core.level import PROP_RADIUS
from core.script.triggers import is_live
from core.space import tiles
from core.world import World

Path = tuple[Cell, ...]

# These are the kinds of cell. A cell that has been reached is marked as blocked.
_BLOCKED = 0
_WALKABLE = 1
_USABLE = 2  # A path can end at an exit or a switch, but cannot pass through one.
_HARMFUL = 3


class RouteFinder:
    """One breadth-first search from where the player stands, which each question carries further.

    Cells are known by their index in a flat array, which has a blocked border round the map. The
    step onto a teleporter has an index of its own: that of its cell, plus the size of the array.
    """

    def __init__(self, world: World, *, secrets: bool = False, kegs: bool = False) -> None:
        """With `secrets` or `kegs`, routes also lead through secret walls or kegs."""
        kinds = np.pad(_kinds_of_cells(world, secrets=secrets, kegs=kegs), 1)
        self._unreached = bytearray(kinds.tobytes())
        self._stride: int = kinds.shape[1]
        self._size: int = kinds.size
        self._teleports = self._find_teleports(world)
        start = self._index(cell_of(world.player.at))
        self._unreached[start] = _BLOCKED
        self._came_from = {start: start}  # This is in the order reached, so the nearest come first.
        self._edge = deque([start])
        self._harmful_edge = deque[int]()  # These are searched only when nothing else is left.

    def path_to_nearest(self, cells: Iterable[Cell]) -> Path:
        """Return the path to the nearest of the cells, or an empty one if none can be reached.

        The path keeps out of harmful liquid if it can.
        """
        wanted = {self._index(cell) for cell in cells}
        if not wanted:
            return ()
        wanted |= {index + self._size for index in wanted.intersection(self._teleports)}
        index = next(filter(wanted.__contains__, self._came_from), None)
        if index is None:
            index = self._flood(wanted)
        if index is None:
            return ()
        trail = [index]
        while self._came_from[index] != index:
            index = self._came_from[index]
            trail.append(index)
        return tuple(map(self._cell, reversed(trail)))

    def _index(self, cell: Cell) -> int:
        return (cell[1] + 1) * self._stride + cell[0] + 1

    def _cell(self, index: int) -> Cell:
        row, column = divmod(index % self._size, self._stride)
        return column - 1, row - 1

    def _find_teleports(self, world: World) -> dict[int, int]:
        """Return where each cell of a working teleporter leads. The first trigger listed wins."""
        teleports: dict[int, int] = {}
        for number, trigger in enumerate(world.level.triggers):
            if not (trigger.when.enter and is_live(world, number)):
                continue
            destination = trigger.change().destination
            if destination is None:
                continue
            for cell in world.level.cells_in(trigger.when.enter):
                if not world.grid.player_walls.solid(*cell):
                    teleports.setdefault(self._index(cell), self._index(cell_of(destination)))
        return teleports

    def _flood(self, wanted: set[int]) -> int | None:
        """Search on until one of the wanted indices is reached, and return it, or None."""
        unreached = self._unreached
        came_from = self._came_from
        teleports = self._teleports
        edge = self._edge
        harmful_edge = self._harmful_edge
        stride = self._stride
        found = None
        while (edge or harmful_edge) and found is None:
            here = (edge or harmful_edge).popleft()
            for there in (here + 1, here + stride, here - 1, here - stride):
                before = here
                # A step between two cells of the same teleporter does not set it off.
                if there in teleports and teleports.get(here) != teleports[there]:
                    before = there + self._size
                    there = teleports[there]
                    came_from.setdefault(before, here)
                    if found is None and before in wanted:
                        found = before
                kind = unreached[there]
                if kind == _BLOCKED:
                    continue
                unreached[there] = _BLOCKED
                came_from[there] = before
                if kind == _WALKABLE:
                    edge.append(there)
                elif kind == _HARMFUL:
                    harmful_edge.append(there)
                if found is None and there in wanted:
                    found = there
        return found


def _kinds_of_cells(world: World, *, secrets: bool, kegs: bool) -> NDArray[np.uint8]:
    grid = world.grid
    doors = tiles.DOOR
    doors += "".join(tile for tile, colour in tiles.LOCKS.items() if colour in world.player.keys)
    if secrets:
        doors += tiles.SECRET
    walkable = grid.where(doors) | ~grid.barriers.mask
    if kegs:
        under_kegs = {cell for keg in world.kegs for cell in cells_under(keg.at, PROP_RADIUS)}
        walkable |= grid.marking(under_kegs.intersection(grid.cluttered)) & ~grid.player_walls.mask
    kinds = np.full(grid.codes.shape, _BLOCKED, np.uint8)
    kinds[grid.where(tiles.EXIT + tiles.SWITCH)] = _USABLE
    kinds[walkable] = _WALKABLE
    kinds[grid.hazards.mask & ~grid.barriers.mask] = _HARMFUL
    return kinds


def first_leg(path: Path) -> Path:
    """Return the part of a path that ends on its first teleporter, or all of it if it has none."""
    for steps, (here, there) in enumerate(pairwise(path), 1):
        if abs(here[0] - there[0]) + abs(here[1] - there[1]) > 1:
            return path[:steps]
    return path
