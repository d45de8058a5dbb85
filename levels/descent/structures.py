"""Features that stand on a room's floor: pillars, towers, statues and furniture."""

from core.base.rng import Rng
from core.catalog.themes import LIT_WALL
from core.geometry import Cell
from core.space import tiles
from levels.descent.patches import (
    Patch,
    beside,
    box,
    cells_of,
    corners_for,
    farthest,
    grown,
    largest_piece,
    middle_of,
    nearest,
    patch_of,
    shifted,
    shrunk,
    square,
)
from levels.descent.places import pick
from levels.descent.site import EMBLEM, STEP, Room, Site

MOST_PILLARS = 9
MOST_IN_AN_AVENUE = 6
CELLS_PER_PIECE = 60  # A room has one more piece of furniture for each this many cells.

# A piece of furniture has a length, a breadth, and one of some heights.
FURNITURE = {
    "shelves": (3, 1, (8,)),
    "hedge": (4, 1, (4,)),
    "tomb": (2, 1, (4,)),
    "console": (3, 1, (4,)),
    "pipes": (3, 1, (3, 6)),
    "container": (3, 2, (6,)),
}
OTHER_FURNITURE = (2, 2, (4, 4, 8))


def _open_ground(room: Room) -> Patch:
    """Return the floor and the pools that have nothing higher beside them, and are not in use."""
    level = room.used_as("floor", "pool") & ~room.tiled(tiles.WALLS)
    return shrunk(level) & ~(room.way | room.kept())


def monument(rng: Rng, site: Site, room: Room) -> bool:
    """Stand a landmark on a tall plinth near the middle, between two lights."""
    places = shrunk(room.bare()) | shrunk(room.bare(room.base - 2 * STEP))
    places &= shrunk(room.patch, 3) & ~square(room.entry, 6)
    if room.part.ambush:
        places &= ~room.view
    if not places:
        return False
    centre = nearest(places, middle_of(room.patch))
    floor = room.spots[centre].floor
    room.change(square(centre, 1), floor=floor + 1, use="stair", ground=site.place.terrace)
    plinth = patch_of([centre])
    room.change(plinth, floor=floor + 4, use="block", prop=pick(rng, site.place.landmarks))
    room.change(plinth, is_solid=True)
    # The lights stand to its left and right, as it is first seen.
    dx, dy = room.landings[0].inward
    sides = shifted(plinth, dy, dx) | shifted(plinth, -dy, -dx)
    room.change(sides, prop=pick(rng, site.place.lights))
    return True


def tower(rng: Rng, site: Site, room: Room) -> bool:
    """Build a thick tower with lamps and emblems, which a fight can go round."""
    corners = corners_for(_open_ground(room) & ~room.view, 2, 2)
    if not corners:
        return False
    x, y = nearest(corners, middle_of(room.patch))
    room.change(patch_of([(x, y), (x + 1, y + 1)]), tile=EMBLEM)
    room.change(patch_of([(x + 1, y), (x, y + 1)]), tile=LIT_WALL)
    return True


def avenue(rng: Rng, site: Site, room: Room) -> bool:
    """Line the way with statues and lights in turn, each on a low plinth."""
    level = room.bare() | room.used_as("pool") & ~room.kept()
    places = level & beside(room.way) & shrunk(room.patch, 2) & ~square(room.entry, 4)
    places &= ~grown(room.kept() | room.used_as("stair", "block", "lift"))
    props = (pick(rng, site.place.lights), pick(rng, site.place.landmarks))
    count = 0
    while places and count < MOST_IN_AN_AVENUE:
        cell = farthest(places, room.entry)
        plinth = patch_of([cell])
        room.change(plinth, floor=room.base + STEP, tile=tiles.FLOOR, use="block", is_solid=True)
        room.change(plinth, ground=site.place.terrace, prop=props[count // 2 % 2])
        places &= ~square(cell, 2)
        count += 1
    return count >= 3


def colonnade(rng: Rng, site: Site, room: Room) -> bool:
    """Stand pillars along the edge of a terrace, to carry a roof over it."""
    terrace = largest_piece(room.used_as("terrace") & ~square(site.start, 3))
    edge = terrace & beside(room.used_as("floor", "pool")) & grown(shrunk(terrace))
    places = edge & shrunk(room.patch) & ~(room.kept() | room.way | room.view)
    count = 0
    while places:
        pillar = places & -places
        room.change(pillar, tile=site.place.accent)
        places &= ~grown(pillar, 2)
        count += 1
    room.porch = terrace
    return count >= 2


def pillars(rng: Rng, site: Site, room: Room) -> bool:
    """Stand pillars in rows, on the floor and in the pools. Some may have broken off."""
    spacing = 4 if room.is_large else 3
    rows: dict[Cell, list[Cell]] = {}
    for x, y in cells_of(_open_ground(room) & ~room.view):
        rows.setdefault((x % spacing, y % spacing), []).append((x, y))
    best: list[Cell] = max(rows.values(), key=len, default=[])
    for cell in best[:MOST_PILLARS]:
        pillar = patch_of([cell])
        if room.has_sky and rng.chance(0.5):
            height = room.base + rng.choice((4, 6, 8))
            room.change(pillar, floor=height, tile=tiles.FLOOR, use="block")
            room.change(pillar, ground=site.place.terrace, prop=pick(rng, site.place.lights))
        else:
            room.change(pillar, tile=rng.choice((site.place.accent, site.place.accent, LIT_WALL)))
    return len(best) >= 2


def furniture(rng: Rng, site: Site, room: Room) -> bool:
    """Set down pieces that all lie one way, with aisles between them."""
    ground = pick(rng, site.place.blocks)
    length, breadth, heights = FURNITURE.get(ground, OTHER_FURNITURE)
    width, height = (length, breadth) if rng.chance(0.5) else (breadth, length)
    free = room.bare() & ~(room.way | room.view | grown(room.kept() | room.tiled(tiles.WALLS)))
    wanted = 2 + room.patch.bit_count() // CELLS_PER_PIECE
    count = 0
    while count < wanted and (corners := corners_for(free, width, height)):
        x, y = rng.choice(cells_of(corners))
        piece = box(x, y, width, height)
        room.change(piece, floor=room.base + rng.choice(heights), use="block", ground=ground)
        free &= ~grown(piece, 2)
        count += 1
    return count > 0
