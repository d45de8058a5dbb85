"""Chooses where the bot goes: to the guide's goal, with detours for what is worth picking up."""

import math

from core.base.clock import ticks
from core.base.rng import Rng
from core.bot.guide import Goal, next_goal
from core.bot.routes import Path, RouteFinder, first_leg
from core.catalog.weapons import WEAPONS
from core.geometry import Cell, Point, cell_of, centre_of, toward
from core.play.pickups import ARMOR_CAP, HEART_HP, SHARD_CAP
from core.play.reach import spawn_cells_of
from core.player import MAX_HP, PLAYER_RADIUS
from core.space import tiles
from core.world import Pickup, World

REPLAN_SECONDS = 0.5  # The bot chooses its goal anew this often.
JUST_TELEPORTED = 0.2  # It also does so during this first share of a teleport's flash.

DETOUR_CELLS = 8  # It walks this far for a pickup.
URGENT_DETOUR_CELLS = 24  # It walks this far for a new weapon, or for a heart when badly hurt.
PASSING_DETOUR_CELLS = 3  # It walks only this far for ammunition when it is well armed.
BADLY_HURT = 4  # It is badly hurt with this much HP or less.
WELL_ARMED = 60  # It is well armed with this many points of damage in reserve.
MAX_WADED_CELLS = 2  # It crosses at most this much harmful liquid for a pickup.
GIVE_UP_SECONDS = 12.0  # It gives up for good on a pickup that it has not reached in this time.

# It waits for a trampler this share of the way from the middle of the track to a corner. Seen from
# the very middle, a fast runner outpaces the turn keys.
OFF_CENTRE = 0.4
LOOKAHEAD_CELLS = 8  # It cuts corners over this many cells of its path.
ELBOW_ROOM = 0.4  # It prefers to keep this many cells from walls.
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
        self._stroll_to: Cell | None = None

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
        return self._goal.look_round

    def replan(self) -> None:
        """Choose the goal anew at the next chance."""
        self._replan_at = 0

    def waypoint(self, world: World) -> Point | None:
        """Return the furthest point of the way that it can walk straight at, or None once there."""
        if self._needs_new_goal(world):
            self._goal = self._choose_goal(world)
            self._progress = 0
            self._replan_at = world.tick + ticks(REPLAN_SECONDS)
        path = first_leg(self._goal.path)
        if not path:
            return None
        at = world.player.at
        if cell_of(at) in path:
            self._progress = path.index(cell_of(at))
        if self._goal.at is not None and self._progress == len(self._goal.path) - 1:
            return self._goal.at if math.dist(at, self._goal.at) > ELBOW_ROOM else None
        return _furthest_in_line(world, path, self._progress)

    def wants_to_use(self, world: World, cell: Cell | None) -> bool:
        """Return whether to press the use key on a cell. A switch must be the goal itself."""
        if cell is None or cell not in self._goal.path or world.grid.is_sliding(cell):
            return False
        return world.grid.tile(cell) != tiles.SWITCH or cell == self._goal.path[-1]

    def _needs_new_goal(self, world: World) -> bool:
        return (
            world.tick >= self._replan_at
            or (self._fetching is not None and self._fetching not in world.pickups)
            or world.player.progress("teleported") < JUST_TELEPORTED
        )

    def _choose_goal(self, world: World) -> Goal:
        routes = RouteFinder(world)
        goal = self._detour(world, routes) or _ambush(world, routes) or next_goal(world, routes)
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
        limit = _detour_limit(world, pickup)
        if pickup is self._fetching:
            limit *= 2  # A dodge should not make it drop a detour that it has begun.
        if math.dist(pickup.at, world.player.at) > limit:
            return ()
        if not _is_wanted(world, pickup) or pickup in self._given_up:
            return ()
        path = routes.path_to_nearest([cell_of(pickup.at)])
        waded = sum(1 for cell in path if world.grid.tile(cell) == tiles.LIQUID)
        teleports = path != first_leg(path)
        if len(path) > limit or waded > MAX_WADED_CELLS or teleports:
            return ()
        return path

    def _roam(self, world: World, routes: RouteFinder) -> Goal:
        """Return a goal for when the level gives none: the nearest fight, or else a stroll."""
        path = routes.path_to_nearest(cell_of(enemy.at) for enemy in world.enemies if enemy.alive)
        if not path:
            path = routes.path_to_nearest([self._stroll_to] if self._stroll_to else [])
            if len(path) <= 1:
                self._stroll_to = self._rng.choice(spawn_cells_of(world))
        return Goal("roam", path, centre_of(path[-1]) if path else None)


def _furthest_in_line(world: World, path: Path, progress: int) -> Point:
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
        if obstacles.can_slide(at, point, radius):
            best = point
    return best


def _ambush(world: World, routes: RouteFinder) -> Goal | None:
    """Return the goal of waiting inside the track of a trampler that must die, or None."""
    for enemy in world.enemies:
        must_die = enemy.alive and (enemy.boss or world.level.exit == "clear")
        if must_die and enemy.makeup.runs_over and enemy.circuit:
            corner = enemy.circuit[0]
            post = toward(enemy.home, corner, OFF_CENTRE * math.dist(enemy.home, corner))
            if path := routes.path_to_nearest([cell_of(post)]):
                return Goal("wait", path, post)
    return None


def _detour_limit(world: World, pickup: Pickup) -> int:
    """Return how many cells the bot would walk for a pickup."""
    kit = world.player.kit
    is_new_weapon = pickup.type in WEAPONS and pickup.type not in kit.weapons
    is_first_aid = pickup.type == "heart" and kit.hp <= BADLY_HURT
    if is_new_weapon or is_first_aid:
        return URGENT_DETOUR_CELLS
    if pickup.type == "ammo":
        firepower = sum(WEAPONS[name].damage * ammo.reserve for name, ammo in kit.weapons.items())
        if firepower >= WELL_ARMED:
            return PASSING_DETOUR_CELLS
    return DETOUR_CELLS


def _is_wanted(world: World, pickup: Pickup) -> bool:
    """Return whether the bot could make good use of a pickup now."""
    kit = world.player.kit
    if pickup.type in ("heart", "soulsphere"):
        return kit.hp <= MAX_HP - HEART_HP
    if pickup.type == "armor":
        return kit.armor < ARMOR_CAP
    if pickup.type == "shard":
        return kit.armor < SHARD_CAP
    if pickup.type == "ammo":
        owned = kit.weapons.items()
        return any(2 * ammo.reserve < WEAPONS[name].reserve_cap for name, ammo in owned)
    return True
