"""A trial's results as plain data. Its keys are promised to users."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from contextlib import closing
from statistics import mean, median
from typing import Any

from app.scripting.arguments import File, public_errors
from app.trials.job import Result
from app.trials.runner import Trial, prepare_trial, run_trial

Z = 1.96  # for 95 %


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
    """What `hellcast trial --json` prints. An `executor` takes the place of `jobs`."""
    with public_errors():
        plan = prepare_trial(
            level, seeds, difficulty, seconds, skill, agent, mods, first_seed, god, armory, endless,
            keep,
        )  # fmt: skip
        with closing(run_trial(plan, jobs, executor)) as results:
            return report(plan, dict(results))


def report(plan: Trial, results: Mapping[int, Result]) -> dict[str, Any]:
    runs, hurt_at = [], Counter[tuple[int, int]]()
    for place, result in sorted(results.items()):
        job, hurt_by = plan.jobs[place], Counter[str]()
        for x, y, dealer, damage in result.hurts:
            hurt_at[x, y] += damage
            hurt_by[dealer] += damage
        runs.append(
            {
                "seed": job.seed,
                "difficulty": job.difficulty,
                "outcome": result.outcome,
                "seconds": result.seconds,
                "damage": hurt_by.total(),
                "kills": result.kills,
                "hurt_by": dict(hurt_by.most_common()),
                **({"error": result.error} if result.error else {}),
            }
        )
    names = dict.fromkeys(run["difficulty"] for run in runs)
    return {
        "runs": runs,
        "summary": [_summary([run for run in runs if run["difficulty"] == name]) for name in names],
        "hurt_at": [[*cell, damage] for cell, damage in sorted(hurt_at.items())],
    }


def _summary(runs: list[dict[str, Any]]) -> dict[str, Any]:
    won, hurt_by = [run["seconds"] for run in runs if run["outcome"] == "exit"], Counter[str]()
    for run in runs:
        hurt_by.update(run["hurt_by"])
    return {
        "difficulty": runs[0]["difficulty"],
        "runs": len(runs),
        "wins": len(won),
        "interval": wilson_interval(len(won), len(runs)),
        "seconds": round(median(won), 3) if won else None,
        "damage": round(mean(run["damage"] for run in runs), 3),
        "hurt_by": dict(hurt_by.most_common()),
    }


def wilson_interval(wins: int, runs: int) -> list[float]:
    """Unlike the usual one, it stays honest when every run is won, or none."""
    middle, spread = wins + Z * Z / 2, Z * math.sqrt(wins * (runs - wins) / runs + Z * Z / 4)
    return [round(max(0.0, (middle + side * spread) / (runs + Z * Z)), 3) for side in (-1, 1)]
