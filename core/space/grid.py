"""A level's cells as they stand now: doors slide open and switches move walls."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from core.base.bounds import Count
from core.geometry import SIDES, Cell
from core.space import tiles
from core.space.obstacles import Obstacles

DOOR_SLIDE_TICKS = 15  # a door blocks until it has slid all the way


def flood(start: Cell, passable: Callable[[Cell], bool], steps: int = 10**9) -> Iterator[Cell]:
    """The start and every passable cell within `steps` 4-connected steps, nearest first."""
    seen, edge = {start}, [start]
    while edge and steps >= 0:
        yield from edge
        reached, edge, steps = edge, [], steps - 1
        for x, y in reached:
            for dx, dy in SIDES:
                cell = (x + dx, y + dy)
                if cell not in seen and passable(cell):
                    seen.add(cell)
                    edge.append(cell)


def steps_from(start: Cell, passable: Callable[[Cell], bool], most: int) -> dict[Cell, int]:
    """What `flood` finds, in its order, and how many steps away each is."""
    steps = {start: 0}
    for x, y in islice(flood(start, passable, most), 1, None):
        steps[x, y] = 1 + min(steps.get((x + dx, y + dy), most) for dx, dy in SIDES)
    return steps


@dataclass(slots=True)
class SlidingDoor:
    cell: Cell
    ticks: Count = 0


class _Derived:
    """Worked out from the cells, and never stored."""

    codes: NDArray[np.uint8]
    bolt_walls: Obstacles  # as `walls`, but for doors
    # Each adds to the one before, and is the same object where the level has nothing to add.
    walls: Obstacles  # stop sight and shots
    fences: Obstacles  # and grates: these stop flyers
    player_walls: Obstacles  # and pits: these stop the player
    barriers: Obstacles  # and the cells of solid props: these stop walkers
    hazards: Obstacles  # and harmful liquid: walkers would rather keep out of these
    roomy: list[bytes]  # by row and column: no hazard is in or beside that cell
    _rooms: list[Obstacles]


@dataclass(slots=True)
class Grid(_Derived):
    rows: list[str]
    opened: list[Cell] = field(default_factory=list)  # doors and secret walls
    sliding: list[SlidingDoor] = field(default_factory=list)
    rising: list[Cell] = field(default_factory=list)  # walls that wait for their cell to empty
    pressed: list[Cell] = field(default_factory=list)  # switches that are on
    cluttered: list[Cell] = field(default_factory=list)  # once for each solid prop that touches it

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
        self.fences = self.walls.besides(self.where(tiles.GRATE))
        self.player_walls = self.fences.besides(self.where(tiles.PIT))
        self.barriers = self.player_walls.besides(self.marking(self.cluttered))
        self.hazards = self.barriers.besides(self.where(tiles.LIQUID))
        self.roomy = self.hazards.roomy()

    @property
    def is_plain(self) -> bool:
        """Nothing but walls and doors stops anything."""
        return self.hazards is self.walls

    def marking(self, cells: Iterable[Cell]) -> NDArray[np.bool_]:
        marked = np.zeros(self.codes.shape, np.bool_)
        for x, y in cells:
            marked[y, x] = True
        return marked

    def where(self, characters: str) -> NDArray[np.bool_]:
        wanted = np.zeros(256, np.bool_)
        wanted[list(characters.encode())] = True
        return wanted[self.codes]

    def tile(self, cell: Cell) -> str:
        x, y = cell
        inside = 0 <= y < len(self.rows) and 0 <= x < len(self.rows[y])
        return self.rows[y][x] if inside else tiles.WALL

    def set_tile(self, cell: Cell, tile: str) -> None:
        x, y = cell
        self.rows[y] = self.rows[y][:x] + tile + self.rows[y][x + 1 :]
        self._rooms = []

    def is_floor(self, cell: Cell) -> bool:
        """Plain floor: not a doorway, even an open one."""
        return self.tile(cell) in tiles.OPEN

    def carries_sound(self, cell: Cell) -> bool:
        return self.tile(cell) in tiles.SEE_THROUGH

    def is_sliding(self, cell: Cell) -> bool:
        return any(door.cell == cell for door in self.sliding)

    def room_at(self, cell: Cell) -> Obstacles:
        """Obstacles in which all but this door-bounded room is solid. A doorway is in none."""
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
