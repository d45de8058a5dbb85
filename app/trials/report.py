"""Gives a trial's results as plain data, whose keys are promised to users."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from contextlib import closing
from statistics import mean, median
from typing import Any

from app.scripting.arguments import File, public_errors
from app.trials.job import Job, Result
from app.trials.runner import Trial, prepare_trial, run_trial
from core.geometry import Cell

Z = 1.96  # This many standard deviations either way hold 95 % of a normal distribution.


def trial(
    level: int | File = 1,
    *,
    seeds: int = 50,
    difficulty: str | Iterable[str] = "normal",
    seconds: float = 400,
    skill: str = "human",
    agent: File | None = None,
    mods: Iterable[File] = (),
    first_seed: int = 0,
    god: bool = False,
    armory: bool = False,
    endless: bool = False,
    keep: File | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> dict[str, Any]:
    """Play a level many times, and return what `hellcast trial --json` prints.

    The runs are shared among `jobs` processes or, if one is given, by the `executor`.
    """
    with public_errors():
        prepared = prepare_trial(
            level,
            seeds=seeds,
            difficulty=difficulty,
            seconds=seconds,
            skill=skill,
            agent=agent,
            mods=mods,
            first_seed=first_seed,
            god=god,
            armory=armory,
            endless=endless,
            keep=keep,
        )
        with closing(run_trial(prepared, jobs, executor)) as results:
            return report(prepared, dict(results))


def report(played: Trial, results: Mapping[int, Result]) -> dict[str, Any]:
    """Sum up the runs that have finished. `results` is keyed by each job's index."""
    runs = []
    runs_by_difficulty = defaultdict(list)
    damage_at: Counter[Cell] = Counter()
    for index, result in sorted(results.items()):
        run = _describe_run(played.jobs[index], result)
        runs.append(run)
        runs_by_difficulty[run["difficulty"]].append(run)
        for x, y, _, damage in result.hurts:
            damage_at[x, y] += damage
    return {
        "runs": runs,
        "summary": [_summarize(group) for group in runs_by_difficulty.values()],
        "hurt_at": [[x, y, damage] for (x, y), damage in sorted(damage_at.items())],
    }


def _describe_run(job: Job, result: Result) -> dict[str, Any]:
    hurt_by: Counter[str] = Counter()
    for _, _, dealer, damage in result.hurts:
        hurt_by[dealer] += damage
    run = {
        "seed": job.seed,
        "difficulty": job.difficulty,
        "outcome": result.outcome,
        "seconds": result.seconds,
        "damage": hurt_by.total(),
        "kills": result.kills,
        "hurt_by": dict(hurt_by.most_common()),
    }
    if result.error:
        run["error"] = result.error
    return run


def _summarize(runs: list[dict[str, Any]]) -> dict[str, Any]:
    """Sum up the runs of one difficulty."""
    winning_times = [run["seconds"] for run in runs if run["outcome"] == "exit"]
    hurt_by: Counter[str] = Counter()
    for run in runs:
        hurt_by.update(run["hurt_by"])
    return {
        "difficulty": runs[0]["difficulty"],
        "runs": len(runs),
        "wins": len(winning_times),
        "interval": wilson_interval(len(winning_times), len(runs)),
        "seconds": round(median(winning_times), 3) if winning_times else None,
        "damage": round(mean(run["damage"] for run in runs), 3),
        "hurt_by": dict(hurt_by.most_common()),
    }


def wilson_interval(wins: int, runs: int) -> list[float]:
    """Return the 95 % interval of the chance of winning.

    Unlike the normal approximation, Wilson's does not shrink to a point when all runs end alike.
    """
    middle = wins + Z * Z / 2
    spread = Z * math.sqrt(wins * (runs - wins) / runs + Z * Z / 4)
    scale = runs + Z * Z
    low = max(0.0, (middle - spread) / scale)
    high = (middle + spread) / scale
    return [round(low, 3), round(high, 3)]
