"""Places the pickups, lights and scenery of a generated level."""

import math

from core.base.rng import Rng
from core.catalog.weapons import WEAPONS
from core.geometry import SIDES, Cell, centre_of
from core.level import KEG, PlacedPickup, PlacedProp
from levels.endless.carve import Layout, Room

SUPPLIES = ("heart", "heart", "ammo", "shard", "armor")  # Each room has ammo and one of these.
BOSS_SUPPLY_FACTOR = 3  # A boss's room has this many times the supplies of another.
POWERS = ("berserk", "cloak", "invuln")
POWER_CHANCE = 0.4  # This is the chance that a level has one of the powers.
TREASURES = ("soulsphere", "backpack", "armor", "berserk")  # Each secret closet has one.
LIGHTS = ("torch", "blue_torch", "green_torch", "brazier", "lamp", "candelabra")
INDOOR_SCENERY = ("barrel", "column", "red_column", "blood")
OUTDOOR_SCENERY = ("tree", "dead_tree", "rock", "barrel")
SECRET_MARKER = "skulls"  # It stands before each secret wall, and nowhere else.
WEAPON_IN_HAND = "shotgun"  # A player who starts at a later depth holds this.


def loadout_at(depth: int) -> tuple[str, ...]:
    """Return the weapons that earlier depths would have given, with the one in hand last."""
    found = [name for name, weapon in WEAPONS.items() if 0 < weapon.found_on < depth]
    return tuple(sorted(found, key=lambda name: name == WEAPON_IN_HAND))


def furnish(
    rng: Rng, layout: Layout, depth: int, *, outdoors: bool
) -> tuple[tuple[PlacedPickup, ...], tuple[PlacedProp, ...]]:
    """Return the level's pickups and props, and take their cells out of each room's free ones."""
    graph = layout.graph
    props = [PlacedProp(SECRET_MARKER, centre_of(cell)) for cell in layout.before_secrets]
    props += [PlacedProp(KEG, centre_of(cell)) for cell in layout.kegs]
    for room in layout.rooms.values():
        room.free = [cell for cell in room.free if cell not in layout.before_secrets]
    pickups = _prizes(rng, layout, depth)
    for plot in graph.plots:
        room = layout.rooms[plot]
        scenery = rng.choice(OUTDOOR_SCENERY if outdoors else INDOOR_SCENERY)
        props += _in_corners(layout, room, rng.choice(LIGHTS), scenery)
        supplies = ["ammo", rng.choice(SUPPLIES)]
        if graph.has_boss and plot == graph.exit:
            supplies *= BOSS_SUPPLY_FACTOR
        for name in supplies:
            pickups.append(_place(room, rng.choice(room.free), name))
    return tuple(pickups), tuple(props)


def _prizes(rng: Rng, layout: Layout, depth: int) -> list[PlacedPickup]:
    """Place the key, the weapon, any power and the closets' treasures."""
    graph = layout.graph
    rooms = layout.rooms
    pickups = [_in_middle(rooms[graph.key], f"{layout.key_colour}_key")]
    if weapon := _weapon_at(rng, depth):
        pickups.append(_in_middle(rooms[graph.plots[1]], weapon))
    if rng.chance(POWER_CHANCE):
        plot = rng.choice(graph.plots[1:])
        pickups.append(_in_middle(rooms[plot], rng.choice(POWERS)))
    for plot in graph.closets:
        pickups.append(_in_middle(rooms[plot], rng.choice(TREASURES)))
        pickups.append(_in_middle(rooms[plot], "ammo"))
    return pickups


def _weapon_at(rng: Rng, depth: int) -> str | None:
    """Return the campaign's weapon for this depth, or else an earlier one, for its ammunition."""
    for name, weapon in WEAPONS.items():
        if weapon.found_on == depth:
            return name
    spares = [name for name in loadout_at(depth) if WEAPONS[name].magazine]
    return rng.choice(spares) if spares else None


def _place(room: Room, cell: Cell, name: str) -> PlacedPickup:
    room.free.remove(cell)
    return PlacedPickup(name, centre_of(cell))


def _in_middle(room: Room, name: str) -> PlacedPickup:
    nearest = min(room.free, key=lambda cell: math.dist(cell, room.centre))
    return _place(room, nearest, name)


def _in_corners(layout: Layout, room: Room, light: str, scenery: str) -> list[PlacedProp]:
    """Place lights in two opposite corners, and scenery in the other two."""

    def seclusion(cell: Cell) -> tuple[int, float]:
        beside = [(cell[0] + dx, cell[1] + dy) for dx, dy in SIDES]
        walls = [one for one in beside if not layout.is_floor(one)]
        return len(walls), math.dist(cell, room.centre)

    corners = ((1, 1, light), (-1, -1, light), (1, -1, scenery), (-1, 1, scenery))
    centre_x, centre_y = room.centre
    props = []
    for east, south, name in corners:
        quarter = [
            (x, y) for x, y in room.free if (x - centre_x) * east > 0 and (y - centre_y) * south > 0
        ]
        cell = max(quarter, key=seclusion)
        room.free.remove(cell)
        props.append(PlacedProp(name, centre_of(cell)))
    return props
