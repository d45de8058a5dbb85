"""`hellcast check`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from app.commands.options import mods_of
from app.commands.output import complain, say
from app.model.errors import BAD_INPUT
from levels.document import read_document
from levels.problems import BadFileError
from levels.reader import review_level


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--strict", action="store_true", help="exit 2 on a warning too")


def run(options: Namespace) -> int:
    code, repertoire = 0, mods_of(options)
    for path in options.files:
        try:
            level, warnings = review_level(read_document(path), repertoire)
        except BadFileError as error:
            complain(*error.lines)
            code = BAD_INPUT
            continue
        complain(*warnings)
        if warnings and options.strict:
            code = BAD_INPUT
        else:
            size = f"{len(level.rows[0])} x {len(level.rows)}"
            say(f"{path}: ok ({size} cells, {sum(g.count for g in level.enemies)} enemies)")
    return code
