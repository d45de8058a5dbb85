"""From what a user typed to a level or a type."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from app.model.errors import UsageError
from app.model.run import Mode, numbered_level
from core.ai.built_in import BUILT_IN
from core.behaviour import Repertoire
from core.catalog.enemy_type import EnemyType
from core.level import UNTITLED, Level
from levels.campaign import LAST_LEVEL
from levels.document import plain_name
from levels.problems import printable, unknown
from levels.reader import read_level

DEEPEST_START = 9999


def choose_level(
    name: str, repertoire: Repertoire = BUILT_IN, *, endless: bool = False, seed: int = 0
) -> tuple[Mode, int, Level]:
    digits = name.removeprefix("-")
    if not (digits.isascii() and digits.isdigit()):
        if endless:
            raise UsageError(f"with --endless the level is a depth, such as 1, not {name}")
        level = read_level(Path(name), repertoire)
        untitled = level.name == UNTITLED
        return "custom", 1, replace(level, name=printable(Path(name).stem)) if untitled else level
    mode: Mode = "endless" if endless else "campaign"
    last = DEEPEST_START if endless else LAST_LEVEL
    if len(name) > 9 or not 1 <= int(name) <= last:
        raise UsageError(
            f"there is no level {name[:20]}; give a number from 1 to {last}, or a file"
        )
    return mode, int(name), numbered_level(mode, int(name), seed)


def choose_type(name: str, types: Mapping[str, EnemyType]) -> str:
    """By its id or its name."""
    ids = {plain_name(kind.name): kind.id for kind in types.values()} | {key: key for key in types}
    if plain_name(name) not in ids:
        raise UsageError(unknown("enemy type", name, types))
    return ids[plain_name(name)]
