"""Says what a level holds on each difficulty, where its enemies or pickups have an `on`.

An enemy that `on` leaves out is never in the world. If that leaves a tag with nobody, the tag is
vacant, and counts as dead from the moment when its enemies would have come.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from core.catalog.difficulty import DIFFICULTIES
from core.catalog.enemy_type import EnemyType
from core.level import EnemyGroup, Level, PlacedPickup


def is_there_on(thing: EnemyGroup | PlacedPickup, difficulty: str) -> bool:
    return not thing.on or difficulty in thing.on


def distinct_difficulties(level: Level) -> list[list[str]]:
    """Return the difficulties, in groups that the level does not tell apart."""
    things: list[EnemyGroup | PlacedPickup] = [*level.enemies, *level.pickups]
    lists = list({thing.on for thing in things if thing.on})
    alike: dict[tuple[bool, ...], list[str]] = {}
    for name in DIFFICULTIES:
        alike.setdefault(tuple(name in names for names in lists), []).append(name)
    return list(alike.values())


def vacant_tags(level: Level, difficulty: str) -> dict[str, bool]:
    """Return the tags that nobody has on a difficulty, each with whether it awaits a `spawn`."""
    filled = {group.tag for group in level.enemies if is_there_on(group, difficulty)}
    vacant: dict[str, bool] = {}
    for group in level.enemies:
        if group.tag and group.tag not in filled:
            vacant[group.tag] = vacant.get(group.tag, False) or group.waiting
    return vacant


def as_searched_on(level: Level, difficulty: str) -> Level:
    """Return the level as a search for ways through it should see it on one difficulty.

    Each vacant tag gets a stand-in, after the real enemies. It has no place of its own, so a search
    lets the player kill it from anywhere, as soon as it has come.
    """
    enemies = [group for group in level.enemies if is_there_on(group, difficulty)]
    for tag, waits in vacant_tags(level, difficulty).items():
        enemies.append(EnemyGroup(level.enemies[0].type, tag=tag, waiting=waits))
    pickups = [pickup for pickup in level.pickups if is_there_on(pickup, difficulty)]
    return replace(level, enemies=tuple(enemies), pickups=tuple(pickups))


def level_hp(
    level: Level, types: Mapping[str, EnemyType], difficulty: str
) -> dict[str, tuple[int, int]]:
    """Return the least and the most HP of each type in the level, before difficulty scales it."""
    found: dict[str, set[int]] = defaultdict(set)
    for group in level.enemies:
        if is_there_on(group, difficulty):
            kind = types[group.type]
            found[kind.id].add(group.hp or kind.hp)
            if kind.summons:
                found[kind.summons].add(types[kind.summons].hp)
    return {name: (min(figures), max(figures)) for name, figures in found.items()}
