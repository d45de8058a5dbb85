"""Checks that a stored level or world is one that the rules can run.

Decoding has already checked each value against its field's bounds. These checks are about how the
values fit together. Each raises a `DataError` that names the part that is wrong.
"""

from collections.abc import Iterable
from string import ascii_letters

from core.base.codec import DataError
from core.base.text import is_showable
from core.catalog.difficulty import DIFFICULTIES
from core.catalog.themes import GROUNDS, PROPS, THEMES
from core.catalog.weapons import WEAPONS
from core.enemy import Enemy
from core.geometry import EPSILON, Point
from core.level import MAX_AREAS, MAX_ENEMIES, MAX_ENTRIES, MAX_NAMED_CELLS, MAX_SIDE, Level
from core.level_ground import slant_corners
from core.play.pickups import PICKUPS
from core.player import PLAYER_RADIUS, Kit
from core.space import tiles
from core.space.relief import MAX_FLOOR, NOTCHES, UNDRAWN
from core.world import World

# Nightmare adds half to the count, and each splitter adds two children.
_MOST_ENEMIES = 6 * MAX_ENEMIES
_MOST_HP = 100  # This is far more HP than any pickup gives the player.
_GOAL_MARGIN = 4  # An enemy may head for a point this many cells off the map.
_THING_MARGIN = 1  # A bolt or an effect may lie this many cells off the map.


def require(holds: bool, subject: str) -> None:
    if not holds:
        raise DataError(f"something is wrong with {subject}")


def kit_is_valid(kit: Kit) -> bool:
    known_weapons = kit.weapons.keys() <= WEAPONS.keys()
    return known_weapons and kit.in_hand in kit.weapons and kit.hp <= _MOST_HP


def check_level(level: Level) -> None:
    rows = level.rows
    require(0 < len(rows) <= MAX_SIDE and 0 < len(rows[0]) <= MAX_SIDE, "the map's size")
    require(all(len(row) == len(rows[0]) for row in rows), "the map")
    require(set("".join(rows)) <= set(tiles.ALL), "the map")
    require(tiles.START in "".join(rows), "the start")
    require(is_showable(level.name + level.hint), "the name or hint")
    require(level.theme in THEMES and set(level.weapons) <= WEAPONS.keys(), "the theme or weapons")
    require(level.weapon_changes.keys() <= WEAPONS.keys(), "the weapons' figures")

    require(all(group.type in level.types for group in level.enemies), "the enemies")
    require(sum(group.count for group in level.enemies) <= MAX_ENEMIES, "the number of enemies")
    require(all(pickup.type in PICKUPS for pickup in level.pickups), "the pickups")
    require(all(prop.type in PROPS for prop in level.props), "the props")
    require(all(is_showable(trigger.message) for trigger in level.triggers), "a trigger")
    require(_on_map(level, _places_in(level)), "a position")
    require(max(len(level.triggers), len(level.props)) <= MAX_ENTRIES, "its size")
    require(len(level.areas) <= MAX_AREAS and level.named_cells <= MAX_NAMED_CELLS, "its areas")
    require(all(area.theme is None or area.theme in THEMES for area in level.areas), "an area")
    require(level.course is None or level.course.is_known, "the choices of the Descent")
    _check_ground(level)

    for key, kind in level.types.items():
        require(key == kind.id and kind.is_presentable, "an enemy type")
        require(kind.summons is None or kind.summons in level.types, "an enemy type")
    for group in level.enemies:
        require(group.side.isprintable() and _on_map(level, group.patrol), "the enemies")


def _check_ground(level: Level) -> None:
    widths = [len(row) for row in level.rows]
    for layer, characters in ((level.floors, NOTCHES), (level.zones, ascii_letters)):
        require(not layer or [len(row) for row in layer] == widths, "the floors or zones")
        require(set("".join(layer)) <= {*characters, UNDRAWN}, "the floors or zones")
    letters = set("".join(level.zones))
    for area in level.areas:
        require(area.zone is None or area.zone in letters, "an area")
        require(area.ground is None or area.ground in GROUNDS, "an area")
    require(len(level.lifts) <= MAX_ENTRIES, "the lifts")
    require(all(slant_corners(level).values()), "a slanted wall")


