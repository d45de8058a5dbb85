"""The command line. Each subcommand is imported only when it is run, to keep starting quick."""

import argparse
import gc
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn, get_args

from app.model.errors import UsageError
from app.model.settings import Settings
from core.base.codec import stored_fields
from core.catalog.difficulty import DIFFICULTIES

BAD_INPUT = 2
INTERRUPTED = 130
YOUNG_OBJECTS = 20_000


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(BAD_INPUT, f"{self.prog}: {message}; see `{self.prog} --help`\n")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        print("hellcast", import_module("importlib.metadata").version("hellcast"))
        parser.exit()


def _number(kind: type[int] | type[float], low: float, high: float) -> Callable[[str], float]:
    def read(text: str) -> float:
        with suppress(ValueError):
            if low <= (value := kind(text)) <= high:
                return value
        whole = "whole " if kind is int else ""
        raise argparse.ArgumentTypeError(f"{text!a} is not a {whole}number from {low} to {high}")

    return read


def _screen_options() -> _Parser:
    # Suppressed defaults let these come before or after the subcommand.
    parser = _Parser(add_help=False, argument_default=argparse.SUPPRESS)
    hints = stored_fields(Settings)
    parser.add_argument("--graphics", choices=get_args(hints["graphics"]), help="how to draw")
    parser.add_argument("--colors", choices=get_args(hints["colors"]), help="colour depth")
    parser.add_argument(
        "--cells", choices=get_args(hints["cells"]), help="solid hides seams between half blocks"
    )
    parser.add_argument(
        "--fps", type=_number(int, 1, 1000), metavar="N", help="frames a second, up to 60"
    )
    parser.add_argument(
        "--wad", type=Path, metavar="FILE", help="a Doom II-compatible WAD or add-on"
    )
    parser.add_argument("--mute", action="store_true", help="no sound")
    return parser


def _game_options() -> _Parser:
    parser = _Parser(add_help=False)
    parser.add_argument(
        "--seed",
        type=_number(int, -(2**63), 2**64 - 1),
        metavar="N",
        help="the same seed gives the same game",
    )
    parser.add_argument("--difficulty", type=str.lower, choices=DIFFICULTIES, default="normal")
    parser.add_argument("--god", action="store_true", help="hits cost no HP")
    parser.add_argument("--armory", action="store_true", help="start with every weapon")
    parser.add_argument(
        "--endless", action="store_true", help="generated levels; LEVEL is the depth"
    )
    parser.add_argument("--record", type=Path, metavar="FILE", help="write a replay")
    return parser


def build_parser() -> argparse.ArgumentParser:
    screen, game = _screen_options(), _game_options()
    parser = _Parser(
        prog="hellcast",
        description="A Doom-like shooter for the terminal. No command shows the title screen.",
        parents=[screen],
        allow_abbrev=False,
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str, *parents: _Parser) -> argparse.ArgumentParser:
        return commands.add_parser(
            name, help=summary, description=summary, parents=parents, allow_abbrev=False
        )

    play = command("play", "start playing at once", game, screen)
    play.add_argument("--level", default="1", help="a campaign number or a file")
    play.add_argument("--debug", action="store_true", help="open the AI panel")
    play.add_argument("--full-map", action="store_true", help="reveal the whole map")

    catalog = command("catalog", "browse the enemies", screen)
    catalog.add_argument("type", nargs="?", metavar="TYPE", help="the one to open at")
    catalog.add_argument("--json", action="store_true", help="print the catalog instead")
    catalog.add_argument("--level", help="include this level's own types")

    sim = command("sim", "run a level without a screen, and print a JSON trace", game)
    sim.add_argument("level", metavar="LEVEL", help="a campaign number or a file")
    sim.add_argument(
        "--seconds", type=_number(float, 0, 10**6), default=10, metavar="S", help="game time (10)"
    )
    sim.add_argument(
        "--every", type=_number(int, 1, 10**9), default=1, metavar="N", help="print each Nth tick"
    )
    sim.add_argument(
        "--do", action="append", default=[], metavar="SCRIPT", help="START[-END]:ACTION, in seconds"
    )
    sim.add_argument(
        "--bot", action="store_true", help="let the bot play; --do takes over on its ticks"
    )

    replay = command("replay", "watch a recording", screen)
    replay.add_argument("file", type=Path, metavar="FILE")
    replay.add_argument(
        "--verify", action="store_true", help="re-run it: exit 0 if it matches, 1 if not"
    )
    replay.add_argument("--debug", action="store_true", help="open the AI panel")

    command("check", "check level files").add_argument(
        "files", nargs="+", type=Path, metavar="FILE"
    )
    command("doctor", "say what this terminal can do, and how to improve it", screen)
    return parser


def run(arguments: list[str]) -> int:
    options = build_parser().parse_args(arguments)
    from app.art.wad import WadError
    from app.storage.files import StorageError
    from levels.problems import BadFileError, printable

    try:
        code: int = import_module(f"app.commands.{options.command or 'title'}").run(options)
    except BadFileError as error:
        print(error, file=sys.stderr)
        return BAD_INPUT
    except (UsageError, StorageError, WadError) as error:
        print(f"hellcast: {printable(str(error))}", file=sys.stderr)
        return BAD_INPUT
    return code


def main() -> None:
    # numpy's pool of threads is slow to start, and would spin for no gain on arrays this small.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Importing makes many objects and no garbage; the default would keep looking for some.
    gc.set_threshold(YOUNG_OBJECTS)
    try:
        code = run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        code = INTERRUPTED
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or it fails again at exit
        code = 0 if isinstance(error, BrokenPipeError) else BAD_INPUT  # `sim 1 | head` is fine
        if code:
            print(f"hellcast: {error}", file=sys.stderr)
    sys.exit(code)
