"""Shares a fixed amount of searching per tick among all enemies, first come first served."""

import math

from core.base.clock import ticks
from core.enemy import Enemy
from core.geometry import Point, cell_of
from core.navigation.footing import barrier_to, height_of_goal, is_level_with, limits_of
from core.navigation.motion import stopping_distance
from core.navigation.own_route import OwnSearch, find_own_route, route_still_serves
from core.navigation.search import SearchResult, find_route
from core.navigation.terrain import Terrain
from core.world import World

REPLAN_SECONDS = 0.4  # An enemy whose straight line is blocked asks for a route this often.
NODES_PER_TICK = 250  # More would make crowds replan sooner, and each tick slower.
HEIGHTS_COST = 3  # A node on a level with heights counts as this many, since it takes longer.
SHOOTING_SHARE = 0.9  # A shooter that cannot get to its goal stands within this share of its range.
# Heights make for long routes, so there an answer that still serves is searched for less often.
KEPT_ROUTE_TURNS = 5  # A route that still ends by its goal is planned again on one turn in these.
KEPT_FAILURE_TURNS = 3  # A goal that was out of reach is tried again on one turn in these.
GOAL_DRIFT = 1.0  # A route still serves until its goal has moved about this many cells.
HELD_UP_TICKS = 15  # An enemy that has made no headway for this long is held up.


def request_route(world: World, enemy: Enemy) -> None:
    """Plan the enemy's journey now if there is credit, and otherwise on a later tick."""
    if world.search_credit > 0 and not world.search_queue:
        _plan(world, enemy)
    else:
        enemy.start("replan", REPLAN_SECONDS)
        if enemy.id not in world.search_queue:
            world.search_queue.append(enemy.id)


def serve_requests(world: World) -> None:
    """Add this tick's credit, and spend it on the enemies that wait for a route."""
    world.search_credit = min(world.search_credit + NODES_PER_TICK, NODES_PER_TICK)
    if world.platforms and any(event["kind"] == "floor_stop" for event in world.events):
        _doubt_all_routes(world)
    while world.search_queue and world.search_credit > 0:
        _plan(world, world.enemies[world.search_queue.pop(0)])


def _doubt_all_routes(world: World) -> None:
    """Make each enemy that has searched do so again, because a floor has come to a new height."""
    for enemy in world.enemies:
        if enemy.journey.outcome not in ("direct", None):
            enemy.journey.outcome = None
            enemy.cancel("replan")


def _is_held_up(enemy: Enemy) -> bool:
    return enemy.journey.jams > 0 or enemy.journey.stalled >= HELD_UP_TICKS


def _may_skip_turn(world: World, enemy: Enemy, goal: Point) -> bool:
    """Return whether an enemy on a level with heights can do with its last search for now."""
    journey = enemy.journey
    turn = world.tick // ticks(REPLAN_SECONDS) + enemy.id
    if journey.outcome in ("direct", None) or enemy.buried:
        return False
    if journey.outcome != "found":
        return turn % KEPT_FAILURE_TURNS != 0
    if not journey.route or _is_held_up(enemy) or turn % KEPT_ROUTE_TURNS == 0:
        return False
    end = journey.route[-1]
    is_near = math.dist(end, goal) <= journey.margin + GOAL_DRIFT
    return is_near and is_level_with(world, enemy, end, goal)


def _minds_bodies(world: World, enemy: Enemy, goal: Point) -> bool:
    """Return whether the enemy's search should look for a way round other bodies.

    On the long way round a ledge, those in the way will have moved on by the time that it gets
    there, so it minds them only once they hold it up.
    """
    if not enemy.solid:
        return False
    return _is_held_up(enemy) or barrier_to(world, enemy, enemy.at, goal) is None


def _plan(world: World, enemy: Enemy) -> None:
    """Find the enemy a route to its goal. It wades through harmful liquid only if it must."""
    journey = enemy.journey
    grid = world.grid
    if journey.goal is None:  # Its task ended while it waited.
        return
    if enemy.makeup.pathfinder and route_still_serves(world, enemy, journey.goal):
        enemy.start("replan", REPLAN_SECONDS)
        return

    if world.ground.has_heights and _may_skip_turn(world, enemy, journey.goal):
        enemy.start("replan", REPLAN_SECONDS)
        return

    journey.wading = False
    result = _search(world, enemy, journey.goal)
    lost = result.outcome not in ("direct", "found")
    if lost and grid.hazards is not grid.barriers and world.ground_of(enemy) is grid.hazards:
        journey.wading = True
        result = _search(world, enemy, journey.goal)

    journey.route = result.route
    journey.outcome = result.outcome
    journey.searched = result.searched
    if result.source is not None:
        enemy.last_search = (world.tick, result)
    if isinstance(result.source, OwnSearch) and result.source.exploration.fault:
        world.report_fault(result.source.exploration.fault)
    enemy.start("replan", REPLAN_SECONDS)
    nodes = len(result.searched)
    world.emit({"kind": "replan", "enemy": enemy.id, "outcome": result.outcome, "nodes": nodes})


def _search(world: World, enemy: Enemy, goal: Point) -> SearchResult:
    """Run one search for the enemy, and take its cost from the shared credit."""

    def bodies_near(start: Point, end: Point, radius: float) -> list[Enemy]:
        near = world.crowd.touching(start, end, radius)
        return [
            other for other in near if other is not enemy and other.solid and other.id != enemy.foe
        ]

    if enemy.buried:
        walls = world.grid.room_at(cell_of(enemy.at))
        view = walls
        terrain = None
    else:
        walls = world.ground_of(enemy)
        view = world.grid.walls
        terrain = terrain_for(world, enemy, goal)
    bodies = bodies_near if _minds_bodies(world, enemy, goal) else None
    margin = enemy.journey.margin
    if pathfinder := enemy.makeup.pathfinder:
        result = find_own_route(world, enemy, pathfinder, walls, goal)
    else:
        result = find_route(walls, enemy.at, goal, enemy.radius, margin, bodies, view, terrain)
    world.search_credit -= result.cost * (HEIGHTS_COST if world.ground.has_heights else 1)
    return result


def terrain_for(world: World, enemy: Enemy, goal: Point) -> Terrain | None:
    """Return what the enemy's search for a goal must know of the ground, or None if it is flat."""
    if world.ground.is_flat:
        return None
    drop, climb = limits_of(enemy)
    terrain = Terrain(world.ground, enemy.radius, goal, drop, climb)
    terrain.goal_z = height_of_goal(world, enemy, goal)
    if goal == world.player.at and enemy.solid and not enemy.makeup.runs_over:
        terrain.berth = min(enemy.journey.margin, stopping_distance(enemy))
    if enemy.makeup.shoots and goal in (world.foe_of(enemy).at, enemy.lkp):
        terrain.shooting_range = SHOOTING_SHARE * min(enemy.type.range, enemy.type.sight)
    return terrain
