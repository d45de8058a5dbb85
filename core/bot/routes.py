"""Finds the player's shortest walks, through doors that would open and teleporters that work.

The search floods outward only as far as the answer, which on a campaign map is a few hundred cells.
On a level with heights it takes stairs, drops and lifts, and asks what each drop would cut off.
"""

from collections import deque
from collections.abc import Iterable
from copy import copy
from enum import Enum, auto
from itertools import groupby, pairwise

import numpy as np
from numpy.typing import NDArray

from core.bot.footwork import footing_of
from core.bot.steps import StepTable
from core.geometry import Cell, Point, cell_of, cells_under
from core.level import PROP_RADIUS
from core.play.goals import exit_obstacle
from core.play.walkways import Walkways
from core.script.triggers import is_live
from core.space import tiles
from core.world import World

Path = tuple[Cell, ...]

# These are the kinds of cell. A cell that has been reached is marked as blocked.
_BLOCKED = 0
_WALKABLE = 1
_USABLE = 2  # A path can end at an exit or a switch, but cannot pass through one.
_HARMFUL = 3


class Care(Enum):
    """What must still be possible at the end of a path, on a level with heights."""

    RETURN = auto()  # The player can walk back to where they stand now.
    EXIT = auto()  # The exit can be reached, once all that can open or move has done so.


