"""`hellcast play`."""

import random
from argparse import ArgumentParser, Namespace

from app.commands.arguments import LEVEL_HELP, add_game_options, add_screen_options
from app.commands.launch import launch, require_terminal
from app.commands.options import start_run
from app.play.places import Game
from app.play.session import Session
from app.runtime.environment import Environment


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--level", default="1", help=LEVEL_HELP)
    parser.add_argument("--debug", action="store_true", help="open the AI panel")
    parser.add_argument("--full-map", action="store_true", help="reveal the whole map")
    add_game_options(parser)
    add_screen_options(parser)


def run(options: Namespace) -> int:
    started = start_run(options, random.randrange(10**6) if options.seed is None else options.seed)
    environment = Environment.from_options(options)
    require_terminal()
    session = Session(*started, options.record)
    return launch(environment, Game(session, debug=options.debug))
