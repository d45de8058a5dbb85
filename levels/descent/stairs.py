"""Keeps a room walkable while things are built in it, by adding stairs and lifts.

Everything that changes a room's floor goes through `attempt`. So all of a room's doorways can
always be reached from one another, and no fall is a dead end.
"""

from collections.abc import Callable, Iterator
from itertools import product

from core.base.rng import Rng
from core.geometry import SIDES, Cell
from levels.descent.patches import (
    Patch,
    across,
    beside,
    cells_of,
    corners_for,
    moved,
    patch_of,
    shifted,
    union,
)
from levels.descent.site import STEP, Room, Site
from levels.descent.walking import has_no_trap, islands

MOST_FLIGHTS = 6  # One attempt adds at most this many.
LEAST_ISLAND = 4  # A scrap of floor with fewer cells becomes part of whatever cut it off.
LEAST_LIFT = 5  # A lift rises at least this many notches.
LIFT_CHANCE = 0.3

# A feature builds something in a room, and says whether it found a place for it.
Feature = Callable[[Rng, Site, Room], bool]


def attempt(rng: Rng, site: Site, room: Room, feature: Feature, tries: int = 1) -> bool:
    """Build a feature, or else leave the room as it was. Say whether it was built."""
    for _ in range(tries):
        before = vars(room) | {"spots": dict(room.spots)}
        if feature(rng, site, room) and _join_up(rng, site, room) and has_no_trap(room):
            return True
        vars(room).update(before)
    return False


def _join_up(rng: Rng, site: Site, room: Room) -> bool:
    """Give every stretch of floor a way to the entry, and say whether all that need one have."""
    needed = room.way
    for landing in room.landings:
        needed |= landing.patch & ~room.out_of_reach
    for _ in range(MOST_FLIGHTS + 1):
        main, *others = islands(room)
        perches = room.used_as("perch", "pool")
        cut_off = []
        for island in others:
            if island.bit_count() < LEAST_ISLAND and not island & (needed | perches):
                _absorb(room, island)
            elif island & ~perches:
                cut_off.append(island)
        if not any(_add_way_up(rng, site, room, main, island) for island in cut_off):
            # What only a pool or a pit cuts off is a place for a thrower.
            waters = beside(room.used_as("pool"))
            for island in cut_off:
                room.change(island, use="perch")
            return not needed & ~main and all(island & waters for island in cut_off)
    return False


def _absorb(room: Room, scrap: Patch) -> None:
    around = [room.spots[cell] for cell in cells_of(beside(scrap) & room.patch)]
    highest = max(around, key=lambda spot: spot.floor)
    room.change(scrap, floor=highest.floor, use="block", ground=highest.ground)


def _add_way_up(rng: Rng, site: Site, room: Room, main: Patch, island: Patch) -> bool:
    """Join two stretches of floor by a flight or a lift, and say whether there was room."""
    for (one, one_patch), (other, other_patch) in product(
        _levels(room, main), _levels(room, island)
    ):
        if abs(one - other) <= STEP or not beside(one_patch) & other_patch:
            continue
        (low, foot), (high, top) = sorted([(one, one_patch), (other, other_patch)])
        free = room.bare(low) & foot | room.bare(high) & top
        wants_lift = high - low >= LEAST_LIFT and rng.chance(LIFT_CHANCE)
        if wants_lift and (rows := _place_for(rng, top, foot, free & foot, length=2, width=2)):
            room.change(rows[1] | rows[2], use="lift", lift_to=high)
            room.change(union(rows), is_kept=True)
            return True
        for rise, width in _flights(room):
            heights = range(high - rise, low, -rise)
            if rows := _place_for(rng, top, foot, free, len(heights), width):
                for row, height in zip(rows[1:-1], heights, strict=True):
                    room.change(row, floor=height, use="stair", ground=site.place.path)
                room.change(union(rows), is_kept=True)
                return True
    return False


def _levels(room: Room, island: Patch) -> list[tuple[int, Patch]]:
    """Return each height in a stretch of floor, with the cells that a flight could end on."""
    by_height: dict[int, list[Cell]] = {}
    for cell in cells_of(island):
        spot = room.spots[cell]
        if spot.use in ("floor", "terrace") and spot.starts_at is None:
            by_height.setdefault(spot.floor, []).append(cell)
    return [(height, patch_of(cells)) for height, cells in by_height.items()]


def _flights(room: Room) -> Iterator[tuple[int, int]]:
    """Yield the rise of a step and the width of a flight, the grandest first."""
    if room.is_large:
        yield 1, 3
    yield from ((1, 2), (STEP, 3), (STEP, 2))


def _place_for(
    rng: Rng, top: Patch, foot: Patch, free: Patch, length: int, width: int
) -> list[Patch]:
    """Return the rows of a flight, with one at its top before them and one at its foot after."""
    places = []
    for way in SIDES:
        dx, dy = way
        heads = top
        for step in range(1, length + 1):
            heads &= shifted(free, -dx * step, -dy * step)
        for step in (length + 1, length + 2):
            heads &= shifted(foot, -dx * step, -dy * step)
        heads = corners_for(heads, width if dy else 1, width if dx else 1)
        places += [(cell, way) for cell in cells_of(heads)]
    if not places:
        return []
    corner, way = rng.choice(places)
    head = patch_of(moved(corner, across(way), step) for step in range(width))
    return [shifted(head, way[0] * step, way[1] * step) for step in range(length + 2)]
