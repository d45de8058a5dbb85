"""Gives a tournament's results as plain data, whose keys are promised to users."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from contextlib import closing
from typing import Any

from app.scripting.arguments import File, public_errors
from app.tournaments import plan
from app.tournaments.match import MatchResult
from app.tournaments.plan import Fixture, Tournament, prepare_tournament
from app.tournaments.runner import run_tournament
from app.trials.progress import with_progress
from levels.battleground import DUELLIST
from levels.duel import SIDES

# A win is worth more than two draws, so that hiding does not pay.
POINTS = {"wins": 3, "draws": 1, "losses": 0}
COLUMNS = ("rank", "mod", "points", "wins", "draws", "losses", "faults", "error")


def tournament(
    mods: Iterable[File],
    *,
    against: Iterable[File] = (),
    level: int | File | None = None,
    type: str = DUELLIST,
    count: int = plan.COUNT,
    seeds: int = plan.SEEDS,
    first_seed: int = 0,
    difficulty: str = "normal",
    seconds: float = plan.SECONDS,
    budget: float = plan.BUDGET,
    keep: File | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: bool = False,
) -> dict[str, Any]:
    """Let every pair of mods fight, and return what `hellcast tournament --json` prints.

    With `against`, each mod fights those instead. The matches are shared among `jobs` processes
    or, if one is given, by the `executor`. `progress` shows a bar, if stderr is a terminal.
    """
    with public_errors():
        prepared = prepare_tournament(
            mods,
            against=against,
            level=level,
            type_name=type,
            count=count,
            seeds=seeds,
            first_seed=first_seed,
            difficulty=difficulty,
            seconds=seconds,
            budget=budget,
            keep=keep,
        )
        with closing(run_tournament(prepared, jobs, executor)) as results:
            shown = with_progress(results, prepared.match_count, "Fighting")
            return report(prepared, dict(shown if progress else results))


def report(played: Tournament, results: Mapping[Fixture, MatchResult]) -> dict[str, Any]:
    """Sum up the matches that have finished."""
    rows = [dict.fromkeys(COLUMNS, 0) | {"mod": one.name, "error": None} for one in played.entries]
    matches = []
    for fixture, result in sorted(results.items()):
        matches.append(_describe_match(played, fixture, result))
        _count(rows[fixture.red], result, side=0)
        _count(rows[fixture.blue], result, side=1)
    return {"table": _ranked(rows[: played.ranked]), "matches": matches}


def _describe_match(played: Tournament, fixture: Fixture, result: MatchResult) -> dict[str, Any]:
    faults = zip(SIDES, result.faults, strict=True)
    return {
        "red": played.entries[fixture.red].name,
        "blue": played.entries[fixture.blue].name,
        "seed": fixture.seed,
        "winner": None if result.winner is None else SIDES[result.winner],
        "seconds": result.seconds,
        "hp": dict(zip(SIDES, result.hp, strict=True)),
        "errors": {side: fault for side, fault in faults if fault},
        "replay": None if result.replay is None else str(played.replay_path(fixture)),
    }


def _count(row: dict[str, Any], result: MatchResult, side: int) -> None:
    """Add one match to the row of the mod that played on this side."""
    fault = result.faults[side]
    if result.winner == side:
        outcome = "wins"
    elif result.winner is None and not fault:
        outcome = "draws"
    else:
        outcome = "losses"
    row[outcome] += 1
    row["points"] += POINTS[outcome]
    if fault:
        row["faults"] += 1
        row["error"] = row["error"] or fault


def _ranked(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Return the rows, the best first. Those that nothing tells apart share a rank."""

    def standing(row: dict[str, Any]) -> tuple[int, int, int]:
        return -row["points"], -row["wins"], row["faults"]

    table = sorted(rows, key=standing)
    ranks: dict[tuple[int, int, int], int] = {}
    for place, row in enumerate(table, 1):
        row["rank"] = ranks.setdefault(standing(row), place)
    return table
