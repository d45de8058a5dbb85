"""Where the bot is going: the guide's errand, with detours for what is worth picking up."""

import math

from core.base.clock import ticks
from core.base.rng import Rng
from core.bot.guide import Goal, next_goal
from core.bot.routes import RouteFinder, first_leg
from core.catalog.weapons import WEAPONS
from core.geometry import Cell, Point, cell_of, centre_of, toward
from core.play.pickups import ARMOR_CAP, HEART_HP, SHARD_CAP
from core.play.reach import spawn_cells_of
from core.player import MAX_HP, PLAYER_RADIUS
from core.space import tiles
from core.world import Pickup, World

REPLAN_SECONDS = 0.5
DETOUR_CELLS = 8
URGENT_DETOUR_CELLS = 24  # for a new weapon, or for a heart when it is badly hurt
BADLY_HURT = 4
PASSING_CELLS = 3  # for ammunition, once it is well armed
WELL_ARMED = 60  # points of damage in reserve
GIVE_UP_SECONDS = 12.0  # on a pickup that it keeps failing to reach
OFF_CENTRE = 0.4  # from the very middle of a track, a fast runner outpaces the turn keys
MOST_WADED = 2  # cells of harmful liquid, on the way to a pickup
LOOKAHEAD_CELLS = 8
ELBOW_ROOM = 0.4  # it would rather not brush the walls


class Traveller:
    def __init__(self, rng: Rng) -> None:
        self._rng = rng
        self._errand = Goal("")
        self._replan_at = 0
        self._progress = 0  # index in the path of the cell last walked toward
        self._fetching: Pickup | None = None
        self._fetching_since = 0
        self._shunned: list[Pickup] = []
        self._stroll: Cell | None = None

    @property
    def fetching(self) -> bool:
        return self._fetching is not None

    @property
    def keg_to_shoot(self) -> Point | None:
        return self._errand.shoot

    @property
    def looks_round(self) -> bool:
        return self._errand.look_round

    def replan(self) -> None:
        self._replan_at = 0

    def waypoint(self, world: World) -> Point | None:
        """The furthest point of the way that it can walk straight at. None once it is there."""
        at = world.player.at
        fetched = self._fetching is not None and self._fetching not in world.pickups
        if world.tick >= self._replan_at or fetched or world.player.progress("teleported") < 0.2:
            self._errand, self._progress = self._plan(world), 0
            self._replan_at = world.tick + ticks(REPLAN_SECONDS)
        path, grid = first_leg(self._errand.path), world.grid
        walls = grid.hazards if grid.hazards.fits(at, PLAYER_RADIUS) else grid.barriers
        if not path:
            return None
        if cell_of(at) in path:
            self._progress = path.index(cell_of(at))
        room = ELBOW_ROOM if walls.fits(at, ELBOW_ROOM) else PLAYER_RADIUS
        best = centre_of(path[min(self._progress + 1, len(path) - 1)])
        for index in range(self._progress + 1, min(self._progress + LOOKAHEAD_CELLS, len(path))):
            point = centre_of(path[index])
            if grid.walls.solid(*path[index]):
                # A door, switch or exit: aim at it once the cell before it is close by.
                return point if math.dist(at, centre_of(path[index - 1])) < 0.7 else best
            if walls.can_slide(at, point, room):
                best = point
        if self._errand.at is not None and self._progress == len(self._errand.path) - 1:
            return self._errand.at if math.dist(at, self._errand.at) > ELBOW_ROOM else None
        return best

    def wants_to_use(self, world: World, cell: Cell | None) -> bool:
        if cell is None or cell not in self._errand.path or world.grid.is_sliding(cell):
            return False
        return world.grid.tile(cell) != tiles.SWITCH or cell == self._errand.path[-1]

    def _plan(self, world: World) -> Goal:
        ways = RouteFinder(world)
        errand = self._detour(world, ways) or _infield(world, ways) or next_goal(world, ways)
        return errand if errand.path or world.incoming else self._roam(world, ways)

    def _detour(self, world: World, ways: RouteFinder) -> Goal | None:
        fetching = self._fetching
        if fetching and world.tick - self._fetching_since > ticks(GIVE_UP_SECONDS):
            self._shunned.append(fetching)
        options = []
        for pickup in world.pickups:
            limit = _detour_limit(world, pickup) * (2 if pickup is fetching else 1)
            near = math.dist(pickup.at, world.player.at) <= limit
            if near and _is_wanted(world, pickup) and pickup not in self._shunned:
                path = ways.path_to_nearest([cell_of(pickup.at)])
                wet = sum(world.grid.tile(cell) == tiles.LIQUID for cell in path)
                if 0 < len(path) <= limit and wet <= MOST_WADED and path == first_leg(path):
                    options.append((pickup, path))
        if not options:
            self._fetching = None
            return None
        pickup, path = min(options, key=lambda option: (option[0] is not fetching, len(option[1])))
        if pickup is not fetching:
            self._fetching, self._fetching_since = pickup, world.tick
        return Goal(pickup.type, path, pickup.at)

    def _roam(self, world: World, ways: RouteFinder) -> Goal:
        """With no errand, as in a sandbox, it looks for a fight, or else strolls."""
        path = ways.path_to_nearest(cell_of(enemy.at) for enemy in world.enemies if enemy.alive)
        if not path:
            path = ways.path_to_nearest([self._stroll] if self._stroll else [])
            if len(path) <= 1:
                self._stroll = self._rng.choice(spawn_cells_of(world))
        return Goal("roam", path, centre_of(path[-1]) if path else None)


def _infield(world: World, ways: RouteFinder) -> Goal | None:
    """A trampler that has to die is awaited inside its track, not chased along it."""
    for enemy in world.enemies:
        must_die = enemy.alive and (enemy.boss or world.level.exit == "clear")
        if must_die and enemy.makeup.runs_over and enemy.circuit:
            corner = enemy.circuit[0]
            post = toward(enemy.home, corner, OFF_CENTRE * math.dist(enemy.home, corner))
            if path := ways.path_to_nearest([cell_of(post)]):
                return Goal("wait", path, post)
    return None


def _detour_limit(world: World, pickup: Pickup) -> int:
    kit = world.player.kit
    new_weapon = pickup.type in WEAPONS and pickup.type not in kit.weapons
    first_aid = pickup.type == "heart" and kit.hp <= BADLY_HURT
    if new_weapon or first_aid:
        return URGENT_DETOUR_CELLS
    firepower = sum(WEAPONS[name].damage * ammo.reserve for name, ammo in kit.weapons.items())
    return PASSING_CELLS if pickup.type == "ammo" and firepower >= WELL_ARMED else DETOUR_CELLS


def _is_wanted(world: World, pickup: Pickup) -> bool:
    kit = world.player.kit
    if pickup.type in ("heart", "soulsphere"):
        return kit.hp <= MAX_HP - HEART_HP
    if pickup.type in ("armor", "shard"):
        return kit.armor < (ARMOR_CAP if pickup.type == "armor" else SHARD_CAP)
    if pickup.type == "ammo":
        return any(2 * ammo.reserve < WEAPONS[n].reserve_cap for n, ammo in kit.weapons.items())
    return True
