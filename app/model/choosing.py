"""Turns what a user typed into a level, a pack or a type, or into an error that helps."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from app.model.errors import UsageError
from app.model.run import Mode, numbered_level
from core.ai.built_in import BUILT_IN
from core.behaviour import Repertoire
from core.catalog.enemy_type import EnemyType
from core.geometry import Point, cell_of, centre_of
from core.level import Level
from core.player import PLAYER_RADIUS
from levels.battleground import Battleground, battleground
from levels.battleground.camps import NoRoomError
from levels.campaign import LAST_LEVEL
from levels.packs.files import is_pack
from levels.packs.pack import Pack, catalog_beside, named, read_pack
from levels.problems import unknown
from levels.reader import read_level
from levels.scenarios import SCENARIOS
from levels.toml.document import plain_name

DEEPEST_START = 9999
# A longer number is refused before it is converted, which for a huge one would be slow.
_MOST_DIGITS = 9


def choose_level(
    name: str, repertoire: Repertoire = BUILT_IN, *, endless: bool = False, seed: int = 0
) -> tuple[Mode, int, Level]:
    """Return the mode, the number and the level that a number, a file or a scenario means."""
    digits = name.removeprefix("-")
    if not (digits.isascii() and digits.isdigit()):
        if endless:
            raise UsageError(f"with --endless the level is a depth, such as 1, not {name}")
        scenario_file = SCENARIOS[name].file if is_scenario(name) else None
        return "custom", 1, read_own_level(scenario_file or Path(name), repertoire)
    mode: Mode = "endless" if endless else "campaign"
    last = DEEPEST_START if endless else LAST_LEVEL
    if len(name) > _MOST_DIGITS or not 1 <= int(name) <= last:
        raise UsageError(
            f"there is no level {name[:20]}; give a number from 1 to {last}, or a file"
        )
    return mode, int(name), numbered_level(mode, int(name), seed)


def is_scenario(name: str) -> bool:
    """Say whether a level's name means a scenario. A user's file of that name comes first."""
    return name in SCENARIOS and not os.path.isfile(name)  # noqa: PTH113 (Path.is_file may raise)


def choose_pack_level(
    pack: Pack, name: str, repertoire: Repertoire, *, endless: bool
) -> tuple[int, Level]:
    """Return the number and the level that a name means in a pack."""
    count = len(pack.texts)
    if endless or name not in map(str, range(1, count + 1)):
        raise UsageError(f"with --pack, give a level from 1 to {count}, and no --endless")
    return int(name), pack.level(int(name), repertoire)


def choose_type(name: str, types: Mapping[str, EnemyType]) -> str:
    """Return the id of the type that has this id or, failing that, this name."""
    ids = {plain_name(kind.name): kind.id for kind in types.values()}
    ids.update({key: key for key in types})
    if plain_name(name) not in ids:
        raise UsageError(unknown("enemy type", name, types))
    return ids[plain_name(name)]


def choose_battleground(
    level: Level, types: Mapping[str, EnemyType], names: tuple[str, str], counts: tuple[int, int]
) -> Battleground:
    """Clear a level for a fight between two sides, or say why they do not fit in it."""
    try:
        return battleground(level, types, names, counts)
    except NoRoomError as error:
        raise UsageError(f"{level.name}: {error}") from None


def read_own_level(path: Path, repertoire: Repertoire) -> Level:
    """Read a user's level. If a pack beside it lists it, it can use that pack's types."""
    if is_pack(path):
        raise UsageError(f"{path} is a folder or a pack; name a level file, or use play --pack")
    level = read_level(path, repertoire, catalog_beside(path, repertoire))
    return named(level, path.name)


def open_pack(path: Path, repertoire: Repertoire) -> Pack:
    """Read a pack and check every level, so that no fault waits for the middle of a game."""
    if not is_pack(path):
        raise UsageError(f"{path} is not a pack; name a folder or a .zip that has a pack.toml")
    pack = read_pack(path, repertoire)
    for number in range(1, len(pack.texts) + 1):
        pack.level(number, repertoire)
    return pack


def entering_at(level: Level, at: Point) -> Level:
    """Return the level with the player starting at a point.

    Whole numbers are a cell's corner. If the player does not fit there, they mean its centre.
    """
    ground = level.grid().barriers
    candidates = [at]
    if at == cell_of(at):
        candidates.append(centre_of(cell_of(at)))
    for point in candidates:
        if ground.fits(point, PLAYER_RADIUS):
            return replace(level, entry=point)
    cure = "choose a spot on the floor"
    if at != centre_of(cell_of(at)):
        cure += " (cell centres end in .5)"
    raise UsageError(f"the player does not fit at {at[0]:g},{at[1]:g}; {cure}")
