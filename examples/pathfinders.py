"""Two searches of your own, to race against the textbook's or to give to a monster.

hellcast search examples/pathfinders.toml --mod examples/pathfinders.py \
    --algorithm astar --algorithm hasty --algorithm theta
hellcast play --level examples/pathfinders.toml --mod examples/pathfinders.py --debug
"""

import heapq
import math
from collections.abc import Generator

from hellcast import Pathfinder, SearchGrid

Cell = tuple[int, int]


class Hasty(Pathfinder):
    """Weighted A*. It tries far fewer cells, and its route is at most twice the shortest."""

    name = "hasty"
    summary = "it has the least g + 2h"

    def search(
        self, grid: SearchGrid, start: Cell, goal: Cell
    ) -> Generator[Cell, None, list[Cell] | None]:
        costs = {start: 0.0}
        parents: dict[Cell, Cell] = {}
        frontier = [(0.0, start)]
        closed = set()
        while frontier:
            _, cell = heapq.heappop(frontier)
            if cell in closed:
                continue
            closed.add(cell)
            yield cell
            if cell == goal:
                return route_to(goal, parents)
            for neighbour, _ in grid.neighbours(cell):
                parent = self.parent_for(grid, neighbour, cell, parents)
                cost = costs[parent] + math.dist(parent, neighbour)
                if neighbour not in closed and cost < costs.get(neighbour, math.inf):
                    costs[neighbour] = cost
                    parents[neighbour] = parent
                    priority = cost + self.estimate(grid, neighbour, goal)
                    heapq.heappush(frontier, (priority, neighbour))
        return None

    def parent_for(
        self, grid: SearchGrid, neighbour: Cell, cell: Cell, parents: dict[Cell, Cell]
    ) -> Cell:
        return cell

    def estimate(self, grid: SearchGrid, cell: Cell, goal: Cell) -> float:
        return 2 * grid.estimate(cell, goal)


class Theta(Hasty):
    """Theta*. A cell takes its grandparent as its parent if it can, so legs run at any angle."""

    name = "theta"
    summary = "it has the least g + h, by straight lines"

    def parent_for(
        self, grid: SearchGrid, neighbour: Cell, cell: Cell, parents: dict[Cell, Cell]
    ) -> Cell:
        grandparent = parents.get(cell, cell)
        return grandparent if grid.is_clear(grandparent, neighbour) else cell

    def estimate(self, grid: SearchGrid, cell: Cell, goal: Cell) -> float:
        return math.dist(cell, goal)


def route_to(goal: Cell, parents: dict[Cell, Cell]) -> list[Cell]:
    route = [goal]
    while route[-1] in parents:
        route.append(parents[route[-1]])
    return route[::-1]
