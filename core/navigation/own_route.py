"""Finds a route with a mod's pathfinder, for an enemy whose type names one.

The route is walked as it was given. It is not smoothed, and it takes no account of other bodies.
"""

import math
from itertools import pairwise
from typing import NamedTuple

from core.behaviour import Exploration, Pathfinder
from core.enemy import Enemy, SearchOutcome
from core.geometry import Cell, Point, short_of
from core.navigation.footing import can_cross, is_level_with, limits_of
from core.navigation.search import LAST_LEG, SETUP_COST, WALL_BUDGET, SearchResult
from core.space.cell_graph import CellGraph
from core.space.obstacles import Obstacles
from core.world import World

GOAL_REACH = 2  # Where the body does not fit at its goal, a cell this many cells off will do.
_SAME_PLACE = 1e-3  # A goal that has moved by less than this many cells has stood still.


class OwnSearch(NamedTuple):
    """One call of a mod's pathfinder: what it was asked, and what it did."""

    name: str
    graph: CellGraph
    start: Cell
    goal: Cell
    exploration: Exploration


def route_still_serves(world: World, enemy: Enemy, goal: Point) -> bool:
    """Return whether the enemy's route can still be walked, and still ends at its goal.

    Such a route is kept, since a search that does not find the shortest might lead back and forth.
    """
    route = enemy.journey.route
    if not route or enemy.journey.outcome != "found":
        return False
    if math.dist(route[-1], goal) > enemy.journey.margin + _SAME_PLACE:
        return False
    return all(can_cross(world, enemy, *leg) for leg in pairwise([enemy.at, *route]))


def find_own_route(
    world: World, enemy: Enemy, pathfinder: Pathfinder, walls: Obstacles, goal: Point
) -> SearchResult:
    """Ask the pathfinder for the way from the enemy's cell to its goal's. It changes nothing."""
    ground = None if enemy.buried else world.ground
    graph = CellGraph(walls, ground, enemy.radius, *limits_of(enemy))
    start = _cell_beside(graph, enemy.at)
    end = _cell_in_view(world, enemy, graph, goal)
    if start is None or end is None:
        return SearchResult("unreachable")
    exploration = pathfinder.explore(graph, start, end)
    searched = [graph.place_of(cell) for cell in exploration.expanded[:WALL_BUDGET]]
    # A fault is not charged in full, or one loop would keep every other enemy waiting.
    # Nor is any search in a fair level, where a mod could keep its rivals waiting on purpose.
    is_capped = exploration.fault or world.level.fair
    cost = len(searched) if is_capped else len(exploration.expanded)
    result = SearchResult("unreachable", [], searched, cost + SETUP_COST)
    result.source = OwnSearch(pathfinder.name, graph, start, end, exploration)
    if exploration.route:
        places = [graph.place_of(cell) for cell in exploration.route]
        result.outcome, result.route = _finished(world, enemy, graph, places, goal)
    return result


def _cell_beside(graph: CellGraph, point: Point) -> Cell | None:
    """Return the nearest cell that a body at this point can walk straight to, or None."""
    near = graph.cells_near(point, 1)
    return next((cell for cell in near if graph.can_walk(point, graph.place_of(cell))), None)


def _cell_in_view(world: World, enemy: Enemy, graph: CellGraph, goal: Point) -> Cell | None:
    """Return the nearest open cell that is level with the goal and has a view of it, or None."""
    for cell in graph.cells_near(goal, GOAL_REACH):
        place = graph.place_of(cell)
        if world.grid.walls.clear_line(place, goal) and is_level_with(world, enemy, place, goal):
            return cell
    return None


def _finished(
    world: World, enemy: Enemy, graph: CellGraph, places: list[Point], goal: Point
) -> tuple[SearchOutcome, list[Point]]:
    """Fit a route of cells to where the enemy really stands, and to where it should stop."""
    if len(places) > 1 and graph.can_walk(enemy.at, places[1]):
        del places[0]
    margin = enemy.journey.margin
    points = [enemy.at, *places]
    for count, point in enumerate(points):
        if math.dist(point, goal) > margin + LAST_LEG:
            continue
        end = short_of(point, goal, margin)
        is_beside = world.grid.walls.clear_line(end, goal)
        if is_beside and is_level_with(world, enemy, end, goal) and graph.can_walk(point, end):
            return "found", [*places[:count], end]
    return "approach", [] if places == [enemy.at] else places
