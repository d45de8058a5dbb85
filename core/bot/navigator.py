"""Chooses where the bot goes: to the guide's goal, with detours for what is worth picking up."""

import math
from collections.abc import Iterable, Sequence
from statistics import fmean

from core.base.clock import ticks
from core.base.rng import Rng
from core.bot.footwork import (
    Move,
    footing_of,
    is_straight_walk,
    keep_footing,
    level_stretch,
    next_move,
)
from core.bot.guide import Goal, next_goal, way_to_fight
from core.bot.routes import Path, RouteFinder, first_leg
from core.bot.skill import is_tactical
from core.bot.supplies import detour_limit, is_wanted
from core.geometry import Cell, Point, cell_of, centre_of, toward
from core.play.platforms import lift_beside
from core.play.reach import spawn_cells_of
from core.play.walkways import Walkways
from core.player import PLAYER_RADIUS
from core.space import tiles
from core.space.ground import CLIMB
from core.world import Pickup, World

REPLAN_SECONDS = 0.5  # The bot chooses its goal anew this often.
JUST_TELEPORTED = 0.2  # It also does so during this first share of a teleport's flash.

MAX_WADED_CELLS = 2  # It crosses at most this much harmful liquid for a pickup.
RETURN_FACTOR = 3  # After a drop, the way back may be this many times the longest detour.
GIVE_UP_SECONDS = 12.0  # It gives up for good on a pickup that it has not reached in this time.

STONE_DETOUR_CELLS = 40  # It walks this far to break a soul stone that it has seen.
STONE_SECONDS = 45.0  # It gives up on a stone once it has spent about this long on it.

# It waits for a trampler this share of the way from the middle of the track to a corner. Seen from
# the very middle, a fast runner outpaces the turn keys.
OFF_CENTRE = 0.4
LOOKAHEAD_CELLS = 8  # It cuts corners over this many cells of its path.
ELBOW_ROOM = 0.4  # It prefers to keep this many cells from walls.
ON_THE_SPOT = 0.1  # Where heights make the very place matter, it stops this near to it.
FACING_DISTANCE = 0.7  # It turns to a door, switch or exit when this near to the cell before it.


