"""Puts the grader's questions to one file, in a process of its own, so that it can be ended.

It reads the questions from stdin, and prints each route with the looks that it took, as JSON.
"""

import io
import json
import runpy
import sys
import traceback
from collections.abc import Generator, Sequence
from contextlib import redirect_stdout
from operator import index
from typing import Any

from hellcast import Pathfinder, SearchGrid, search_grid

Cell = tuple[int, int]


class CountingGrid:
    """Stands in for a `SearchGrid`, and counts each look at the map, yielded or not."""

    def __init__(self, grid: SearchGrid, looks: list[None]) -> None:
        self._grid = grid
        self._looks = looks
        self.width = grid.width
        self.height = grid.height

    def neighbours(self, cell: Sequence[int]) -> list[tuple[Cell, float]]:
        self._looks.append(None)
        return self._grid.neighbours(cell)

    def is_open(self, cell: Sequence[int]) -> bool:
        self._looks.append(None)
        return self._grid.is_open(cell)

    def estimate(self, cell: Sequence[int], goal: Sequence[int]) -> float:
        return self._grid.estimate(cell, goal)


def load(file: str) -> Any:
    """Run the file afresh, so that it remembers no earlier map, and return its last pathfinder."""
    found = [
        value
        for value in runpy.run_path(file).values()
        if isinstance(value, type) and issubclass(value, Pathfinder) and value is not Pathfinder
    ]
    if not found:
        raise TypeError("it has no subclass of hellcast.Pathfinder")
    return found[-1]()


def answer(file: str, level: str, start: Cell, goal: Cell) -> dict[str, Any]:
    looks: list[None] = []
    route = load(file).search(CountingGrid(search_grid(level), looks), start, goal)
    if isinstance(route, Generator):
        try:
            while True:
                next(route)
        except StopIteration as end:
            route = end.value
    cells = None if route is None else [(index(x), index(y)) for x, y in route]
    return {"route": cells, "looks": len(looks)}


class Discard(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)


def describe(error: Exception, file: str) -> str:
    """Name an error, after the last line of the student's file that it passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == file]
    place = f"line {lines[-1]}: " if lines else ""
    return f"{place}{type(error).__name__}: {error}"


def main(file: str) -> None:
    asked = json.load(sys.stdin)
    try:
        with redirect_stdout(Discard()):
            answers = [
                answer(file, level, tuple(start), tuple(goal)) for level, start, goal in asked
            ]
    except Exception as error:
        sys.exit(describe(error, file))
    print(json.dumps(answers))


if __name__ == "__main__":
    main(sys.argv[1])
