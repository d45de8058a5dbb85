"""`hellcast duel`."""

import json
import random
import sys
from argparse import ArgumentParser, Namespace
from contextlib import redirect_stdout

from app.commands.arguments import add_chance_options, add_screen_options, number
from app.commands.options import mods_of, raise_faults
from app.commands.output import say
from app.model.choosing import choose_level, choose_type
from app.model.run import new_run
from app.play.places import Game
from app.play.session import Session
from core.catalog import CATALOG
from levels.duel import MOST_A_SIDE, duel_level, fight, winner


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("types", nargs=2, metavar="TYPE")
    parser.add_argument(
        "--count", type=number(int, 1, MOST_A_SIDE), nargs=2, default=(1, 1), metavar="N",
        help="how many of each",
    )  # fmt: skip
    parser.add_argument("--level", help="take this level's own types")
    parser.add_argument("--json", action="store_true", help="fight unseen, and print the wins")
    parser.add_argument(
        "--seeds",
        type=number(int, 1, 100_000),
        default=20,
        metavar="N",
        help="fights, for --json (20)",
    )
    add_chance_options(parser)
    add_screen_options(parser)


def run(options: Namespace) -> int:
    repertoire = mods_of(options)
    types = choose_level(options.level, repertoire)[2].types if options.level else CATALOG
    one, other = (choose_type(name, types) for name in options.types)
    if options.json:
        first = options.seed or 0
        winners = []
        for seed in range(first, first + options.seeds):
            level = duel_level(types, (one, other), options.count, seed)
            with redirect_stdout(sys.stderr):  # what a mod prints is no part of the result
                raise_faults(world := fight(level, seed, options.difficulty, repertoire))
            winners.append(winner(world))
        say(
            json.dumps({"wins": [winners.count(0), winners.count(1)], "draws": winners.count(None)})
        )
        return 0
    from app.commands.launch import launch, require_terminal  # --json has no need of Textual
    from app.runtime.environment import Environment

    environment = Environment.from_options(options, repertoire)
    require_terminal()
    seed = random.randrange(10**6) if options.seed is None else options.seed
    level = duel_level(types, (one, other), options.count, seed)
    practice = new_run("practice", level, seed=seed, difficulty=options.difficulty)
    return launch(environment, Game(Session.starting(practice, level, repertoire), debug=True))
