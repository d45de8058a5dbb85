"""The one stored form of a level and of a world, for saves, replays and rewinding.

Field names of the stored dataclasses are the format: rename one only with a migration.
"""

from collections.abc import Iterator

from core.ai.built_in import BUILT_IN
from core.base.codec import DataError, decode, encode
from core.base.text import is_showable
from core.behaviour import Repertoire
from core.catalog.difficulty import DIFFICULTIES
from core.catalog.themes import PROPS, THEMES
from core.catalog.weapons import WEAPONS
from core.geometry import Point
from core.history.migration import world_from_format_1
from core.level import MAX_AREAS, MAX_ENEMIES, MAX_ENTRIES, MAX_NAMED_CELLS, MAX_SIDE, Level
from core.play.pickups import PICKUPS
from core.player import PLAYER_RADIUS, Kit
from core.space import tiles
from core.world import World

VERSION = 2

_MOST_ENEMIES = 6 * MAX_ENEMIES  # nightmare's count, and each splitter's two children


def unpack_level(data: bytes, repertoire: Repertoire = BUILT_IN) -> Level:
    level = decode(Level, data)
    _require(_level_checks(level))
    if lack := repertoire.lacking(level.types.values()):
        raise DataError(lack)
    return level


def take_snapshot(world: World) -> bytes:
    return encode(world)


def restore(
    level: Level, data: bytes, repertoire: Repertoire = BUILT_IN, version: int = VERSION
) -> World:
    world = decode(World, data if version == VERSION else world_from_format_1(data))
    if not all(enemy.type_id in level.types for enemy in world.enemies):
        raise DataError("something is wrong with an enemy's type")
    if lack := repertoire.lacking(world.tuned.values()):
        raise DataError(lack)
    if not all(k == t.id and repertoire.can_run(t, level.types) for k, t in world.tuned.items()):
        raise DataError("something is wrong with a tuned type")
    world.link(level, repertoire)
    _require(_world_checks(world))
    return world


def copy_of(world: World) -> World:
    twin = decode(World, take_snapshot(world))
    twin.link(world.level, world.repertoire)
    twin.spawn_cells = world.spawn_cells
    return twin


def kit_is_valid(kit: Kit) -> bool:
    return kit.in_hand in kit.weapons and kit.weapons.keys() <= WEAPONS.keys() and kit.hp <= 100


def _require(checks: Iterator[tuple[bool, str]]) -> None:
    for holds, subject in checks:
        if not holds:
            raise DataError(f"something is wrong with {subject}")


def _on_map(level: Level, points: list[Point], margin: float = 0) -> bool:
    width, height = len(level.rows[0]) + margin, len(level.rows) + margin
    return all(-margin <= x < width and -margin <= y < height for x, y in points)


def _level_checks(level: Level) -> Iterator[tuple[bool, str]]:
    rows = level.rows
    yield 0 < len(rows) <= MAX_SIDE and 0 < len(rows[0]) <= MAX_SIDE, "the map's size"
    yield all(len(row) == len(rows[0]) and set(row) <= set(tiles.ALL) for row in rows), "the map"
    yield tiles.START in "".join(rows), "the start"
    yield is_showable(level.name + level.hint), "the name or hint"
    yield level.theme in THEMES and set(level.weapons) <= WEAPONS.keys(), "the theme or weapons"
    yield all(group.type in level.types for group in level.enemies), "the enemies"
    yield sum(group.count for group in level.enemies) <= MAX_ENEMIES, "the number of enemies"
    yield all(pickup.type in PICKUPS for pickup in level.pickups), "the pickups"
    yield all(prop.type in PROPS for prop in level.props), "the props"
    places: list[Point] = [one.at for one in level.pickups] + [one.at for one in level.props]
    places += filter(None, [level.entry])
    places += [group.at for group in level.enemies if group.at]
    places += [cell for switch in level.switches for cell in (switch.at, *switch.toggles)]
    places += [corner for area in level.areas for corner in (area.first, area.last)]
    for trigger in level.triggers:
        places += filter(None, (*trigger.open, *trigger.close, trigger.teleport))
        yield is_showable(trigger.message), "a trigger"
    yield _on_map(level, places), "a position"
    yield max(len(level.triggers), len(level.props)) <= MAX_ENTRIES, "its size"
    yield len(level.areas) <= MAX_AREAS and level.named_cells <= MAX_NAMED_CELLS, "its areas"
    yield all(area.theme is None or area.theme in THEMES for area in level.areas), "an area"
    for key, kind in level.types.items():
        known = key == kind.id and (kind.summons is None or kind.summons in level.types)
        yield known and kind.is_presentable, "an enemy type"
    for group in level.enemies:
        yield group.side.isprintable() and _on_map(level, list(group.patrol)), "the enemies"


