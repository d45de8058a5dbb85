"""Gives a trial's results as plain data, whose keys are promised to users."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from statistics import mean, median
from typing import Any

from app.trials.job import Job, Result
from app.trials.plan import Trial
from core.geometry import Cell

Z = 1.96  # This many standard deviations either way hold 95 % of a normal distribution.

Report = dict[str, Any]
Row = dict[str, Any]  # This is one run, one summary or one place in the ranking.


def report(played: Trial, results: Mapping[int, Result]) -> Report:
    """Sum up the runs that have finished. `results` is keyed by each job's index."""
    groups: defaultdict[int, list[int]] = defaultdict(list)
    for index in sorted(results):
        groups[index % played.groups].append(index)
    runs = []
    summaries = []
    for _, indices in sorted(groups.items()):
        group = [_describe_run(played[index], results[index]) for index in indices]
        runs += group
        names = {key: group[0][key] for key in ("agent", "sweep", "difficulty")}
        hurt_at = _hurt_at(results[index] for index in indices)
        summaries.append(names | summarize(group) | {"hurt_at": hurt_at})
    ranking = _ranking(runs)
    places = {row["agent"]: place for place, row in enumerate(ranking)}
    summaries.sort(key=lambda summary: places[summary["agent"]])
    return {
        "runs": runs,
        "summary": [{"rank": ranking[places[one["agent"]]]["rank"]} | one for one in summaries],
        "ranking": ranking,
        "hurt_at": _hurt_at(results.values()),
    }


def _describe_run(job: Job, result: Result) -> Row:
    hurt_by: Counter[str] = Counter()
    for _, _, dealer, damage in result.hurts:
        hurt_by[dealer] += damage
    run = {
        "agent": job.agent.name if job.agent else None,
        "sweep": job.variant.value if job.variant else None,
        "seed": job.seed,
        "difficulty": job.difficulty,
        "outcome": result.outcome,
        "seconds": result.seconds,
        "damage": hurt_by.total(),
        "kills": result.kills,
        "hurt_by": dict(hurt_by.most_common()),
        "died_at": list(result.died_at) if result.died_at else None,
        "killed_by": result.killed_by,
    }
    if job.scenario:
        run["reward"] = result.reward
    if result.error:
        run["error"] = result.error
    return run


def _hurt_at(results: Iterable[Result]) -> list[list[int]]:
    damage_at: Counter[Cell] = Counter()
    for result in results:
        for x, y, _, damage in result.hurts:
            damage_at[x, y] += damage
    return [[x, y, damage] for (x, y), damage in sorted(damage_at.items())]


def summarize(runs: list[Row]) -> Row:
    """Sum up one run or more."""
    winning_times = [run["seconds"] for run in runs if run["outcome"] == "exit"]
    outcomes = Counter(run["outcome"] for run in runs)
    killed_by = Counter(run["killed_by"] for run in runs if run["killed_by"])
    hurt_by: Counter[str] = Counter()
    for run in runs:
        hurt_by.update(run["hurt_by"])
    summary: Row = {
        "runs": len(runs),
        "wins": len(winning_times),
        "interval": wilson_interval(len(winning_times), len(runs)),
        "seconds": round(median(winning_times), 3) if winning_times else None,
        "damage": round(mean(run["damage"] for run in runs), 3),
        "hurt_by": dict(hurt_by.most_common()),
        "deaths": outcomes["dead"],
        "timeouts": outcomes["timeout"],
        "errors": outcomes["error"],
        "killed_by": dict(killed_by.most_common()),
    }
    if "reward" in runs[0]:
        summary["reward"] = round(mean(run["reward"] for run in runs), 3)
    return summary


def _ranking(runs: list[Row]) -> list[Row]:
    """Sum up each agent over all its runs, best first. Equals share a rank."""
    runs_by_agent = defaultdict(list)
    for run in runs:
        runs_by_agent[run["agent"]].append(run)
    totals = [{"agent": agent} | summarize(own) for agent, own in runs_by_agent.items()]
    totals.sort(key=_standing)
    ranks: dict[tuple[float, ...], int] = {}
    ranking = []
    for place, total in enumerate(totals, 1):
        rank = ranks.setdefault(_standing(total), place)
        ranking.append({"rank": rank} | total)
    return ranking


def _standing(total: Row) -> tuple[float, ...]:
    """Return the key to rank by: more wins, then fewer errors, quicker wins and less damage."""
    wins = total["wins"] / total["runs"]
    errors = total["errors"] / total["runs"]
    if "reward" in total:
        # Most scenarios have no exit. Errors come first, since a crash would dodge any penalty.
        return errors, -total["reward"]
    if not wins:
        # Damage would favour one that never moves, or that a slow machine stopped sooner.
        return 0, errors
    return -wins, errors, total["seconds"], total["damage"]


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
