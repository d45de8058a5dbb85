"""`hellcast catalog`."""

import json
from argparse import ArgumentParser, Namespace

from app.commands.arguments import add_screen_options
from app.commands.options import mods_of
from app.commands.output import write
from app.model.choosing import choose_level, choose_type
from app.play.places import Catalog
from core.base.codec import to_plain
from core.catalog import CATALOG


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("type", nargs="?", metavar="TYPE", help="the one to open at")
    parser.add_argument("--json", action="store_true", help="print the catalog instead")
    parser.add_argument("--level", help="include this level's own types")
    add_screen_options(parser)


def run(options: Namespace) -> int:
    repertoire = mods_of(options)
    types = choose_level(options.level, repertoire)[2].types if options.level else CATALOG
    first = None if options.type is None else choose_type(options.type, types)
    if options.json:
        write(
            json.dumps([to_plain(k) for k in types.values() if first in (None, k.id)], indent=2)
            + "\n"
        )
        return 0

    from app.commands.launch import launch, require_terminal
    from app.runtime.environment import Environment  # --json has no need of Textual

    environment = Environment.from_options(options, repertoire)
    require_terminal()
    return launch(environment, Catalog(types, first=first))
