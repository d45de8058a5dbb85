"""`hellcast trial` plays a level many times, and prints a table and a map, or JSON."""

import json
from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

from app.commands import arguments
from app.commands.arguments import number
from app.commands.options import mod_paths
from app.commands.output import complain, mods_print_to_stderr, write
from app.commands.signals import SIGNALLED, on_ending_signal
from app.commands.trial_summary import format_summary
from app.trials.job import Result
from app.trials.progress import with_progress
from app.trials.report import report
from app.trials.runner import MOST_SECONDS, MOST_SEEDS, Trial, prepare_trial, run_trial
from app.trials.scheduler import MOST_JOBS
from core.catalog.difficulty import DIFFICULTIES


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("level", metavar="LEVEL", help=arguments.LEVEL_HELP)
    add("--seeds", type=number(int, 1, MOST_SEEDS), default=50, metavar="N", help="runs (50)")
    add("--first-seed", type=number(int, -(2**63), 2**62), default=0, metavar="N")
    add("--difficulty", type=str.lower, choices=DIFFICULTIES, action="append", help="repeatable")
    add("--seconds", type=number(float, 0, MOST_SECONDS), default=400, metavar="S", help="(400)")
    add("--jobs", type=number(int, 1, MOST_JOBS), metavar="N", help="processes (every core)")
    add("--keep", type=Path, metavar="FOLDER", help="write a replay of each run that is lost")
    add("--json", action="store_true", help="print every run, as JSON")
    arguments.add_player_options(parser)
    arguments.add_start_options(parser)


def run(options: Namespace) -> int:
    trial = _prepare(options)
    code = 0

    def stop(signal_number: int) -> None:
        nonlocal code
        code = SIGNALLED + signal_number
        trial.stop.set()

    with on_ending_signal(stop):
        results = _play(trial, options.jobs)
        if trial.stop.is_set():
            complain(f"hellcast: stopped after {len(results)} of {len(trial.jobs)} runs")
        found = report(trial, results)
    if options.json:
        write(json.dumps(found) + "\n")
    else:
        write(format_summary(trial.level, found, endless=options.endless))
    return code


def _prepare(options: Namespace) -> Trial:
    with mods_print_to_stderr():
        return prepare_trial(
            options.level,
            seeds=options.seeds,
            difficulty=options.difficulty or "normal",
            seconds=options.seconds,
            skill=options.skill or "human",
            agent=options.agent,
            mods=mod_paths(options),
            first_seed=options.first_seed,
            god=options.god,
            armory=options.armory,
            endless=options.endless,
            keep=options.keep,
        )


def _play(trial: Trial, processes: int | None) -> dict[int, Result]:
    """Play the trial, with a progress bar if stderr is a terminal."""
    with closing(run_trial(trial, processes)) as results:
        return dict(with_progress(results, len(trial.jobs), "Playing"))
