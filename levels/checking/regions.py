"""Merges a level's floor into regions, so that a search over its states stays small.

A region is connected floor on which nothing can change or be set off. Each cell that can open or
shut is a region of its own, so there are about as many regions as rooms, locks and moving walls.
On a level with heights, a region can be walked in every direction, so ledges bound it, and each
floor that moves is a region of its own.
"""

from collections import defaultdict
from collections.abc import Iterable

from core.geometry import SIDES, Cell
from core.level import Level
from core.level_ground import build_ground
from core.play.walkways import Walkways
from core.space import tiles
from core.space.grid import flood

SHOT_STEPS = 12  # An enemy can be shot from this many cells away, over pits and through grates.


class Regions:
    """The regions of a level, each known by a number, and which of them touch."""

    def __init__(self, level: Level) -> None:
        self._grid = level.grid()
        self.walkways: Walkways | None = None  # Only a level with heights has these.
        if level.has_heights:
            self.walkways = Walkways(level, build_ground(level, self._grid))
        moving = level.cells_that_open() | level.cells_that_shut()
        gates = moving.union(level.cells("".join(tiles.LOCKS)))
        floor = set(level.cells(tiles.OPEN + tiles.DOOR + tiles.SECRET)) - gates
        floor -= set(level.clutter(kegs=False))
        areas_at = _watched_areas_by_cell(level)

        self.of_cell = {cell: number for number, cell in enumerate(sorted(gates))}
        for cell in sorted(floor):
            if cell not in self.of_cell:
                alike = _floor_in_same_areas(cell, floor, areas_at, self.walkways)
                self.of_cell |= dict.fromkeys(alike, len(self.of_cell))
        # These are the names of the areas that each region lies in, of those that triggers watch.
        self.areas = {region: areas_at[cell] for cell, region in self.of_cell.items()}

        self.walls: set[int] = set()  # These start as a wall, a grate or a pit.
        self.doors: dict[int, str] = {}  # These start as a door or a secret wall, with this tile.
        for cell in gates:
            tile = self._grid.tile(cell)
            if tile in tiles.MOVABLE:
                self.walls.add(self.of_cell[cell])
            elif tile in tiles.DOORS + tiles.SECRET:
                self.doors[self.of_cell[cell]] = tile

        # Two regions can only meet at a gate, or at the edge of an area.
        self.neighbours = defaultdict[int, set[int]](set)
        for cell in gates | {cell for cell in floor if areas_at[cell]}:
            region = self.of_cell[cell]
            for other in self.beside(cell) - {region}:
                self.neighbours[region].add(other)
                self.neighbours[other].add(region)

        # On a level with heights, these are the steps that may lead out of each region.
        self.crossings = defaultdict[int, list[tuple[Cell, Cell]]](list)
        if self.walkways:
            self._find_crossings(self.walkways)

    def _find_crossings(self, walkways: Walkways) -> None:
        """List the steps between regions, but only one of those that are at the same heights."""
        floors = walkways.ground.floors
        ceilings = walkways.ground.ceilings
        seen = set()
        for (x, y), region in self.of_cell.items():
            for dx, dy in SIDES:
                other = self.of_cell.get((x + dx, y + dy), region)
                if other == region:
                    continue
                ceiling = min(ceilings[y][x], ceilings[y + dy][x + dx])
                crossing = (region, other, floors[y][x], floors[y + dy][x + dx], ceiling)
                if crossing not in seen:
                    seen.add(crossing)
                    self.crossings[region].append(((x, y), (x + dx, y + dy)))
                    self.neighbours[region].add(other)

    def starts_shut(self, region: int) -> bool:
        return region in self.walls or region in self.doors

    def holding(self, cells: Iterable[Cell]) -> set[int]:
        """Return the regions that the cells lie in."""
        return {self.of_cell[cell] for cell in cells if cell in self.of_cell}

    def beside(self, cell: Cell) -> set[int]:
        """Return the regions that share a side with the cell."""
        x, y = cell
        return self.holding((x + dx, y + dy) for dx, dy in SIDES)

    def overlooking(self, cells: list[Cell]) -> set[int]:
        """Return the regions from which one of the cells can be shot at."""
        if self._grid.barriers is self._grid.walls and not self.walkways:
            return self.holding(cells)
        in_range: set[Cell] = set()
        for cell in cells:
            if cell not in in_range:
                in_range.update(flood(cell, self._grid.carries_sound, SHOT_STEPS))
        return self.holding(in_range)


def _watched_areas_by_cell(level: Level) -> dict[Cell, frozenset[str]]:
    """Return, for any cell, the names of the areas there that set a trigger off."""
    areas_at = defaultdict[Cell, frozenset[str]](frozenset)
    for name in {trigger.when.enter for trigger in level.triggers if trigger.when.enter}:
        for cell in level.cells_in(name):
            areas_at[cell] |= {name}
    return areas_at


def _floor_in_same_areas(
    start: Cell, floor: set[Cell], areas_at: dict[Cell, frozenset[str]], walkways: Walkways | None
) -> Iterable[Cell]:
    """Return the floor that the player can roam from a cell, without crossing an area's edge."""
    own = areas_at[start]
    if walkways is None:
        return flood(start, lambda cell: cell in floor and areas_at[cell] == own)
    platform_at = walkways.ground.platform_at
    platform = platform_at.get(start)
    found = {start: None}  # A dictionary keeps the order, and so the places that warnings name.
    edge = [start]
    while edge:
        x, y = edge.pop()
        is_even = walkways.ground.even[y][x]
        for dx, dy in SIDES:
            cell = (x + dx, y + dy)
            if cell in found or cell not in floor or areas_at[cell] != own:
                continue
            is_alike = platform_at.get(cell) == platform
            if is_even or (is_alike and walkways.is_level_walk((x, y), cell)):
                found[cell] = None
                edge.append(cell)
    return found
