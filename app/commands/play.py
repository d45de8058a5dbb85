"""`hellcast play`."""

import random
from argparse import Namespace

from app.commands.launch import launch, require_terminal
from app.commands.options import start_run
from app.play.session import Session
from app.runtime.environment import Environment
from app.screens.play.game import GameScreen


def run(options: Namespace) -> int:
    started = start_run(options, random.randrange(10**6) if options.seed is None else options.seed)
    environment = Environment.from_options(options)
    require_terminal()
    session = Session(*started, options.record)
    return launch(environment, lambda: GameScreen(session, debug=options.debug))
