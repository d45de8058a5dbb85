"""`hellcast check`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from app.commands.options import mods_of
from app.commands.output import complain, say
from app.model.errors import BAD_INPUT
from core.behaviour import Repertoire
from levels.packs.files import is_pack
from levels.packs.pack import catalog_beside, read_pack, review_pack
from levels.problems import BadFileError
from levels.reader import review_level
from levels.toml.document import read_document


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="PATH", help="levels or packs")
    parser.add_argument("--strict", action="store_true", help="exit 2 on a warning too")


def run(options: Namespace) -> int:
    code, repertoire = 0, mods_of(options)
    for path in options.files:
        try:
            faults, warnings, size = (_check_pack if is_pack(path) else _check_level)(
                path, repertoire
            )
        except BadFileError as error:
            faults, warnings = error.lines, []
        complain(*faults, *warnings)
        if faults or (warnings and options.strict):
            code = BAD_INPUT
        else:
            say(f"{path}: ok ({size})")
    return code


def _check_level(path: Path, repertoire: Repertoire) -> tuple[list[str], list[str], str]:
    level, warnings = review_level(
        read_document(path), repertoire, catalog_beside(path, repertoire)
    )
    enemies = sum(group.count for group in level.enemies)
    return [], warnings, f"{len(level.rows[0])} x {len(level.rows)} cells, {enemies} enemies"


def _check_pack(path: Path, repertoire: Repertoire) -> tuple[list[str], list[str], str]:
    pack = read_pack(path, repertoire)
    return *review_pack(pack, repertoire), f"{pack.about.name}, {len(pack.texts)} levels"
