"""Plays the bot through the game: `python -m tools.bot_runs [campaign] [endless] [balance]`.

`campaign` and `endless` check that every level can be finished, and exit 1 if one was not.
`balance` prints the human-like bot's win rates as a Markdown table.
"""

import argparse
from collections.abc import Iterable, Iterator

from core.base.clock import TICK, ticks
from core.bot import HUMAN, PERFECT, Bot, Skill
from core.catalog.difficulty import DIFFICULTIES
from core.level import Level
from core.simulation import new_world, step
from core.world import World
from levels.campaign import LAST_LEVEL, campaign_level
from levels.endless import endless_level

LIMIT_SECONDS = 400
ENDLESS_DEPTHS = 25
PARTS = ("campaign", "endless", "balance")

Trial = tuple[str, Level, int]  # a label, the level and the seed


def play(
    level: Level,
    seed: int = 0,
    *,
    skill: Skill = PERFECT,
    difficulty: str = "normal",
    god: bool = False,
) -> World:
    """From a cold start until the bot leaves, dies or runs out of time."""
    world, bot = new_world(level, seed=seed, difficulty=difficulty, god=god), Bot(seed, skill)
    limit = ticks(LIMIT_SECONDS)
    while world.outcome == "playing" and world.tick < limit:
        step(world, bot.command(world))
    return world


def campaign_trials(numbers: Iterable[int], seeds: int) -> Iterator[Trial]:
    for number in numbers:
        level = campaign_level(number)
        yield from ((f"level {number}, seed {seed}", level, seed) for seed in range(seeds))


def endless_trials(count: int) -> Iterator[Trial]:
    for seed in range(count):
        depth = seed % ENDLESS_DEPTHS + 1
        yield f"endless seed {seed}, depth {depth}", endless_level(seed, depth), seed


def all_finish(title: str, trials: Iterable[Trial]) -> bool:
    total, times = 0, []
    for label, level, seed in trials:
        total += 1
        world = play(level, seed, god=True)
        if world.outcome == "exit":
            times.append((world.tick * TICK, label))
        else:
            x, y = world.player.at
            print(f"{label}: not finished in {LIMIT_SECONDS} s; the bot is at [{x:.1f}, {y:.1f}]")
    slowest = "; slowest {:.0f} s ({})".format(*max(times)) if times else ""
    print(f"{title}: {len(times)} of {total} finished{slowest}", flush=True)
    return len(times) == total


def print_balance(numbers: list[int], seeds: int) -> None:
    _print_row("level", DIFFICULTIES)
    _print_row("---", ["---:"] * len(DIFFICULTIES))
    table = []
    for number in numbers:
        level = campaign_level(number)
        table.append([_win_rate(level, difficulty, seeds) for difficulty in DIFFICULTIES])
        _print_row(str(number), map(_percent, table[-1]))
    _print_row("all", (_percent(sum(column) / len(table)) for column in zip(*table, strict=True)))


def _win_rate(level: Level, difficulty: str, seeds: int) -> float:
    worlds = (play(level, seed, skill=HUMAN, difficulty=difficulty) for seed in range(seeds))
    return sum(world.outcome == "exit" for world in worlds) / seeds


def _percent(share: float) -> str:
    return f"{100 * share:.0f} %"


def _print_row(label: str, cells: Iterable[str]) -> None:
    print(f"| {' | '.join((label, *cells))} |", flush=True)


def main(arguments: list[str] | None = None) -> int:
    every_level = list(range(1, LAST_LEVEL + 1))
    parser = argparse.ArgumentParser(prog="python -m tools.bot_runs", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help="default: all three")
    parser.add_argument("--levels", type=int, nargs="+", choices=every_level, metavar="N")
    parser.add_argument("--seeds", type=int, default=20, help="for each campaign level (20)")
    parser.add_argument("--count", type=int, default=200, help="of endless levels (200)")
    options = parser.parse_args(arguments)
    parts, numbers = options.parts or PARTS, options.levels or every_level
    if not set(parts) <= set(PARTS):
        parser.error(f"choose parts from: {', '.join(PARTS)}")
    if min(options.seeds, options.count) < 1:
        parser.error("--seeds and --count must be at least 1")
    finished = True
    if "campaign" in parts:
        finished &= all_finish("campaign", campaign_trials(numbers, options.seeds))
    if "endless" in parts:
        finished &= all_finish("endless", endless_trials(options.count))
    if "balance" in parts:
        print_balance(numbers, options.seeds)
    return 0 if finished else 1


if __name__ == "__main__":
    raise SystemExit(main())
