"""Prints the tables of docs/performance.md. Run it on an otherwise idle machine."""

import argparse
import os
import sys
import tempfile
from collections.abc import Callable
from dataclasses import astuple
from functools import partial
from pathlib import Path

from app.runtime.environment import Environment
from tools.bench.api import costs
from tools.bench.frames import measure, play_command, write_busy_level
from tools.bench.release import WINDOW, beside_the_release
from tools.bench.tables import Rounds, header, row
from tools.bench.ticks import crowded_hall, soak, tick_costs
from tools.pty_child import Images

# Each window, and the size of the game's picture in it.
SIZES = {(80, 24): (80, 22), (200, 50): (172, 49), (300, 80): (272, 79)}
CROWDS = (20, 200, 2000)
LOOKS: dict[str, tuple[str, Images]] = {
    "half blocks": ("--cells half", ""),
    "octants": ("--cells octant", ""),
    "kitty graphics, local": ("--pixels kitty", "kitty"),
    "sixel": ("--pixels sixel", "sixel"),
}
PLAIN = [sys.executable, "-m", "tools.bench.plain_textual"]


def windows(rounds: int, seconds: float, level: Path) -> None:
    header("window, program, frames/s, CPU ms/frame, kB/frame, slowest 1 % ms, peak MB")
    for size, picture in SIZES.items():
        commands = {
            "Hellcast": play_command(level),
            "with AI panel": play_command(level, "--debug"),
            "plain Textual": [*PLAIN, *map(str, picture)],
        }
        runs = Rounds.of(
            {k: partial(measure, v, size, seconds) for k, v in commands.items()}, rounds
        )
        for name in commands:
            fps, cpu, sent, gap, _, peak = astuple(runs.middle(name))
            figures = f"{fps:.0f} {cpu:.1f} {sent:.0f} {gap:.0f} {peak:.0f}"
            row(f"{size[0]}x{size[1]}", name, *figures.split())


def looks(rounds: int, seconds: float, level: Path) -> None:
    header("look at 200x50, frames/s, CPU as a multiple of half blocks, kB/frame")
    programs = {
        name: partial(measure, play_command(level, flags), WINDOW, seconds, images)
        for name, (flags, images) in LOOKS.items()
    }
    runs = Rounds.of(programs, rounds)
    for name in LOOKS:
        middle, ratio = runs.middle(name), runs.ratio(name, "half blocks")
        row(name, f"{middle.fps:.0f}", f"{ratio:.2f}", f"{middle.kilobytes:.0f}")


def crowds(*_: object) -> None:
    header("demons, in pursuit, mean tick ms, worst tick ms")
    for count in CROWDS:
        (cost,) = tick_costs([sys.executable], crowded_hall(count, "demon"), rounds=2)
        row(count, f"{100 * cost.pursuing:.0f} %", f"{cost.mean:.1f}", f"{cost.worst:.1f}")


def python(*_: object) -> None:
    header("what, cost")
    for cells in costs():
        row(*cells)


TABLES: dict[str, Callable[[int, float, Path], None]] = {
    "release": beside_the_release, "windows": windows, "looks": looks, "crowds": crowds,
    "python": python,
}  # fmt: skip


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=TABLES, action="append", help="repeatable")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=4)
    parser.add_argument(
        "--soak", type=int, metavar="MINUTES", help="only check memory over this much game time"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HELLCAST_HOME"] = folder
        if options.soak:
            held = soak(Environment({"graphics": "sprites"}).renderer, options.soak)
            print("MB held after each ten minutes:", *(f"{megabytes:.1f}" for megabytes in held))
            return
        for name in options.only or TABLES:
            TABLES[name](options.rounds, options.seconds, write_busy_level(Path(folder)))


if __name__ == "__main__":
    main()
