"""Turns an enemy's last search into a record. In play, the search is only kept, and not noted."""

from collections.abc import Iterator
from typing import NamedTuple

from core.enemy import Enemy
from core.geometry import Cell, Point, cell_of
from core.navigation.footing import limits_of
from core.navigation.motion import stopping_distance
from core.navigation.own_route import OwnSearch, find_own_route
from core.navigation.planner import terrain_for
from core.navigation.search import WALL_BUDGET, Search, SearchResult
from core.navigation.study.record import SearchRecord
from core.navigation.study.retrace import retrace, retrace_exploration
from core.navigation.study.textbook import ROUTER
from core.space.cell_graph import CellGraph
from core.world import World


class Retraced(NamedTuple):
    record: SearchRecord
    graph: CellGraph
    start: Cell
    goal: Cell
    weight: float = 1.0  # The search multiplied its estimates by this.


def search_to_reach(world: World, enemy: Enemy, goal: Point) -> SearchResult:
    """Return the search that the enemy would run if it had to. The world is not changed."""
    walls = world.ground_of(enemy)
    if pathfinder := enemy.makeup.pathfinder:
        return find_own_route(world, enemy, pathfinder, walls, goal)
    margin = stopping_distance(enemy)
    terrain = terrain_for(world, enemy, goal)
    search = Search(walls, world.grid.walls, enemy.at, goal, enemy.radius, margin, None, terrain)
    return search.run(WALL_BUDGET)


def retrace_result(world: World, enemy: Enemy, result: SearchResult) -> Retraced | None:
    """Return the record of the search that gave a result, or None if it took no search."""
    search = result.source
    if isinstance(search, OwnSearch):
        record = SearchRecord(search.name, search.graph.width, search.graph.height)
        problem = (search.graph, search.start, search.goal)
        _finish(retrace_exploration(search.exploration, *problem, record))
        return Retraced(record, *problem)
    if not isinstance(search, Search):
        return None
    graph = CellGraph(search.walls, world.ground, search.radius, *limits_of(enemy))
    record = _router_record(search)
    record.outcome = result.outcome
    if search.smoothed:
        record.unsmoothed = [search.start, *search.unsmoothed]
        record.smoothed = [search.start, *search.smoothed]
        record.route = [cell_of(point) for point in record.unsmoothed]
    return Retraced(record, graph, cell_of(search.start), cell_of(search.goal), search.weight)


def _router_record(search: Search) -> SearchRecord:
    """Go through the nodes in the order that the search closed them, offering what it offered."""
    shift = search.span // 2 - 1  # This leads from a node to the cell at its square's middle.

    def cell_for(node: int) -> Cell:
        row, column = divmod(node, search.stride)
        return column + shift, row + shift

    def node_for(cell: Cell) -> int:
        return (cell[1] - shift) * search.stride + cell[0] - shift

    def neighbours(cell: Cell) -> list[tuple[Cell, float]]:
        return [(cell_for(node), length) for node, length in search.legs_taken(node_for(cell))]

    def estimate(cell: Cell) -> float:
        return search.estimate_at(node_for(cell))

    record = SearchRecord(ROUTER, search.walls.width, search.walls.height)
    entries = [(cell_for(node), cost) for node, cost in search.entries.items()]
    _finish(retrace(map(cell_for, search.closed), entries, neighbours, estimate, record, tie=0.0))
    return record


def _finish(steps: Iterator[None]) -> None:
    for _ in steps:
        pass
