"""Runs the four textbook searches, which differ only in the open cell that they take next."""

import heapq
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count

from core.geometry import Cell
from core.navigation.study.record import TIE, Node, SearchRecord
from core.space.cell_graph import CellGraph, octile_distance

ROUTER = "router"  # This names the enemies' own search, which is not the textbook's.
_PLACES = 8  # Priorities are rounded to this many decimals, so that equal ones tie.


@dataclass(frozen=True)
class Algorithm:
    # This gives an open cell's priority from its g and h. The least is taken first, then the one
    # with the least h, and then the one that has waited longest.
    priority: Callable[[float, float], float]
    estimates: bool  # Without this, h is always 0.
    improves: bool  # An open cell changes its parent when a shorter way to it is found.


ALGORITHMS = {
    "astar": Algorithm(lambda g, h: g + h, estimates=True, improves=True),
    "dijkstra": Algorithm(lambda g, h: g, estimates=False, improves=True),
    "bfs": Algorithm(lambda g, h: 0.0, estimates=False, improves=False),
    "greedy": Algorithm(lambda g, h: h, estimates=True, improves=False),
}


def run_textbook(
    algorithm: Algorithm, graph: CellGraph, start: Cell, goal: Cell, record: SearchRecord
) -> Iterator[None]:
    """Search into the record, and yield after each step, so that the caller can spread the work."""
    frontier: list[tuple[float, float, int, float, Node]] = []
    costs: dict[Cell, float] = {}
    closed: set[Cell] = set()
    arrivals = count()

    def offer(cell: Cell, g: float, parent: Cell | None) -> None:
        h = octile_distance(cell, goal) if algorithm.estimates else 0.0
        node = Node(cell, g, h, parent)
        costs[cell] = g
        record.offer(node)
        priority = round(algorithm.priority(g, h), _PLACES)
        heapq.heappush(frontier, (priority, h, next(arrivals), g, node))

    offer(start, 0.0, None)
    while frontier:
        *_, g, node = heapq.heappop(frontier)
        if node.cell in closed:  # It was offered again, and the better offer has been taken.
            continue
        closed.add(node.cell)
        record.expand(node)
        if node.cell == goal:
            record.route = list(record.way_back(goal, len(record.steps)))[::-1]
            record.outcome = "found"
            return
        for neighbour, length in graph.neighbours(node.cell):
            known = costs.get(neighbour)
            if known is None or (algorithm.improves and g + length < known - TIE):
                offer(neighbour, g + length, node.cell)
        yield
    record.outcome = "unreachable"
