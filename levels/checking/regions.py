"""Merges a level's floor into regions, so that a search over its states stays small.

A region is connected floor on which nothing can change or be set off. Each cell that can open or
shut is a region of its own, so there are about as many regions as rooms, locks and moving walls.
"""

from collections import defaultdict
from collections.abc import Iterable

from core.geometry import SIDES, Cell
from core.level import Level
from core.space import tiles
from core.space.grid import flood

SHOT_STEPS = 12  # An enemy can be shot from this many cells away, over pits and through grates.


class Regions:
    """The regions of a level, each known by a number, and which of them touch."""

    def __init__(self, level: Level) -> None:
        self._grid = level.grid()
        moving = level.cells_that_open() | level.cells_that_shut()
        gates = moving.union(level.cells("".join(tiles.LOCKS)))
        floor = set(level.cells(tiles.OPEN + tiles.DOOR + tiles.SECRET)) - gates
        floor -= set(level.clutter(kegs=False))
        areas_at = _watched_areas_by_cell(level)

        self.of_cell = {cell: number for number, cell in enumerate(sorted(gates))}
        for cell in sorted(floor):
            if cell not in self.of_cell:
                alike = _floor_in_same_areas(cell, floor, areas_at)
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
        if self._grid.barriers is self._grid.walls:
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
    start: Cell, floor: set[Cell], areas_at: dict[Cell, frozenset[str]]
) -> Iterable[Cell]:
    own = areas_at[start]
    return flood(start, lambda cell: cell in floor and areas_at[cell] == own)
