"""Holds the map that searches run on, with the walls that the user has drawn or rubbed out."""

from dataclasses import replace

from app.model.errors import UsageError
from core.geometry import SIDES, Cell, cell_of
from core.level import Level
from core.level_ground import build_ground
from core.space import tiles
from core.space.cell_graph import CellGraph
from core.space.grid import Grid, flood
from core.space.obstacles import Obstacles

_NAMES = {
    **tiles.NAMES,
    **dict.fromkeys(tiles.DOORS, "door"),
    **dict.fromkeys(tiles.WALLS + tiles.SECRET, "wall"),
    tiles.EXIT: "exit",
    tiles.SWITCH: "switch",
    tiles.WATER: "water",
}


class Board:
    """A map, and the graph that one walker finds in it."""

    def __init__(self, grid: Grid, graph: CellGraph) -> None:
        self.grid = grid
        self.graph = graph

    def is_solid(self, cell: Cell) -> bool:
        return self.graph.walls.solid(*cell)

    def name_of(self, cell: Cell) -> str:
        """Return what a cell holds, such as "wall" or "floor"."""
        tile = self.grid.tile(cell)
        if tile in tiles.OPEN and self.is_solid(cell) and cell in self.grid.cluttered:
            return "prop"
        return _NAMES.get(tile, "floor")


class LevelBoard(Board):
    """A level as it starts, but with its doors open. Drawing on it never changes the file."""

    def __init__(self, level: Level) -> None:
        self._original = level
        self.reset()

    def reset(self) -> None:
        """Take back all that has been drawn."""
        self._level = self._original
        self._clutter = self._level.clutter()
        self._rebuild()

    def _rebuild(self) -> None:
        level = self._level
        self.grid = Grid(list(level.rows), cluttered=self._clutter)
        solid = self.grid.barriers.mask & ~self.grid.where(tiles.DOORS)
        ground = build_ground(level, self.grid) if level.has_heights else None
        self.graph = CellGraph(Obstacles(solid), ground)

    def draw(self, cells: list[Cell], *, solid: bool) -> None:
        """Turn cells into walls, or into floor that is level with the floor beside it."""
        rows = list(self._level.rows)
        floors = list(self._level.floors)
        for x, y in cells:
            if floors and not solid and rows[y][x] in tiles.WALLS:
                beside = [(x + across, y + down) for across, down in SIDES]
                open_beside = filter(self.graph.is_open, beside)
                notch = max((floors[row][column] for column, row in open_beside), default=".")
                floors[y] = _with(floors[y], x, notch)
            rows[y] = _with(rows[y], x, tiles.WALL if solid else tiles.FLOOR)
        self._clutter = [cell for cell in self._clutter if cell not in cells]
        self._level = replace(self._level, rows=tuple(rows), floors=tuple(floors))
        self._rebuild()

    def choose_ends(self, start: Cell | None, goal: Cell | None) -> tuple[Cell, Cell]:
        """Check the ends that were given, and choose any that was not.

        The start is then the player's, and the goal is the cell that is the most steps from it.
        """
        if start is None:
            start = cell_of(self._original.start)
        self._check_end("--from", start)
        if goal is None:
            in_reach = set(flood(start, self.graph.is_open, can_step=self._can_step))
            *_, goal = flood(start, in_reach.__contains__)
        self._check_end("--to", goal)
        return start, goal

    def _can_step(self, start: Cell, end: Cell) -> bool:
        """Return whether a search may take this step, which it may not up a ledge."""
        return any(cell == end for cell, _ in self.graph.neighbours(start))

    def _check_end(self, option: str, cell: Cell) -> None:
        graph = self.graph
        given = f"{option} {cell[0]},{cell[1]}"
        if not graph.is_on_map(cell):
            limits = f"x from 0 to {graph.width - 1}, and y from 0 to {graph.height - 1}"
            raise UsageError(f"{given} is off the map; give {limits}")
        if graph.is_open(cell):
            return
        cure = "choose an open cell"
        nearest = next(filter(graph.is_open, flood(cell, graph.is_on_map)), None)
        if nearest is not None:
            cure += f", such as {nearest[0]},{nearest[1]}"
        raise UsageError(f"{given} is in the {self.name_of(cell)}; {cure}")


def _with(row: str, column: int, character: str) -> str:
    return row[:column] + character + row[column + 1 :]
