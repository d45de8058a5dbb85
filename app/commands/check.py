"""`hellcast check`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from app.model.errors import BAD_INPUT
from levels.problems import BadFileError, printable
from levels.reader import read_level


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")


def run(options: Namespace) -> int:
    code = 0
    for path in options.files:
        try:
            level = read_level(path)
        except BadFileError as error:
            print(error, file=sys.stderr)
            code = BAD_INPUT
        else:
            size, enemies = (
                f"{len(level.rows[0])} x {len(level.rows)}",
                sum(g.count for g in level.enemies),
            )
            print(f"{printable(str(path))}: ok ({size} cells, {enemies} enemies)")
    return code
