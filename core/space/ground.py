"""The one model of the ground. Movement, sight, shots, routes and the picture all ask it.

In play it is `world.ground`. Without a world, call `core.level_ground.build_ground(level)`.

Heights count from the level's zero, and a body's `z` is the height of its feet. On a level where
`ground.is_flat` is true, every `z` is 0 and the rules must ask nothing more of the ground, because
ceilings stop nothing there. Test that flag first in hot code.

The questions about walking look only at heights, so ask the grid's obstacles about walls as well.
Those count a window and a slant as solid in `fences`, `player_walls`, `barriers` and `hazards`,
and as open in `walls`. The questions about lines, `sees`, `clear_line` and `ray`, include walls.
"""

import math
from itertools import pairwise
from math import trunc  # It gives the same as `int`, in half the time.
from typing import Literal, NamedTuple

import numpy as np

from core.geometry import EPSILON, Cell, Point, ahead
from core.space.grid import Grid
from core.space.obstacles import Obstacles
from core.space.relief import Relief
from core.space.shortcuts import WIDEST, Shortcuts
from core.space.surfaces import Surfaces

CLIMB = 0.4  # Every walker steps up by this much at most.
ANY_HEIGHT = math.inf  # The player drops by this much, and a flyer both climbs and drops by it.
LEAST_OPENING = 0.8  # Any body passes between a floor and a ceiling that are this far apart.
EYE = 0.7  # Sight runs from this far above one body's feet to this far above another's.
VERTICAL_REACH = 0.6  # Touch, melee, pickups, switches and exits reach this far up or down.
_SHORT_WAY = 1.5  # A longer way past a cliff is judged in halves, since one is often plainly clear.

_Block = tuple[int, int, int, int]  # These are the first column and row, and then the last.


class Barrier(NamedTuple):
    """Why a body cannot take a step."""

    kind: Literal["ledge", "drop", "opening"]
    size: float  # This is how high the ledge is, how deep the drop, or how tall the opening.
    limit: float  # This is the most that the body climbs or drops, or the least that it needs.

    def __str__(self) -> str:
        """Return the reason in words: "the ledge is 1.2 high, and it can climb only 0.4"."""
        size = f"{round(self.size, 2):g}"
        if self.kind == "ledge":
            return f"the ledge is {size} high, and it can climb only {self.limit:g}"
        if self.kind == "drop":
            return f"the drop is {size} deep, and it can drop only {self.limit:g}"
        return f"the opening is {size} high, and it needs {self.limit:g}"


def barrier_between(
    start: float, end: float, ceiling: float, drop: float, climb: float = CLIMB
) -> Barrier | None:
    """Return what bars a step from one floor's height to another's, under a ceiling, or None.

    This is the whole rule of walking. Code that plans for floors at other heights than they have
    now may call it with those heights.
    """
    if end - start > climb + EPSILON:
        return Barrier("ledge", end - start, climb)
    opening = ceiling - (start if start > end else end)
    if opening < LEAST_OPENING - EPSILON:
        return Barrier("opening", max(0.0, opening), LEAST_OPENING)
    if start - end > drop + EPSILON:
        return Barrier("drop", start - end, drop)
    return None


def is_within_reach(z: float, other_z: float) -> bool:
    """Return whether two heights are near enough for a touch, a blow, a pickup or a switch."""
    return abs(z - other_z) <= VERTICAL_REACH + EPSILON


