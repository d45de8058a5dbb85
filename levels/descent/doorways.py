"""Finds where the wall between two rooms can be pierced, and pierces it."""

from collections.abc import Iterator
from typing import NamedTuple

from core.geometry import SIDES, Cell
from levels.descent.patches import (
    Patch,
    across,
    cells_of,
    corners_for,
    gap_squared,
    grown,
    moved,
    patch_of,
    shifted,
)
from levels.descent.plots import Link
from levels.descent.site import Doorway, Room, Site

SPACING = 5  # The middles of a room's doorways are at least this many cells apart.
WINDOW_SPACING = 3


class Breach(NamedTuple):
    """A place for a doorway. Where the wall is thick, each room gains a recess that leads to it."""

    cells: list[Cell]
    way: Cell
    first_recess: Patch
    second_recess: Patch

    @property
    def middle(self) -> Cell:
        return self.cells[len(self.cells) // 2]


def breaches(site: Site, first: Room, second: Room, width: int, link: Link) -> list[Breach]:
    """Return every place for a doorway of this width, clear of those that the rooms have."""
    spacing = WINDOW_SPACING if link == "window" else SPACING
    others = [one.middle for room in (first, second) for one in site.doorways_of(room)]
    if site.first_room in (first, second):
        others.append(site.start)
    deepest = 0 if link == "secret" else 1 if link == "window" else 2
    return [
        breach
        for breach in _through_wall(site.hollow(), first.patch, second.patch, width, deepest)
        if all(gap_squared(breach.middle, other) >= spacing**2 for other in others)
    ]


def pierce(site: Site, first: Room, second: Room, breach: Breach, link: Link) -> Doorway:
    first.patch |= breach.first_recess
    second.patch |= breach.second_recess
    doorway = Doorway(link, first, second, breach.cells, breach.way)
    site.doorways.append(doorway)
    return doorway


def _through_wall(
    hollow: Patch, first: Patch, second: Patch, width: int, deepest: int
) -> Iterator[Breach]:
    """Yield each row of wall that has one room before it, the other behind, and jambs."""
    # A recess must leave a wall between its own room and everything else.
    clear_of_all_but_first = ~grown(hollow & ~first)
    clear_of_all_but_second = ~grown(hollow & ~second)
    rock = ~hollow & ~grown(hollow & ~first & ~second)
    for way in SIDES:
        back = (-way[0], -way[1])
        side = across(way)
        rows = rock & _leads_to(first, back, clear_of_all_but_first & ~hollow, deepest)
        rows &= _leads_to(second, way, clear_of_all_but_second & ~hollow, deepest)
        corners = corners_for(rows, width if side[0] else 1, width if side[1] else 1)
        for corner in cells_of(corners):
            cells = [moved(corner, side, step) for step in range(width)]
            jambs = patch_of([moved(corner, side, -1), moved(corner, side, width)])
            if not jambs & hollow:
                row = patch_of(cells)
                yield Breach(cells, way, _recess(row, back, first), _recess(row, way, second))


def _leads_to(room: Patch, way: Cell, diggable: Patch, deepest: int) -> Patch:
    """Return the cells from which a dig of at most `deepest` cells this way comes into a room."""
    dx, dy = way
    found = shifted(room, -dx, -dy)
    for _ in range(deepest):
        found |= shifted(found & diggable, -dx, -dy)
    return found


def _recess(row: Patch, way: Cell, room: Patch) -> Patch:
    recess = 0
    while row := shifted(row, *way) & ~room:
        recess |= row
    return recess
