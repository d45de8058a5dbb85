"""Finds the kegs that a shot or a blast reaches, and lights them."""

import math
from collections.abc import Iterator

from core.geometry import EPSILON, Point, nearest_on_segment
from core.level import PROP_RADIUS
from core.space.ground import EYE
from core.world import Keg, World

KEG_HEIGHT = 0.8  # This is above eye level, so that a level shot hits a keg.
KEG_WIDTH = PROP_RADIUS + 0.05  # A shot hits a keg whose centre is this near to its line.
FUSE_TICKS = 8  # A lit keg bursts after this long, so that a row goes off one after another.


def keg_on(world: World, start: Point, end: Point) -> Keg | None:
    """Return the first keg along a line, or None. The caller must know that no wall is on it."""
    near = _in_square(world, start, math.dist(start, end) + 1)
    struck = (keg for keg in near if is_on_line(keg, start, end))
    return min(struck, key=lambda keg: math.dist(start, keg.at), default=None)


def keg_struck(world: World, start: Point, end: Point, heights: tuple[float, float]) -> Keg | None:
    """Return the first keg met by something that flies from start to end, between two heights."""
    struck = []
    for keg in _in_square(world, start, math.dist(start, end) + 1):
        floor = world.ground.floor_at(keg.at)
        is_level = min(heights) <= floor + KEG_HEIGHT and max(heights) >= floor
        if is_level and is_on_line(keg, start, end):
            struck.append(keg)
    return min(struck, key=lambda keg: math.dist(start, keg.at), default=None)


def light(world: World, keg: Keg) -> None:
    """Start a keg's fuse, unless it is already burning."""
    if keg.bursts_at is None:
        keg.bursts_at = world.tick + FUSE_TICKS


def light_all_within(world: World, at: Point, reach: float, height: float | None = None) -> None:
    """Light every keg that is in reach of a blast, and is not sheltered from it.

    The blast is at this height above the level's zero, or else at eye level over its floor.
    """
    ground = world.ground
    if height is None or ground.is_flat:
        height = ground.floor_at(at) + EYE
    for keg in _in_square(world, at, reach):
        floor = ground.floor_at(keg.at)
        gap = max(0.0, floor - height, height - floor - KEG_HEIGHT)
        is_near = math.hypot(math.dist(at, keg.at), gap) <= reach + EPSILON
        if keg.bursts_at is None and is_near and ground.clear_line(at, height, keg.at, floor + EYE):
            light(world, keg)


def is_on_line(keg: Keg, start: Point, end: Point) -> bool:
    """Return whether a line on the map passes through a keg, at whatever height."""
    nearest = nearest_on_segment(keg.at, start, end)
    # A keg that is nearest to the very start of the line lies behind it.
    return nearest != start and math.dist(nearest, keg.at) <= KEG_WIDTH


def _in_square(world: World, at: Point, reach: float) -> Iterator[Keg]:
    """Yield the kegs in a square round a point, as a cheap first test."""
    x, y = at
    for keg in world.kegs:
        if abs(keg.at[0] - x) <= reach and abs(keg.at[1] - y) <= reach:
            yield keg
