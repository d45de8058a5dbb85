"""Features that shape a room's floor: galleries, tiers, a sunken court, a mound and a perch."""

from core.base.rng import Rng
from core.geometry import SIDES
from core.space import tiles
from levels.descent.patches import (
    Patch,
    box,
    broad,
    cells_of,
    corners_for,
    grown,
    largest_piece,
    middle_of,
    moved,
    nearest,
    patch_of,
    rim,
    shrunk,
    square,
)
from levels.descent.places import pick
from levels.descent.site import STEP, Room, Site
from levels.descent.storeys import behind, raise_floor

LEAST_TERRACE = 12  # This counts cells.
PERCH_HEIGHT = 6


def _clear_of_doorways(room: Room) -> Patch:
    doorways = patch_of(landing.cell for landing in room.landings)
    return room.bare() & ~grown(doorways, 3) & ~room.view


def gallery(rng: Rng, site: Site, room: Room) -> bool:
    """Raise a walk along a wall."""
    along_the_wall = rim(room.patch, 3 if room.is_large else 2) & _clear_of_doorways(room)
    patch = largest_piece(broad(along_the_wall, 2))
    if patch.bit_count() < LEAST_TERRACE:
        return False
    raise_floor(site, room, patch & square(middle_of(patch), 8), room.base + rng.between(4, 6))
    return True


def tier(rng: Rng, site: Site, room: Room) -> bool:
    """Raise one end of the room."""
    way = rng.choice(SIDES)
    edge = moved(middle_of(room.patch), way, -rng.between(2, 4))
    patch = largest_piece(broad(behind(room, edge, way) & _clear_of_doorways(room), 3))
    if patch.bit_count() < LEAST_TERRACE:
        return False
    raise_floor(site, room, patch, room.base + rng.between(3, 4))
    return True


def court(rng: Rng, site: Site, room: Room) -> bool:
    """Sink the middle of the room, with steps all round."""
    bottom = largest_piece(broad(shrunk(room.bare()) & shrunk(room.patch, 3), 3))
    if bottom.bit_count() < LEAST_TERRACE:
        return False
    room.change(grown(bottom), floor=room.base - STEP, use="stair", ground=site.place.terrace)
    room.change(bottom, floor=room.base - 2 * STEP, use="floor", ground=None)
    return True


def mound(rng: Rng, site: Site, room: Room) -> bool:
    """Build a stepped pyramid, with a landmark on top."""
    places = shrunk(room.bare(), 2) & shrunk(room.patch, 4) & ~square(room.entry, 7)
    if room.part.ambush:
        places &= ~grown(room.view, 2)
    if not places:
        return False
    centre = nearest(places, middle_of(room.patch))
    for radius, rise in ((3, 1), (2, 3), (1, 5)):
        step = square(centre, radius) & (room.bare() | room.used_as("stair") & square(centre, 2))
        room.change(step, floor=room.base + rise, use="stair", ground=site.place.terrace)
    room.change(patch_of([centre]), prop=pick(rng, site.place.landmarks), is_solid=True)
    x, y = centre
    corners = patch_of((x + dx, y + dy) for dy in (-2, 2) for dx in (-2, 2))
    room.change(corners, prop=pick(rng, site.place.lights))
    return True


def perch(rng: Rng, site: Site, room: Room) -> bool:
    """Build a ledge against a wall, which only a thrower gets to stand on."""
    free = (_clear_of_doorways(room) | room.used_as("pool") & ~room.view) & rim(room.patch, 2)
    corners = corners_for(free & ~grown(room.way | room.used_as("terrace", "stair", "block")), 2, 2)
    if not corners:
        return False
    x, y = rng.choice(cells_of(corners))
    floor = room.base + PERCH_HEIGHT
    room.change(
        box(x, y, 2, 2), floor=floor, tile=tiles.FLOOR, use="perch", ground=site.place.terrace
    )
    return True
