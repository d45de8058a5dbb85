"""Puts lamps and emblems on the walls, and props in the rooms."""

from core.base.rng import Rng
from core.catalog.themes import LIT_WALL
from core.geometry import SIDES, Cell
from core.level import KEG
from core.space import tiles
from levels.descent.patches import (
    Patch,
    across,
    beside,
    cells_of,
    grown,
    moved,
    patch_of,
    rim,
    shifted,
    square,
)
from levels.descent.places import pick
from levels.descent.plots import ARENA
from levels.descent.site import EMBLEM, Doorway, Room, Site
from levels.descent.walking import is_dry

LAMP_SPACING = 4  # No two lamps on a room's walls are this near each other.
# Things hang only from a ceiling that is between these many notches above the floor.
LOWEST_HOOK = 11
HIGHEST_HOOK = 18
_RING = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))


def dress(rng: Rng, site: Site) -> None:
    for doorway in site.doorways:
        if doorway.link != "secret":
            for jamb in jambs_of(doorway):
                site.walls.setdefault(jamb, site.place.accent)
    for room in site.rooms.values():
        _dress_walls(rng, site, room)
        # The arena's floor stays bare, since a player who dodges there cannot look where they go.
        if not room.is_closet and room.part.size != ARENA:
            _light_the_way(rng, site, room)
            _stand_things(rng, site, room)
            _scatter(rng, site, room)


def jambs_of(doorway: Doorway) -> tuple[Cell, Cell]:
    side = across(doorway.way)
    return moved(doorway.cells[0], side, -1), moved(doorway.cells[-1], side)


def flank(doorway: Doorway, room: Room, light: str) -> None:
    """Stand a light on each side of a doorway, where the floor allows."""
    for jamb in jambs_of(doorway):
        for steps in (1, 2, 3):
            cell = moved(jamb, doorway.way_into(room), steps)
            if cell in room.spots:
                if _takes_prop(room, cell):
                    room.change(patch_of([cell]), prop=light)
                break


def _takes_prop(room: Room, cell: Cell) -> bool:
    spot = room.spots[cell]
    return is_dry(spot) and not spot.prop and spot.lift_to is None and spot.starts_at is None


def _straight_walls(site: Site, room: Room) -> Patch:
    """Return the walls that face the room, with more of the same wall on both sides."""
    rock = ~site.hollow()
    found = 0
    for way in SIDES:
        facing = shifted(room.patch & ~room.used_as("block"), *way) & rock
        dx, dy = across(way)
        found |= facing & shifted(facing, dx, dy) & shifted(facing, -dx, -dy)
    for other in site.rooms.values():
        found &= ~beside(other.slants)  # A slant would take on the look of the wall behind it.
    return found & ~patch_of(site.walls)


def _dress_walls(rng: Rng, site: Site, room: Room) -> None:
    walls = _straight_walls(site, room)
    lamps = patch_of(cell for cell, tile in site.walls.items() if tile == LIT_WALL)
    free = walls & ~grown(lamps, LAMP_SPACING - 1)
    while free:
        lamp = cells_of(free & -free)[0]
        site.walls[lamp] = LIT_WALL
        free &= ~square(lamp, LAMP_SPACING + room.has_sky * 2)
        walls &= ~square(lamp, 1)
    for cell in list(rng.shuffled(cells_of(walls)))[: 1 + room.is_large * 2]:
        site.walls[cell] = EMBLEM
    # The walls behind a terrace are of another stuff, which sets it off from the floor below.
    backing = beside(grown(room.used_as("terrace", "perch")) & (room.patch | room.slants))
    unshared = ~beside(site.hollow() & ~room.patch & ~room.slants)
    tile = rng.choice("12")
    for cell in cells_of(backing & unshared & ~site.hollow()):
        site.walls.setdefault(cell, tile)


def _light_the_way(rng: Rng, site: Site, room: Room) -> None:
    """Light each doorway that leads on, and the corners of the terraces."""
    light = pick(rng, site.place.lights)
    for doorway in site.doorways_of(room):
        if doorway.link == "open" and doorway.first is room:
            flank(doorway, room, light)
    high = room.used_as("terrace")
    low = room.used_as("floor", "pool", "stair")
    east, south, west, north = (shifted(low, -dx, -dy) for dx, dy in SIDES)
    corners = high & (east | west) & (north | south) & _free(site, room)
    for _ in range(2 + room.is_large):
        if corners:
            cell = rng.choice(cells_of(corners))
            room.change(patch_of([cell]), prop=light)
            corners &= ~square(cell, 4)


def _free(site: Site, room: Room) -> Patch:
    cells = [cell for cell in room.spots if _takes_prop(room, cell) and cell not in site.taken]
    return patch_of(cells) & ~room.way & ~room.kept() & ~square(site.start, 3)


def _stand_things(rng: Rng, site: Site, room: Room) -> None:
    """Stand solid things in twos and threes by the walls, and kegs beside the monsters."""
    for _ in range(1 + room.patch.bit_count() // 70):
        places = _free(site, room) & rim(room.patch, 2) & ~room.view & ~room.tiled(tiles.WATER)
        if not places:
            return
        prop = pick(rng, site.place.standing)
        group = cells_of(places & square(rng.choice(cells_of(places)), 2))
        spare = (cell for cell in rng.shuffled(group) if _is_spare(room, cell))
        for _, cell in zip(range(rng.between(1, 3)), spare, strict=False):
            room.change(patch_of([cell]), prop=prop, is_solid=True)
    monsters = patch_of(one["at"] for one in site.enemies if not one.get("waiting"))
    places = _free(site, room) & grown(monsters) & ~grown(room.way)
    if rng.chance(0.5):
        for cell in [one for one in rng.shuffled(cells_of(places)) if _is_spare(room, one)][:1]:
            room.change(patch_of([cell]), prop=KEG, is_solid=True)


def _is_spare(room: Room, cell: Cell) -> bool:
    """Return whether a cell can be filled without parting any two of those round it."""
    floor = room.spots[cell].floor
    around = [room.spots.get(moved(cell, way)) for way in _RING]
    if any(spot and not (is_dry(spot) and spot.floor == floor) for spot in around):
        return False
    is_open = [spot is not None for spot in around]
    stretches = sum(is_open[i] and not is_open[i - 1] for i in range(len(_RING)))
    return stretches <= 1


def _scatter(rng: Rng, site: Site, room: Room) -> None:
    """Leave litter on the floor, and hang things from the roof."""
    cells = rng.shuffled(cells_of(_free(site, room) & ~room.used_as("stair", "pool")))
    for number, cell in zip(range(room.patch.bit_count() // 22), cells, strict=False):
        spot = room.spots[cell]
        can_hang = not spot.has_sky and LOWEST_HOOK <= spot.ceiling - spot.floor <= HIGHEST_HOOK
        words = site.place.hanging if can_hang and number % 2 else site.place.litter
        room.change(patch_of([cell]), prop=pick(rng, words))