def _world_checks(world: World) -> Iterator[tuple[bool, str]]:
    level, grid, player, enemies = world.level, world.grid, world.player, world.enemies
    yield [len(row) for row in grid.rows] == [len(row) for row in level.rows], "the map"
    yield set("".join(grid.rows)) <= set(tiles.ALL), "the map"
    yield len(world.explored) == grid.codes.size, "the explored map"
    cells = [
        *grid.opened,
        *grid.rising,
        *grid.pressed,
        *grid.cluttered,
        *(door.cell for door in grid.sliding),
    ]
    yield _on_map(level, list(cells)), "the doors and switches"
    yield world.difficulty_name in DIFFICULTIES, "the difficulty"
    yield grid.player_walls.fits(player.at, PLAYER_RADIUS) and abs(player.pitch) <= 1, "the player"
    yield kit_is_valid(player.kit) and set(player.keys) <= set(tiles.LOCKS.values()), "the kit"
    yield "".join(player.timers).isprintable(), "the player's timers"
    for noise in filter(None, (world.noise, world.shout)):
        yield _on_map(level, [noise.origin, *noise.cells]), "the last noise"
    yield len(enemies) <= _MOST_ENEMIES, "the number of enemies"
    for number, enemy in enumerate(enemies):
        journey = enemy.journey
        aims = [enemy.lkp, journey.goal, journey.retreat, *journey.route]
        yield enemy.id == number and enemy.hp <= enemy.max_hp, "an enemy"
        yield enemy.task in enemy.makeup.runnable, "an enemy's task"
        yield enemy.group is None or enemy.group < len(level.enemies), "an enemy's group"
        yield enemy.foe is None or number != enemy.foe < len(enemies), "an enemy's foe"
        words = "".join(
            (enemy.phase, enemy.side, *enemy.timers, *(change.cause for change in enemy.log))
        )
        yield is_showable(words), "an enemy's text"
        yield _on_map(level, [enemy.at, enemy.home]), "an enemy's position"
        yield _on_map(level, [aim for aim in aims if aim], margin=4), "an enemy's route"
    owners = [bolt.owner for bolt in world.bolts] + world.search_queue
    owners += [bolt.quarry for bolt in world.bolts if bolt.quarry is not None]
    owners += [one.enemy for one in world.incoming]
    yield bool(level.enemies or not world.incoming), "the arrivals"
    yield (
        all(m.weapon in WEAPONS and WEAPONS[m.weapon].missile_speed for m in world.missiles),
        "a missile",
    )
    yield all(owner < len(enemies) for owner in owners), "the bolts"
    yield all(pickup.type in PICKUPS for pickup in world.pickups), "the pickups"
    places = [bolt.at for bolt in world.bolts] + [pickup.at for pickup in world.pickups]
    places += [missile.at for missile in world.missiles] + [keg.at for keg in world.kegs]
    places += [one.at for one in world.incoming if one.at]
    yield _on_map(level, places + [effect.at for effect in world.effects], margin=1), "a position"
