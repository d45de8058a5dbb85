"""Finds routes by A* for a square footprint. A search is bounded by nodes, never by the clock.

A node is a square of whole cells just big enough for the footprint. A footprint passes a gap
exactly when that square does, so one node per cell finds every route past walls. To get round
bodies, a node may shift within its square's slack.
"""

import heapq
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, product

from core.base.clock import round_up
from core.enemy import Enemy, SearchOutcome
from core.geometry import EPSILON, Point, short_of
from core.navigation.terrain import Terrain
from core.space.crowd import stands_in_way
from core.space.obstacles import Obstacles

WALL_BUDGET = 1300  # This is more nodes than lie in the ellipse round any route of 24 cells.
BODY_BUDGET = 120  # This many more nodes are spent on looking for a way round bodies.
BODY_NODE_COST = 9  # A node among bodies takes about this many times as long.
# This multiplies the estimate among bodies. Such a way is soon stale, so finding one quickly
# matters more than finding the shortest.
BODY_WEIGHT = 1.3
LAST_LEG = 1.6  # A node within this many cells of the margin tries to finish in one slide.
APPROACH_REACH = 2.0  # An approach position is at most this many cells outside the margin.
WALL_WEIGHT = 1.001  # The thousandth breaks ties toward the goal, so open ground is not flooded.
STAY_BONUS = 0.25  # An approach position must be this many cells nearer than staying put is.
SETUP_COST = 10  # Starting a search takes about as long as this many nodes.
_START = -1  # Among approach positions, this stands for the start, which is no node.
_DIAGONAL = math.sqrt(2)
_CORNERS = ((0, 0), (-1, -1), (-1, 1), (1, -1), (1, 1))  # The centre comes first.

BodiesNear = Callable[[Point, Point, float], list[Enemy]]


@dataclass(slots=True)
class SearchResult:
    """What a search found. The route leaves out the start, and `searched` is only drawn."""

    outcome: SearchOutcome
    route: list[Point] = field(default_factory=list)
    searched: list[Point] = field(default_factory=list)
    cost: int = 1  # This is the work done, counted in nodes.
    source: object = None  # This is the search itself, which is kept so that it can be retraced.


Plan = SearchResult  # Programs may know `find_route`'s result by this name.


def find_route(
    walls: Obstacles,
    start: Point,
    goal: Point,
    radius: float,
    margin: float = 0.0,
    bodies: BodiesNear | None = None,
    view: Obstacles | None = None,
    terrain: Terrain | None = None,
) -> SearchResult:
    """Find a route that ends `margin` short of the goal, and in sight of it.

    The footprint keeps out of `walls`, and goes round `bodies` if there is a short way. Sight of
    the goal is blocked by `view`, or by `walls` if no view is given. With a `terrain`, the route
    also keeps to what the body climbs and drops, and ends level with the goal.
    """
    view = view or walls
    among_bodies = Search(walls, view, start, goal, radius, margin, bodies, terrain)
    end = among_bodies.finish_from(start)
    if end is not None:
        return SearchResult("direct", [end])

    past_walls = Search(walls, view, start, goal, radius, margin, None, terrain).run(WALL_BUDGET)
    legs = pairwise([start, *past_walls.route])
    if not any(among_bodies.body_between(*leg) for leg in legs):
        return past_walls

    detour = among_bodies.run(BODY_BUDGET)
    # With no way round, it queues along the route past the walls, because bodies move.
    result = detour if detour.outcome in ("found", "approach") else past_walls
    result.cost = past_walls.cost + detour.cost * BODY_NODE_COST
    return result


def _any_in_way(crowd: Sequence[Enemy], start: Point, end: Point, radius: float) -> bool:
    for body in crowd:  # noqa: SIM110 (any() is slower)
        if stands_in_way(body, start, end, radius):
            return True
    return False


def _turning_points(points: list[Point]) -> list[Point]:
    """Return the points without those that lie halfway between their two neighbours."""
    kept = points[:1]
    for before, (x, y), after in zip(points, points[1:], points[2:], strict=False):
        if (before[0] + after[0], before[1] + after[1]) != (2 * x, 2 * y):
            kept.append((x, y))
    return kept + points[1:][-1:]


