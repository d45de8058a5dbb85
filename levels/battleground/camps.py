"""Finds where two sides start in a level: in the areas named after them, or face to face."""

import math
from collections.abc import Iterator
from itertools import combinations
from statistics import fmean

from core.ballistics.sight import within
from core.enemy import STOP_GAP
from core.geometry import Cell, Point, centre_of
from core.navigation.footing import can_stand
from core.play.reach import spawn_cells_of
from core.space.grid import flood
from core.world import World
from levels.duel import SIDES

Camp = tuple[Point, ...]  # These are the places from which a seed chooses a side's own.

NUDGE = 0.15  # A seed moves each enemy up to this many cells from its place, along each axis.
SPARE_PLACES = 3  # A camp has this many more places than enemies, where there is room.
APART = 8  # Without areas, the camps are about this many cells apart, where there is room.
MOST_TRIED = 120  # They are chosen from this many cells, nearest the middle of the level.


class NoRoomError(Exception):
    """The sides cannot be placed. The text says why, and the cure."""


def find_camps(world: World, radius: float, counts: tuple[int, int]) -> tuple[Camp, Camp]:
    """Return each side's places, at least `counts` of them, for bodies of this radius."""
    room = radius + NUDGE
    areas = [world.level.cells_in(side) for side in SIDES]
    if any(areas) and not all(areas):
        raise NoRoomError('it has only one of the areas "red" and "blue"; give both, or neither')
    if all(areas):
        offers = [_in_and_round(world, area) for area in areas]
    else:
        offers = [_in_and_round(world, [cell]) for cell in _facing_cells(world, room)]

    # The sides take turns to choose, so that a cramped level cramps both.
    camps: tuple[list[Point], list[Point]] = ([], [])
    for turn in range(max(counts) + SPARE_PLACES):
        for camp, offer, count, area in zip(camps, offers, counts, areas, strict=True):
            is_area_used_up = bool(area) and turn >= len(area)
            if turn >= count + SPARE_PLACES or (turn >= count and is_area_used_up):
                continue
            place = _next_free(world, offer, room, taken=camps[0] + camps[1])
            if place is not None:
                camp.append(place)
            elif turn < count:
                cure = "give fewer, or a smaller type or a larger level"
                raise NoRoomError(f"there is room for {turn} on a side, not {count}; {cure}")
    return tuple(camps[0]), tuple(camps[1])


def _in_and_round(world: World, cells: list[Cell]) -> Iterator[Cell]:
    """Yield the cells, and then all that a walker can reach from them, the nearest first."""
    yield from cells
    yield from flood(cells[len(cells) // 2], lambda cell: not world.grid.barriers.solid(*cell))


def _next_free(
    world: World, cells: Iterator[Cell], room: float, taken: list[Point]
) -> Point | None:
    for x, y in map(centre_of, cells):
        is_apart = all(max(abs(x - other[0]), abs(y - other[1])) > 2 * room for other in taken)
        if is_apart and _has_room(world, (x, y), room):
            return x, y
    return None


def _has_room(world: World, at: Point, room: float) -> bool:
    return (
        world.grid.hazards.fits(at, room)
        and can_stand(world, at, room)
        and math.dist(at, world.player.at) >= room + NUDGE + STOP_GAP
    )


def _facing_cells(world: World, room: float) -> tuple[Cell, Cell]:
    """Return two cells near the level's middle that are well apart, and in sight if any are."""
    cells = [cell for cell in spawn_cells_of(world) if _has_room(world, centre_of(cell), room)]
    if len(cells) < 2:
        raise NoRoomError("there is no room for two sides; give a smaller type or a larger level")
    middle = fmean(x for x, _ in cells), fmean(y for _, y in cells)
    cells.sort(key=lambda cell: (math.dist(cell, middle), cell))

    def demerit(pair: tuple[Cell, Cell]) -> tuple[float, float]:
        one, other = pair
        halfway = (one[0] + other[0]) / 2, (one[1] + other[1]) / 2
        return abs(round(math.dist(one, other)) - APART), math.dist(halfway, middle)

    pairs = sorted(combinations(cells[:MOST_TRIED], 2), key=demerit)
    for one, other in pairs:
        if within(world, centre_of(one), math.inf, centre_of(other)):
            return one, other
    return pairs[0]
