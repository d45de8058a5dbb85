"""Prints the manual's table of the bot's wins and its times in god mode, from `hellcast trial`."""

import argparse
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import mean
from typing import Any

from core.catalog.difficulty import DIFFICULTIES
from hellcast import trial
from levels.campaign import LAST_LEVEL, campaign


def _row(cells: Iterable[object]) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def _wins(summaries: Iterable[dict[str, Any]]) -> str:
    return f"{100 * mean(summary['wins'] / summary['runs'] for summary in summaries):.0f} %"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", type=int, nargs="*", default=range(1, LAST_LEVEL + 1))
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=2000, help="tune on other seeds")
    options = parser.parse_args()
    _row(["level", *DIFFICULTIES, "`PERFECT`, god mode"])
    wins, seconds = {}, {}
    with ProcessPoolExecutor() as pool:
        play = partial(trial, first_seed=options.first_seed, executor=pool)
        for level in options.levels:
            wins[level] = play(level, seeds=options.seeds, difficulty=DIFFICULTIES)["summary"]
            (best,) = play(level, seeds=max(1, options.seeds // 3), skill="perfect", god=True)[
                "summary"
            ]
            seconds[level] = best["seconds"] or 0
            lost = f", {lost} unfinished" if (lost := best["runs"] - best["wins"]) else ""
            _row([level, *(_wins([one]) for one in wins[level]), f"{seconds[level]:.0f} s{lost}"])
    lasts = [episode.last for episode in campaign().about.episodes]
    for before, last in (*zip([0, *lasts], lasts, strict=False), (0, LAST_LEVEL)):
        if part := [level for level in wins if before < level <= last]:
            columns = map(_wins, zip(*(wins[level] for level in part), strict=True))
            minutes = sum(seconds[level] for level in part) / 60
            _row([f"{before + 1} to {last}", *columns, f"{minutes:.1f} min"])


if __name__ == "__main__":
    main()
