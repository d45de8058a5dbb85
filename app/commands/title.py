"""`hellcast`, with no command, shows the title screen."""

from argparse import Namespace

from app.commands.launch import launch, require_terminal
from app.commands.options import mods_of
from app.play.places import Title
from app.runtime.environment import Environment


def run(options: Namespace) -> int:
    environment = Environment.from_options(options, mods_of(options))
    require_terminal()
    return launch(environment, Title())
