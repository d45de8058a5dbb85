"""Finds the kegs that a shot or a blast reaches, and lights them."""

import math
from collections.abc import Iterator

from core.ballistics.sight import within
from core.geometry import Point, nearest_on_segment
from core.level import PROP_RADIUS
from core.world import Keg, World

KEG_HEIGHT = 0.8  # This is above eye level, so that a level shot hits a keg.
KEG_WIDTH = PROP_RADIUS + 0.05  # A shot hits a keg whose centre is this near to its line.
FUSE_TICKS = 8  # A lit keg bursts after this long, so that a row goes off one after another.


def keg_on(world: World, start: Point, end: Point) -> Keg | None:
    """Return the first keg along a line, or None. The caller must know that no wall is on it."""
    near = _in_square(world, start, math.dist(start, end) + 1)
    struck = (keg for keg in near if _lies_on(keg, start, end))
    return min(struck, key=lambda keg: math.dist(start, keg.at), default=None)


def light(world: World, keg: Keg) -> None:
    """Start a keg's fuse, unless it is already burning."""
    if keg.bursts_at is None:
        keg.bursts_at = world.tick + FUSE_TICKS


def light_all_within(world: World, at: Point, reach: float) -> None:
    """Light every keg that is in reach of a point, and not behind a wall."""
    for keg in _in_square(world, at, reach):
        if keg.bursts_at is None and within(world, at, reach, keg.at):
            light(world, keg)


def _lies_on(keg: Keg, start: Point, end: Point) -> bool:
    nearest = nearest_on_segment(keg.at, start, end)
    # A keg that is nearest to the very start of the line lies behind it.
    return nearest != start and math.dist(nearest, keg.at) <= KEG_WIDTH


def _in_square(world: World, at: Point, reach: float) -> Iterator[Keg]:
    """Yield the kegs in a square round a point, as a cheap first test."""
    x, y = at
    for keg in world.kegs:
        if abs(keg.at[0] - x) <= reach and abs(keg.at[1] - y) <= reach:
            yield keg
