"""Says which steps from cell to cell the player can take, for all who plan ahead over heights.

`check`, the compass and the bot share these rules, so that they agree. The rules count on nothing
that takes timing or luck: no leap from a lift in mid-travel, and no step across a corner. They look
only at heights, so ask about walls and doors as well.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from core.ballistics.line_of_fire import AIM_SLOPE, POINT_BLANK
from core.geometry import EPSILON, SIDES, Cell, Point, cell_of
from core.level import Level
from core.play.pickups import PICKUP_REACH
from core.player import PLAYER_RADIUS
from core.space import tiles
from core.space.ground import ANY_HEIGHT, CLIMB, Ground, barrier_between, is_within_reach

VANTAGE_STEPS = 7  # A place to shoot from is sought this many cells from an enemy out of reach.
CROSSING_SPEED = 4.0  # The player is taken to run off a rising lift at this many cells a second.


class LiftStops(NamedTuple):
    """The heights that matter on one lift."""

    number: int  # This is its place among the ground's platforms.
    home: float
    far_end: float
    # It has risen this high by the time that the player has run across it. A lift that sinks has
    # None, since a player who is too slow there gets no second try.
    once_crossed: float | None


class Walkways:
    """The steps that a level's ground allows, with its moving floors at any given heights."""

    def __init__(self, level: Level, ground: Ground) -> None:
        self.ground = ground
        self._rows = level.rows
        self.lift_at: dict[Cell, LiftStops] = {}
        for number, platform in enumerate(ground.platforms):
            if platform.lift is None:
                continue
            home, far_end = platform.stops
            once_crossed = None
            if far_end > home:
                seconds = _breadth(platform.cells) / CROSSING_SPEED
                once_crossed = min(far_end, home + level.lifts[platform.lift].speed * seconds)
            stops = LiftStops(number, home, far_end, once_crossed)
            self.lift_at |= dict.fromkeys(platform.cells, stops)

    def can_step(self, start: Cell, height: float, end: Cell, end_height: float) -> bool:
        """Return whether the player can step between two cells whose floors are at these heights.

        A lift may be met at either of its stops, since it can be waited for or called. It leaves
        home as soon as it is stepped on, and stays at its far end for as long as it is ridden.
        """
        ceilings = self.ground.ceilings
        ceiling = min(ceilings[start[1]][start[0]], ceilings[end[1]][end[0]])
        lift = self.lift_at.get(start)
        if lift is not None:
            next_lift = self.lift_at.get(end)
            if next_lift is lift:
                return height == end_height
            if height == lift.home:
                if next_lift is not None or lift.once_crossed is None:
                    return False
                if barrier_between(lift.once_crossed, end_height, ceiling, ANY_HEIGHT):
                    return False
        return barrier_between(height, end_height, ceiling, ANY_HEIGHT) is None

    def is_level_walk(self, start: Cell, end: Cell) -> bool:
        """Return whether a step can be taken both ways now, and is not onto or off a lift."""
        if self.lift_at.get(start) is not self.lift_at.get(end):
            return False
        return self.ground.cell_barrier(start, end, CLIMB) is None

    def places_to_use(self, wall: Cell) -> Iterator[tuple[Cell, Cell]]:
        """Yield each cell from which a switch or an exit is used over a ledge, and that ledge."""
        x, y = wall
        for dx, dy in SIDES:
            ledge = (x + dx, y + dy)
            below = (x + 2 * dx, y + 2 * dy)
            if self._can_reach_over(below, ledge):
                yield below, ledge

    def places_to_take(self, pickup: Point) -> Iterator[Cell]:
        """Yield each cell from which a pickup that lies at the edge of a ledge can be taken."""
        ledge = cell_of(pickup)
        x, y = ledge
        for dx, dy in SIDES:
            to_edge = 0.5 - (pickup[0] - x - 0.5) * dx - (pickup[1] - y - 0.5) * dy
            below = (x + dx, y + dy)
            is_near = to_edge + PLAYER_RADIUS < PICKUP_REACH - EPSILON
            if is_near and self._can_reach_over(below, ledge):
                yield below

    def _can_reach_over(self, below: Cell, ledge: Cell) -> bool:
        """Return whether a ledge is too high to climb, but low enough to reach onto."""
        if not (self._is_fixed_floor(below) and self._is_fixed_floor(ledge)):
            return False
        height = self.ground.floor_at(below)
        ledge_height = self.ground.floor_at(ledge)
        return ledge_height - height > CLIMB + EPSILON and is_within_reach(height, ledge_height)

    def _is_fixed_floor(self, cell: Cell) -> bool:
        x, y = cell
        is_on_map = 0 <= y < len(self._rows) and 0 <= x < len(self._rows[y])
        return is_on_map and self._rows[y][x] in tiles.OPEN and cell not in self.ground.platform_at


def can_shoot_from(ground: Ground, spot: Point, z: float, target: Point, target_z: float) -> bool:
    """Return whether a player who stood at a spot could see a body, and the aim would find it."""
    distance = math.dist(spot, target)
    is_within_angle = distance <= POINT_BLANK or abs(target_z - z) <= AIM_SLOPE * distance
    return is_within_angle and ground.sees(spot, z, target, target_z)


def _breadth(cells: tuple[Cell, ...]) -> int:
    """Return the longer side of the box round some cells."""
    xs = [x for x, _ in cells]
    ys = [y for _, y in cells]
    return 1 + max(max(xs) - min(xs), max(ys) - min(ys))
