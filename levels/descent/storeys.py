"""Gives each room its height, and builds up to the doorways that lie above its floor.

A doorway is as high as the higher of its rooms. So the lower one is entered from a terrace that
overlooks it, or is left by a climb.
"""

from itertools import combinations

from core.base.rng import Rng
from core.geometry import SIDES, Cell
from levels.descent.errors import NoFitError
from levels.descent.patches import (
    Patch,
    beside,
    broad,
    cells_of,
    grown,
    joined_to,
    middle_of,
    moved,
    patch_of,
    rim,
    shifted,
    square,
    union,
)
from levels.descent.plots import ARENA, MEDIUM
from levels.descent.site import STEP, Doorway, Landing, Room, Site, Spot
from levels.descent.stairs import attempt

RISES = (-6, -4, -4, 0, 0, 4, 4, 6)  # A room lies this many notches above the one before it.
DROPS = (6, 7, 8)
MOST_SPREAD = 16  # The highest room is at most this many notches above the lowest.
HEIGHT_TRIES = 200
TERRACE_TRIES = 8
LANDING_DEPTH = 2


def set_storeys(rng: Rng, site: Site) -> None:
    """Give every room a level floor, its landings and its slants."""
    if not any(_choose_bases(rng, site) for _ in range(HEIGHT_TRIES)):
        raise NoFitError
    hollow = site.hollow()
    _add_start_landing(rng, site.first_room)
    for doorway in site.doorways:
        doorway.floor = max(doorway.first.base, doorway.second.base)
        # A closet's window must look in from the floor, or its prize would not be seen.
        if doorway.link != "window" or doorway.first.is_closet:
            _add_landing(doorway, doorway.first)
            _add_landing(doorway, doorway.second)
        if doorway.link == "window":
            for room in (doorway.first, doorway.second):
                room.view |= patch_of(doorway.cells_before(room) + doorway.cells_before(room, 2))
    for room in site.rooms.values():
        _cut_corners(rng, site, room, hollow)
        room.spots = dict.fromkeys(cells_of(room.patch), Spot(room.base))
        for landing in room.landings:
            landing.patch &= room.patch
            room.change(landing.patch, floor=landing.floor, is_kept=True)
        for one, other in combinations(room.landings, 2):
            if one.floor != other.floor and one.patch & other.patch:
                raise NoFitError


def _choose_bases(rng: Rng, site: Site) -> bool:
    """Choose every room's height, and say whether stairs could join them."""
    rooms = list(site.rooms.values())
    for room in rooms[1:]:
        part = room.part
        before = site.rooms[part.after].base
        if room.is_closet:
            room.base = before
        elif part.by == "drop":
            room.base = before - rng.choice(DROPS)
        elif part.opens and part.back_by == "drop":
            room.base = site.rooms[part.back_to].base + rng.choice(DROPS)
        elif part.opens:
            room.base = site.rooms[part.back_to].base - rng.choice((0, 4, 6))
        else:
            room.base = before + rng.choice(RISES)
    bases = [room.base for room in rooms]
    return max(bases) - min(bases) <= MOST_SPREAD and all(map(_can_be_climbed, site.doorways))


def _can_be_climbed(doorway: Doorway) -> bool:
    lower, higher = sorted((doorway.first, doorway.second), key=lambda room: room.base)
    rise = higher.base - lower.base
    if doorway.link == "window":
        return lower.part.size != ARENA or rise <= DROPS[-1]
    return doorway.link == "drop" or rise <= (6 if lower.part.size >= MEDIUM else 4)


def _add_start_landing(rng: Rng, room: Room) -> None:
    x, y = room.entry
    middle_x, middle_y = middle_of(room.patch)
    inward = max(SIDES, key=lambda way: way[0] * (middle_x - x) + way[1] * (middle_y - y))
    floor = room.base + rng.choice((4, 5, 6, 6, 7))
    room.landings.append(Landing(square(room.entry, 1), room.entry, inward, floor))


def _add_landing(doorway: Doorway, room: Room) -> None:
    inward = doorway.way_into(room)
    row = patch_of(doorway.cells)
    patch = 0
    depth = 1 if room.is_closet or doorway.link in ("secret", "window") else LANDING_DEPTH
    while depth and (row := shifted(row, *inward) & room.patch):
        patch |= row
        # The rows of a recess do not count, since they have no floor at their sides.
        sides = beside(row) & ~shifted(row, *inward) & ~patch
        if sides & room.patch or room.is_closet:
            depth -= 1
    floor = room.base if doorway.link == "drop" else doorway.floor
    room.landings.append(Landing(patch, moved(doorway.middle, inward), inward, floor, doorway.link))


