"""Shortest walks from the player, through the doors that would open and the teleporters that work.

It floods outward only as far as the answer, which on a campaign map is a few hundred cells.
"""

from collections import deque
from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from core.geometry import Cell, cell_of, cells_under
from core.level import PROP_RADIUS
from core.script.triggers import is_live
from core.space import tiles
from core.world import World

Path = tuple[Cell, ...]
_WALL, _WALKABLE, _TOUCHABLE, _HARMFUL = 0, 1, 2, 3


class Ways:
    def __init__(self, world: World, *, secrets: bool = False, kegs: bool = False) -> None:
        """With `secrets` or `kegs`, it goes through those too."""
        grid = world.grid
        locks = "".join(tile for tile, key in tiles.LOCKS.items() if key in world.player.keys)
        opens = grid.where(tiles.DOOR + locks + (tiles.SECRET if secrets else ""))
        if kegs:
            blown = (cell for keg in world.kegs for cell in cells_under(keg.at, PROP_RADIUS))
            opens |= grid.marking(set(blown).intersection(grid.cluttered)) & ~grid.player_walls.mask
        height, width = grid.codes.shape
        kinds = np.full((height + 2, width + 2), _WALL, np.uint8)
        kinds[1:-1, 1:-1][grid.where(tiles.EXIT + tiles.SWITCH)] = _TOUCHABLE
        kinds[1:-1, 1:-1][opens | ~grid.barriers.mask] = _WALKABLE
        kinds[1:-1, 1:-1][grid.hazards.mask & ~grid.barriers.mask] = _HARMFUL
        self._unseen = bytearray(kinds.tobytes())
        self._stride: int = width + 2
        self._size: int = kinds.size
        self._pads = {
            self._index(cell): self._index(cell_of(trigger.teleport))
            for number, trigger in reversed(list(enumerate(world.level.triggers)))
            if trigger.teleport and trigger.when.enter and is_live(world, number)
            for cell in world.level.cells_in(trigger.when.enter)
            if not grid.player_walls.solid(*cell)
        }
        start = self._index(cell_of(world.player.at))
        self._unseen[start] = _WALL
        # In the order reached, so nearest first. Stepping onto a pad is its index plus `_size`.
        self._came_from = {start: start}
        self._edge, self._wet_edge = deque([start]), deque[int]()

    def path_to_nearest(self, cells: Iterable[Cell]) -> Path:
        """Empty if none of them can be reached. It keeps out of harmful liquid if it can."""
        wanted = {self._index(cell) for cell in cells}
        if not wanted:
            return ()
        wanted |= {index + self._size for index in wanted.intersection(self._pads)}
        index = next(filter(wanted.__contains__, self._came_from), None) or self._flood(wanted)
        if index is None:
            return ()
        trail = [index]
        while (index := self._came_from[index]) != trail[-1]:
            trail.append(index)
        rows_and_columns = (divmod(index % self._size, self._stride) for index in reversed(trail))
        return tuple((column - 1, row - 1) for row, column in rows_and_columns)

    def _index(self, cell: Cell) -> int:
        return (cell[1] + 1) * self._stride + cell[0] + 1

    def _flood(self, wanted: set[int]) -> int | None:
        unseen, came_from, edge, stride = self._unseen, self._came_from, self._edge, self._stride
        found, pads = None, self._pads
        while (edge or self._wet_edge) and found is None:
            here = (edge or self._wet_edge).popleft()
            for there in (here + 1, here + stride, here - 1, here - stride):
                before = here
                if there in pads and pads.get(here) != pads[there]:
                    before, there = there + self._size, pads[there]
                    came_from.setdefault(before, here)
                    found = before if found is None and before in wanted else found
                if kind := unseen[there]:
                    unseen[there], came_from[there] = _WALL, before
                    if kind != _TOUCHABLE:
                        (edge if kind == _WALKABLE else self._wet_edge).append(there)
                    if found is None and there in wanted:
                        found = there
        return found


def first_leg(path: Path) -> Path:
    """As far as the first teleporter."""
    for steps, (here, there) in enumerate(pairwise(path), 1):
        if abs(here[0] - there[0]) + abs(here[1] - there[1]) > 1:
            return path[:steps]
    return path
