"""A* for a square footprint, bounded by nodes so that it never depends on the clock.

A node is a square of whole cells just big enough for the footprint. A footprint passes a gap
exactly when that square does, so one node per cell finds every route past walls. To get round
bodies, a node may shift within its square's slack.
"""

import heapq
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from core.base.clock import round_up
from core.enemy import Enemy, SearchOutcome
from core.geometry import EPSILON, Point, short_of
from core.space.crowd import stands_in_way
from core.space.obstacles import Obstacles

WALL_BUDGET = 1300  # nodes: more than lie in the ellipse round any route of 24 units
BODY_BUDGET = 120  # nodes spent looking for a way round bodies
BODY_NODE_COST = 9  # such a node takes about this many times as long
BODY_HASTE = 1.3  # on the estimate: such a way is soon stale, so quick beats shortest
LAST_LEG = 1.6  # from this near, besides the margin, a node tries to finish in one slide
APPROACH_REACH = 2.0  # an approach position is at most this far outside the margin
_DIAGONAL = math.sqrt(2)
_CORNERS = ((0, 0), (-1, -1), (-1, 1), (1, -1), (1, 1))  # the centre first

BodiesNear = Callable[[Point, Point, float], list[Enemy]]


@dataclass(slots=True)
class SearchResult:
    outcome: SearchOutcome
    route: list[Point] = field(default_factory=list)
    searched: list[Point] = field(default_factory=list)
    cost: int = 1  # in nodes


def find_route(
    walls: Obstacles,
    start: Point,
    goal: Point,
    radius: float,
    margin: float = 0.0,
    bodies: BodiesNear | None = None,
    view: Obstacles | None = None,
) -> SearchResult:
    """A route that ends `margin` short of the goal, in sight of it past `view` or else `walls`."""
    among_bodies = _Search(walls, view or walls, start, goal, radius, margin, bodies)
    if (end := among_bodies.finish_from(start)) is not None:
        return SearchResult("direct", [end])
    plan = _Search(walls, view or walls, start, goal, radius, margin, None).run(WALL_BUDGET)
    legs = zip([start, *plan.route], plan.route, strict=False)
    if not any(among_bodies.body_between(*leg) for leg in legs):
        return plan
    detour = among_bodies.run(BODY_BUDGET)
    detour.cost = plan.cost = plan.cost + detour.cost * BODY_NODE_COST
    # With no way round, it queues along the route past the walls: bodies move.
    return detour if detour.outcome in ("found", "approach") else plan


def _any_in_way(crowd: Sequence[Enemy], start: Point, end: Point, radius: float) -> bool:
    for body in crowd:  # noqa: SIM110 (any() is slower)
        if stands_in_way(body, start, end, radius):
            return True
    return False