class Navigator:
    """Keeps the bot's goal, and says which point to walk at."""

    def __init__(self, rng: Rng) -> None:
        self._rng = rng
        self._goal = Goal("")
        self._replan_at = 0
        self._progress = 0  # This is the index, in the path, of the last cell that it stood in.
        self._fetching: Pickup | None = None
        self._fetching_since = 0
        self._given_up: list[Pickup] = []
        self._seconds_on_stone: dict[int, float] = {}  # This holds each that it has seen, by id.
        self._stroll_to: Cell | None = None
        self._walkways: Walkways | None = None  # Only a level with heights has these.
        self._move: Move | None = None  # This is how it takes the drop or the lift before it.
        self._is_exact = False  # It is edging up to a spot, and must not overshoot.

    @property
    def fetching(self) -> bool:
        """Whether the bot is on its way to a pickup."""
        return self._fetching is not None

    @property
    def keg_to_shoot(self) -> Point | None:
        return self._goal.shoot

    @property
    def looks_round(self) -> bool:
        """Whether the bot should turn on the spot when it arrives, to find a target."""
        return self._goal.look_round or (self._move is not None and self._move.calls)

    @property
    def is_exact(self) -> bool:
        """Whether the bot must stop right on its waypoint, and so should slow down before it."""
        return self._is_exact

    @property
    def hurries(self) -> bool:
        """Whether the bot must run off a lift before it has risen."""
        return self._move is not None and self._move.hurries

    def without_falling(self, world: World, motion: Point) -> Point:
        """Return a motion, less any part that would lead off a ledge or onto a lift unplanned."""
        if self._walkways is None:
            return motion
        planned = self._move.onto if self._move else None
        return keep_footing(world, world.player, self._walkways, motion, planned)

    def note_stones(self, seen: Iterable[int]) -> None:
        """Remember the ids of these soul stones, so as to go and break them."""
        for number in seen:
            self._seconds_on_stone.setdefault(number, 0.0)

    def replan(self) -> None:
        """Choose the goal anew at the next chance."""
        self._replan_at = 0

    def waypoint(self, world: World) -> Point | None:
        """Return the furthest point of the way that it can walk straight at, or None once there."""
        if self._needs_new_goal(world):
            self._goal = self._choose_goal(world)
            self._progress = 0
            self._replan_at = world.tick + ticks(REPLAN_SECONDS)
        self._move = None
        self._is_exact = False
        path = first_leg(self._goal.path)
        if not path:
            return None
        at = world.player.at
        if self._walkways:
            return self._waypoint_over_ground(world, self._walkways, path)
        if cell_of(at) in path:
            self._progress = path.index(cell_of(at))
        if self._goal.at is not None and self._progress == len(self._goal.path) - 1:
            return self._goal.at if math.dist(at, self._goal.at) > ELBOW_ROOM else None
        return _furthest_in_line(world, path, self._progress)

    def _waypoint_over_ground(self, world: World, walkways: Walkways, path: Path) -> Point | None:
        """Return the waypoint on a level with heights, where drops and lifts break the way up."""
        at = world.player.at
        here = footing_of(world, at)
        # A path may cross a lift twice, to board it at its other stop.
        for start in (self._progress, 0):
            if here in path[start:]:
                self._progress = path.index(here, start)
                break
        ahead = path[self._progress :]
        goal = self._goal
        if goal.at is not None and self._progress == len(goal.path) - 1:
            if goal.look_round or here in walkways.lift_at:
                return self._edge_up_to(at, goal.at)
            return goal.at if math.dist(at, goal.at) > ELBOW_ROOM else None
        stretch = level_stretch(walkways, ahead)
        if len(stretch) > 1 or len(ahead) == 1:
            return _furthest_in_line(world, stretch, 0, walkways)
        self._move = next_move(world, world.player, walkways, ahead)
        if self._move.onto is None:
            return self._edge_up_to(at, centre_of(ahead[0]))
        # A pickup on a low ledge is only in reach from right before it.
        is_reaching_up = world.ground.floor_at(ahead[1]) > world.player.z + CLIMB
        if goal.at and is_reaching_up and cell_of(goal.at) == ahead[1]:
            return goal.at
        return centre_of(self._move.onto)

    def _edge_up_to(self, at: Point, spot: Point) -> Point | None:
        self._is_exact = True
        return spot if math.dist(at, spot) > ON_THE_SPOT else None

    def wants_to_use(self, world: World, cell: Cell | None) -> bool:
        """Return whether to press the use key on a cell. A switch must be the goal itself."""
        path = self._goal.path
        if cell is None:
            move = self._move
            return move is not None and move.calls and lift_beside(world, world.player) == move.lift
        if cell not in path or world.grid.is_sliding(cell):
            return False
        if world.grid.tile(cell) != tiles.SWITCH:
            return True
        if cell != path[-1]:
            return False
        # The switch may move the floor before it, which should not leave without the bot.
        platform_at = world.ground.platform_at
        platform = platform_at.get(path[-2])
        return platform is None or platform_at.get(cell_of(world.player.at)) == platform

    def _needs_new_goal(self, world: World) -> bool:
        return (
            world.tick >= self._replan_at
            or (self._fetching is not None and self._fetching not in world.pickups)
            or world.player.progress("teleported") < JUST_TELEPORTED
            # Rewinding, or taking a snapshot, puts a new world in the old one's place.
            or (self._walkways is not None and self._walkways.ground is not world.ground)
        )

    def _choose_goal(self, world: World) -> Goal:
        routes = RouteFinder(world)
        self._walkways = routes.walkways
        goal = (
            self._detour(world, routes)
            or self._way_to_stone(world, routes)
            or _ambush(world, routes)
            or next_goal(world, routes)
        )
        if goal.path or world.incoming:
            return goal
        return self._roam(world, routes)

    def _detour(self, world: World, routes: RouteFinder) -> Goal | None:
        """Return the goal of fetching a pickup: the one that it was after, or else the nearest."""
        fetching = self._fetching
        if fetching and world.tick - self._fetching_since > ticks(GIVE_UP_SECONDS):
            self._given_up.append(fetching)
        options = []
        for pickup in world.pickups:
            if path := self._path_worth_taking(world, routes, pickup):
                options.append((pickup, path))
        if not options:
            self._fetching = None
            return None
        pickup, path = min(options, key=lambda option: (option[0] is not fetching, len(option[1])))
        if pickup is not fetching:
            self._fetching = pickup
            self._fetching_since = world.tick
        return Goal(pickup.type, path, pickup.at)

    def _path_worth_taking(self, world: World, routes: RouteFinder, pickup: Pickup) -> Path:
        """Return the path to a pickup, or an empty one if the pickup is not worth the walk."""
        limit = detour_limit(world, pickup)
        if pickup is self._fetching:
            limit *= 2  # A dodge should not make it drop a detour that it has begun.
        if math.dist(pickup.at, world.player.at) > limit:
            return ()
        if not is_wanted(world, pickup) or pickup in self._given_up:
            return ()
        path = routes.path_to_nearest([cell_of(pickup.at)])
        waded = sum(1 for cell in path if world.grid.tile(cell) == tiles.LIQUID)
        teleports = path != first_leg(path)
        if len(path) > limit or waded > MAX_WADED_CELLS or teleports:
            return ()
        return path if routes.leads_back(path, RETURN_FACTOR * limit) else ()

    def _way_to_stone(self, world: World, routes: RouteFinder) -> Goal | None:
        """Return the goal of breaking the first stone that it has seen and can get at, or None."""
        for number, seconds in self._seconds_on_stone.items():
            stone = world.enemies[number]
            if not stone.alive or seconds > STONE_SECONDS:
                continue
            goal = way_to_fight(world, routes, "stone", [stone])
            # As with a pickup, a dodge should not make it drop an errand that it has begun.
            limit = STONE_DETOUR_CELLS * (2 if seconds else 1)
            if 0 < len(goal.path) <= limit:
                self._seconds_on_stone[number] += REPLAN_SECONDS
                return goal
        return None

    def _roam(self, world: World, routes: RouteFinder) -> Goal:
        """Return a goal for when the level gives none: the nearest fight, or else a stroll."""
        path = routes.path_to_nearest(cell_of(enemy.at) for enemy in world.enemies if enemy.alive)
        if not path:
            path = routes.path_to_nearest([self._stroll_to] if self._stroll_to else [])
            if len(path) <= 1:
                self._stroll_to = self._rng.choice(spawn_cells_of(world))
        return Goal("roam", path, centre_of(path[-1]) if path else None)


