"""Builds worlds whose weapons have other figures than the plain ones."""

from core.simulation import new_world, starting_kit
from levels.reader import parse_level
from tests.drawn import enemy, hall, level_text

START = (8.5, 8.5)


def armed_text(picture, tables="", **keys):
    """A level's text, with `[weapons.NAME]` tables after it."""
    return level_text(picture, **keys) + tables


def armed(picture, tables="", *, seed=0, armory=False, **keys):
    level = parse_level(armed_text(picture, tables, **keys))
    return new_world(level, seed=seed, kit=starting_kit(level, armory=armory))


def facing(distances, weapon, figures="", *, kind="imp", hp=50, **keys):
    """A hall with enemies that cannot walk, this far ahead, and the weapon in hand."""
    enemies = [enemy(kind, (START[0] + ahead, START[1]), hp=hp) for ahead in distances]
    tables = f"[weapons.{weapon}]\n" + figures.replace("; ", "\n")
    keys = {"chase": 0, "enemies": enemies, "weapons": [weapon]} | keys
    return armed(hall(32, 17, start=(8, 8)), tables, **keys)


def empty(world, *names):
    for name in names:
        ammo = world.player.kit.weapons[name]
        ammo.loaded = ammo.reserve = 0
