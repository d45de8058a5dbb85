"""Runs the command line. A subcommand is imported only when it is run, to keep starting quick."""

import argparse
import gc
import os
import sys
from collections.abc import Callable, Collection
from functools import partial
from importlib import import_module
from typing import Any, NoReturn

from app.commands.arguments import add_mod_option, add_screen_options
from app.commands.output import complain, prepare_streams, say, write
from app.commands.signals import kill_after
from app.model.errors import BAD_INPUT, INTERRUPTED, HellcastError, UsageError
from app.scripting.clock import last_resort

COMMANDS = {
    "play": "start playing at once",
    "learn": "learn how monsters think, in short lessons",
    "catalog": "browse the enemies",
    "duel": "set two enemy types on each other",
    "search": "step through searches for a route, side by side",
    "sim": "run a level without a screen, and print a JSON trace",
    "trial": "play a level many times, and say how it went",
    "tournament": "let every pair of mods fight, and rank them",
    "replay": "watch a recording",
    "film": "make an animated picture of a recording, for a slide",
    "edit": "make or change a level",
    "check": "check level files and packs",
    "doctor": "say what this terminal can do, and how to improve it",
}
YOUNG_OBJECTS = 20_000  # The garbage collector runs after this many new objects.


class _Parser(argparse.ArgumentParser):
    """Prints through `output`, which escapes arguments and survives a closed pipe."""

    def error(self, message: str) -> NoReturn:
        complain(f"{self.prog}: {message}; see `{self.prog} --help`")
        self.exit(BAD_INPUT)

    def print_help(self, file: Any = None) -> None:
        write(self.format_help())


class _Version(argparse.Action):
    """Looks the version up only when it is asked for, because that is slow."""

    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        say(f"hellcast {version('hellcast')}")
        parser.exit()


def build_parser(named: Collection[str] = COMMANDS) -> argparse.ArgumentParser:
    """Return a parser with the options of the named commands. The others are not imported."""
    parser = _Parser(
        prog="hellcast",
        description="A Doom-like shooter for the terminal. No command shows the title screen.",
        allow_abbrev=False,
    )
    add_screen_options(parser)
    add_mod_option(parser)
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if name != "doctor":
            add_mod_option(command)
        if name in named:
            import_module(f"app.commands.{name}").add_options(command)
    return parser


def run(arguments: list[str]) -> int:
    """Run a command line inside this process, and return its exit code."""
    return _execute(_load(arguments))


def _load(arguments: list[str]) -> Callable[[], int]:
    """Parse a command line, import its command, and return that ready to call."""
    options = build_parser(arguments).parse_args(arguments)
    module = import_module(f"app.commands.{options.command or 'title'}")
    return partial(module.run, options)


def _execute(command: Callable[[], int]) -> int:
    """Run a command, and report any bad input that it meets."""
    from app.art.wad import WadError
    from app.storage.files import StorageError
    from levels.problems import BadFileError

    try:
        return command()
    except BadFileError as error:
        complain(*error.lines)
        return BAD_INPUT
    except (UsageError, HellcastError, StorageError, WadError) as error:
        complain(f"hellcast: {error}")
        return BAD_INPUT


def _tune_process() -> None:
    # numpy's pool of threads is slow to start, and would spin for no gain on arrays this small.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Setting up makes many objects and little garbage; the default would keep looking for some.
    gc.set_threshold(YOUNG_OBJECTS)


def main() -> None:
    _tune_process()
    try:
        prepare_streams()
        gc.disable()  # What importing makes lives for ever, so collecting it would waste time.
        command = _load(sys.argv[1:])
        gc.freeze()
        gc.enable()
        with last_resort(kill_after):
            code = _execute(command)
    except KeyboardInterrupt:
        code = INTERRUPTED
    except OSError as error:
        complain(f"hellcast: {error}")
        code = BAD_INPUT
    sys.exit(code)