def _places_in(level: Level) -> list[Point | None]:
    """Return every position that a level names, but for its enemies' waypoints."""
    places: list[Point | None] = [level.entry]
    places += [pickup.at for pickup in level.pickups]
    places += [prop.at for prop in level.props]
    places += [group.at for group in level.enemies]
    for switch in level.switches:
        places += [switch.at, *switch.toggles]
    for lift in level.lifts:
        places += lift.at
    for area in level.areas:
        places += [area.first, area.last]
    for trigger in level.triggers:
        places += trigger.named_cells()
    return places


def check_world(world: World) -> None:
    """Check a world that has been linked to its level."""
    _check_grid(world)
    require(world.difficulty_name in DIFFICULTIES, "the difficulty")
    _check_player(world)
    for noise in filter(None, (world.noise, world.shout)):
        require(_on_map(world.level, [noise.origin, *noise.cells]), "the last noise")
    require(len(world.enemies) <= _MOST_ENEMIES, "the number of enemies")
    for number, enemy in enumerate(world.enemies):
        _check_enemy(world, enemy, number)
    _check_things(world)
    trigger_count = len(world.level.triggers)
    require(all(one < trigger_count for one in [*world.fired, *world.delayed]), "the triggers")


def _check_grid(world: World) -> None:
    grid = world.grid
    level = world.level
    require([len(row) for row in grid.rows] == [len(row) for row in level.rows], "the map")
    require(set("".join(grid.rows)) <= set(tiles.ALL), "the map")
    require(len(world.explored) == grid.codes.size, "the explored map")
    cells = [*grid.opened, *grid.rising, *grid.pressed, *grid.cluttered]
    cells += [door.cell for door in grid.sliding]
    require(_on_map(level, cells), "the doors and switches")
    require(len(world.platforms) == len(world.ground.platforms), "the lifts")


def _check_player(world: World) -> None:
    player = world.player
    require(world.grid.player_blocks.fits(player.at, PLAYER_RADIUS), "the player")
    require(abs(player.pitch) <= 1, "the player")
    require(0 <= player.z <= MAX_FLOOR and abs(player.view_lag) <= 1, "the player's height")
    require(kit_is_valid(player.kit) and set(player.keys) <= set(tiles.LOCKS.values()), "the kit")
    require(player.killer is None or player.killer < len(world.enemies), "the player's killer")
    require("".join(player.timers).isprintable(), "the player's timers")


def _check_enemy(world: World, enemy: Enemy, number: int) -> None:
    level = world.level
    require(enemy.id == number and enemy.hp <= enemy.max_hp, "an enemy")
    require(enemy.task in enemy.makeup.runnable, "an enemy's task")
    require(enemy.group is None or enemy.group < len(level.enemies), "an enemy's group")
    if enemy.foe is not None:
        require(enemy.foe != number and enemy.foe < len(world.enemies), "an enemy's foe")
    words = [enemy.phase, enemy.side, *enemy.timers, *(change.cause for change in enemy.log)]
    require(is_showable("".join(words)), "an enemy's text")
    require(_on_map(level, [enemy.at, enemy.home]), "an enemy's position")
    require(0 <= enemy.z <= MAX_FLOOR + EPSILON, "an enemy's height")
    journey = enemy.journey
    goals = [enemy.lkp, journey.goal, journey.retreat, *journey.route]
    require(_on_map(level, goals, _GOAL_MARGIN), "an enemy's route")


def _check_things(world: World) -> None:
    """Check the projectiles, pickups, kegs, arrivals and effects."""
    require(bool(world.level.enemies) or not world.incoming, "the arrivals")
    for missile in world.missiles:
        weapon = WEAPONS.get(missile.weapon)
        require(weapon is not None and bool(weapon.missile_speed), "a missile")

    enemy_ids = [bolt.owner for bolt in world.bolts]
    enemy_ids += [bolt.quarry for bolt in world.bolts if bolt.quarry is not None]
    enemy_ids += [incoming.enemy for incoming in world.incoming]
    enemy_ids += world.search_queue
    require(all(number < len(world.enemies) for number in enemy_ids), "the bolts")
    require(all(pickup.type in PICKUPS for pickup in world.pickups), "the pickups")

    lists = (world.bolts, world.pickups, world.missiles, world.kegs, world.incoming, world.effects)
    for things in lists:
        require(_on_map(world.level, [thing.at for thing in things], _THING_MARGIN), "a position")


def _on_map(level: Level, points: Iterable[Point | None], margin: float = 0) -> bool:
    """Return whether every point that is not None lies within `margin` of the map."""
    right = len(level.rows[0]) + margin
    bottom = len(level.rows) + margin
    return all(-margin <= x < right and -margin <= y < bottom for x, y in filter(None, points))
