"""From command-line options to a level and a run."""

import sys
from argparse import Namespace
from contextlib import redirect_stdout

from app.model.choosing import choose_level, entering_at, open_pack
from app.model.errors import ScriptError, UsageError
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
    pack = open_pack(options.pack, repertoire) if getattr(options, "pack", None) else None
    if pack is None:
        mode, number, level = choose_level(
            options.level, repertoire, endless=options.endless, seed=seed
        )
    elif options.endless or options.level not in map(str, range(1, len(pack.texts) + 1)):
        raise UsageError(f"with --pack, give a level from 1 to {len(pack.texts)}, and no --endless")
    else:
        mode, number, level = "pack", int(options.level), pack.level(int(options.level), repertoire)
    level = entering_at(level, options.at) if options.at else level
    run = new_run(
        mode,
        level,
        number=number,
        seed=seed,
        difficulty=options.difficulty,
        god=options.god,
        armory=options.armory,
        full_map=getattr(options, "full_map", False),
        pack=pack,
    )
    return run, run.begin(level, repertoire)
