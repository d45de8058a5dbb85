"""Fits a plot's rooms together, and joins them.

Each room is pressed against those before it, which bite into its outline. So rooms share their
walls, and few keep a regular shape.
"""

from itertools import combinations
from math import isqrt

from core.base.rng import Rng
from levels.descent import outlines
from levels.descent.doorways import Breach, breaches, pierce
from levels.descent.errors import NoFitError
from levels.descent.first_view import choose_start
from levels.descent.patches import (
    MIDDLE,
    Patch,
    bounds,
    broad,
    cells_of,
    gap_squared,
    grown,
    largest_piece,
    moved,
    shifted,
    square,
)
from levels.descent.places import Place
from levels.descent.plots import ARENA, CLOSET, PASSAGE, Link, Part, Plot
from levels.descent.site import Room, Site

OUTLINES_TRIED = 3
POSITIONS_TRIED = 90  # Each outline is tried in this many places.
FITS_TRIED = 6  # Doorways are sought for this many of the best fits.
LEAST_KEPT = 65  # A room keeps at least this many hundredths of its outline.
LEAST_CONTACT = 4  # It lies along each room that it must join for at least this many cells.
LEAST_HOMEWARD = 6  # On a wing, this many of its cells are near enough to the hall to get back.
LEAST_PACKED = 52  # The rooms fill at least this many hundredths of the box round them.
FARTHEST = 42  # No room lies more than this many cells from the middle of the first.

# A doorway is as wide as the first of these that fits.
WIDTHS: dict[Link, tuple[int, ...]] = {
    "open": (3, 2),
    "lock": (2,),
    "drop": (3, 2),
    "postern": (3, 2),
    "window": (4, 3, 2),
    "secret": (1,),
}


def lay_out(rng: Rng, plot: Plot, place: Place, depth: int) -> Site:
    """Return the rooms and doorways of a plot, as yet without heights."""
    first = _outline(rng, plot[0], place, plot[0].size)
    site = Site(place, depth, {plot[0].name: Room(plot[0], first, choose_start(rng, first))}, [])
    for part in plot[1:]:
        sizes = (100,) if part.size in (CLOSET, ARENA) else (100, 70, 50)
        is_added = any(_add_room(rng, site, part, plot, size) for size in sizes)
        if not (is_added or part.is_optional):
            raise NoFitError
    _add_hideaway(rng, site, plot)
    hollow = site.hollow()
    if 100 * hollow.bit_count() < LEAST_PACKED * _box_size(hollow):
        raise NoFitError
    _add_second_doorways(rng, site)
    _add_windows(rng, site)
    return site


