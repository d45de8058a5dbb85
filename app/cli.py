"""The command line. Each subcommand is imported only when it is run, to keep starting quick."""

import argparse
import gc
import os
import sys
from collections.abc import Collection
from importlib import import_module
from typing import Any, NoReturn

from app.commands.arguments import add_screen_options
from app.model.errors import BAD_INPUT, UsageError

COMMANDS = {
    "play": "start playing at once",
    "catalog": "browse the enemies",
    "sim": "run a level without a screen, and print a JSON trace",
    "replay": "watch a recording",
    "check": "check level files",
    "doctor": "say what this terminal can do, and how to improve it",
}
INTERRUPTED = 130
YOUNG_OBJECTS = 20_000


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(BAD_INPUT, f"{self.prog}: {message}; see `{self.prog} --help`\n")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        print("hellcast", import_module("importlib.metadata").version("hellcast"))
        parser.exit()


def build_parser(named: Collection[str] = COMMANDS) -> argparse.ArgumentParser:
    """With the options of the named commands. The others are not imported."""
    parser = _Parser(
        prog="hellcast",
        description="A Doom-like shooter for the terminal. No command shows the title screen.",
        allow_abbrev=False,
    )
    add_screen_options(parser)
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if name in named:
            import_module(f"app.commands.{name}").add_options(command)
    return parser


def run(arguments: list[str]) -> int:
    options = build_parser(arguments).parse_args(arguments)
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
