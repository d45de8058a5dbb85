"""`hellcast check` finds the faults in levels and packs."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from app.commands.options import mods_of
from app.commands.output import complain, say
from app.model.errors import BAD_INPUT
from core.base.plurals import counted
from core.behaviour import Repertoire
from core.catalog.difficulty import DIFFICULTIES
from core.level_difficulty import is_there_on
from levels.checking.notes import notes_on
from levels.packs.files import is_pack
from levels.packs.pack import catalog_beside, read_pack, review_pack
from levels.problems import BadFileError
from levels.reader import review_level
from levels.toml.document import read_document


class _Findings(NamedTuple):
    faults: list[str]
    warnings: list[str]
    summary: str = ""  # This is printed if the file passes.
    notes: Sequence[str] = ()


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="PATH", help="levels or packs")
    parser.add_argument("--strict", action="store_true", help="exit 2 on a warning too")


def run(options: Namespace) -> int:
    repertoire = mods_of(options)
    code = 0
    for path in options.files:
        found = _check(path, repertoire)
        complain(*found.faults, *found.warnings, *found.notes)
        if found.faults or (found.warnings and options.strict):
            code = BAD_INPUT
        else:
            say(f"{path}: ok ({found.summary})")
    return code


def _check(path: Path, repertoire: Repertoire) -> _Findings:
    try:
        if is_pack(path):
            return _check_pack(path, repertoire)
        return _check_level(path, repertoire)
    except BadFileError as error:
        return _Findings(error.lines, [])


def _check_level(path: Path, repertoire: Repertoire) -> _Findings:
    document = read_document(path)
    level, warnings = review_level(document, repertoire, catalog_beside(path, repertoire))
    width, height = len(level.rows[0]), len(level.rows)
    totals = {
        sum(group.count for group in level.enemies if is_there_on(group, difficulty))
        for difficulty in DIFFICULTIES
    }
    enemies = "1 enemy" if totals == {1} else f"{max(totals)} enemies"
    if len(totals) > 1:
        enemies = f"{min(totals)} to {enemies}"
    notes = document.error(notes_on(level, document)).lines
    return _Findings([], warnings, f"{width} x {height} cells, {enemies}", notes)


def _check_pack(path: Path, repertoire: Repertoire) -> _Findings:
    pack = read_pack(path, repertoire)
    faults, warnings = review_pack(pack, repertoire)
    return _Findings(faults, warnings, f"{pack.about.name}, {counted(len(pack.texts), 'level')}")