def _cut_corners(rng: Rng, site: Site, room: Room, hollow: Patch) -> None:
    """Turn each jagged wall into a slanted one, and in some rooms cut the square corners too."""
    if room.is_closet:
        return
    rock = ~hollow
    east, south, west, north = (shifted(rock, -dx, -dy) for dx, dy in SIDES)
    corners = room.patch & (east ^ west) & (north ^ south)
    for doorway in site.doorways_of(room):
        corners &= ~patch_of(doorway.cells_before(room))
    corners &= ~square(site.start, 1)
    if rng.chance(0.5):
        corners &= union(shifted(corners, dx, dy) for dx in (-1, 1) for dy in (-1, 1))
    room.slants = corners
    room.patch &= ~corners


def build_terraces(rng: Rng, site: Site, room: Room) -> None:
    """Build up to the room's high landings."""
    is_level = all(landing.floor == room.base for landing in room.landings)
    if not (is_level or attempt(rng, site, room, _terraces, TERRACE_TRIES)):
        raise NoFitError


def _terraces(rng: Rng, site: Site, room: Room) -> bool:
    for landing in rng.shuffled(room.landings):
        if landing.floor == room.base:
            continue
        lower = patch_of(one.cell for one in room.landings if one.floor < landing.floor)
        free = room.bare() & ~grown(lower, 3) | room.bare(landing.floor) | landing.patch
        if rng.chance(0.2):
            _steps_down(site, room, landing, free)
            continue
        shape = rng.choice((_gallery, _gallery, _stage, _stage, _balcony))(rng, room, landing)
        if landing is room.landings[0] or room.part.ambush:  # There it would hide the view.
            shape &= ~room.view
        patch = joined_to(landing.patch, broad(shape & free | landing.patch, 2))
        raise_floor(site, room, patch | landing.patch, landing.floor)
    return True


def _gallery(rng: Rng, room: Room, landing: Landing) -> Patch:
    along_the_wall = rim(room.patch, 3 if room.is_large else 2)
    return along_the_wall & square(landing.cell, rng.between(4, 9)) | landing.patch


def _stage(rng: Rng, room: Room, landing: Landing) -> Patch:
    """Return the whole end of the room that the landing is at."""
    edge = moved(landing.cell, landing.inward, rng.between(2, 4))
    return behind(room, edge, landing.inward) & square(landing.cell, rng.between(5, 9))


def _balcony(rng: Rng, room: Room, landing: Landing) -> Patch:
    back = moved((0, 0), landing.inward, -1)
    return shifted(grown(landing.patch, rng.between(1, 2)), *back) | landing.patch


def _steps_down(site: Site, room: Room, landing: Landing, free: Patch) -> None:
    """Build steps that spread out from a landing on every side."""
    rise = 1 if room.is_large and landing.floor - room.base <= 4 else STEP
    built = landing.patch
    room.change(built, ground=site.place.terrace)
    for floor in range(landing.floor - rise, room.base, -rise):
        ring = grown(built) & free & room.bare()
        room.change(ring, floor=floor, use="stair", ground=site.place.terrace)
        built |= ring


def behind(room: Room, edge: Cell, way: Cell) -> Patch:
    """Return the room's cells that come no further this way than a cell does."""
    limit = edge[0] * way[0] + edge[1] * way[1]
    return patch_of((x, y) for x, y in room.spots if x * way[0] + y * way[1] <= limit)


def raise_floor(site: Site, room: Room, patch: Patch, floor: int) -> None:
    """Make a terrace, which takes in any gap of one cell that it would leave."""
    low = patch_of(cell for cell, spot in room.spots.items() if spot.floor == room.base) & ~patch
    gaps = low & ~broad(low, 2) & room.bare()
    patch |= joined_to(beside(patch), gaps)
    room.change(patch, floor=floor, use="terrace", ground=site.place.terrace)


def sink_exit(site: Site, room: Room) -> None:
    """Make the last closet a stair that goes down."""
    (landing,) = room.landings
    for cell in room.spots:
        dx, dy = landing.inward
        steps = (cell[0] - landing.cell[0]) * dx + (cell[1] - landing.cell[1]) * dy
        room.change(patch_of([cell]), floor=room.base - max(0, steps), ground=site.place.path)