def _furthest_in_line(
    world: World, path: Path, progress: int, walkways: Walkways | None = None
) -> Point:
    """Return the furthest of the next few cells' centres that the player can walk straight to."""
    grid = world.grid
    at = world.player.at
    # A player who is already in liquid need not keep out of it.
    obstacles = grid.hazards if grid.hazards.fits(at, PLAYER_RADIUS) else grid.barriers
    radius = ELBOW_ROOM if obstacles.fits(at, ELBOW_ROOM) else PLAYER_RADIUS
    best = centre_of(path[min(progress + 1, len(path) - 1)])
    for index in range(progress + 1, min(progress + LOOKAHEAD_CELLS, len(path))):
        point = centre_of(path[index])
        if grid.walls.solid(*path[index]):
            # A solid cell of a path is a door, a switch or the exit.
            is_before_it = math.dist(at, centre_of(path[index - 1])) < FACING_DISTANCE
            return point if is_before_it else best
        if not obstacles.can_slide(at, point, radius):
            continue
        if walkways is None or is_straight_walk(world, walkways, at, point):
            best = point
    return best


def _ambush(world: World, routes: RouteFinder) -> Goal | None:
    """Return the goal of waiting inside the track of a trampler that must die, or None."""
    for enemy in world.enemies:
        must_die = enemy.alive and (enemy.boss or world.level.exit == "clear")
        if must_die and enemy.makeup.runs_over and enemy.circuit:
            corner = enemy.circuit[0]
            # A track that the level gives need not lie round the place where its runner began.
            middle = _middle_of(enemy.circuit) if is_tactical(world) else enemy.home
            post = toward(middle, corner, OFF_CENTRE * math.dist(middle, corner))
            if path := routes.path_to_nearest([cell_of(post)]):
                return Goal("wait", path, post)
    return None


def _middle_of(points: Sequence[Point]) -> Point:
    return fmean(x for x, _ in points), fmean(y for _, y in points)
