"""A*. The tests make the other levels of effort by changing its priority."""

import heapq

from hellcast import Pathfinder


class Mine(Pathfinder):
    name = "mine"

    def search(self, grid, start, goal):
        best = {start: (0, [start])}
        frontier = [(0, start)]
        closed = set()
        while frontier:
            _, cell = heapq.heappop(frontier)
            if cell in closed:
                continue
            closed.add(cell)
            yield cell
            so_far, route = best[cell]
            if cell == goal:
                return route
            for after, cost in grid.neighbours(cell):
                if after not in best or so_far + cost < best[after][0] - 1e-9:
                    best[after] = (so_far + cost, [*route, after])
                    heapq.heappush(frontier, (so_far + cost + grid.estimate(after, goal), after))
        return None
