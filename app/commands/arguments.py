"""The options that several commands share."""

import argparse
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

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
LEVEL_HELP = "a campaign number or a file"


def number(kind: type[int] | type[float], low: float, high: float) -> Callable[[str], float]:
    def read(text: str) -> float:
        with suppress(ValueError):
            if low <= (value := kind(text)) <= high:
                return value
        whole = "whole " if kind is int else ""
        raise argparse.ArgumentTypeError(f"{text!a} is not a {whole}number from {low} to {high}")

    return read


def _position(text: str) -> tuple[float, float]:
    with suppress(ValueError, argparse.ArgumentTypeError):
        x, y = map(number(float, 0, MAX_SIDE), text.strip("[]() ").split(","))
        return x, y
    raise argparse.ArgumentTypeError(f"{text!a} is not a position on a map, such as 5.5,3.5")


def add_screen_options(parser: argparse.ArgumentParser) -> None:
    # Suppressed defaults let these come before or after the subcommand.
    add = partial(parser.add_argument, default=argparse.SUPPRESS)
    for name, summary in LOOK_OPTIONS.items():
        add(f"--{name}", choices=choices_of(Settings, name), help=summary)
    add("--fps", type=number(int, 1, 1000), metavar="N", help="frames a second, up to 60")
    add("--wad", type=Path, metavar="FILE", help="a Doom II-compatible WAD or add-on")
    add("--mute", action="store_true", help="no sound")


def add_chance_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seed",
        type=number(int, -(2**63), 2**64 - 1),
        metavar="N",
        help="the same seed gives the same game",
    )
    parser.add_argument("--difficulty", type=str.lower, choices=DIFFICULTIES, default="normal")


def add_mod_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--mod", type=Path, action="append", default=argparse.SUPPRESS, metavar="FILE",
        help="run a Python file of enemy tasks; repeatable",
    )  # fmt: skip


def add_player_options(parser: argparse.ArgumentParser, *, skill: bool = True) -> None:
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--agent", type=Path, metavar="FILE", help="let a Python file play")
    if skill:
        either.add_argument(
            "--skill", type=str.lower, choices=("human", "perfect"), help="the bot's"
        )


def add_game_options(parser: argparse.ArgumentParser) -> None:
    add_chance_options(parser)
    add_start_options(parser)
    parser.add_argument("--at", type=_position, metavar="X,Y", help="start here instead")
    parser.add_argument("--pack", type=Path, metavar="PATH", help="a pack; the level is a number")
    parser.add_argument("--record", type=Path, metavar="FILE", help="write a replay")


def add_start_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--god", action="store_true", help="hits cost no HP")
    parser.add_argument("--armory", action="store_true", help="start with every weapon")
    parser.add_argument(
        "--endless", action="store_true", help="generated levels; LEVEL is the depth"
    )
