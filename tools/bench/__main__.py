"""Prints the tables of docs/performance.md. Run it on an otherwise idle machine."""

import argparse
import os
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from app.commands.preparing import prepare_to_draw
from app.runtime.environment import Environment
from tools.bench.api import costs
from tools.bench.frames import measure, play_command
from tools.bench.release import beside_the_release, campaign_beside_the_release
from tools.bench.setup import LOOKS, WINDOW, Setup, write_levels
from tools.bench.tables import Rounds, header, row
from tools.bench.ticks import crowded_hall, soak, tick_costs

# Each window, and the size of the game's picture in it.
SIZES = {(80, 24): (80, 22), (200, 50): (172, 49), (300, 80): (272, 79)}
CROWDS = (20, 200, 2000)
PLAIN = [sys.executable, "-m", "tools.bench.plain_textual"]


def windows(setup: Setup) -> None:
    header("window, program, frames/s, CPU ms/frame, kB/frame, slowest 1 % ms, peak MB")
    for size, picture in SIZES.items():
        commands = {
            "Hellcast": play_command(setup.busy_level),
            "with AI panel": play_command(setup.busy_level, "--debug"),
            "plain Textual": [*PLAIN, *map(str, picture)],
        }
        programs = {
            name: partial(measure, command, size, setup.seconds)
            for name, command in commands.items()
        }
        runs = Rounds.of(programs, setup.rounds)
        for name in commands:
            middle = runs.middle(name)
            row(
                f"{size[0]}x{size[1]}",
                name,
                f"{middle.fps:.0f}",
                f"{middle.cpu_ms:.1f}",
                f"{middle.kilobytes:.0f}",
                f"{middle.slow_gap_ms:.0f}",
                f"{middle.peak_mb:.0f}",
            )


def looks(setup: Setup) -> None:
    header("look at 200x50, frames/s, CPU as a multiple of half blocks, kB/frame")
    programs = {
        name: partial(measure, play_command(setup.busy_level, flags), WINDOW, setup.seconds, images)
        for name, (flags, images) in LOOKS.items()
    }
    runs = Rounds.of(programs, setup.rounds)
    for name in LOOKS:
        middle = runs.middle(name)
        ratio = runs.ratio(name, "half blocks")
        row(name, f"{middle.fps:.0f}", f"{ratio:.2f}", f"{middle.kilobytes:.0f}")


def crowds(setup: Setup) -> None:
    header("demons, in pursuit, mean tick ms, worst tick ms")
    for count in CROWDS:
        (cost,) = tick_costs([sys.executable], crowded_hall(count, "demon"), rounds=2)
        row(count, f"{100 * cost.pursuing:.0f} %", f"{cost.mean:.1f}", f"{cost.worst:.1f}")


def python(setup: Setup) -> None:
    header("what, cost")
    for cells in costs():
        row(*cells)


TABLES: dict[str, Callable[[Setup], None]] = {
    "release": beside_the_release,
    "campaign": campaign_beside_the_release,
    "windows": windows,
    "looks": looks,
    "crowds": crowds,
    "python": python,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=TABLES, action="append", help="repeatable")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=4)
    parser.add_argument("--release", metavar="PYTHON", help="one that has the release installed")
    parser.add_argument(
        "--soak", type=int, metavar="MINUTES", help="only check memory over this much game time"
    )
    options = parser.parse_args()
    prepare_to_draw()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HELLCAST_HOME"] = folder
        if options.soak:
            held = soak(Environment({"graphics": "sprites"}).renderer, options.soak)
            print("MB held after each ten minutes:", *(f"{megabytes:.1f}" for megabytes in held))
            return
        setup = Setup(options.rounds, options.seconds, options.release, *write_levels(Path(folder)))
        for name in options.only or TABLES:
            TABLES[name](setup)


if __name__ == "__main__":
    main()
