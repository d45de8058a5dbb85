"""Defines the class that a mod's search derives from, and the adapter that checks what it does.

Every public name of `Pathfinder` and of `SearchGrid` is promised to users.
"""

from collections.abc import Callable, Generator, Iterable, Sequence
from itertools import islice, pairwise
from operator import index
from types import FrameType, GeneratorType, TracebackType
from typing import Any

from core import behaviour
from core.behaviour import Exploration
from core.space.cell_graph import CellGraph, octile_distance

Cell = tuple[int, int]

# A search is taken to be in a loop once it has yielded this many times for each cell of the map,
# and at least `LEAST_YIELD_LIMIT` times. A route may be no longer than that either.
YIELDS_PER_CELL = 8
LEAST_YIELD_LIMIT = 50_000


class SearchGrid:
    """The map as one body can walk it. A cell is `(x, y)`, counted from 0 at the top left."""

    def __init__(self, graph: CellGraph) -> None:
        self._graph = graph

    @property
    def width(self) -> int:
        return self._graph.width

    @property
    def height(self) -> int:
        return self._graph.height

    def neighbours(self, cell: Sequence[int]) -> list[tuple[Cell, float]]:
        """Return a `(cell, cost)` pair for each step from a cell. A diagonal costs √2."""
        return list(self._graph.neighbours(_as_cell(cell)))

    def estimate(self, cell: Sequence[int], goal: Sequence[int]) -> float:
        """Return what the way would cost with nothing in it, which is never too much."""
        return octile_distance(_as_cell(cell), _as_cell(goal))

    def is_open(self, cell: Sequence[int]) -> bool:
        """Return whether the body can stand in a cell."""
        return self._graph.is_open(_as_cell(cell))

    def is_clear(self, start: Sequence[int], end: Sequence[int]) -> bool:
        """Return whether the body can walk straight from one cell to another, however far."""
        graph = self._graph
        return graph.can_walk(graph.place_of(_as_cell(start)), graph.place_of(_as_cell(end)))


class Pathfinder:
    """A search of your own. One object serves every search, so keep nothing in it between them."""

    name: str = ""
    summary: str = ""

    def search(
        self, grid: SearchGrid, start: Cell, goal: Cell
    ) -> Generator[Cell, None, Sequence[Cell] | None]:
        """Yield each cell as it is expanded. Return the route from start to goal, or None."""
        raise NotImplementedError("define search(self, grid, start, goal)")


class AdaptedPathfinder(behaviour.Pathfinder):
    """Runs a user's pathfinder, and turns whatever it does wrong into a fault."""

    def __init__(self, own: Pathfinder, describe: Callable[[BaseException], str]) -> None:
        """Wrap the user's pathfinder, `own`. `describe` words an exception that it raises."""
        self._own = own
        self._describe = describe
        self.name = own.name
        self.summary = own.summary

    def explore(self, graph: CellGraph, start: Cell, goal: Cell) -> Exploration:
        attempt = _Attempt(self._own, graph, start, goal)
        try:
            self.invoke(attempt.run)
        except (Exception, SystemExit) as error:
            fault = f"{self._describe(error)} (in the pathfinder {self.name})"
            return Exploration(attempt.expanded, [], fault)
        return Exploration(attempt.expanded, attempt.route)

    def invoke(self, search: Callable[[], None]) -> None:
        """Run the user's code. The core has no clock, so a subclass adds the time limit."""
        search()


class _Attempt:
    """One call of a user's `search`."""

    def __init__(self, own: Pathfinder, graph: CellGraph, start: Cell, goal: Cell) -> None:
        self._own = own
        self._graph = graph
        self._start = start
        self._goal = goal
        self._limit = max(LEAST_YIELD_LIMIT, YIELDS_PER_CELL * graph.width * graph.height)
        self._frame: FrameType | None = None  # It tells which line has yielded or returned.
        self.expanded: list[Cell] = []
        self.route: list[Cell] = []

    def run(self) -> None:
        answer: object = self._own.search(SearchGrid(self._graph), self._start, self._goal)
        try:
            if isinstance(answer, GeneratorType):  # A search need not yield at all.
                self._frame = answer.gi_frame
                answer = self._drain(answer)
            if answer is not None:
                self.route = self._checked_route(answer)
        except BaseException as error:
            self._blame_line(error)
            raise

    def _blame_line(self, error: BaseException) -> None:
        """Make the search's last line part of a traceback that did not pass through it."""
        frame = self._frame
        if frame is not None:
            line = frame.f_lineno or frame.f_code.co_firstlineno
            error.__traceback__ = TracebackType(error.__traceback__, frame, frame.f_lasti, line)

    def _drain(self, search: Generator[object, None, object]) -> object:
        """Collect the cells that the search yields, and return what it returns."""
        for _ in range(self._limit):
            try:
                yielded = next(search)
            except StopIteration as end:
                return end.value
            self.expanded.append(self._cell_on_map(yielded))
        cure = "it may be in a loop, so check that it expands no cell twice"
        raise RuntimeError(f"search() yielded {self._limit:,} cells without returning; {cure}")

    def _cell_on_map(self, value: object) -> Cell:
        cell = _as_cell(value)
        if not self._graph.is_on_map(cell):
            size = f"{self._graph.width} x {self._graph.height}"
            raise ValueError(f"{_text(cell)} is off the map, which is {size}")
        return cell

    def _checked_route(self, answer: object) -> list[Cell]:
        cure = "return the cells from start to goal, or None"
        if not isinstance(answer, Iterable):
            raise TypeError(f"search() returned {repr(answer)[:40]}; {cure}")
        route = [self._cell_on_map(cell) for cell in islice(answer, self._limit)]
        if not route:
            raise ValueError(f"search() returned an empty route; {cure}")
        if (route[0], route[-1]) != (self._start, self._goal):
            given = f"from {_text(route[0])} to {_text(route[-1])}"
            wanted = f"from {_text(self._start)} to {_text(self._goal)}"
            raise ValueError(f"the route runs {given}, not {wanted}; {cure}")
        for start, end in pairwise(route):
            if obstacle := self._graph.obstacle(start, end):
                raise ValueError(f"the route from {_text(start)} to {_text(end)} {obstacle}")
        return route


def _as_cell(value: Any) -> Cell:
    try:
        x, y = value
        return index(x), index(y)
    except (TypeError, ValueError):
        cure = "give (x, y), two whole numbers"
        raise TypeError(f"{repr(value)[:40]} is not a cell; {cure}") from None


def _text(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"
