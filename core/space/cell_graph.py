"""Presents a map as the textbook's graph: cells, eight neighbours, and no cutting of corners."""

import math
from itertools import pairwise

from core.base.clock import round_up
from core.geometry import EPSILON, SIDES, Cell, Point, cell_of, cells_under, toward
from core.space.ground import CLIMB, Barrier, Ground
from core.space.obstacles import Obstacles

DIAGONAL = math.sqrt(2)
# The textbook's walker has no width but this, which keeps it from slipping past a corner.
HAIR = 3 * EPSILON
_DIAGONALS = ((1, 1), (-1, 1), (-1, -1), (1, -1))
_PROBE = 0.05  # A leg is searched for the wall that bars it at intervals of this many cells.

Neighbours = tuple[tuple[Cell, float], ...]


def octile_distance(start: Cell, end: Cell) -> float:
    """Return the length of the shortest way between two cells, if nothing were in the way."""
    across = abs(start[0] - end[0])
    down = abs(start[1] - end[1])
    return max(across, down) + (DIAGONAL - 1) * min(across, down)


def length_of(route: list[Cell] | list[Point]) -> float:
    return math.fsum(math.dist(start, end) for start, end in pairwise(route))


class CellGraph:
    """The cells in which one body can stand, and the steps that it can take between them.

    A body that is wider than a cell stands in a square of cells, and the cell at the middle of
    that square stands for it.
    """

    def __init__(
        self,
        walls: Obstacles,
        ground: Ground | None = None,
        radius: float = HAIR,
        drop: float = CLIMB,
        climb: float = CLIMB,
    ) -> None:
        """Heights count only if there is a `ground`."""
        self.walls = walls
        self.ground = ground if ground and ground.has_heights else None
        self.radius = radius
        self._limits = (drop, climb)
        self.width = walls.width
        self.height = walls.height
        span = max(1, round_up(2 * radius))
        self.span = span  # The body's square is this many cells wide.
        self._free = walls.clearance(span)
        self._inset = span // 2  # A square's top left cell is this far before its middle one.
        self._offset = span / 2 - self._inset
        self._neighbours: dict[Cell, Neighbours] = {}

    def is_on_map(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def is_open(self, cell: Cell) -> bool:
        x = cell[0] - self._inset
        y = cell[1] - self._inset
        on_map = 0 <= x < self.width and 0 <= y < self.height
        return on_map and bool(self._free[(y + 1) * (self.width + 2) + x + 1])

    def place_of(self, cell: Cell) -> Point:
        """Return where the body's middle is when it stands in a cell."""
        return cell[0] + self._offset, cell[1] + self._offset

    def cells_near(self, point: Point, reach: int) -> list[Cell]:
        """Return the open cells up to `reach` columns and rows from a point, the nearest first."""
        x, y = cell_of(point)
        offsets = range(-reach, reach + 1)
        cells = [(x + across, y + down) for down in offsets for across in offsets]
        cells.sort(key=lambda cell: math.dist(self.place_of(cell), point))
        return [cell for cell in cells if self.is_open(cell)]

    def neighbours(self, cell: Cell) -> Neighbours:
        """Return the cells that are one step away, each with the length of that step."""
        found = self._neighbours.get(cell)
        if found is None:
            found = self._find_neighbours(cell) if self.is_open(cell) else ()
            self._neighbours[cell] = found
        return found

    def _find_neighbours(self, cell: Cell) -> Neighbours:
        x, y = cell
        is_level = self._is_level_round(cell)
        sides = []
        for across, down in SIDES:
            side = (x + across, y + down)
            if self.is_open(side) and (is_level or not self.barrier(cell, side)):
                sides.append(side)
        found = [(side, 1.0) for side in sides]
        for across, down in _DIAGONALS:
            beside = (x + across, y)
            ahead = (x, y + down)
            corner = (x + across, y + down)
            if not (beside in sides and ahead in sides and self.is_open(corner)):
                continue
            if is_level or not any(self.barrier(way, corner) for way in (cell, beside, ahead)):
                found.append((corner, DIAGONAL))
        return tuple(found)

    def _is_level_round(self, cell: Cell) -> bool:
        """Return whether heights are sure to bar no step from this cell."""
        if self.ground is None:
            return True
        return self.ground.uneven.fits(self.place_of(cell), self.radius + 1)

    def barrier(self, start: Cell, end: Cell) -> Barrier | None:
        """Return the ledge, drop or low opening that bars a straight walk, or None."""
        if self.ground is None:
            return None
        places = (self.place_of(start), self.place_of(end))
        return self.ground.barrier(*places, self.radius, *self._limits)

    def can_walk(self, start: Point, end: Point) -> bool:
        """Return whether the body can go straight from one point to another."""
        if not self.walls.can_slide(start, end, self.radius):
            return False
        return self.ground is None or self.ground.can_walk(start, end, self.radius, *self._limits)

    def obstacle(self, start: Cell, end: Cell) -> str | None:
        """Say what bars a straight walk between two cells of the map, or return None."""
        begin = self.place_of(start)
        finish = self.place_of(end)
        if self.walls.can_slide(begin, finish, self.radius):
            barrier = self.barrier(start, end)
            return f"cannot be walked: {barrier}" if barrier else None
        for step in range(math.ceil(math.dist(begin, finish) / _PROBE) + 1):
            for x, y in cells_under(toward(begin, finish, step * _PROBE), self.radius):
                if self.walls.solid(x, y):
                    return f"goes through the wall at {x},{y}"
        return "cuts the corner of a wall"
