"""`hellcast trial` plays a level many times, and prints tables and a map, or JSON."""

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
from app.model.errors import UsageError
from app.trials import plan
from app.trials.job import Result
from app.trials.plan import Outputs, Trial, prepare_trial
from app.trials.progress import with_progress
from app.trials.report import report
from app.trials.runner import run_trial, write_outputs
from app.trials.scheduler import MOST_JOBS
from core.base.plurals import counted
from core.catalog.difficulty import DIFFICULTIES


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    # A level that follows `--agent` is taken for one more file, and `_level_and_agents` finds it.
    add("level", metavar="LEVEL", help=arguments.LEVEL_HELP).required = False
    add("--seeds", type=number(int, 1, plan.MOST_SEEDS), default=50, metavar="N", help="runs (50)")
    add("--first-seed", type=number(int, -(2**63), 2**62), default=0, metavar="N", help="(0)")
    add("--difficulty", type=str.lower, choices=DIFFICULTIES, action="append", help="repeatable")
    add(
        "--seconds",
        type=number(float, 0, plan.MOST_SECONDS),
        metavar="S",
        help=f"the game time that a run may take ({plan.USUAL_SECONDS}, or a scenario's own)",
    )
    either = parser.add_mutually_exclusive_group()
    either.add_argument(
        "--agent",
        nargs="+",
        action="append",
        metavar="FILE",
        help="let Python files play, and rank them; a folder means all those in it",
    )
    arguments.add_skill_option(either)
    add(
        "--budget",
        type=number(float, 0, plan.MOST_BUDGET),
        metavar="S",
        help=f"the real time that an agent may think in a run ({plan.RANKING_BUDGET} if ranking)",
    )
    add("--sweep", action="append", metavar="CHANGE", help="TYPE.KEY=VALUE,VALUE,...; tries each")
    arguments.add_tune_option(parser)
    arguments.add_start_options(parser)
    add("--jobs", type=number(int, 1, MOST_JOBS), metavar="N", help="processes (every core)")
    add("--json", action="store_true", help="print every run, as JSON")
    add("--csv", type=Path, metavar="FILE", help="write a row for each run")
    add("--summary-csv", type=Path, metavar="FILE", help="write a row for each summary, best first")
    add("--png", type=Path, metavar="FILE", help="draw the map of deaths and damage")
    add("--keep", type=Path, metavar="FOLDER", help="write a replay of each run that is lost")


def run(options: Namespace) -> int:
    trial = _prepare(options)
    _warn_of_an_absent_type(trial)
    code = 0

    def stop(signal_number: int) -> None:
        nonlocal code
        code = SIGNALLED + signal_number
        trial.stop.set()

    results: dict[int, Result] = {}
    with on_ending_signal(stop):
        try:
            with closing(run_trial(trial, options.jobs)) as finishing:
                results.update(with_progress(finishing, len(trial), "Playing"))
        finally:  # Even a full disk leaves the runs that have finished.
            if len(results) < len(trial):
                runs = counted(len(trial), "run")
                complain(f"hellcast: stopped after {len(results)} of {runs}")
            found = report(trial, results)
            try:
                write_outputs(trial, found)
            finally:
                write(json.dumps(found) + "\n" if options.json else format_summary(trial, found))
    return code


def _prepare(options: Namespace) -> Trial:
    level, agents = _level_and_agents(options)
    with mods_print_to_stderr():
        return prepare_trial(
            level,
            seeds=options.seeds,
            difficulty=options.difficulty or "normal",
            seconds=options.seconds,
            skill=options.skill or "human",
            agent=agents or None,
            budget=options.budget,
            mods=mod_paths(options),
            first_seed=options.first_seed,
            god=options.god,
            armory=options.armory,
            endless=options.endless,
            pack=options.pack,
            sweep=options.sweep,
            tune=options.tune,
            outputs=Outputs(options.keep, options.csv, options.summary_csv, options.png),
        )


def _level_and_agents(options: Namespace) -> tuple[str, list[Path]]:
    """Return the level and the agents, even if the level came last, as in `--agent a.py 1`."""
    level = options.level
    agents = []
    for files in options.agent or []:
        if level is None and len(files) > 1 and not files[-1].endswith(".py"):
            *files, level = files
        agents += [Path(file) for file in files]
    if level is None:
        raise UsageError(f"trial needs a LEVEL: {arguments.LEVEL_HELP}")
    return level, agents


def _warn_of_an_absent_type(trial: Trial) -> None:
    """It may yet be summoned, or be in another seed's endless level, so this is no error."""
    if trial.variants and not trial.is_endless:
        name = trial.variants[0].name
        if name in trial.level.types and all(group.type != name for group in trial.level.enemies):
            complain(f"hellcast: this level places no {name}, so the sweep may change nothing")
