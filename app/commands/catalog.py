"""`hellcast catalog`."""

import json
from argparse import Namespace

from app.commands.options import choose_level
from app.model.errors import UsageError
from core.base.codec import encode
from core.catalog import CATALOG
from levels.document import plain_name
from levels.problems import unknown


def run(options: Namespace) -> int:
    types = choose_level(options.level)[2].types if options.level else CATALOG
    first = None
    if options.type is not None:
        ids = {plain_name(kind.name): kind.id for kind in types.values()} | {
            key: key for key in types
        }
        if (first := ids.get(plain_name(options.type))) is None:
            raise UsageError(unknown("enemy type", options.type, types))
    if options.json:
        print(
            json.dumps([encode(k, {}) for k in types.values() if first in (None, k.id)], indent=2)
        )
        return 0

    from app.commands.launch import launch, require_terminal
    from app.runtime.environment import Environment  # --json has no need of Textual
    from app.screens.catalog.browser import CatalogScreen

    environment = Environment.from_options(options)
    require_terminal()
    return launch(environment, lambda: CatalogScreen(types, first=first))
