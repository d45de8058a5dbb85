"""Your search. As it stands it is depth-first, so it finds a route, but seldom a good one."""

from collections.abc import Generator

from hellcast import Pathfinder, SearchGrid

Cell = tuple[int, int]


class Mine(Pathfinder):
    name = "mine"
    summary = "it was the last to be found"

    def search(
        self, grid: SearchGrid, start: Cell, goal: Cell
    ) -> Generator[Cell, None, list[Cell] | None]:
        parents = {start: start}
        frontier = [start]
        while frontier:
            cell = frontier.pop()
            yield cell
            if cell == goal:
                route = [goal]
                while route[-1] != start:
                    route.append(parents[route[-1]])
                return route[::-1]
            for neighbour, _cost in grid.neighbours(cell):
                if neighbour not in parents:
                    parents[neighbour] = cell
                    frontier.append(neighbour)
        return None
