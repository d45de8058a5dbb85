"""Features that fill part of a room with water, harmful liquid or a pit. The way stays dry."""

from core.base.rng import Rng
from core.geometry import SIDES
from core.space import tiles
from levels.descent.patches import (
    Patch,
    bounds,
    box,
    broad,
    cells_of,
    grown,
    middle_of,
    patch_of,
    pieces,
    rim,
    shrunk,
    square,
    union,
)
from levels.descent.site import STEP, Room, Site
from levels.descent.storeys import behind

LEAST_POOL = 6  # This counts cells.
FALL_HEIGHT = 7
SPRING_STEP = 3


def lake(rng: Rng, site: Site, room: Room) -> bool:
    """Fill the middle of the room, so that the way becomes a causeway."""
    lowest = min(spot.floor for spot in room.spots.values())
    return _fill(rng, site, room, shrunk(room.patch, 2), lowest)


def channel(rng: Rng, site: Site, room: Room) -> bool:
    """Run a channel from wall to wall, which the way crosses by a bridge."""
    left, top, width, height = bounds(room.patch)
    x, y = middle_of(room.patch)
    breadth = rng.between(4, 6) if room.is_large else 3
    offset = rng.between(-1, 1) - breadth // 2
    if width > height:
        band = box(x + offset, top, breadth, height)
    else:
        band = box(left, y + offset, width, breadth)
    return _fill(rng, site, room, band, room.base)


def flood(rng: Rng, site: Site, room: Room) -> bool:
    """Flood one side of the room right up to its walls."""
    side = behind(room, middle_of(room.patch), rng.choice(SIDES))
    return _fill(rng, site, room, side & ~grown(room.way), room.base)


def _fill(rng: Rng, site: Site, room: Room, patch: Patch, floor: int) -> bool:
    wet = broad(patch & room.bare(floor) & ~room.way, 2)
    wet = union(piece for piece in pieces(wet) if piece.bit_count() >= LEAST_POOL)
    tile = rng.choice(site.place.pools)
    depth = {tiles.PIT: 0, tiles.WATER: 1, tiles.LIQUID: STEP}[tile]
    room.change(wet, tile=tile, floor=floor - depth, use="pool", ground=None)
    return bool(wet)


def fall(rng: Rng, site: Site, room: Room) -> bool:
    """Raise a little of a pool where it meets a wall, so that it pours down."""
    pool = room.tiled(tiles.WATER + tiles.LIQUID)
    heads = pool & rim(room.patch) & ~grown(room.patch & ~pool) & ~room.view
    if not heads:
        return False
    head = heads & square(rng.choice(cells_of(heads)), 1)
    room.change(head, floor=room.base + FALL_HEIGHT, use="block")
    return True


def spring(rng: Rng, site: Site, room: Room) -> bool:
    """Raise the middle of a broad pool, so that it pours down on every side."""
    inner = shrunk(room.tiled(tiles.WATER + tiles.LIQUID)) & ~square(room.entry, 6)
    if not inner:
        return False
    centre = middle_of(inner)
    floor = room.spots[centre].floor
    room.change(inner & square(centre, 1), floor=floor + SPRING_STEP, use="block")
    room.change(patch_of([centre]), floor=floor + 2 * SPRING_STEP + 1)
    return True
