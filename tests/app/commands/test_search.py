"""`hellcast search --json`, and the four textbook searches behind it."""

import math
import random
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest

from tests.app.commands.conftest import trace

ALL_FOUR = "--algorithm astar --algorithm dijkstra --algorithm bfs --algorithm greedy"


def write_level(rows, **layers):
    drawings = {"map": rows, **layers}
    text = "".join(f'{key} = """\n' + "\n".join(one) + '\n"""\n' for key, one in drawings.items())
    Path("s.toml").write_text(text)


def search(hellcast, start, goal, more=""):
    return trace(hellcast, f"search s.toml --from {start} --to {goal} --json {more}")


def steps_from(rows, cell):
    """Yield the textbook's steps, written apart from the game's own graph."""
    x, y = cell
    for across in (-1, 0, 1):
        for down in (-1, 0, 1):
            touched = [(x + across, y + down), (x + across, y), (x, y + down)]
            if (across or down) and all(rows[row][column] != "#" for column, row in touched):
                yield touched[0]


def least_costs(rows, start, cost_of):
    costs = {start: 0}
    changed = [start]
    for cell in changed:
        for other in steps_from(rows, cell):
            if costs[cell] + cost_of(cell, other) < costs.get(other, math.inf) - 1e-9:
                costs[other] = costs[cell] + cost_of(cell, other)
                changed.append(other)
    return costs


def test_a_line_holds_every_step(hellcast):
    write_level(["#####", "#@..#", "##..#", "#####"])
    root = round(math.sqrt(2), 9)
    assert search(hellcast, "1,1", "3,2") == [
        {
            "algorithm": "astar",
            "outcome": "found",
            "route": [[1, 1], [2, 1], [3, 2]],
            "length": pytest.approx(1 + root),
            "steps": [
                {"cell": [1, 1], "g": 0, "h": pytest.approx(1 + root), "parent": None},
                {"cell": [2, 1], "g": 1, "h": root, "parent": [1, 1]},
                {"cell": [3, 2], "g": pytest.approx(1 + root), "h": 0, "parent": [2, 1]},
            ],
        }
    ]


@pytest.mark.parametrize("seed", range(8))
def test_each_search_keeps_its_promise_on_a_random_map(hellcast, seed):
    chance = random.Random(seed)
    inside = ["".join(chance.choices(".#", (4, 1), k=12)) for _ in range(10)]
    rows = ["#" * 16, *(f"#.{row}.#" for row in inside), "#" * 16]
    rows[1] = "#@" + rows[1][2:]
    write_level(rows)
    goal = (14, 10)
    lengths = least_costs(rows, (1, 1), math.dist)
    moves = least_costs(rows, (1, 1), lambda *_: 1)
    astar, dijkstra, bfs, greedy = lines = search(hellcast, "1,1", "14,10", ALL_FOUR)

    assert astar["length"] == dijkstra["length"] == pytest.approx(lengths[goal])
    assert len(bfs["route"]) - 1 == moves[goal]
    assert len(astar["steps"]) <= len(dijkstra["steps"])
    assert greedy["length"] >= astar["length"]
    for ordered in (
        [step["g"] + step["h"] for step in astar["steps"]],
        [step["g"] for step in dijkstra["steps"]],
        [moves[tuple(step["cell"])] for step in bfs["steps"]],
    ):
        assert all(later > earlier - 1e-6 for earlier, later in pairwise(ordered))
    for line in lines:
        costs = {(1, 1): 0}
        for step in line["steps"][1:]:
            cell, parent = tuple(step["cell"]), tuple(step["parent"])
            assert cell not in costs and cell in steps_from(rows, parent)
            costs[cell] = costs[parent] + math.dist(parent, cell)
            assert step["g"] == pytest.approx(costs[cell])
        assert line["length"] == pytest.approx(costs[goal])


def test_greedy_is_misled_where_the_others_are_not(hellcast):
    write_level([".........", ".#######.", "@......#.", "######.#.", "######.#.", "######..."])
    astar, _, _, greedy = search(hellcast, "0,2", "8,2", ALL_FOUR)
    assert (astar["length"], greedy["length"]) == (12, 14)


def test_a_corner_is_not_cut_and_a_search_that_fails_has_tried_everything(hellcast):
    write_level(["@.#.", "..#.", "##.."])
    for line in search(hellcast, "0,0", "3,0", ALL_FOUR):
        assert (line["outcome"], line["route"], line["length"]) == ("unreachable", [], None)
        assert len(line["steps"]) == 4


def test_the_ends_may_be_one_cell_or_left_out_and_doors_are_open(hellcast):
    write_level(["######", "#@.D.#", "######"])
    (line,) = search(hellcast, "2.5,1.5", "2,1")
    assert (line["route"], line["length"]) == ([[2, 1]], 0)
    (line,) = trace(hellcast, "search s.toml --json")
    assert line["route"] == [[1, 1], [2, 1], [3, 1], [4, 1]]


def test_a_ledge_is_no_neighbour_and_stairs_are(hellcast):
    write_level(["@..", "...", "..."], floors=[".44", ".44", ".24"])
    (up,) = search(hellcast, "0,0", "1,0")
    (down,) = search(hellcast, "1,0", "0,0")
    assert up["route"] == down["route"][::-1] == [[0, 0], [0, 1], [0, 2], [1, 2], [1, 1], [1, 0]]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--from 0,1", "--from 0,1 is in the wall; choose an open cell, such as 1,1"),
        ("--to 3,1", "--to 3,1 is in the pit"),
        ("--to 9,1", "--to 9,1 is off the map; give x from 0 to 4, and y from 0 to 2"),
        ("--to=-1,1", "off the map"),
        ("--to 3", "'3' is not a cell"),
        ("--to nan,inf", "is not a cell"),
        ("--algorithm dijkstr", 'did you mean "dijkstra"?'),
    ],
)
def test_bad_input_is_named(hellcast, options, said):
    write_level(["#####", "#@._#", "#####"])
    code, output, errors = hellcast(f"search s.toml --json {options}")
    assert (code, output) == (2, "")
    assert said in errors


def test_json_loads_neither_the_compiler_nor_the_screen():
    program = (
        "import sys; from app.cli import run; run(['search', '1', '--json']); "
        "sys.exit(any(name in sys.modules for name in ('numba', 'textual')))"
    )
    root = Path(__file__).parents[3]
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, cwd=root)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b'"outcome": "found"' in done.stdout
