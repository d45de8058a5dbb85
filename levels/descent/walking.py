"""Says where the player can walk in a room, and what can be seen from there."""

from collections.abc import Iterator
from heapq import heappop, heappush

from core.geometry import SIDES, Cell
from core.space import tiles
from core.space.grid import flood
from levels.descent.errors import NoFitError
from levels.descent.patches import Patch, cells_of, moved, patch_of, shrunk
from levels.descent.site import STEP, Room, Spot

EYE = 3  # An eye is a little more than this many notches above its floor.
# A step along the way that a room already has costs 1. These are the other costs of a path.
OPEN_COST = 4
WALL_COST = 10
TURN_COST = 8


def is_dry(spot: Spot) -> bool:
    """Return whether a walker can stand on a spot unharmed."""
    return spot.tile in tiles.SAFE and not spot.is_solid


def _is_walked(spot: Spot) -> bool:
    return is_dry(spot) and spot.use != "block"


def can_step(start: Spot, end: Spot) -> bool:
    """Return whether the player can get from one spot to the next, if need be by a fall."""
    height = start.floor if start.lift_to is None else start.lift_to
    return end.floor <= height + STEP


def _goes_both_ways(one: Spot, other: Spot) -> bool:
    return can_step(one, other) and can_step(other, one)


def islands(room: Room) -> Iterator[Patch]:
    """Yield each stretch of dry floor that can be walked to and fro. The entry's comes first."""
    spots = room.spots
    dry = {cell for cell, spot in spots.items() if _is_walked(spot)}

    def is_joined(one: Cell, other: Cell) -> bool:
        return _goes_both_ways(spots[one], spots[other])

    for cell in (room.entry, *spots):
        if cell in dry:
            island = list(flood(cell, dry.__contains__, can_step=is_joined))
            dry.difference_update(island)
            yield patch_of(island)


def mainland(room: Room) -> Patch:
    return next(islands(room))


def has_no_trap(room: Room) -> bool:
    """Return whether there is a way back from wherever the player can fall or wade to.

    There must also be no way up to the cells that are meant to be out of reach.
    """
    spots = room.spots
    passable = {
        cell for cell, spot in spots.items() if spot.tile in tiles.OPEN and not spot.is_solid
    }

    def forward(start: Cell, end: Cell) -> bool:
        return can_step(spots[start], spots[end])

    def backward(end: Cell, start: Cell) -> bool:
        return can_step(spots[start], spots[end])

    reached = patch_of(flood(room.entry, passable.__contains__, can_step=forward))
    if reached & room.out_of_reach:
        return False
    for cell in cells_of(room.out_of_reach)[:1]:
        reached |= patch_of(flood(cell, passable.__contains__, can_step=forward))
    return not reached & ~patch_of(flood(room.entry, passable.__contains__, can_step=backward))


def path_to(room: Room, goal: Cell) -> list[Cell]:
    """Return a path from the entry, which follows the way, keeps off walls and seldom turns."""
    spots = room.spots
    costs = dict.fromkeys(cells_of(shrunk(room.patch)), OPEN_COST)
    costs |= dict.fromkeys(cells_of(room.way), 1)
    came_from: dict[Cell, Cell] = {}
    queue = [(0, room.entry, room.entry, room.landings[0].inward)]
    while goal not in came_from:
        if not queue:
            raise NoFitError
        cost, cell, previous, heading = heappop(queue)
        if cell in came_from:
            continue
        came_from[cell] = previous
        for way in SIDES:
            onward = moved(cell, way)
            if onward in came_from or onward not in spots or not _is_walked(spots[onward]):
                continue
            if _goes_both_ways(spots[cell], spots[onward]):
                extra = costs.get(onward, WALL_COST) + (0 if way == heading else TURN_COST)
                heappush(queue, (cost + extra, onward, cell, way))
    path = [goal]
    while path[-1] != room.entry:
        path.append(came_from[path[-1]])
    return path


def line_between(start: Cell, end: Cell) -> list[Cell]:
    """Return the cells under a straight line, with both of its ends."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy), 1)
    return [
        (
            start[0] + (2 * dx * i + steps) // (2 * steps),
            start[1] + (2 * dy * i + steps) // (2 * steps),
        )
        for i in range(steps + 1)
    ]


def sees(room: Room, start: Cell, end: Cell) -> bool:
    """Return whether two who stand in a room can see each other, near enough."""
    line = line_between(start, end)
    steps = len(line) - 1
    first_eye = room.spots[start].floor + EYE
    last_eye = room.spots[end].floor + EYE
    for step, cell in enumerate(line):
        spot = room.spots.get(cell)
        if spot is None or spot.tile not in tiles.SEE_THROUGH:
            return False
        if spot.floor * steps > first_eye * (steps - step) + last_eye * step:
            return False
    return True
