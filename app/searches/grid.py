"""Gives a program the grid that `hellcast search` gives a pathfinder."""

from collections.abc import Iterable

from app.model.choosing import choose_level
from app.scripting import arguments
from app.scripting.arguments import File, public_errors
from app.scripting.mods import load_mods
from app.searches.board import LevelBoard
from core.ai.custom.pathfinder import SearchGrid


def search_grid(level: int | File, mods: Iterable[File] = ()) -> SearchGrid:
    """Return a level's map as it starts, with its doors open, for trying a pathfinder on."""
    with public_errors():
        repertoire = load_mods(arguments.sources_of(mods))
        _, _, chosen = choose_level(arguments.level_name(level), repertoire)
    return SearchGrid(LevelBoard(chosen).graph)
