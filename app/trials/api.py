"""Gives programs a trial, as `hellcast.trial`."""

from collections.abc import Iterable
from concurrent.futures import Executor
from contextlib import closing
from pathlib import Path
from typing import Any

from app.scripting import arguments
from app.scripting.arguments import File, public_errors
from app.trials.job import Result
from app.trials.plan import Outputs, prepare_trial
from app.trials.progress import with_progress
from app.trials.report import report
from app.trials.runner import run_trial, write_outputs
from app.trials.scheduler import MOST_JOBS


def trial(
    level: int | File = 1,
    *,
    seeds: int = 50,
    difficulty: str | Iterable[str] = "normal",
    seconds: float | None = None,
    skill: str = "human",
    agent: File | Iterable[File] | None = None,
    budget: float | None = None,
    mods: Iterable[File] = (),
    first_seed: int = 0,
    god: bool = False,
    armory: bool = False,
    endless: bool = False,
    pack: File | None = None,
    sweep: str | None = None,
    tune: str | Iterable[str] = (),
    keep: File | None = None,
    csv: File | None = None,
    summary_csv: File | None = None,
    png: File | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: bool = False,
) -> dict[str, Any]:
    """Play a level many times, and return what `hellcast trial --json` prints.

    Several agents play the same seeds, and are ranked. The runs are shared among `jobs` processes
    or, if one is given, by the `executor`. If the trial is cut short, as by Ctrl+C, the files still
    get the runs that have finished.
    """
    with public_errors():
        if jobs is not None:
            jobs = arguments.whole("jobs", jobs, 1, MOST_JOBS)
        prepared = prepare_trial(
            level,
            seeds=seeds,
            difficulty=difficulty,
            seconds=seconds,
            skill=skill,
            agent=agent,
            budget=budget,
            mods=mods,
            first_seed=first_seed,
            god=god,
            armory=armory,
            endless=endless,
            pack=pack,
            sweep=sweep,
            tune=tune,
            outputs=Outputs(_path(keep), _path(csv), _path(summary_csv), _path(png)),
        )
        results: dict[int, Result] = {}
        try:
            with closing(run_trial(prepared, jobs, executor)) as finishing:
                shown = with_progress(finishing, len(prepared), "Playing")
                results.update(shown if progress else finishing)
        finally:
            found = report(prepared, results)
            write_outputs(prepared, found)
        return found


def _path(file: File | None) -> Path | None:
    return Path(file) if file else None
