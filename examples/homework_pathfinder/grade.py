"""Marks each pathfinder out of 100: `python grade.py alice.py bob.py`."""

import heapq
import json
import math
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from hellcast import SearchGrid, search_grid

sys.path.insert(0, str(Path(__file__).parents[1]))
from homework_pathfinder.maps import Cell, Question, questions
from marking import Mark, main

EXAMINER = Path(__file__).with_name("examine.py")
START_SECONDS = 10  # A file has this long to start,
QUESTION_SECONDS = 0.5  # and this much longer for each question.
AT_ONCE = 2  # With more files running together, a small machine would make honest ones late.
FOR_A_ROUTE = 10
FOR_THE_SHORTEST = 20
FOR_FEW_LOOKS = 70  # Only a shortest route earns any of these.
PAR = 0.2  # A search gets them all if it takes this share of the looks of Dijkstra's.


class Solved(NamedTuple):
    question: Question
    grid: SearchGrid
    length: float | None  # This is that of the shortest route, or None if there is no route.
    looks: int  # Dijkstra's search takes this many.


class WrongError(Exception):
    """A file has failed, or given a wrong answer. The text says how."""


def solve(question: Question) -> Solved:
    """Answer a question by Dijkstra's search."""
    grid = search_grid(question.level)
    frontier = [(0.0, question.start)]
    closed: set[Cell] = set()
    while frontier:
        length, cell = heapq.heappop(frontier)
        if cell == question.goal:
            return Solved(question, grid, length, len(closed))
        if cell not in closed:
            closed.add(cell)
            for neighbour, cost in grid.neighbours(cell):
                heapq.heappush(frontier, (length + cost, neighbour))
    return Solved(question, grid, None, len(closed))


def ask(file: str, asked: list[Question]) -> Any:
    """Return a file's answers. It runs in a process of its own, which is ended if it hangs."""
    seconds = START_SECONDS + QUESTION_SECONDS * len(asked)
    try:
        done = subprocess.run(
            [sys.executable, EXAMINER, file],
            input=json.dumps(asked, default=str),
            capture_output=True,
            text=True,
            errors="replace",
            timeout=seconds,
        )
    except subprocess.TimeoutExpired:
        raise WrongError(f"it did not finish within {seconds:g} s") from None
    if done.returncode or not done.stdout:
        last_lines = done.stderr.strip().splitlines() or ["it ended its process"]
        raise WrongError(last_lines[-1][:200])
    return json.loads(done.stdout)


def length_of(route: list[Cell], solved: Solved) -> float:
    """Return a route's length, or raise `WrongError` if it is no route from start to goal."""
    level, start, goal = solved.question
    if route[:1] != [start] or route[-1:] != [goal]:
        raise WrongError(f"on {level.name}, the route does not run from {start} to {goal}")
    length = 0.0
    for cell, after in pairwise(route):
        costs = dict(solved.grid.neighbours(cell))
        if after not in costs:
            raise WrongError(f"on {level.name}, {after} is no neighbour of {cell}")
        length += costs[after]
    return length


def is_shortest(answer: dict[str, Any], solved: Solved) -> bool:
    """Return whether an answer is the best there is. Raise `WrongError` if it is wrong."""
    if answer["route"] is None:
        if solved.length is not None:
            raise WrongError(f"on {solved.question.level.name}, it missed a route")
        return True
    length = length_of([(x, y) for x, y in answer["route"]], solved)
    return math.isclose(length, solved.length or 0)


def economy(looks: int, solved: Solved) -> float:
    """Return 0 for as many looks as Dijkstra's, and 1 at par. Each halving earns the same."""
    share = max(1, looks) / solved.looks
    return max(0, min(1, math.log(share) / math.log(PAR)))


def mark(file: str, paper: list[Solved]) -> Mark:
    """Return a file's mean mark. One wrong answer makes it 0, or guessing would pay."""
    try:
        answers = ask(file, [solved.question for solved in paper])
        shortest = [is_shortest(*pair) for pair in zip(answers, paper, strict=True)]
    except (WrongError, ValueError) as error:
        return Mark(0, str(error))
    marks = []
    for answer, solved, is_best in zip(answers, paper, shortest, strict=True):
        extra = FOR_THE_SHORTEST + FOR_FEW_LOOKS * economy(answer["looks"], solved)
        marks.append(FOR_A_ROUTE + (extra if is_best else 0))
    looks = fmean(answer["looks"] for answer in answers)
    return Mark(fmean(marks), f"{sum(shortest)} of {len(paper)} shortest, {looks:.0f} looks each")


def mark_all(files: list[str], seeds: range) -> dict[str, Mark]:
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(AT_ONCE) as threads:
        paper = [solve(question) for seed in seeds for question in questions(seed, Path(folder))]
        return dict(zip(files, threads.map(partial(mark, paper=paper), files), strict=True))


if __name__ == "__main__":
    main(__doc__, mark_all, seeds=5)
