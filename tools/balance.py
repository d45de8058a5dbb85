"""Prints the manual's table of the bot's wins and its times in god mode, from `hellcast trial`."""

import argparse
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from statistics import mean
from typing import Any

from hellcast import trial
from levels.campaign import LAST_LEVEL, campaign

DIFFICULTIES = ("easy", "normal", "hard")

Summary = dict[str, Any]  # A trial gives one of these for each difficulty.


def _print_row(cells: Iterable[object]) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def _win_rate(summaries: Iterable[Summary]) -> str:
    share = mean(summary["wins"] / summary["runs"] for summary in summaries)
    return f"{100 * share:.0f} %"


def _time_taken(summary: Summary) -> str:
    text = f"{summary['seconds'] or 0:.0f} s"
    if unfinished := summary["runs"] - summary["wins"]:
        text += f", {unfinished} unfinished"
    return text


def _print_totals(by_level: dict[int, list[Summary]], seconds: dict[int, float]) -> None:
    """Print a row for each episode, and one for the whole campaign."""
    lasts = [episode.last for episode in campaign().about.episodes]
    spans = [(before + 1, last) for before, last in pairwise([0, *lasts])]
    for first, last in [*spans, (1, LAST_LEVEL)]:
        levels = [level for level in by_level if first <= level <= last]
        if not levels:
            continue
        by_difficulty = zip(*(by_level[level] for level in levels), strict=True)
        minutes = sum(seconds[level] for level in levels) / 60
        _print_row([f"{first} to {last}", *map(_win_rate, by_difficulty), f"{minutes:.1f} min"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", type=int, nargs="*", default=range(1, LAST_LEVEL + 1))
    parser.add_argument("--seeds", type=int, default=8, help="runs of each level on normal")
    parser.add_argument("--other-seeds", type=int, default=2, help="and on easy and on hard")
    parser.add_argument("--first-seed", type=int, default=2000, help="tune on other seeds")
    options = parser.parse_args()
    seeds = dict.fromkeys(DIFFICULTIES, options.other_seeds) | {"normal": options.seeds}

    _print_row(["level", *DIFFICULTIES, "`PERFECT`, god mode"])
    by_level = {}
    seconds = {}
    with ProcessPoolExecutor() as pool:
        play = partial(trial, first_seed=options.first_seed, executor=pool)
        for level in options.levels:
            summaries = [
                play(level, seeds=count, difficulty=name)["summary"][0]
                for name, count in seeds.items()
            ]
            perfect = play(level, seeds=1, skill="perfect", god=True)["summary"][0]
            by_level[level] = summaries
            seconds[level] = perfect["seconds"] or 0
            win_rates = [_win_rate([summary]) for summary in summaries]
            _print_row([level, *win_rates, _time_taken(perfect)])
    _print_totals(by_level, seconds)


if __name__ == "__main__":
    main()
