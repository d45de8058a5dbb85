"""From command-line options to a level and a run."""

import sys
from argparse import Namespace
from contextlib import redirect_stdout

from app.model.choosing import choose_level
from app.model.errors import ScriptError
from app.model.run import Run, new_run
from app.scripting.mods import load_mods
from app.scripting.source import read_source
from core.behaviour import Repertoire
from core.world import World


def mods_of(options: Namespace) -> Repertoire:
    with redirect_stdout(sys.stderr):
        return load_mods([read_source(path) for path in getattr(options, "mod", ())])


def raise_faults(world: World) -> None:
    if world.faults:
        raise ScriptError(world.faults[0])


def start_run(options: Namespace, seed: int) -> tuple[Run, World]:
    repertoire = mods_of(options)
    mode, number, level = choose_level(
        options.level, repertoire, endless=options.endless, seed=seed
    )
    run = new_run(
        mode,
        level,
        number=number,
        seed=seed,
        difficulty=options.difficulty,
        god=options.god,
        armory=options.armory,
        full_map=getattr(options, "full_map", False),
    )
    return run, run.begin(level, repertoire)
