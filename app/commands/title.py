"""`hellcast`."""

from argparse import Namespace

from app.commands.launch import launch, require_terminal
from app.runtime.environment import Environment
from app.screens.menus.title import TitleScreen


def run(options: Namespace) -> int:
    environment = Environment.from_options(options)
    require_terminal()
    return launch(environment, TitleScreen)
