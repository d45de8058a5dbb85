"""Points and angles. x runs east, y south; angle 0 faces east and a quarter turn faces south."""

import math

from core.base.bounds import Coordinate, Whole

Point = tuple[Coordinate, Coordinate]
Cell = tuple[Whole, Whole]

SIDES: tuple[Cell, ...] = ((1, 0), (0, 1), (-1, 0), (0, -1))
EPSILON = 1e-6  # touching is not overlapping


def cell_of(point: Point) -> Cell:
    return math.floor(point[0]), math.floor(point[1])


def centre_of(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5


def cells_under(point: Point, radius: float) -> list[Cell]:
    """Those that a footprint overlaps."""
    reach = radius - EPSILON
    xs, ys = (range(math.floor(v - reach), math.floor(v + reach) + 1) for v in point)
    return [(x, y) for y in ys for x in xs]


def bearing(origin: Point, target: Point) -> float:
    return math.atan2(target[1] - origin[1], target[0] - origin[0])


def turn_between(start: float, end: float) -> float:
    """The shortest signed turn from one angle to another."""
    return (end - start + math.pi) % math.tau - math.pi


def ahead(origin: Point, angle: float, distance: float) -> Point:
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
    return toward(origin, target, math.dist(origin, target) - margin)


def nearest_on_segment(point: Point, start: Point, end: Point) -> Point:
    dx, dy = end[0] - start[0], end[1] - start[1]
    length_squared = dx * dx + dy * dy
    along = (point[0] - start[0]) * dx + (point[1] - start[1]) * dy
    share = min(1.0, max(0.0, along / length_squared)) if length_squared else 0.0
    return start[0] + dx * share, start[1] + dy * share


def distance_to_segment(point: Point, start: Point, end: Point) -> float:
    return math.dist(point, nearest_on_segment(point, start, end))


def crosses_square(start: Point, end: Point, centre: Point, half_width: float) -> bool:
    enter, leave = 0.0, 1.0
    for axis in (0, 1):
        offset, delta = centre[axis] - start[axis], end[axis] - start[axis]
        if abs(delta) < 1e-12:
            if abs(offset) >= half_width:
                return False
            continue
        near, far = (offset - half_width) / delta, (offset + half_width) / delta
        if near > far:
            near, far = far, near
        enter, leave = max(enter, near), min(leave, far)
    return enter < leave
