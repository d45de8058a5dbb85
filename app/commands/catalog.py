"""`hellcast catalog` shows the enemy types, or prints them as JSON."""

import json
from argparse import ArgumentParser, Namespace
from typing import Any

from app.commands.arguments import add_screen_options
from app.commands.options import mods_of
from app.commands.output import write
from app.model.choosing import choose_level, choose_type
from app.play.places import Catalog
from core.base.codec import to_plain
from core.catalog import CATALOG
from core.catalog.counters import counter_to
from core.catalog.enemy_type import EnemyType


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("type", nargs="?", metavar="TYPE", help="the one to open at")
    parser.add_argument("--json", action="store_true", help="print the catalog instead")
    parser.add_argument("--level", help="include this level's own types")
    add_screen_options(parser)


def run(options: Namespace) -> int:
    repertoire = mods_of(options)
    level = None
    if options.level:
        _, _, level = choose_level(options.level, repertoire)
    types = level.types if level else CATALOG
    first = None if options.type is None else choose_type(options.type, types)
    if options.json:
        listed = types.values() if first is None else [types[first]]
        write(json.dumps([_described(kind) for kind in listed], indent=2) + "\n")
        return 0

    # These are imported late, because --json has no need of Textual.
    from app.commands.launch import launch, require_terminal
    from app.runtime.environment import Environment

    environment = Environment.from_options(options, repertoire)
    require_terminal()
    return launch(environment, Catalog(types, level=level, first=first))


def _described(kind: EnemyType) -> dict[str, Any]:
    """Return a type's fields, with what it makes the player do and the weapon that answers it."""
    counter = counter_to(kind)
    return {**to_plain(kind), "counter": counter._asdict() if counter else None}
