"""Defines the one stored form of a level and of a world, for saves, replays and rewinding.

The field names of the stored dataclasses are the format, so renaming one needs a migration.
"""

from core.ai.built_in import BUILT_IN
from core.base.codec import DataError, decode, encode
from core.behaviour import Repertoire
from core.history.migration import world_from_format_1
from core.history.validation import check_level, check_world, require
from core.level import Level
from core.world import World

# Format 3 reads as format 2 does. Its levels may have keys that a reader of format 2 would skip in
# silence, such as the weapons' figures, and the number makes that reader refuse the file instead.
VERSION = 3


def unpack_level(data: bytes, repertoire: Repertoire = BUILT_IN) -> Level:
    """Return a stored level. Raise `DataError` if it is damaged, or needs a mod that is absent."""
    level = decode(Level, data)
    check_level(level)
    if lack := repertoire.lacking(level.types.values()):
        raise DataError(lack)
    return level


def take_snapshot(world: World) -> bytes:
    return encode(world)


def restore(
    level: Level, data: bytes, repertoire: Repertoire = BUILT_IN, version: int = VERSION
) -> World:
    """Return the world of a snapshot, ready to play. Raise `DataError` if it cannot be played."""
    if version == 1:
        data = world_from_format_1(data)
    world = decode(World, data)
    # Linking looks the types up, so they are checked before it and everything else after.
    require(all(enemy.type_id in level.types for enemy in world.enemies), "an enemy's type")
    if lack := repertoire.lacking(world.tuned.values()):
        raise DataError(lack)
    for key, kind in world.tuned.items():
        require(key == kind.id and repertoire.can_run(kind, level.types), "a tuned type")
    world.link(level, repertoire)
    check_world(world)
    return world


def copy_of(world: World) -> World:
    """Return an independent copy of a world that is in play, and so needs no checking."""
    twin = decode(World, take_snapshot(world))
    twin.link(world.level, world.repertoire, world.ground.relief)
    twin.spawn_cells = world.spawn_cells  # This cache is slow to fill, so the two share it.
    return twin
