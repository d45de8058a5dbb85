"""Declares the options that several commands share."""

import argparse
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from app.model.settings import Settings
from core.base.codec import choices_of
from core.catalog.difficulty import DIFFICULTIES
from core.level import MAX_SIDE

LOOK_OPTIONS = {
    "graphics": "how to draw",
    "colors": "colour depth",
    "cells": "how finely a cell is divided",
    "pixels": "real pixels, where the terminal has them",
}
LEVEL_HELP = "a campaign number, a file, or a scenario such as shoot"


def number(kind: type[int] | type[float], low: float, high: float) -> Callable[[str], float]:
    """Return a reader, for argparse, of numbers of this kind from `low` to `high`."""

    def read(text: str) -> float:
        with suppress(ValueError):
            value = kind(text)
            if low <= value <= high:
                return value
        whole = "whole " if kind is int else ""
        raise argparse.ArgumentTypeError(f"{text!a} is not a {whole}number from {low} to {high}")

    return read


def _position(text: str) -> tuple[float, float]:
    """Read "X,Y", with or without brackets round it."""
    coordinate = number(float, 0, MAX_SIDE)
    with suppress(ValueError, argparse.ArgumentTypeError):
        x, y = text.strip("[]() ").split(",")
        return coordinate(x), coordinate(y)
    raise argparse.ArgumentTypeError(f"{text!a} is not a position on a map, such as 5.5,3.5")


class _OneAgent(argparse.Action):
    """Refuses a second agent, which would otherwise replace the first in silence."""

    def __call__(self, parser: Any, options: Any, value: Any, flag: str | None = None) -> None:
        if options.agent not in (None, value):
            parser.error("only one --agent can play here; `hellcast trial` ranks several")
        options.agent = value


def add_screen_options(parser: argparse.ArgumentParser) -> None:
    # Suppressed defaults let these come before or after the subcommand.
    add = partial(parser.add_argument, default=argparse.SUPPRESS)
    for name, summary in LOOK_OPTIONS.items():
        add(f"--{name}", choices=choices_of(Settings, name), help=summary)
    add("--fps", type=number(int, 1, 1000), metavar="N", help="frames a second, up to 60")
    add("--wad", type=Path, metavar="FILE", help="a Doom II-compatible WAD or add-on")
    add("--mute", action="store_true", help="no sound")


def add_seed_and_difficulty(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seed",
        type=number(int, -(2**63), 2**64 - 1),
        metavar="N",
        help="the same seed gives the same game",
    )
    parser.add_argument("--difficulty", type=str.lower, choices=DIFFICULTIES, default="normal")


def add_mod_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--mod",
        type=Path,
        action="append",
        default=argparse.SUPPRESS,
        metavar="FILE",
        help="run a Python file of enemy tasks or searches; repeatable",
    )


def add_player_options(parser: argparse.ArgumentParser) -> None:
    """Add `--agent` and `--skill`, which cannot be given together."""
    either = parser.add_mutually_exclusive_group()
    either.add_argument(
        "--agent", type=Path, action=_OneAgent, metavar="FILE", help="let a Python file play"
    )
    add_skill_option(either)


def add_skill_option(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--skill", type=str.lower, choices=("human", "perfect"), help="the bot's")


def add_tune_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--tune", action="append", default=[], metavar="CHANGE", help="TIME:TYPE.KEY=VALUE"
    )


def add_game_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that `play` and `sim` share."""
    add_seed_and_difficulty(parser)
    add_start_options(parser)
    parser.add_argument("--at", type=_position, metavar="X,Y", help="start here instead")
    parser.add_argument("--record", type=Path, metavar="FILE", help="write a replay")


def add_start_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that `trial` shares with `play` and `sim`."""
    parser.add_argument("--pack", type=Path, metavar="PATH", help="a pack; the level is a number")
    parser.add_argument("--god", action="store_true", help="hits cost no HP")
    parser.add_argument("--armory", action="store_true", help="start with every weapon")
    parser.add_argument(
        "--endless", action="store_true", help="generated levels; LEVEL is the depth"
    )
