"""`hellcast search` steps through searches between two cells, or prints them as JSON."""

import json
import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from typing import Any

from app.commands.arguments import LEVEL_HELP, add_screen_options
from app.commands.options import mods_of
from app.commands.output import mods_print_to_stderr, write
from app.model.choosing import choose_level
from app.model.errors import ScriptError, UsageError
from app.play.places import Searches
from app.searches.board import LevelBoard
from app.searches.race import LevelRace
from core.behaviour import Repertoire
from core.geometry import Cell
from core.navigation.study.record import SearchRecord
from core.navigation.study.textbook import ALGORITHMS
from core.space.cell_graph import length_of
from levels.problems import shorten, unknown
from levels.toml.document import plain_name

DEFAULT_ALGORITHM = "astar"
PLACES = 9  # Lengths are printed to this many decimals, which hides the rounding of sums.


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("level", metavar="LEVEL", help=LEVEL_HELP)
    parser.add_argument(
        "--from", dest="start", type=_cell, metavar="X,Y", help="the start (the player's cell)"
    )
    parser.add_argument(
        "--to", dest="goal", type=_cell, metavar="X,Y", help="the goal (the furthest cell)"
    )
    parser.add_argument(
        "--algorithm",
        action="append",
        default=[],
        metavar="NAME",
        help=f"{', '.join(ALGORITHMS)} or a mod's; repeat it for a race ({DEFAULT_ALGORITHM})",
    )
    parser.add_argument("--json", action="store_true", help="print every step instead")
    add_screen_options(parser)


def _cell(text: str) -> Cell:
    """Read "X,Y". A point such as 5.5,3.5 stands for the cell that it lies in."""
    with suppress(ValueError, OverflowError):
        x, y = text.strip("[]() ").split(",")
        return math.floor(float(x)), math.floor(float(y))
    raise ArgumentTypeError(f"{shorten(text)!a} is not a cell; give a column and a row, as in 5,3")


def run(options: Namespace) -> int:
    repertoire = mods_of(options)
    names = _algorithms(options.algorithm, repertoire)
    _, _, level = choose_level(options.level, repertoire)
    board = LevelBoard(level)
    ends = board.choose_ends(options.start, options.goal)
    race = LevelRace(level.name, board, ends, names, repertoire.pathfinders)
    if options.json:
        _print_race(race)
        return 0

    # These are imported late, because --json has no need of Textual.
    from app.commands.launch import launch, require_terminal
    from app.runtime.environment import Environment

    environment = Environment.from_options(options, repertoire)
    require_terminal()
    return launch(environment, Searches(race))


def _algorithms(given: list[str], repertoire: Repertoire) -> list[str]:
    """Return the searches that the options name, each once."""
    known = [*ALGORITHMS, *repertoire.pathfinders]
    names = list(dict.fromkeys(map(plain_name, given)))
    for name in names:
        if name not in known:
            raise UsageError(f"{unknown('algorithm', name, known)}; for a mod's, give --mod FILE")
    return names or [DEFAULT_ALGORITHM]


def _print_race(race: LevelRace) -> None:
    with mods_print_to_stderr():
        race.work(None)
    for record in race.records:
        if record.fault:
            raise ScriptError(record.fault)
        write(json.dumps(_as_json(record)) + "\n")


def _as_json(record: SearchRecord) -> dict[str, Any]:
    steps = [
        {"cell": node.cell, "g": _rounded(node.g), "h": _rounded(node.h), "parent": node.parent}
        for node in record.steps
    ]
    return {
        "algorithm": record.name,
        "outcome": record.outcome,
        "route": record.route,
        "length": _rounded(length_of(record.route)) if record.route else None,
        "steps": steps,
    }


def _rounded(length: float | None) -> float | None:
    return None if length is None else round(length, PLACES)
