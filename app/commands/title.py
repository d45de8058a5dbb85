"""`hellcast`."""

from argparse import Namespace

from app.environment import Environment
from app.launch import launch, require_terminal
from app.screens.title import TitleScreen


def run(options: Namespace) -> int:
    environment = Environment.from_options(options)
    require_terminal()
    return launch(environment, TitleScreen)
