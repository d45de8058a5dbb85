"""The homeworks on an enemy and on a pathfinder reward effort, and nothing else."""

import importlib
from pathlib import Path

import pytest

from tests.api.test_tournament import in_process  # noqa: F401

EXAMPLES = Path(__file__).parents[2] / "examples"
SOLUTIONS = Path(__file__).with_name("solutions")
ASTAR = (SOLUTIONS / "path_astar.py").read_text()
DIJKSTRA = ASTAR.replace(" + grid.estimate(after, goal)", "")
SEARCH = """
    from hellcast import Pathfinder
    class Mine(Pathfinder):
        def search(self, grid, start, goal):
            {}
    """


@pytest.fixture
def example(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    return importlib.import_module


@pytest.mark.usefixtures("in_process")
def test_a_better_enemy_gets_a_better_mark(example, monkeypatch):
    grade = example("homework_enemy.grade")
    monkeypatch.setattr(grade, "RIVALS", [EXAMPLES / "homework_enemy/rivals/brawler.py"])
    solutions = [SOLUTIONS / f"enemy_{name}.py" for name in ("aims", "dodges", "plans")]
    files = [str(one) for one in (EXAMPLES / "homework_enemy/starter.py", *solutions)]
    scores = [mark.score for mark in grade.mark_all(files, range(1)).values()]
    assert scores[0] == 0 and scores == sorted(set(scores))


@pytest.fixture
def path_mark(example, monkeypatch, tmp_path):
    """Mark a pathfinder on one seed, without starting a process for it."""
    grade = example("homework_pathfinder.grade")
    examine = example("homework_pathfinder.examine")
    paper = [grade.solve(question) for question in grade.questions(0, tmp_path)]
    grids = {solved.question.level: solved.grid for solved in paper}
    monkeypatch.setattr(examine, "search_grid", grids.get)
    monkeypatch.setattr(
        grade, "ask", lambda file, asked: [examine.answer(file, *question) for question in asked]
    )
    return lambda file: grade.mark(str(file), paper)


def test_a_better_search_gets_a_better_mark_and_a_cheat_gains_nothing(path_mark, file):
    starter = EXAMPLES / "homework_pathfinder/starter.py"
    files = [starter, file("d.py", DIJKSTRA), file("a.py", ASTAR), SOLUTIONS / "path_best.py"]
    scores = [path_mark(one).score for one in files]
    assert scores == sorted(set(scores)) and scores[1] == 30
    assert path_mark(file("silent.py", DIJKSTRA.replace("yield cell", "pass"))).score == 30
    for body, note in [("return [start, goal]", "is no neighbour"), ("return", "missed a route")]:
        mark = path_mark(file("cheat.py", SEARCH.format(body)))
        assert mark.score == 0 and note in mark.note


def test_a_search_that_crashes_or_hangs_gets_nothing(example, file, monkeypatch, tmp_path):
    grade = example("homework_pathfinder.grade")
    paper = [grade.solve(grade.questions(0, tmp_path)[0])]
    crash = file("crash.py", SEARCH.format("1 / 0"))
    line = SEARCH[: SEARCH.index("{}")].lstrip("\n").count("\n") + 1
    assert grade.mark(crash, paper) == (0, f"line {line}: ZeroDivisionError: division by zero")
    monkeypatch.setattr(grade, "START_SECONDS", -0.4)
    hang = file("hang.py", SEARCH.format("while True: pass"))
    assert grade.mark(hang, paper) == (0, "it did not finish within 0.1 s")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("me._enemy.hp = 99", "line 1 uses _enemy"),
        ("getattr(me, 'x')", "uses getattr"),
        ("import os", "imports os"),
        ("from core.world import World", "imports core.world"),
        ("from typing import sys as s", "imports sys"),
        ("import math; math.dist = None", "changes math.dist"),
        ("def (", "cannot be read"),
    ],
)
def test_the_rules_catch_a_plain_cheat(line, words, example, file):
    assert words in example("marking").broken_rule(file("m.py", line))


def test_the_rules_pass_honest_files(example, file):
    own = file("m.py", "def _step(self):\n open = []\n open.append(self._step)")
    honest = [own, *SOLUTIONS.glob("*.py"), *EXAMPLES.glob("homework_*/starter.py")]
    assert set(map(example("marking").broken_rule, honest)) == {None}