class _Search:
    def __init__(
        self,
        walls: Obstacles,
        view: Obstacles,
        start: Point,
        goal: Point,
        radius: float,
        margin: float,
        bodies: BodiesNear | None,
    ) -> None:
        self.walls, self.view, self.start, self.goal = walls, view, start, goal
        self.radius, self.margin, self.bodies = radius, margin, bodies
        self.span = max(1, round_up(2 * radius))
        self.slack = max(0.0, self.span / 2 - radius - 0.01)
        self.leg = 1 + 2 * self.slack  # the most that one leg covers on either axis
        # The extra thousandth breaks ties toward the goal, so open ground is not flooded.
        self.haste = BODY_HASTE if bodies else 1.001
        self.stride = walls.width + 2
        self.free = walls.clearance(self.span)
        self.places: dict[int, Point | None] = {}
        self.parents: dict[int, int | None] = {}

    def body_between(self, start: Point, end: Point) -> bool:
        return self.bodies is not None and _any_in_way(
            self.bodies(start, end, self.radius), start, end, self.radius
        )

    def is_clear(self, start: Point, end: Point) -> bool:
        return self.walls.can_slide(start, end, self.radius) and not self.body_between(start, end)

    def finish_from(self, point: Point) -> Point | None:
        end = short_of(point, self.goal, self.margin)
        return end if self.is_clear(point, end) and self.view.clear_line(end, self.goal) else None

    def run(self, budget: int) -> SearchResult:
        costs: dict[int, float] = {}
        frontier: list[tuple[float, int, Point]] = []
        for node, point in self._entries():
            costs[node], self.parents[node] = math.dist(self.start, point), None
            heapq.heappush(frontier, (costs[node] + self._estimate(point), node, point))
        closed: dict[int, Point] = {}
        while frontier and len(closed) < budget:
            _, node, point = heapq.heappop(frontier)
            if node in closed:
                continue
            closed[node] = point
            near = math.dist(point, self.goal) <= self.margin + LAST_LEG
            if near and (end := self.finish_from(point)) is not None:
                return self._plan("found", [*self._trail(node, closed), end], closed)
            # Both ends of a leg lie in free squares side by side, so only bodies can bar it.
            crowd = self.bodies(point, point, self.radius + self.leg) if self.bodies else ()
            for neighbour, length in self._neighbours(node):
                cost = costs[node] + length
                if neighbour in closed or cost >= costs.get(neighbour, math.inf):
                    continue
                place = self._place(neighbour, crowd)
                if place is None or (crowd and _any_in_way(crowd, point, place, self.radius)):
                    continue
                costs[neighbour], self.parents[neighbour] = cost, node
                heapq.heappush(frontier, (cost + self._estimate(place), neighbour, place))
        return self._approach(closed) or self._plan(
            "over budget" if frontier else "unreachable", [], closed
        )

    def _estimate(self, point: Point) -> float:
        across, down = abs(point[0] - self.goal[0]), abs(point[1] - self.goal[1])
        return (across + down + (_DIAGONAL - 2) * (across if across < down else down)) * self.haste

    def _entries(self) -> Iterator[tuple[int, Point]]:
        left, top = (math.floor(value - self.span / 2) for value in self.start)
        around = (-1, 0, 1, 2) if self.bodies else (0, 1)
        crowd = self.bodies(self.start, self.start, self.radius + 3) if self.bodies else ()
        for y in (top + offset for offset in around):
            for x in (left + offset for offset in around):
                node = (y + 1) * self.stride + x + 1
                if not (
                    0 <= x < self.walls.width and 0 <= y < self.walls.height and self.free[node]
                ):
                    continue
                point = self._place(node, crowd)
                if point is not None and self.is_clear(self.start, point):
                    yield node, point

    def _neighbours(self, node: int) -> Iterator[tuple[int, float]]:
        free = self.free
        for across in (-1, 1):
            if free[node + across]:
                yield node + across, 1.0
        for down in (-self.stride, self.stride):
            if free[node + down]:
                yield node + down, 1.0
                for across in (-1, 1):
                    if free[node + across] and free[node + down + across]:
                        yield node + down + across, _DIAGONAL

    def _place(self, node: int, crowd: Sequence[Enemy]) -> Point | None:
        """The centre of a node's square or, if one of the crowd is there, a free corner of it."""
        if node in self.places:
            return self.places[node]
        row, column = divmod(node, self.stride)
        x, y = column - 1 + self.span / 2, row - 1 + self.span / 2
        place: Point | None = x, y
        if crowd:
            place = next(self._free_corners(x, y, crowd), None)
        self.places[node] = place
        return place

    def _free_corners(self, x: float, y: float, crowd: Sequence[Enemy]) -> Iterator[Point]:
        footprints = [(*body.at, self.radius + body.radius - EPSILON) for body in crowd]
        for across, down in _CORNERS:
            at_x, at_y = x + across * self.slack, y + down * self.slack
            for body_x, body_y, gap in footprints:
                if -gap < at_x - body_x < gap and -gap < at_y - body_y < gap:
                    break
            else:
                yield at_x, at_y

    def _approach(self, closed: dict[int, Point]) -> SearchResult | None:
        """The nearest reached position that looks straight at the goal."""
        here = math.dist(self.start, self.goal)
        options = [(math.dist(point, self.goal), node) for node, point in closed.items()]
        # Staying put wins near ties, so a body at its approach position does not fidget.
        for gap, node in sorted([*options, (here - 0.25, -1)]):
            if gap > self.margin + APPROACH_REACH:
                break
            if self.view.clear_line(closed.get(node, self.start), self.goal):
                return self._plan(
                    "approach", self._trail(node, closed) if node >= 0 else [], closed
                )
        return None

    def _trail(self, last: int, closed: dict[int, Point]) -> list[Point]:
        points = []
        node: int | None = last
        while node is not None:
            points.append(closed[node])
            node = self.parents[node]
        return points[::-1]

    def _plan(
        self, outcome: SearchOutcome, points: list[Point], closed: dict[int, Point]
    ) -> SearchResult:
        route, corner = [], self.start
        for point, following in pairwise(points):
            if not self.is_clear(corner, following):
                route.append(corner := point)
        return SearchResult(outcome, route + points[-1:], list(closed.values()), len(closed) + 10)