class Search:
    """One run of A*. A node is the index in `free` of its square's top left cell."""

    def __init__(
        self,
        walls: Obstacles,
        view: Obstacles,
        start: Point,
        goal: Point,
        radius: float,
        margin: float,
        bodies: BodiesNear | None,
        terrain: Terrain | None = None,
    ) -> None:
        self.walls = walls
        self.view = view
        self.start = start
        self.goal = goal
        self.radius = radius
        self.margin = margin
        self.bodies = bodies
        self.terrain = terrain
        self.span = max(1, round_up(2 * radius))  # A node's square is this many cells wide.
        # The footprint can shift this far from the centre of its square, and stay inside.
        self.slack = max(0.0, self.span / 2 - radius - 0.01)
        # One leg between two nodes covers at most this much on either axis.
        self.leg = 1 + 2 * self.slack
        self.weight = BODY_WEIGHT if bodies else WALL_WEIGHT
        self.stride = walls.width + 2
        self.free = walls.clearance(self.span)
        self.places: dict[int, Point | None] = {}
        self.parents: dict[int, int | None] = {}
        # The rest outlasts the run. It is all that `study.enemy_search` needs to retrace each step.
        self.entries: dict[int, float] = {}
        self.closed: dict[int, Point] = {}
        self.barred: list[tuple[int, int]] = []  # A body barred each of these legs.
        self.last_node: int | None = None  # The route ends from here, so it was not looked past.
        self.unsmoothed: Sequence[Point] = ()
        self.smoothed: Sequence[Point] = ()

    def body_between(self, start: Point, end: Point) -> bool:
        if self.bodies is None:
            return False
        return _any_in_way(self.bodies(start, end, self.radius), start, end, self.radius)

    def is_clear(self, start: Point, end: Point) -> bool:
        if not self.walls.can_slide(start, end, self.radius) or self.body_between(start, end):
            return False
        return self.terrain is None or self.terrain.can_walk(start, end)

    def sees_goal(self, point: Point) -> bool:
        if not self.view.clear_line(point, self.goal):
            return False
        return self.terrain is None or self.terrain.sees_goal(point)

    def finish_from(self, point: Point) -> Point | None:
        """Return where one straight slide from here would end the route, or None if it cannot."""
        end = short_of(point, self.goal, self.margin)
        if self.terrain and not self.terrain.is_level_with_goal(end):
            return None
        return end if self.is_clear(point, end) and self.sees_goal(end) else None

    def run(self, budget: int) -> SearchResult:
        """Search until the goal is reached, no node is left, or `budget` nodes are spent."""
        costs: dict[int, float] = {}
        frontier: list[tuple[float, int, Point]] = []
        for node, point in self._entries():
            costs[node] = math.dist(self.start, point)
            self.parents[node] = None
            heapq.heappush(frontier, (costs[node] + self._estimate(point), node, point))
        self.entries = costs.copy()
        closed = self.closed
        while frontier and len(closed) < budget:
            _, node, point = heapq.heappop(frontier)
            if node in closed:
                continue
            closed[node] = point
            if math.dist(point, self.goal) <= self.margin + LAST_LEG:
                end = self.finish_from(point)
                if end is not None:
                    self.last_node = node
                    return self._result("found", [*self._trail(node, closed), end], closed)
            # Both ends of a leg lie in free squares side by side, so only bodies can bar it.
            crowd = self.bodies(point, point, self.radius + self.leg) if self.bodies else ()
            neighbours = self._neighbours(node)
            if self.terrain:
                neighbours = self.terrain.walkable(node, self.span, neighbours)
            for neighbour, length in neighbours:
                cost = costs[node] + length
                if neighbour in closed or cost >= costs.get(neighbour, math.inf):
                    continue
                place = self._place(neighbour, crowd)
                if place is None or (crowd and _any_in_way(crowd, point, place, self.radius)):
                    self.barred.append((node, neighbour))
                    continue
                costs[neighbour] = cost
                self.parents[neighbour] = node
                heapq.heappush(frontier, (cost + self._estimate(place), neighbour, place))
        if approach := self._approach(closed):
            return approach
        return self._result("over budget" if frontier else "unreachable", [], closed)

    def legs_taken(self, node: int) -> list[tuple[int, float]]:
        """Return the neighbours that the finished run could go on to from a node that it closed."""
        if node == self.last_node:
            return []
        neighbours = self._neighbours(node)
        if self.terrain:
            neighbours = self.terrain.walkable(node, self.span, neighbours)
        return [leg for leg in neighbours if (node, leg[0]) not in self.barred]

    def estimate_at(self, node: int) -> float:
        """Return the estimate that the finished run had for a node that it opened."""
        return self._estimate(self._place(node, ()) or self.start)

    def _estimate(self, point: Point) -> float:
        """Return the weighted octile distance to the goal: the way there over open ground."""
        across = abs(point[0] - self.goal[0])
        down = abs(point[1] - self.goal[1])
        diagonal_steps = across if across < down else down
        return (across + down + (_DIAGONAL - 2) * diagonal_steps) * self.weight

    def _entries(self) -> Iterator[tuple[int, Point]]:
        """Yield the nodes round the start that the footprint can slide to, with their places."""
        left = math.floor(self.start[0] - self.span / 2)
        top = math.floor(self.start[1] - self.span / 2)
        offsets = range(2)
        crowd: Sequence[Enemy] = ()
        if self.bodies:  # Bodies may fill the four nearest nodes, so one more ring is tried.
            offsets = range(-1, 3)
            crowd = self.bodies(self.start, self.start, self.radius + 3)
        for down, across in product(offsets, repeat=2):
            x, y = left + across, top + down
            node = (y + 1) * self.stride + x + 1
            on_map = 0 <= x < self.walls.width and 0 <= y < self.walls.height
            if not (on_map and self.free[node]):
                continue
            point = self._place(node, crowd)
            if point is not None and self.is_clear(self.start, point):
                yield node, point

    def _neighbours(self, node: int) -> Iterable[tuple[int, float]]:
        """Yield the free nodes next to this one, with their distances. No corner is cut."""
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
        """Return the centre of a node's square or, if a body is there, a free corner or None."""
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
        """Yield the places in the square centred here at which no body is in the way."""
        footprints = [(*body.at, self.radius + body.radius - EPSILON) for body in crowd]
        for across, down in _CORNERS:
            at_x, at_y = x + across * self.slack, y + down * self.slack
            for body_x, body_y, gap in footprints:
                if -gap < at_x - body_x < gap and -gap < at_y - body_y < gap:
                    break
            else:
                yield at_x, at_y

    def _approach(self, closed: dict[int, Point]) -> SearchResult | None:
        """Return a route to the nearest place reached that has a view of the goal, or None."""
        options = [(math.dist(point, self.goal), node) for node, point in closed.items()]
        # Staying put wins near ties, so a body at its approach position does not fidget.
        options.append((math.dist(self.start, self.goal) - STAY_BONUS, _START))
        options.sort()
        furthest = self.margin + APPROACH_REACH
        if self.terrain and self.terrain.shooting_range:
            # A shooter gains nothing by going nearer, once it has a shot.
            furthest = max(furthest, self.terrain.shooting_range)
            if math.dist(self.start, self.goal) <= self.terrain.shooting_range:
                options.insert(0, (0.0, _START))
        for gap, node in options:
            if gap > furthest:
                break
            if self.sees_goal(closed.get(node, self.start)):
                points = [] if node == _START else self._trail(node, closed)
                return self._result("approach", points, closed)
        return None

    def _trail(self, last: int, closed: dict[int, Point]) -> list[Point]:
        """Return the places of the nodes that lead from the start to this one."""
        points = []
        node: int | None = last
        while node is not None:
            points.append(closed[node])
            node = self.parents[node]
        return points[::-1]

    def _result(
        self, outcome: SearchOutcome, points: list[Point], closed: dict[int, Point]
    ) -> SearchResult:
        """Smooth the points into a route, by leaving out each that a straight slide can skip."""
        self.unsmoothed = points
        if self.terrain:  # A slide over heights is slow to test, so fewer are tried.
            points = _turning_points(points)
        route = []
        corner = self.start
        for point, following in pairwise(points):
            if not self.is_clear(corner, following):
                corner = point
                route.append(corner)
        route += points[-1:]
        self._keep_for_retracing(route)
        return SearchResult(outcome, route, list(closed.values()), len(closed) + SETUP_COST, self)

    def _keep_for_retracing(self, route: list[Point]) -> None:
        """Keep the route, which its walker will use up, and let go of all that can be redone."""
        self.smoothed = tuple(route)
        self.parents.clear()
        if self.bodies is None:  # Every place is then the centre of its square.
            self.places.clear()
        self.bodies = None
