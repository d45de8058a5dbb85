"""Keeps the compass up to date, without searching the map again while its route still holds."""

from dataclasses import replace

from core.bot.footwork import footing_of
from core.bot.guide import Goal, Objective, next_goal, pointing_to
from core.bot.routes import RouteFinder
from core.geometry import Point
from core.play.goals import exit_obstacle
from core.play.walkways import Walkways
from core.world import World

# A route is not followed for longer than this, since an enemy that it leads to may have moved.
LONGEST_KEPT_TICKS = 120


class Compass:
    def __init__(self) -> None:
        self._goal = Goal("")
        self._situation: tuple[object, ...] = ()
        self._found_at = 0
        self._walkways: Walkways | None = None
        self._shown: tuple[Point, Objective] | None = None  # This holds until the player moves.

    def objective(self, world: World) -> Objective:
        """Return what the compass shows now."""
        situation = _situation_of(world)
        cell = footing_of(world, world.player.at)
        path = self._goal.path
        is_recent = 0 <= world.tick - self._found_at <= LONGEST_KEPT_TICKS
        # On a floor that moves, the way depends on how far it has come.
        is_settled = situation == self._situation and cell not in world.ground.platform_at
        if is_recent and is_settled and self._shown and self._shown[0] == world.player.at:
            return self._shown[1]
        if is_recent and is_settled and cell in path[:-1]:
            rest = replace(self._goal, path=path[path.index(cell) :])
            return self._point_to(world, rest)
        routes = RouteFinder(world)
        self._walkways = routes.walkways
        self._goal = next_goal(world, routes)
        self._situation = situation
        self._found_at = world.tick
        return self._point_to(world, self._goal)

    def _point_to(self, world: World, goal: Goal) -> Objective:
        objective = pointing_to(world, goal, self._walkways)
        self._shown = world.player.at, objective
        return objective


def _situation_of(world: World) -> tuple[object, ...]:
    """Return what the goal and its route depend on, besides where the player and enemies are."""
    progress = len(world.player.keys), len(world.fired), len(world.grid.pressed), len(world.kegs)
    return world.ground, world.grid.walls, exit_obstacle(world), world.tally.kills, progress
