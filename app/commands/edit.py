"""`hellcast edit` opens a level in the editor."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from app.commands.arguments import add_screen_options
from app.commands.launch import launch, require_terminal
from app.commands.options import mods_of
from app.editing.level_file import LevelFile
from app.play.places import Editor
from app.runtime.environment import Environment


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a level, or a name for a new one")
    add_screen_options(parser)


def run(options: Namespace) -> int:
    repertoire = mods_of(options)
    # A file that cannot be opened is reported here, before the editor takes the screen.
    LevelFile(options.file, repertoire)
    environment = Environment.from_options(options, repertoire)
    require_terminal()
    return launch(environment, Editor(options.file))
