"""Holds a level's cells as they stand now: doors slide open, and switches move walls."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from core.base.bounds import Count
from core.geometry import SIDES, Cell
from core.space import tiles
from core.space.obstacles import Obstacles

DOOR_SLIDE_TICKS = 15  # A door takes this long to open, and blocks until it has slid all the way.


def flood(
    start: Cell,
    passable: Callable[[Cell], bool],
    steps: int = 10**9,
    can_step: Callable[[Cell, Cell], bool] | None = None,
) -> Iterator[Cell]:
    """Yield the start and every passable cell within `steps` steps of it, nearest first.

    A step is to one of the four cells that share a side. If `can_step` is given, it must allow
    the step from the one cell to the other.
    """
    seen = {start}
    frontier = [start]
    while frontier and steps >= 0:
        yield from frontier
        reached = []
        for x, y in frontier:
            for dx, dy in SIDES:
                cell = (x + dx, y + dy)
                if cell in seen or not passable(cell):
                    continue
                if can_step is None or can_step((x, y), cell):
                    seen.add(cell)
                    reached.append(cell)
        frontier = reached
        steps -= 1


def steps_from(start: Cell, passable: Callable[[Cell], bool], most: int) -> dict[Cell, int]:
    """Return the cells that `flood` finds, in its order, with how many steps away each is."""
    steps = {start: 0}
    for x, y in islice(flood(start, passable, most), 1, None):
        steps[x, y] = 1 + min(steps.get((x + dx, y + dy), most) for dx, dy in SIDES)
    return steps


@dataclass(slots=True)
class SlidingDoor:
    cell: Cell
    ticks: Count = 0


class _Derived:
    """These attributes are worked out from the cells, and never stored."""

    codes: NDArray[np.uint8]
    bolt_walls: Obstacles  # These are the `walls` without the doors.
    # Each of the next five adds to the one before, and is the same object if there is nothing to
    # add.
    walls: Obstacles  # These stop sight and shots.
    fences: Obstacles  # These add grates, windows and slants, and stop flyers.
    player_walls: Obstacles  # These add pits, and stop the player.
    barriers: Obstacles  # These add the cells of solid props, and stop walkers.
    hazards: Obstacles  # These add harmful liquid, which walkers keep out of if they can.
    player_blocks: Obstacles  # These are `player_walls` without the slants, which are half open.
    roomy: list[bytes]  # This says, by row and column, whether no hazard is in or beside a cell.
    _rooms: list[Obstacles]


@dataclass(slots=True)
class Grid(_Derived):
    rows: list[str]
    opened: list[Cell] = field(default_factory=list)  # These doors and secret walls are open.
    sliding: list[SlidingDoor] = field(default_factory=list)
    rising: list[Cell] = field(default_factory=list)  # These walls wait for their cells to empty.
    pressed: list[Cell] = field(default_factory=list)  # These switches are on.
    # A cell is listed here once for each solid prop that touches it.
    cluttered: list[Cell] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._rooms = []
        self.rebuild()

    def rebuild(self) -> None:
        """Derive the obstacles. Caches elsewhere notice a change by `walls` being a new object."""
        codes = np.frombuffer("".join(self.rows).encode("ascii"), np.uint8)
        self.codes = codes.reshape(len(self.rows), -1)
        solid = ~self.where(tiles.SEE_THROUGH)
        for x, y in self.opened:
            solid[y, x] = False
        self.walls = Obstacles(solid)
        self.bolt_walls = Obstacles(solid & ~self.where(tiles.DOORS))
        self.fences = self.walls.union(self.where(tiles.GRATE + tiles.WINDOW + tiles.SLANT))
        self.player_walls = self.fences.union(self.where(tiles.PIT))
        slants = self.where(tiles.SLANT)
        self.player_blocks = self.player_walls
        if slants.any():
            self.player_blocks = Obstacles(self.player_walls.mask & ~slants)
        self.barriers = self.player_walls.union(self.marking(self.cluttered))
        self.hazards = self.barriers.union(self.where(tiles.LIQUID))
        self.roomy = self.hazards.open_cells()

    @property
    def is_plain(self) -> bool:
        """Say whether nothing but walls and doors stops anything."""
        return self.hazards is self.walls

    def marking(self, cells: Iterable[Cell]) -> NDArray[np.bool_]:
        """Return a mask of the map, by row and column, that is true at these cells."""
        marked = np.zeros(self.codes.shape, np.bool_)
        for x, y in cells:
            marked[y, x] = True
        return marked

    def where(self, characters: str) -> NDArray[np.bool_]:
        """Return a mask of the map that is true wherever the tile is one of these."""
        wanted = np.zeros(256, np.bool_)
        wanted[list(characters.encode())] = True
        return wanted[self.codes]

    def tile(self, cell: Cell) -> str:
        """Return the cell's character. Everything outside the map is wall."""
        x, y = cell
        inside = 0 <= y < len(self.rows) and 0 <= x < len(self.rows[y])
        return self.rows[y][x] if inside else tiles.WALL

    def set_tile(self, cell: Cell, tile: str) -> None:
        """Change one cell. The obstacles are out of date until `rebuild` is called."""
        x, y = cell
        self.rows[y] = self.rows[y][:x] + tile + self.rows[y][x + 1 :]
        self._rooms = []

    def is_floor(self, cell: Cell) -> bool:
        """Return whether a walker can stand here. A doorway is not floor, even when open."""
        return self.tile(cell) in tiles.OPEN

    def carries_sound(self, cell: Cell) -> bool:
        return self.tile(cell) in tiles.SEE_THROUGH

    def is_sliding(self, cell: Cell) -> bool:
        return any(door.cell == cell for door in self.sliding)

    def room_at(self, cell: Cell) -> Obstacles:
        """Return obstacles in which everything is solid but the room that holds this cell.

        Doors bound a room, and a doorway is in no room.
        """
        for room in self._rooms:
            if not room.solid(*cell):
                return room
        solid = np.ones(self.codes.shape, np.bool_)
        if not self.is_floor(cell):
            return Obstacles(solid)
        for x, y in flood(cell, self.is_floor):
            solid[y, x] = False
        self._rooms.append(Obstacles(solid))
        return self._rooms[-1]
