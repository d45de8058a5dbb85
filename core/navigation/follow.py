"""Walks an enemy to a goal: straight when it can, and by the router when it cannot."""

import math
from enum import Enum, auto

from core.enemy import Enemy
from core.geometry import EPSILON, Point, short_of, toward
from core.navigation import jam
from core.navigation.footing import can_cross, is_level_with
from core.navigation.motion import bumps_player, step_toward, way_is_clear
from core.navigation.planner import request_route
from core.navigation.search import LAST_LEG
from core.world import World

LOOK_AHEAD_TICKS = 6  # A long straight line is checked this often. Each step is checked anyway.
DETOUR_LOOK_TICKS = 18  # Over heights, where a look costs more, a route is checked this often.


class Progress(Enum):
    UNDER_WAY = auto()
    ARRIVED = auto()  # It is at the goal, or as near as it can get.
    NO_ROUTE = auto()


UNDER_WAY = Progress.UNDER_WAY  # Python 3.11 is slow to find a member through its enum.


def navigate(world: World, enemy: Enemy, goal: Point, margin: float) -> Progress:
    """Take one tick's walk toward a place `margin` short of the goal."""
    journey = enemy.journey
    fresh = journey.goal is None
    journey.goal = goal
    journey.margin = margin
    is_near = math.dist(enemy.at, goal) <= margin + EPSILON
    if is_near and is_level_with(world, enemy, enemy.at, goal):
        journey.route = []
        jam.rest(enemy)
        return Progress.ARRIVED
    if jam.keep_giving_way(world, enemy):
        return UNDER_WAY

    end = short_of(enemy.at, goal, margin)
    is_detour = world.ground.has_heights and journey.outcome not in ("direct", None)
    interval = DETOUR_LOOK_TICKS if is_detour else LOOK_AHEAD_TICKS
    if fresh or (world.tick + enemy.id) % interval == 0:
        _look_ahead(world, enemy, end, goal)
    if journey.outcome == "direct":
        journey.route = [end]
    elif "replan" not in enemy.timers:
        request_route(world, enemy)

    if not journey.route:
        jam.rest(enemy)
        if journey.outcome in ("unreachable", "over budget"):
            return Progress.NO_ROUTE
        return Progress.ARRIVED if journey.outcome == "approach" else Progress.UNDER_WAY
    return _walk(world, enemy)


def _walk(world: World, enemy: Enemy) -> Progress:
    """Take one step along the route."""
    journey = enemy.journey
    waypoint = journey.route[0]
    if jam.worth_trying(world, enemy):
        step_toward(world, enemy, waypoint)
    if enemy.at == waypoint:
        del journey.route[0]
    if jam.watch(world, enemy):
        just_ahead = toward(enemy.at, waypoint, jam.JAM_RADIUS)
        body = world.crowd.blocker(enemy, enemy.at, just_ahead)
        if body and jam.is_parked(world, body) and not world.search_queue:
            # A search made since that body stopped has found no way round it.
            return Progress.NO_ROUTE
    return UNDER_WAY


def _can_reach(world: World, enemy: Enemy, point: Point) -> bool:
    # In a crowd the first stretch is usually blocked, and is much cheaper to look at.
    stops = (toward(enemy.at, point, 1.0), point)
    return all(way_is_clear(world, enemy, enemy.at, stop) for stop in stops)


def _is_direct(world: World, enemy: Enemy, end: Point, goal: Point) -> bool:
    """Return whether one straight walk to `end` would leave the enemy beside its goal."""
    return (
        _can_reach(world, enemy, end)
        and world.grid.walls.clear_line(end, goal)
        and is_level_with(world, enemy, end, goal)
    )


def _can_skip_to(world: World, enemy: Enemy, corner: Point) -> bool:
    """Return whether the enemy may leave out a corner of its route, and head for the next."""
    # A route that comes down beside the player must not be cut short across the player's head.
    if world.ground.has_heights and enemy.solid and bumps_player(world, enemy, corner):
        return False
    return _can_reach(world, enemy, corner)


def _look_ahead(world: World, enemy: Enemy, end: Point, goal: Point) -> None:
    """Drop the parts of the route that a clear line makes needless, or all of it if blocked."""
    journey = enemy.journey
    if journey.wading and world.grid.hazards.can_slide(enemy.at, end, enemy.radius):
        journey.wading = False
    # A mod's route is walked as it was given, all but its last leg.
    cuts_short = enemy.makeup.pathfinder is None or math.dist(enemy.at, end) <= LAST_LEG
    if cuts_short and _is_direct(world, enemy, end, goal):
        journey.outcome = "direct"
        journey.searched = []
    elif journey.outcome == "direct":
        journey.outcome = None
    elif cuts_short and len(journey.route) > 1 and _can_skip_to(world, enemy, journey.route[1]):
        del journey.route[0]
    elif journey.route and not can_cross(world, enemy, enemy.at, journey.route[0]):
        # A wall has risen, a floor has moved, or the enemy has been knocked off its line.
        journey.route = []
        journey.outcome = None
        enemy.cancel("replan")
