"""Prints the tables of the manual's page on the Descent."""

import argparse
import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import mean, stdev

from core.base.clock import minutes_and_seconds
from core.bot import SKILLS
from core.catalog.descent.boons import BOONS
from core.catalog.difficulty import DIFFICULTIES
from levels.descent import LAST_DEPTH
from tools.descent.gauntlet import kills_with
from tools.descent.runs import Outcome, play_run, play_run_with

NO_BOON = "none"


def _print_row(cells: Iterable[object]) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def _boon_set(text: str) -> tuple[str, ...]:
    """Read one boon, or several joined by +, or "none"."""
    names = () if text == NO_BOON else tuple(text.split("+"))
    for name in names:
        if name not in BOONS:
            raise argparse.ArgumentTypeError(f"{name} is not one of {', '.join(BOONS)}")
    return names


def _sets(options: argparse.Namespace) -> list[tuple[str, ...]]:
    return [(), *(one for one in options.boons or [(name,) for name in BOONS] if one)]


def _seeds(options: argparse.Namespace) -> range:
    return range(options.first_seed, options.first_seed + options.seeds)


def _print_outcomes(name: str, outcomes: Sequence[Outcome]) -> None:
    endings = Counter(outcome.ending for outcome in outcomes)
    deaths = Counter(outcome.depth for outcome in outcomes if outcome.ending == "died")
    by_depth = " ".join(str(deaths[depth]) for depth in range(1, LAST_DEPTH + 1))
    won = [outcome.ticks for outcome in outcomes if outcome.ending == "won"]
    time = minutes_and_seconds(round(mean(won))) if won else ""
    _print_row([name, f"{endings['won']} of {len(outcomes)}", by_depth, endings["stuck"], time])


def runs(options: argparse.Namespace, pool: Executor) -> None:
    """Play whole runs, choosing at random."""
    play = partial(play_run, difficulty=options.difficulty, skill=options.skill)
    if options.record:
        outcomes = [play(options.first_seed, record=options.record)]
    else:
        outcomes = []
        for outcome in pool.map(play, _seeds(options)):
            print(f"seed {outcome.seed}: {outcome.ending} on {outcome.depth}", *outcome.boons)
            outcomes.append(outcome)
    _print_row(["boons", "wins", "deaths on each depth", "stuck", "a win takes"])
    _print_outcomes("at random", outcomes)


def alone(options: argparse.Namespace, pool: Executor) -> None:
    """Play whole runs with one boon and no other, to show that none wins alone."""
    _print_row(["boons", "wins", "deaths on each depth", "stuck", "a win takes"])
    for names in options.boons or _sets(options):
        play = partial(
            play_run_with, difficulty=options.difficulty, skill=options.skill, names=names
        )
        _print_outcomes("+".join(names) or NO_BOON, list(pool.map(play, _seeds(options))))


def worth(options: argparse.Namespace, pool: Executor) -> None:
    """Run the gauntlet with each boon and with none, to show that none is useless."""
    _print_row(["boon", "kills", "standard error", "gain"])
    without = 0.0
    for names in _sets(options):
        play = partial(kills_with, difficulty=options.difficulty, skill=options.skill, names=names)
        kills = list(pool.map(play, _seeds(options)))
        without = without or mean(kills)
        error = stdev(kills) / math.sqrt(len(kills)) if len(kills) > 1 else math.nan
        gain = mean(kills) / without - 1
        _print_row(
            ["+".join(names) or NO_BOON, f"{mean(kills):.1f}", f"{error:.1f}", f"{gain:+.0%}"]
        )


MEASURES: dict[str, Callable[[argparse.Namespace, Executor], None]] = {
    "runs": runs,
    "worth": worth,
    "alone": alone,
}


def main() -> None:
    about = " ".join(f"{name}: {measure.__doc__}" for name, measure in MEASURES.items())
    parser = argparse.ArgumentParser(prog="python -m tools.descent", description=about)
    parser.add_argument("measure", choices=MEASURES)
    parser.add_argument("boons", type=_boon_set, nargs="*", help="such as arc, or arc+fury")
    parser.add_argument("--seeds", type=int, default=24)
    parser.add_argument("--first-seed", type=int, default=2000, help="tune on other seeds")
    parser.add_argument("--difficulty", choices=DIFFICULTIES, default="normal")
    parser.add_argument("--skill", choices=SKILLS, default="human")
    parser.add_argument("--jobs", type=int, help="processes; one for each core, unless given")
    parser.add_argument("--record", type=Path, help="for runs: play only the first, and record it")
    options = parser.parse_args()
    with ProcessPoolExecutor(options.jobs) as pool:
        MEASURES[options.measure](options, pool)


if __name__ == "__main__":
    main()
