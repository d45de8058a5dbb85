"""Prints the tables of docs/performance.md. Run it on an otherwise idle machine."""

import argparse
import os
import sys
import tempfile
from dataclasses import astuple
from statistics import median

from app.runtime.environment import Environment
from tools.bench.frames import Figures, measure
from tools.bench.ticks import soak
from tools.pty_child import Images

# Each window, and the size of the game's picture in it.
SIZES = {(80, 24): (80, 22), (200, 50): (172, 49), (300, 80): (272, 79)}
CROWDS = (20, 200, 2000)
GAME = [sys.executable, "-m", "app", "play", "--level", "9", "--seed", "1", "--god", "--mute"]
LOOKS: dict[str, tuple[str, Images]] = {
    "half blocks": ("--cells half", ""),
    "octants": ("--cells octant", ""),
    "kitty graphics, local": ("--pixels kitty", "kitty"),
    "sixel": ("--pixels sixel", "sixel"),
}
PLAIN = [sys.executable, "-m", "tools.bench.plain_textual"]


def _row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def _header(*titles: str) -> None:
    print()
    _row(*titles)
    _row(*["---"] * len(titles))


def frames(rounds: int, seconds: float) -> None:
    _header(
        "window",
        "program",
        "frames/s",
        "CPU ms/frame",
        "kB/frame",
        "slowest 1 % ms",
        "first frame s",
        "peak MB",
    )
    for size, picture in SIZES.items():
        programs = {
            "Hellcast": GAME,
            "with AI panel": [*GAME, "--debug"],
            "plain Textual": [*PLAIN, *map(str, picture)],
        }
        # In turn, because the machine's speed drifts.
        runs = [
            {name: measure(command, size, seconds) for name, command in programs.items()}
            for _ in range(rounds)
        ]
        for name in programs:
            middle = _middle([run[name] for run in runs])
            figures = map(format, astuple(middle), (".0f", ".1f", ".0f", ".0f", ".2f", ".0f"))
            _row(f"{size[0]}x{size[1]}", name, *figures)


def looks(rounds: int, seconds: float) -> None:
    _header("look at 200x50", "frames/s", "CPU ms/frame", "times half blocks", "kB/frame")
    runs = [
        {
            name: measure([*GAME, *flags.split()], (200, 50), seconds, images)
            for name, (flags, images) in LOOKS.items()
        }
        for _ in range(rounds)
    ]
    for name in LOOKS:
        middle = _middle([run[name] for run in runs])
        ratio = median(run[name].cpu_ms / run["half blocks"].cpu_ms for run in runs)
        _row(
            name,
            f"{middle.fps:.0f}",
            f"{middle.cpu_ms:.1f}",
            f"{ratio:.2f}",
            f"{middle.kilobytes:.0f}",
        )


def _middle(runs: list[Figures]) -> Figures:
    return Figures(*map(median, zip(*map(astuple, runs), strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=5)
    parser.add_argument(
        "--soak", type=int, metavar="MINUTES", help="only check memory over this much game time"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as os.environ["HELLCAST_HOME"]:
        if options.soak:
            held = soak(Environment({"graphics": "sprites"}).renderer, options.soak)
            print("MB held after each ten minutes:", *(f"{megabytes:.1f}" for megabytes in held))
            return
        frames(options.rounds, options.seconds)
        looks(options.rounds, options.seconds)


if __name__ == "__main__":
    main()