def _outline(rng: Rng, part: Part, place: Place, size: int) -> Patch:
    if part.size == CLOSET:
        return outlines.closet(rng, size)
    if part.size == PASSAGE:
        return outlines.bent(rng, size)
    if part.size == ARENA:
        return outlines.cave(rng, size)
    return rng.choice(place.outlines)(rng, size * rng.between(90, 115) // 100)


def _add_room(rng: Rng, site: Site, part: Part, plot: Plot, share: int = 100) -> bool:
    """Add a room in the best place where its doorways fit, and say whether there was one.

    It has `share` hundredths of its usual size.
    """
    before = site.rooms[part.after]
    fits = sorted(_fits(rng, site, part, plot, part.size * share // 100), key=lambda fit: -fit[0])
    for _, patch in fits[:FITS_TRIED]:
        room = Room(part, largest_piece(patch), before.entry)
        patches = [(one, one.patch) for one in site.rooms.values()]
        doorway_count = len(site.doorways)
        site.rooms[part.name] = room
        if _join(rng, site, room):
            return True
        del site.rooms[part.name]
        del site.doorways[doorway_count:]
        for one, old_patch in patches:
            one.patch = old_patch
    return False


def _fits(rng: Rng, site: Site, part: Part, plot: Plot, size: int) -> list[tuple[int, Patch]]:
    """Return some shapes that the room could have, each with a score."""
    hollow = site.hollow()
    free = square(MIDDLE, FARTHEST) & ~grown(hollow)
    before = site.rooms[part.after]
    neighbours = [site.rooms[name].patch for name in (part.after, part.back_to) if name]
    radius = isqrt(size) // 2
    centres = free
    for patch in neighbours:
        centres &= grown(patch, radius + 4) & ~grown(patch, max(1, radius - 2))
    along_neighbours = [grown(patch, 2) for patch in neighbours]
    along_any = grown(hollow, 2)
    homeward = _homeward(site, part, plot)
    positions = cells_of(centres)
    fits = []
    for _ in range(OUTLINES_TRIED if positions else 0):
        outline = _outline(rng, part, site.place, size)
        for _ in range(min(POSITIONS_TRIED, len(positions))):
            x, y = rng.choice(positions)
            patch = broad(shifted(outline, x - MIDDLE[0], y - MIDDLE[1]) & free, 3)
            if 100 * patch.bit_count() < LEAST_KEPT * outline.bit_count():
                continue
            if any((patch & along).bit_count() < LEAST_CONTACT for along in along_neighbours):
                continue
            if (patch & homeward).bit_count() < LEAST_HOMEWARD:
                continue
            # A good fit shares walls, wastes little space, and makes the player cross a room.
            score = 4 * (patch & along_any).bit_count() + 2 * patch.bit_count()
            score -= _box_size(hollow | patch)
            score += 12 * isqrt(gap_squared((x, y), before.entry))
            fits.append((score, patch))
    return fits


def _homeward(site: Site, part: Part, plot: Plot) -> Patch:
    """Return the cells of which a room must hold some, if its wing is to get back to its hall."""
    reach = 0
    name = part.name
    while later := next((one for one in plot if one.after == name and one.by != "lock"), None):
        reach += isqrt(later.size) // 2
        if later.back_to in site.rooms and not later.is_optional:
            return grown(site.rooms[later.back_to].patch, reach)
        name = later.name
    return square(MIDDLE, FARTHEST)


def _join(rng: Rng, site: Site, room: Room) -> bool:
    """Make the doorways that a new room's part asks for, and say whether they all fitted."""
    part = room.part
    before = site.rooms[part.after]
    way_in = _far_breach(rng, site, before, room, part.by)
    if way_in is None:
        return False
    pierce(site, before, room, way_in, part.by)
    room.entry = moved(way_in.middle, way_in.way)
    if not part.back_to:
        return True
    earlier = site.rooms[part.back_to]
    way_back = _far_breach(rng, site, room, earlier, part.back_by)
    if way_back is not None:
        pierce(site, room, earlier, way_back, part.back_by)
    return way_back is not None


def _far_breach(rng: Rng, site: Site, first: Room, second: Room, link: Link) -> Breach | None:
    """Return a place for a doorway that is far from the first room's entry, with little recess."""

    def merit(breach: Breach) -> int:
        recess = (breach.first_recess | breach.second_recess).bit_count()
        return isqrt(gap_squared(breach.middle, first.entry)) - recess

    widths = WIDTHS[link]
    if link == "open" and (second.is_closet or rng.chance(0.35)):
        widths = widths[1:]
    for width in widths:
        if found := breaches(site, first, second, width, link):
            return max(found, key=merit)
    return None


def _add_hideaway(rng: Rng, site: Site, plot: Plot) -> None:
    """Add a closet behind a secret wall, with a window through which its prize is seen."""
    for host in rng.shuffled([room for room in site.rooms.values() if _can_hide(room)]):
        name = host.part.name
        part = Part("hideaway", CLOSET, name, by="secret", back_to=name, back_by="window")
        if _add_room(rng, site, part, plot):
            return
    raise NoFitError


def _can_hide(room: Room) -> bool:
    return PASSAGE < room.part.size < ARENA


def _add_second_doorways(rng: Rng, site: Site) -> None:
    """Give some pairs of rooms another doorway, so that a fight can go round the wall between."""
    for doorway in list(site.doorways):
        first = doorway.first
        second = doorway.second
        is_plain = doorway.link == "open" and not (second.is_closet or second.part.ambush)
        if not (is_plain and rng.chance(0.5)):
            continue
        if found := breaches(site, first, second, 2, "open"):
            pierce(site, first, second, rng.choice(found), "open")


def _add_windows(rng: Rng, site: Site) -> None:
    """Put a window in most of the walls that two rooms share."""
    rooms = [room for room in site.rooms.values() if not room.is_closet]
    for first, second in combinations(rooms, 2):
        are_neighbours = grown(first.patch, 3) & second.patch
        if not are_neighbours or rng.chance(0.3):
            continue
        for width in (3, 2):
            if found := breaches(site, first, second, width, "window"):
                pierce(site, first, second, rng.choice(found), "window")
                break


def _box_size(patch: Patch) -> int:
    _, _, width, height = bounds(patch)
    return width * height
