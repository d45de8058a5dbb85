"""Pickups, lights and scenery for a generated level."""

import math

from core.base.rng import Rng
from core.catalog.weapons import WEAPONS
from core.geometry import SIDES, Cell, centre_of
from core.level import KEG, PlacedPickup, PlacedProp
from levels.endless.carve import Room, Site

SUPPLIES = ("heart", "heart", "ammo", "shard", "armor")
POWERS = ("berserk", "cloak", "invuln")
POWER_CHANCE = 0.4
TREASURES = ("soulsphere", "backpack", "armor", "berserk")
LIGHTS = ("torch", "blue_torch", "green_torch", "brazier", "lamp", "candelabra")
INDOOR_SCENERY = ("barrel", "column", "red_column", "blood")
OUTDOOR_SCENERY = ("tree", "dead_tree", "rock", "barrel")
TELL = "skulls"  # stands before a secret wall, and nowhere else
FAVOURITE = "shotgun"  # in hand on a cold start


def loadout_at(depth: int) -> tuple[str, ...]:
    """What earlier depths would have given."""
    found = [name for name, weapon in WEAPONS.items() if 0 < weapon.found_on < depth]
    return tuple(sorted(found, key=lambda name: name == FAVOURITE))


def furnish(
    rng: Rng, site: Site, depth: int, *, outdoors: bool
) -> tuple[tuple[PlacedPickup, ...], tuple[PlacedProp, ...]]:
    """Pickups, then props."""
    plan, rooms = site.plan, site.rooms
    props = [PlacedProp(TELL, centre_of(cell)) for cell in site.tells]
    props += (PlacedProp(KEG, centre_of(cell)) for cell in site.kegs)
    for room in rooms.values():
        room.free = [cell for cell in room.free if cell not in site.tells]
    pickups = [_in_middle(rooms[plan.key], f"{site.key_colour}_key")]
    if weapon := _weapon_at(rng, depth):
        pickups.append(_in_middle(rooms[plan.plots[1]], weapon))
    if rng.chance(POWER_CHANCE):
        pickups.append(_in_middle(rooms[rng.choice(plan.plots[1:])], rng.choice(POWERS)))
    for plot in plan.closets:
        pickups += [_in_middle(rooms[plot], name) for name in (rng.choice(TREASURES), "ammo")]
    for plot in plan.plots:
        room = rooms[plot]
        scenery = rng.choice(OUTDOOR_SCENERY if outdoors else INDOOR_SCENERY)
        props += _in_corners(site, room, rng.choice(LIGHTS), scenery)
        helpings = 3 if plan.has_boss and plot == plan.exit else 1
        for name in ("ammo", rng.choice(SUPPLIES)) * helpings:
            pickups.append(_take(room, rng.choice(room.free), name))
    return tuple(pickups), tuple(props)


def _weapon_at(rng: Rng, depth: int) -> str | None:
    """The campaign's weapon for this depth, and after the last a spare for its ammunition."""
    new = next((name for name, weapon in WEAPONS.items() if weapon.found_on == depth), None)
    spares = [name for name in loadout_at(depth) if WEAPONS[name].magazine]
    return new or (rng.choice(spares) if spares else None)


def _take(room: Room, cell: Cell, name: str) -> PlacedPickup:
    room.free.remove(cell)
    return PlacedPickup(name, centre_of(cell))


def _in_middle(room: Room, name: str) -> PlacedPickup:
    return _take(room, min(room.free, key=lambda cell: math.dist(cell, room.centre)), name)


def _in_corners(site: Site, room: Room, light: str, scenery: str) -> list[PlacedProp]:
    """Lights on one diagonal and scenery on the other, tucked against the walls."""

    def tucked(cell: Cell) -> tuple[int, float]:
        walls = sum(not site.is_floor((cell[0] + dx, cell[1] + dy)) for dx, dy in SIDES)
        return walls, math.dist(cell, room.centre)

    placed = []
    x, y = room.centre
    for east, south in ((1, 1), (-1, -1), (1, -1), (-1, 1)):
        quarter = [c for c in room.free if (c[0] - x) * east > 0 and (c[1] - y) * south > 0]
        room.free.remove(cell := max(quarter, key=tucked))
        placed.append(PlacedProp(light if east == south else scenery, centre_of(cell)))
    return placed