class RouteFinder:
    """One breadth-first search from where the player stands, which each question carries further.

    Cells are known by their index in a flat array, which has a blocked border round the map. The
    step onto a teleporter has an index of its own: that of its cell, plus the size of the array.
    A lift's cell at its far end has its index plus twice that size.
    """

    def __init__(
        self, world: World, *, secrets: bool = False, kegs: bool = False, care: Care = Care.RETURN
    ) -> None:
        """With `secrets` or `kegs`, routes also lead through secret walls or kegs."""
        kinds = np.pad(_kinds_of_cells(world, secrets=secrets, kegs=kegs), 1)
        self.care = care
        self._world = world
        self._kinds = kinds.tobytes()
        self._stride: int = kinds.shape[1]
        self._size: int = kinds.size
        self._teleports = self._find_teleports(world)
        self._ruled_out: set[int] = set()  # A path that ends at one of these is not careful enough.
        self._steps: StepTable | None = None
        self.walkways: Walkways | None = None
        if world.ground.has_heights:
            self.walkways = Walkways(world.level, world.ground)
            self._steps = StepTable(world, self.walkways)
        self._start = self._index_of_player()
        self._restart(self._start)

    def _restart(self, start: int) -> None:
        """Forget all that has been searched, and begin again at an index."""
        self._unreached = bytearray(self._kinds * (3 if self._world.level.lifts else 1))
        self._unreached[start] = _BLOCKED
        self._came_from = {start: start}  # This is in the order reached, so the nearest come first.
        self._edge = deque([start])
        self._harmful_edge = deque[int]()  # These are searched only when nothing else is left.

    def path_to_nearest(self, cells: Iterable[Cell]) -> Path:
        """Return the path to the nearest of the cells, or an empty one if none can be reached.

        The path keeps out of harmful liquid if it can, and ends only where its `care` allows.
        """
        wanted = self._indices(cells)
        while (index := self._nearest(wanted - self._ruled_out)) is not None:
            trail = self._trail_to(index)
            # A ride on a lift is two steps in the same cell.
            path = tuple(cell for cell, _ in groupby(map(self._cell, reversed(trail))))
            if self._is_careful(path, index):
                return path
            self._ruled_out.add(index)
        return ()

    def path_over_ledge(self, places: Iterable[Point]) -> Path:
        """Return the path to an exit, a switch or a pickup that is in reach over a low ledge.

        The path goes on over the ledge, although the player will be stopped at its foot.
        """
        if self.walkways is None:
            return ()
        beyond: dict[Cell, Path] = {}
        for at in places:
            cell = cell_of(at)
            if self._world.grid.tile(cell) in (tiles.EXIT, tiles.SWITCH):
                for below, ledge in self.walkways.places_to_use(cell):
                    beyond[below] = (ledge, cell)
            else:
                beyond |= dict.fromkeys(self.walkways.places_to_take(at), (cell,))
        path = self.path_to_nearest(beyond)
        return path + beyond[path[-1]] if path else ()

    def can_reach(self, cells: Iterable[Cell]) -> bool:
        """Return whether any path leads to one of the cells, even one with no way back."""
        return self._nearest(self._indices(cells)) is not None

    def in_reach(self, cells: Iterable[Cell]) -> list[Cell]:
        """Return those of the cells that some path leads to, even one with no way back."""
        self._flood(set())
        reached = set(map(self._cell, self._came_from))
        return [cell for cell in cells if cell in reached]

    def leads_back(self, path: Path, steps: int) -> bool:
        """Return whether the player could come back from the end of a path in so many steps."""
        walkways = self.walkways
        if walkways is None or all(walkways.is_level_walk(*one) for one in pairwise(path)):
            return True
        back = copy(self)
        back._restart(self._index(path[-1]))
        index = back._nearest(self._indices(path[:1]))
        return index is not None and len(back._trail_to(index)) <= steps

    def _trail_to(self, index: int) -> list[int]:
        """Return the indices from one that has been reached back to the start."""
        trail = [index]
        while self._came_from[trail[-1]] != trail[-1]:
            trail.append(self._came_from[trail[-1]])
        return trail

    def _indices(self, cells: Iterable[Cell]) -> set[int]:
        """Return every index that stands for one of the cells."""
        indices = {self._index(cell) for cell in cells}
        on_teleporters = {index + self._size for index in indices.intersection(self._teleports)}
        if self._world.level.lifts:
            indices |= {index + 2 * self._size for index in indices}
        return indices | on_teleporters

    def _nearest(self, wanted: set[int]) -> int | None:
        if not wanted:
            return None
        index = next(filter(wanted.__contains__, self._came_from), None)
        return self._flood(wanted) if index is None else index

    def _is_careful(self, path: Path, end: int) -> bool:
        """Return whether the player could go on from the end of a path as its `care` demands."""
        world = self._world
        walkways = self.walkways
        if walkways is None:
            return True
        tile = world.grid.tile(path[-1])
        if tile == tiles.EXIT and exit_obstacle(world) is None:
            return True
        if tile in (tiles.EXIT, tiles.SWITCH):
            path = path[:-1]
            end = self._came_from[end]
        if path == first_leg(path) and all(walkways.is_level_walk(*one) for one in pairwise(path)):
            return True
        if end // self._size == 1:
            end = self._teleports[end - self._size]

        onward = copy(self)
        if self.care is Care.RETURN:
            goals = [self._cell(self._start)]
        elif _has_hidden_teleports(world) or not world.grid.where(tiles.EXIT).any():
            return True
        else:
            exits = world.level.cells(tiles.EXIT)
            goals = exits + [below for one in exits for below, _ in walkways.places_to_use(one)]
            onward._kinds = np.pad(_kinds_once_all_is_open(world), 1).tobytes()
            onward._steps = StepTable(world, walkways, any_stop=True)
        onward._restart(end)
        if onward.can_reach(goals):
            return True
        # Whatever lies beyond that end is cut off as well.
        self._ruled_out.update(onward._came_from)
        return False

    def _index_of_player(self) -> int:
        """Return the index of the player's cell, and on a lift that has left, of its far end."""
        world = self._world
        cell = footing_of(world, world.player.at)
        lift = self.walkways.lift_at.get(cell) if self.walkways else None
        if lift is None:
            return self._index(cell)
        is_in_time = lift.once_crossed is not None and world.player.z <= lift.once_crossed
        if is_in_time and world.player.z != lift.far_end:
            return self._index(cell)
        return self._index(cell) + 2 * self._size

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
        table = self._steps
        found = None
        while (edge or harmful_edge) and found is None:
            here = (edge or harmful_edge).popleft()
            if table is None:
                steps: Iterable[int] = (here + 1, here + stride, here - 1, here - stride)
            else:
                steps = table.known.get(here) or table.work_out(here)
            for there in steps:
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


def _kinds_once_all_is_open(world: World) -> NDArray[np.uint8]:
    """Return the kinds of the cells as they would be with every door and moving wall open."""
    grid = world.grid
    kinds = _kinds_of_cells(world, secrets=True, kegs=True)
    kinds[grid.where(tiles.DOORS) | grid.marking(world.level.cells_that_open())] = _WALKABLE
    return kinds


def _has_hidden_teleports(world: World) -> bool:
    """Return whether something other than a pad may move the player, and so out of any pit."""
    triggers = world.level.triggers
    return any(one.change().destination and not one.is_teleporter for one in triggers)


def first_leg(path: Path) -> Path:
    """Return the part of a path that ends on its first teleporter, or all of it if it has none."""
    for steps, (here, there) in enumerate(pairwise(path), 1):
        if abs(here[0] - there[0]) + abs(here[1] - there[1]) > 1:
            return path[:steps]
    return path
