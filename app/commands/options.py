"""Turns parsed options into mods, enemy types, a level and a run."""

import random
from argparse import Namespace
from collections.abc import Mapping
from pathlib import Path

from app.commands.output import mods_print_to_stderr
from app.model.choosing import choose_level, choose_pack_level, entering_at, open_pack
from app.model.errors import ScriptError
from app.model.run import Run, new_run
from app.scripting.mods import load_mods, read_mod
from core.behaviour import Repertoire
from core.catalog import CATALOG
from core.catalog.enemy_type import EnemyType
from core.world import World


def mod_paths(options: Namespace) -> list[Path]:
    """Return the files that `--mod` names. Without that option, its attribute is missing."""
    return getattr(options, "mod", [])


def mods_of(options: Namespace) -> Repertoire:
    """Load the mods that the options name."""
    with mods_print_to_stderr():
        return load_mods([read_mod(path) for path in mod_paths(options)])


def types_of(options: Namespace, repertoire: Repertoire) -> Mapping[str, EnemyType]:
    """Return the enemy types of the level that `--level` names, or else the built-in ones."""
    if not options.level:
        return CATALOG
    _, _, level = choose_level(options.level, repertoire)
    return level.types


def seed_to_play(options: Namespace) -> int:
    """Return the seed that `--seed` gives, or else a random one that is short enough to type."""
    return random.randrange(10**6) if options.seed is None else options.seed


def raise_faults(world: World) -> None:
    """Raise the first fault of a mod, if there has been one."""
    if world.faults:
        raise ScriptError(world.faults[0])


def start_run(options: Namespace, seed: int) -> tuple[Run, World]:
    """Return the run that the options of `play` or `sim` ask for, and its first world."""
    repertoire = mods_of(options)
    pack = open_pack(options.pack, repertoire) if options.pack else None
    if pack is None:
        mode, number, level = choose_level(
            options.level, repertoire, endless=options.endless, seed=seed
        )
    else:
        mode = "pack"
        number, level = choose_pack_level(pack, options.level, repertoire, endless=options.endless)
    if options.at:
        level = entering_at(level, options.at)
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
