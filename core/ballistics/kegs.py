"""What strikes a keg, and lights it."""

import math
from collections.abc import Iterator

from core.ballistics.sight import within
from core.geometry import Point, nearest_on_segment
from core.level import PROP_RADIUS
from core.world import Keg, World

KEG_HEIGHT = 0.8  # above eye level, so that a level shot hits it
KEG_WIDTH = PROP_RADIUS + 0.05  # either side of a shot's line
FUSE_TICKS = 8  # so that a row of them goes off one after another


def keg_on(world: World, start: Point, end: Point) -> Keg | None:
    """The first along a line that has no wall on it."""
    struck = (k for k in _near(world, start, math.dist(start, end) + 1) if _lies_on(k, start, end))
    return min(struck, key=lambda keg: math.dist(start, keg.at), default=None)


def _lies_on(keg: Keg, start: Point, end: Point) -> bool:
    nearest = nearest_on_segment(keg.at, start, end)
    return nearest != start and math.dist(nearest, keg.at) <= KEG_WIDTH


def _near(world: World, at: Point, reach: float) -> Iterator[Keg]:
    x, y = at
    return (k for k in world.kegs if abs(k.at[0] - x) <= reach and abs(k.at[1] - y) <= reach)


def light(world: World, keg: Keg) -> None:
    if keg.bursts_at is None:
        keg.bursts_at = world.tick + FUSE_TICKS


def light_all_within(world: World, at: Point, reach: float) -> None:
    for keg in _near(world, at, reach):
        if keg.bursts_at is None and within(world, at, reach, keg.at):
            light(world, keg)