class Ground:
    """Each cell's floor as it stands now, its ceiling, and what they let through.

    The lists are indexed by `[y][x]`, and are for the rules. The arrays are indexed by `[y, x]`,
    and are for drawing. Read them freely, but change a floor only through `set_height`.
    """

    def __init__(self, relief: Relief, grid: Grid) -> None:
        self.relief = relief
        self._grid = grid
        self.is_flat = relief.is_flat  # The level has no floors, lifts, moves, windows or slants.
        self.has_heights = relief.has_heights  # It has floors, a lift or a move.
        self.revision = 0  # This grows whenever a floor moves, which is on every tick of a ride.

        self.floor = relief.floor.copy()
        self.ceiling = relief.ceiling  # Under the sky, this is how high the walls are drawn.
        self.sky = relief.sky
        self.windows = relief.windows
        self.slants = np.zeros_like(relief.windows)
        for x, y in relief.slants:
            self.slants[y, x] = True

        self.floors: list[list[float]] = self.floor.tolist()
        # The sky stops nothing, so in this list its height is infinite.
        self.ceilings: list[list[float]] = np.where(self.sky, math.inf, self.ceiling).tolist()

        self.platforms = relief.platforms
        # This gives, for each cell whose floor can move, its place in `platforms`.
        self.platform_at = {
            cell: number for number, one in enumerate(self.platforms) for cell in one.cells
        }
        # A footprint that `fits` among these, or `can_slide`, stays at one height. They never
        # change, wherever the floors move to.
        self.uneven = Obstacles(relief.uneven())
        # This says, by row and column, whether a cell and the eight round it are such ground.
        self.even = self.uneven.open_cells()
        self._surfaces = Surfaces(relief, self.floors, self.ceilings)
        self._shortcuts = Shortcuts(relief, CLIMB, LEAST_OPENING)
        # This saves `room_at` time. The blocks listed after it are forgotten when any floor moves.
        self._rooms: dict[_Block, tuple[float, float]] = {}
        self._moving_rooms: list[_Block] = []
        self._can_move = [row.tobytes() for row in relief.moving()]

    # Floors and ceilings

    def floor_at(self, point: Point) -> float:
        """Return the floor's height at a point or a cell. Off the map, it is 0."""
        x, y = point
        if 0 <= x < self.uneven.width and 0 <= y < self.uneven.height:
            return self.floors[trunc(y)][trunc(x)]
        return 0.0

    def floor_under(self, point: Point, radius: float) -> float:
        """Return the height at which a body stands, which is the highest floor under it."""
        return self.room_at(point, radius)[0]

    def room_at(self, point: Point, radius: float) -> tuple[float, float]:
        """Return the highest floor and the lowest ceiling over a square footprint."""
        x, y = point
        radius -= EPSILON
        block = (trunc(x - radius), trunc(y - radius), trunc(x + radius), trunc(y + radius))
        return self._rooms.get(block) or self._measure_room(block)

    def _measure_room(self, block: _Block) -> tuple[float, float]:
        """Return what `room_at` does for a block of cells, and remember it."""
        left, top, right, bottom = block
        columns = slice(max(0, left), max(0, right) + 1)
        rows = slice(max(0, top), max(0, bottom) + 1)
        floors = [height for row in self.floors[rows] for height in row[columns]]
        ceilings = [height for row in self.ceilings[rows] for height in row[columns]]
        room = max(floors, default=0.0), min(ceilings, default=math.inf)
        self._rooms[block] = room
        if any(any(row[columns]) for row in self._can_move[rows]):
            self._moving_rooms.append(block)
        return room

    def has_headroom(self, point: Point, radius: float) -> bool:
        """Return whether a body placed here would have the opening that it needs."""
        floor, ceiling = self.room_at(point, radius)
        return ceiling - floor >= LEAST_OPENING - EPSILON

    def stops_of(self, cell: Cell) -> tuple[float, ...]:
        """Return the heights at which a cell's floor can rest. It starts at the first."""
        number = self.platform_at.get(cell)
        return (self.floor_at(cell),) if number is None else self.platforms[number].stops

    def set_height(self, platform: int, height: float) -> None:
        """Put the floors of one of the `platforms` at a height. It carries nothing with it."""
        for x, y in self.platforms[platform].cells:
            self.floors[y][x] = height
            self.floor[y, x] = height
        while self._moving_rooms:
            del self._rooms[self._moving_rooms.pop()]
        self.revision += 1

    # Walking

    def cell_barrier(
        self, start: Cell, end: Cell, drop: float, climb: float = CLIMB
    ) -> Barrier | None:
        """Return what bars a step between two cells of the map that share a side, or None."""
        x0, y0 = start
        x1, y1 = end
        ceiling = min(self.ceilings[y0][x0], self.ceilings[y1][x1])
        return barrier_between(self.floors[y0][x0], self.floors[y1][x1], ceiling, drop, climb)

    def barrier(
        self, start: Point, end: Point, radius: float, drop: float, climb: float = CLIMB
    ) -> Barrier | None:
        """Return the first thing that bars a footprint from going straight to `end`, or None.

        The way may be of any length, and each rise and fall along it is judged alone, so it may
        go up a flight of stairs. The body's height at the end is `floor_under(end, radius)`.
        """
        takes_stairs = radius <= WIDEST and drop >= CLIMB and climb >= CLIMB
        doubtful = self._shortcuts.cliffs if takes_stairs else self.uneven
        if doubtful.can_slide(start, end, radius):
            return None
        x, y = start
        dx = end[0] - x
        dy = end[1] - y
        if abs(dx) + abs(dy) > _SHORT_WAY:
            middle = (x + dx / 2, y + dy / 2)
            first = self.barrier(start, middle, radius, drop, climb)
            return first or self.barrier(middle, end, radius, drop, climb)
        # The cells under the footprint change only where one of its edges crosses a grid line.
        reach = radius - EPSILON
        shares = _edge_crossings(x, dx, reach) + _edge_crossings(y, dy, reach)
        if not shares:
            return None
        shares.sort()
        places = [
            (x + dx * (early + late) / 2, y + dy * (early + late) / 2)
            for early, late in pairwise(shares)
        ]
        height = self.floor_under(start, radius)
        for place in (*places, end):
            floor, ceiling = self.room_at(place, radius)
            if found := barrier_between(height, floor, ceiling, drop, climb):
                return found
            height = floor
        return None

    def has_cliff_near(self, start: Point, end: Point, radius: float) -> bool:
        """Return whether there may be a ledge or a drop in the box round a footprint's move."""
        return not self._shortcuts.cliffs.box_is_clear(start, end, radius)

    def can_walk(
        self, start: Point, end: Point, radius: float, drop: float, climb: float = CLIMB
    ) -> bool:
        """Return whether there is no `barrier` on the straight way from start to end."""
        return self.barrier(start, end, radius, drop, climb) is None

    # Lines

    def sees(self, start: Point, start_z: float, end: Point, end_z: float) -> bool:
        """Return whether two bodies, whose feet are at these heights, see each other's eyes."""
        return self.clear_line(start, start_z + EYE, end, end_z + EYE)

    def clear_line(
        self,
        start: Point,
        start_height: float,
        end: Point,
        end_height: float,
        walls: Obstacles | None = None,
    ) -> bool:
        """Return whether a line meets no wall, floor, ceiling, sill, lintel or slant.

        `walls` stand in for the grid's own, as a bolt's do. On a flat level, only walls count.
        """
        if not (walls or self._grid.walls).clear_line(start, end):
            return False
        return self.is_flat or self._first_met(start, start_height, end, end_height) is None

    def ray(
        self,
        origin: Point,
        height: float,
        angle: float,
        slope: float,
        limit: float,
        walls: Obstacles | None = None,
    ) -> tuple[float, bool]:
        """Return how far a ray goes over the map, up to the limit, and whether it met anything.

        It starts at a height, and rises by `slope` for each cell that it travels. It meets what
        `clear_line` does.
        """
        distance, wall = (walls or self._grid.walls).ray(origin, angle, limit)
        if self.is_flat or not distance:
            return distance, wall is not None
        # Stopping a hair short keeps the line out of the wall's own cell.
        length = max(0.0, distance - EPSILON)
        end = ahead(origin, angle, length)
        share = self._first_met(origin, height, end, height + slope * length)
        if share is not None:
            return share * length, True
        return distance, wall is not None

    def _first_met(
        self, start: Point, start_height: float, end: Point, end_height: float
    ) -> float | None:
        """Return the share of a line, with no wall on it, before the first surface, or None."""
        low, high = start_height, end_height
        if low > high:
            low, high = high, low
        if self._shortcuts.is_open(start, end, low, high):
            return None
        return self._surfaces.first_met(start, start_height, end, end_height)


def _edge_crossings(start: float, move: float, reach: float) -> list[float]:
    """Return the shares of a move along one axis at which a footprint's edges cross grid lines."""
    shares = []
    for edge in (start - reach, start + reach):
        first = math.floor(edge)
        last = math.floor(edge + move)
        if first > last:
            first, last = last, first
        for line in range(first + 1, last + 1):
            shares.append((line - edge) / move)
    return shares
