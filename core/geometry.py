"""Points and angles. x runs east, y south; angle 0 faces east and a quarter turn faces south."""

import math

from core.base.bounds import Coordinate, Whole

Point = tuple[Coordinate, Coordinate]
Cell = tuple[Whole, Whole]

SIDES: tuple[Cell, ...] = ((1, 0), (0, 1), (-1, 0), (0, -1))
EPSILON = 1e-6  # Footprints are shrunk by this much, so that touching is not overlapping.


def cell_of(point: Point) -> Cell:
    return math.floor(point[0]), math.floor(point[1])


def centre_of(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5


def cells_under(point: Point, radius: float) -> list[Cell]:
    """Return the cells that a square footprint overlaps, in reading order."""
    x, y = point
    reach = radius - EPSILON
    columns = range(math.floor(x - reach), math.floor(x + reach) + 1)
    rows = range(math.floor(y - reach), math.floor(y + reach) + 1)
    return [(column, row) for row in rows for column in columns]


def bearing(origin: Point, target: Point) -> float:
    """Return the angle at which the target lies from the origin."""
    return math.atan2(target[1] - origin[1], target[0] - origin[0])


def turn_between(start: float, end: float) -> float:
    """Return the shortest signed turn from one angle to another."""
    return (end - start + math.pi) % math.tau - math.pi


def ahead(origin: Point, angle: float, distance: float) -> Point:
    """Return the point that lies this far from the origin at this angle."""
    return origin[0] + math.cos(angle) * distance, origin[1] + math.sin(angle) * distance


def toward(origin: Point, target: Point, distance: float) -> Point:
    """Go `distance` toward the target, never past it and never backward."""
    gap = math.dist(origin, target)
    if distance >= gap:
        return target
    if distance <= 0:
        return origin
    share = distance / gap
    return origin[0] + (target[0] - origin[0]) * share, origin[1] + (target[1] - origin[1]) * share


def short_of(origin: Point, target: Point, margin: float) -> Point:
    """Return the point on the way to the target that is `margin` short of it."""
    return toward(origin, target, math.dist(origin, target) - margin)


def nearest_on_segment(point: Point, start: Point, end: Point) -> Point:
    dx, dy = end[0] - start[0], end[1] - start[1]
    length_squared = dx * dx + dy * dy
    along = (point[0] - start[0]) * dx + (point[1] - start[1]) * dy
    share = 0.0
    if length_squared:
        share = min(1.0, max(0.0, along / length_squared))
    return start[0] + dx * share, start[1] + dy * share


def distance_to_segment(point: Point, start: Point, end: Point) -> float:
    return math.dist(point, nearest_on_segment(point, start, end))


def crosses_square(start: Point, end: Point, centre: Point, half_width: float) -> bool:
    """Return whether a segment passes through the inside of an upright square.

    Each axis narrows the share of the segment that can be inside, and some of it must be left.
    """
    enter = 0.0
    leave = 1.0
    for axis in (0, 1):
        offset = centre[axis] - start[axis]
        delta = end[axis] - start[axis]
        if abs(delta) < 1e-12:  # The segment does not move along this axis.
            if abs(offset) >= half_width:
                return False
            continue
        near = (offset - half_width) / delta
        far = (offset + half_width) / delta
        if near > far:
            near, far = far, near
        enter = max(enter, near)
        leave = min(leave, far)
    return enter < leave
