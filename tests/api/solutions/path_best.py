"""Most effort: A* that breaks ties toward the goal, and first sees if the goal is walled in."""

import heapq

from hellcast import Pathfinder

PEEK = 12


class Mine(Pathfinder):
    name = "mine"

    def search(self, grid, start, goal):
        near_goal = [goal]
        for count, cell in enumerate(near_goal):
            if count == PEEK or cell == start:
                break
            near_goal += [after for after, _ in grid.neighbours(cell) if after not in near_goal]
        else:
            return None
        best = {start: (0, [start])}
        frontier = [(0, 0, start)]
        while frontier:
            _, minus_length, cell = heapq.heappop(frontier)
            so_far, route = best[cell]
            if cell == goal:
                return route
            if -minus_length == so_far:
                yield cell
                for after, cost in grid.neighbours(cell):
                    length = so_far + cost
                    if after not in best or length < best[after][0] - 1e-9:
                        best[after] = (length, [*route, after])
                        total = round(length + grid.estimate(after, goal), 6)
                        heapq.heappush(frontier, (total, -length, after))
        return None
