"""Works out a search's open cells, costs and parents from the order in which it expanded cells."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from core.behaviour import Exploration
from core.geometry import Cell
from core.navigation.study.record import TIE, Node, SearchRecord
from core.space.cell_graph import CellGraph, octile_distance


def retrace(
    expanded: Iterable[Cell],
    entries: Iterable[tuple[Cell, float]],
    neighbours: Callable[[Cell], Iterable[tuple[Cell, float]]],
    estimate: Callable[[Cell], float],
    record: SearchRecord,
    tie: float = TIE,
) -> Iterator[None]:
    """Fill the record, and yield after each step.

    The search began with the `entries` open, each at its cost. A cell's parent is the expanded
    neighbour that gives it the shortest way, by more than `tie`.
    """
    best: dict[Cell, Node] = {}
    closed: set[Cell] = set()

    def offer(cell: Cell, g: float, parent: Cell | None) -> None:
        known = best[cell].g if cell in best else None
        if cell not in closed and (known is None or g < known - tie):
            best[cell] = Node(cell, g, estimate(cell), parent)
            record.offer(best[cell])

    for cell, cost in entries:
        offer(cell, cost, None)
    for cell in expanded:
        node = best.get(cell) or Node(cell, None, estimate(cell), None)
        closed.add(cell)
        record.expand(node)
        if node.g is not None:
            for neighbour, length in neighbours(cell):
                offer(neighbour, node.g + length, cell)
        yield


def retrace_exploration(
    exploration: Exploration, graph: CellGraph, start: Cell, goal: Cell, record: SearchRecord
) -> Iterator[None]:
    """Fill the record with what a mod's pathfinder did, and yield after each step."""

    def neighbours(cell: Cell) -> Iterable[tuple[Cell, float]]:
        return () if cell == goal else graph.neighbours(cell)

    estimate = partial(octile_distance, goal)
    yield from retrace(exploration.expanded, [(start, 0.0)], neighbours, estimate, record)
    record.route = exploration.route
    record.fault = exploration.fault
    if exploration.fault:
        record.outcome = "fault"
    else:
        record.outcome = "found" if exploration.route else "unreachable"
