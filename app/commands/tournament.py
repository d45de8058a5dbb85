"""`hellcast tournament` lets every pair of mods fight, and prints a table or JSON."""

import json
from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

from app.commands.arguments import number
from app.commands.options import mod_paths
from app.commands.output import complain, write
from app.commands.signals import SIGNALLED, on_ending_signal
from app.commands.tournament_summary import format_summary
from app.model.errors import UsageError
from app.storage.outputs import check_outputs
from app.storage.spreadsheet import write_csv
from app.tournaments import plan
from app.tournaments.plan import Tournament, prepare_tournament
from app.tournaments.report import COLUMNS, report
from app.tournaments.runner import run_tournament
from app.trials.plan import MOST_SEEDS
from app.trials.progress import with_progress
from app.trials.scheduler import MOST_JOBS
from core.base.plurals import counted
from core.catalog.difficulty import DIFFICULTIES
from levels.battleground import DUELLIST
from levels.duel import LIMIT_SECONDS, MOST_A_SIDE


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "mods",
        nargs="+",
        metavar="MOD",
        help="a Python file that holds one task, or a folder of them",
    )
    add(
        "--against",
        action="append",
        default=[],
        metavar="MOD",
        help="each fights this one, and not the others; repeatable",
    )
    add("--level", help="the ground: a campaign number or a file (a court with pillars)")
    add("--type", default=DUELLIST, help="the type of enemy that each mod drives (%(default)s)")
    add(
        "--count",
        type=number(int, 1, MOST_A_SIDE),
        default=plan.COUNT,
        metavar="N",
        help="enemies on a side (%(default)s)",
    )
    add(
        "--seeds",
        type=number(int, 1, MOST_SEEDS),
        default=plan.SEEDS,
        metavar="N",
        help="each pair fights twice on each, with sides swapped (%(default)s)",
    )
    add("--first-seed", type=number(int, -(2**63), 2**62), default=0, metavar="N")
    add("--difficulty", type=str.lower, choices=DIFFICULTIES, default="normal")
    add(
        "--seconds",
        type=number(float, 1, LIMIT_SECONDS),
        default=plan.SECONDS,
        metavar="S",
        help="game time after which a match is a draw (%(default)s)",
    )
    add(
        "--budget",
        type=number(float, 0, plan.MOST_BUDGET),
        default=plan.BUDGET,
        metavar="S",
        help="real time that a mod may think for in one match (%(default)s)",
    )
    add("--jobs", type=number(int, 1, MOST_JOBS), metavar="N", help="processes (every core)")
    add("--keep", type=Path, metavar="FOLDER", help="write a replay of each match")
    add("--csv", type=Path, metavar="FILE", help="write the table, for a spreadsheet")
    add("--json", action="store_true", help="print the table and every match, as JSON")


def run(options: Namespace) -> int:
    tournament = _prepare(options)
    total = tournament.match_count
    code = 0

    def stop(signal_number: int) -> None:
        nonlocal code
        code = SIGNALLED + signal_number
        tournament.stop.set()

    with on_ending_signal(stop):
        with closing(run_tournament(tournament, options.jobs)) as finishing:
            results = dict(with_progress(finishing, total, "Fighting"))
        if tournament.stop.is_set():
            matches = counted(total, "match", "matches")
            complain(f"hellcast: stopped after {len(results)} of {matches}")
        found = report(tournament, results)
    write(json.dumps(found) + "\n" if options.json else format_summary(found))
    if options.csv:
        rows = ([row[column] for column in COLUMNS] for row in found["table"])
        write_csv(options.csv, COLUMNS, rows)
    return code


def _prepare(options: Namespace) -> Tournament:
    if mod_paths(options):
        raise UsageError("a tournament takes its mods without --mod; name them one after another")
    tournament = prepare_tournament(
        options.mods,
        against=options.against,
        level=options.level,
        type_name=options.type,
        count=options.count,
        seeds=options.seeds,
        first_seed=options.first_seed,
        difficulty=options.difficulty,
        seconds=options.seconds,
        budget=options.budget,
        keep=options.keep,
    )
    inputs = [options.level, *(entry.path for entry in tournament.entries)]
    check_outputs([options.csv], [Path(name) for name in inputs if name])
    return tournament
