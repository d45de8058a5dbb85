"""Tells a search for a route what the heights let one body do. It needs no world.

The nodes here are those of `core.navigation.search`: a node is the index of its square's top left
cell, on a map that has a border of one cell.
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from core.geometry import EPSILON, SIDES, Point, cells_under, distance_to_segment
from core.space.ground import CLIMB, Ground, barrier_between, is_within_reach


@dataclass(slots=True)
class _BarredLegs:
    """For each node looked at so far, the neighbours that one kind of body cannot walk to."""

    fixed: dict[int, frozenset[int]] = field(default_factory=dict)
    # These nodes are beside floors that move, so they hold for one revision of the ground.
    moving: dict[int, frozenset[int]] = field(default_factory=dict)
    revision: int = 0


# This saves time, and never changes an answer. A kind of body is its span, drop and climb.
_KNOWN: WeakKeyDictionary[Ground, defaultdict[tuple[int, float, float], _BarredLegs]]
_KNOWN = WeakKeyDictionary()


@dataclass(slots=True)
class Terrain:
    """The ground as it stands now, for one body on its way to one goal."""

    ground: Ground
    radius: float
    goal: Point
    drop: float = CLIMB
    climb: float = CLIMB
    goal_z: float | None = None  # Without this, the goal is at the height of its own cell.
    berth: float = 0.0  # A body stands at the goal, so one at its level keeps this far off.
    shooting_range: float = 0.0  # If the goal is out of reach, a shot from this far off will do.
    _known: _BarredLegs | None = field(default=None, init=False, repr=False, compare=False)

    def can_walk(self, start: Point, end: Point) -> bool:
        """Return whether the heights let the body go straight from start to end."""
        if self.berth and self._lands_on_goal(start, end):
            return False
        return self.ground.can_walk(start, end, self.radius, self.drop, self.climb)

    def is_level_with_goal(self, point: Point) -> bool:
        """Return whether the body, standing at a point, could touch what stands at the goal."""
        if point == self.goal:
            return True
        return is_within_reach(self.ground.floor_under(point, self.radius), self._goal_height())

    def sees_goal(self, point: Point) -> bool:
        """Return whether the body would see the goal from a point, eye to eye."""
        if point == self.goal:
            return True
        z = self.ground.floor_under(point, self.radius)
        return self.ground.sees(point, z, self.goal, self._goal_height())

    def walkable(
        self, node: int, span: int, neighbours: Iterable[tuple[int, float]]
    ) -> Iterable[tuple[int, float]]:
        """Return those of a node's neighbours, each with its distance, that the body can reach."""
        if barred := self._barred_from(node, span):
            neighbours = [one for one in neighbours if one[0] not in barred]
        if self.berth:
            here = self._centre(node, span)
            if math.dist(here, self.goal) < self.berth + math.sqrt(2):
                return [
                    (neighbour, length)
                    for neighbour, length in neighbours
                    if not self._lands_on_goal(here, self._centre(neighbour, span))
                ]
        return neighbours

    def _goal_height(self) -> float:
        return self.ground.floor_at(self.goal) if self.goal_z is None else self.goal_z

    def _lands_on_goal(self, start: Point, end: Point) -> bool:
        """Return whether a move passes inside the berth, and ends at the goal's level."""
        nearest = min(self.berth, math.dist(start, self.goal))
        if distance_to_segment(self.goal, start, end) >= nearest - EPSILON:
            return False
        return self.is_level_with_goal(end)

    def _centre(self, node: int, span: int) -> Point:
        row, column = divmod(node, self.ground.uneven.width + 2)
        return column - 1 + span / 2, row - 1 + span / 2

    def _barred_from(self, node: int, span: int) -> frozenset[int]:
        """Return the neighbours that heights keep the body from, working them out only once."""
        ground = self.ground
        known = self._known
        if known is None:
            by_kind = _KNOWN.setdefault(ground, defaultdict(_BarredLegs))
            known = self._known = by_kind[span, self.drop, self.climb]
        barred = known.fixed.get(node)
        if barred is not None:
            return barred
        if known.revision != ground.revision:
            known.moving = {}
            known.revision = ground.revision
        if node in known.moving:
            return known.moving[node]
        barred = self._find_barred(node, span)
        around = cells_under(self._centre(node, span), span / 2 + 1)
        may_move = any(cell in ground.platform_at for cell in around)
        (known.moving if may_move else known.fixed)[node] = barred
        return barred

    def _find_barred(self, node: int, span: int) -> frozenset[int]:
        """Judge the eight legs from a node. As with walls, a diagonal leg cuts no corner."""
        here = self._centre(node, span)
        if self.ground.uneven.fits(here, span / 2 + 1):
            return frozenset()
        x, y = here
        stride = self.ground.uneven.width + 2
        barred = {
            node + across + down * stride
            for across, down in SIDES
            if not self._can_take_leg(here, (x + across, y + down), span)
        }
        for across in (-1, 1):
            for down in (-1, 1):
                corner = x + across, y + down
                is_open = (
                    barred.isdisjoint((node + across, node + down * stride))
                    and self._can_take_leg(here, corner, span)
                    and self._can_take_leg((x + across, y), corner, span)
                    and self._can_take_leg((x, y + down), corner, span)
                )
                if not is_open:
                    barred.add(node + across + down * stride)
        return frozenset(barred)

    def _can_take_leg(self, start: Point, end: Point, span: int) -> bool:
        """Judge the move between two squares. Halfway, the footprint is over all their cells."""
        halfway = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        height = self.ground.floor_under(start, span / 2)
        for place in (halfway, end):
            floor, ceiling = self.ground.room_at(place, span / 2)
            if barrier_between(height, floor, ceiling, self.drop, self.climb):
                return False
            height = floor
        return True
