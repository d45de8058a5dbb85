"""Gives what the player knows as plain data, whose keys are promised to users."""

import math
from collections.abc import Iterable
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from core.base.clock import TICK, ticks
from core.geometry import EPSILON, Point
from core.play.goals import exit_obstacle
from core.space import tiles
from core.space.ground import EYE
from core.space.obstacles import Obstacles
from core.space.relief import NOTCHES, NOTCHES_PER_UNIT, UNDRAWN
from core.world import World

HALF_VIEW = 45.0  # An agent sees this many degrees to each side.
VIEW_RANGE = 20.0  # An agent sees this many cells ahead.
RAYS = (0, -20, 20, -45, 45, -90, 90, 180)  # Room to walk is measured at these degrees from ahead.
RAY_RANGE = 12.0  # It is measured up to this many cells.
HURT_TICKS = ticks(1)  # An agent is told for this long where a hit came from.

# An agent's map has these characters as well as a level's own.
UNKNOWN = "?"
PROP = "o"
PAD = "*"
# These keys hold drawings, which are large and seldom change.
DRAWINGS = ("map", "floors", "ceilings")

# This table turns each tile into what the player takes it for, so a secret door looks like wall.
_SHOWN = np.arange(256, dtype=np.uint8)
_SHOWN[list((tiles.WALLS + tiles.SECRET).encode())] = ord(tiles.WALL)
_SHOWN[ord(tiles.START)] = ord(tiles.FLOOR)
# This table turns a count of notches into its character. None, and too many, are both a dot.
_NOTCH_CODES = np.frombuffer((UNDRAWN + NOTCHES[1:] + UNDRAWN).encode(), np.uint8)


class SeenPlayer(TypedDict):
    x: float
    y: float
    z: float  # This is the height of the player's feet.
    angle: float  # It is in degrees: 0 is east, and 90 is south.
    hp: int
    armor: int
    weapon: str
    ammo: int
    magazine: int  # The weapon in hand holds this many rounds when it is full.
    reserve: int
    weapons: list[str]
    rounds: dict[str, int]
    reloading: bool
    stamina: float
    keys: list[str]
    hurt_from: float | None  # This is the bearing of any hit in the last second.


class SeenThing(TypedDict):
    type: str
    x: float
    y: float
    distance: float
    bearing: float  # Turning this many degrees faces it. Positive is right.


class SeenEnemy(SeenThing):
    id: int
    hp: int
    warning: bool


class SeenLift(TypedDict):
    at: list[list[int]]
    home: float  # It rests at this height.
    to: float


class Seen(TypedDict):
    tick: int
    t: float
    objective: str
    player: SeenPlayer
    enemies: list[SeenEnemy]  # This list and the next three hold what is in view, nearest first.
    bolts: list[SeenThing]
    kegs: list[SeenThing]
    pickups: list[SeenThing]
    clear: list[float]  # This is the distance to the nearest wall or pit, along each of `RAYS`.
    map: tuple[str, ...]
    floors: tuple[str, ...]  # This is drawn as in a level file, to the nearest notch.
    ceilings: tuple[str, ...]  # This counts notches above each floor. A dot stops nothing.
    lifts: list[SeenLift]


class Observer:
    """Makes observations. It returns the very same drawings for as long as they do not change."""

    def __init__(self) -> None:
        self._map: tuple[str, ...] = ()
        self._floors: tuple[str, ...] = ()
        self._ceilings: tuple[str, ...] = ()
        self._explored = b""
        self._revision = 0
        self._walls: Obstacles | None = None

    def observe(self, world: World) -> Seen:
        view = _View(world)
        self._redraw(world)
        floor_at = world.ground.floor_at
        return {
            "tick": world.tick,
            "t": world.tick * TICK,
            "objective": exit_obstacle(world) or "Reach the exit",
            "player": _seen_player(world),
            "enemies": view.enemies(world),
            "bolts": view.things(("bolt", bolt.at, bolt.height) for bolt in world.bolts),
            "kegs": view.things(("keg", keg.at, floor_at(keg.at) + EYE) for keg in world.kegs),
            "pickups": view.things(
                (pickup.type, pickup.at, floor_at(pickup.at) + EYE) for pickup in world.pickups
            ),
            "clear": _clear_distances(world),
            "map": self._map,
            "floors": self._floors,
            "ceilings": self._ceilings,
            "lifts": _explored_lifts(world),
        }

    def _redraw(self, world: World) -> None:
        # The grid makes new walls whenever the map changes.
        is_new = self._explored != world.explored or self._walls is not world.grid.walls
        if is_new:
            self._explored = bytes(world.explored)
            self._walls = world.grid.walls
            self._map = _explored_map(world)
        if is_new or self._revision != world.ground.revision:
            self._revision = world.ground.revision
            self._floors, self._ceilings = _explored_heights(world)


class _View:
    """Finds what the player can see from where they stand on one tick."""

    def __init__(self, world: World) -> None:
        player = world.player
        self._eye = player.at
        self._degrees = math.degrees(player.angle)
        self._cos = math.cos(player.angle)
        self._sin = math.sin(player.angle)
        self._eye_height = player.z + EYE
        self._ground = world.ground

    def enemies(self, world: World) -> list[SeenEnemy]:
        seen: list[SeenEnemy] = []
        for enemy in world.enemies:
            if enemy.hp and not enemy.buried and self._can_see(enemy.at, enemy.z + EYE):
                thing = self._describe(enemy.type_id, enemy.at)
                seen.append({**thing, "id": enemy.id, "hp": enemy.hp, "warning": enemy.warning})
        return sorted(seen, key=_distance)

    def things(self, placed: Iterable[tuple[str, Point, float]]) -> list[SeenThing]:
        """Describe those that are in view, given each one's type, place and height."""
        seen = [
            self._describe(kind, at) for kind, at, height in placed if self._can_see(at, height)
        ]
        return sorted(seen, key=_distance)

    def _can_see(self, at: Point, height: float) -> bool:
        east = at[0] - self._eye[0]
        south = at[1] - self._eye[1]
        ahead = east * self._cos + south * self._sin
        aside = south * self._cos - east * self._sin
        # At `HALF_VIEW`, which is 45 degrees, a point lies as far aside as ahead.
        is_in_view = abs(aside) <= ahead <= VIEW_RANGE
        return is_in_view and self._ground.clear_line(self._eye, self._eye_height, at, height)

    def _describe(self, kind: str, at: Point) -> SeenThing:
        east = at[0] - self._eye[0]
        south = at[1] - self._eye[1]
        return {
            "type": kind,
            "x": at[0],
            "y": at[1],
            "distance": math.hypot(east, south),
            "bearing": degrees_to_turn(self._degrees, math.atan2(south, east)),
        }


def degrees_to_turn(facing_degrees: float, toward_radians: float) -> float:
    """Return the shorter turn between two directions, from -180 to 180. Positive is right."""
    return (math.degrees(toward_radians) - facing_degrees + 180) % 360 - 180


def _distance(thing: SeenThing) -> float:
    return thing["distance"]


def _seen_player(world: World) -> SeenPlayer:
    player = world.player
    angle = math.degrees(player.angle)
    hurt_from = None
    if world.tick - player.hurt_at < HURT_TICKS:
        hurt_from = degrees_to_turn(angle, player.hurt_from)
    return {
        "x": player.at[0],
        "y": player.at[1],
        "z": player.z,
        "angle": angle,
        "hp": player.kit.hp,
        "armor": player.kit.armor,
        "weapon": player.kit.in_hand,
        "ammo": player.ammo.loaded,
        "magazine": player.weapon.magazine,
        "reserve": player.ammo.reserve,
        "weapons": list(player.kit.weapons),
        "rounds": {name: ammo.loaded + ammo.reserve for name, ammo in player.kit.weapons.items()},
        "reloading": "reload" in player.timers,
        "stamina": player.stamina,
        "keys": list(player.keys),
        "hurt_from": hurt_from,
    }


def _clear_distances(world: World) -> list[float]:
    player = world.player
    walls = world.grid.player_walls
    return [walls.ray(player.at, player.angle + math.radians(turn), RAY_RANGE)[0] for turn in RAYS]


def _explored_map(world: World) -> tuple[str, ...]:
    """Return the rows of the map as the player knows it."""
    grid = world.grid
    codes = _SHOWN.take(grid.codes)
    for area in world.level.pads:
        codes[world.level.mask_of(area) & (codes == ord(tiles.FLOOR))] = ord(PAD)
    for x, y in grid.opened:
        codes[y, x] = ord(tiles.FLOOR)
    for x, y in grid.cluttered:
        codes[y, x] = ord(PROP)
    return _as_rows(world, codes)


def _explored_heights(world: World) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the rows of the floors, and of the ceilings, as the player knows them."""
    ground = world.ground
    floors = np.rint(ground.floor * NOTCHES_PER_UNIT)
    headroom = np.floor(ground.ceiling * NOTCHES_PER_UNIT + EPSILON) - floors
    # A wall says nothing of its heights, or they would give a secret one away.
    is_wall = world.grid.walls.mask & world.grid.where(tiles.WALLS + tiles.SECRET)
    floors[is_wall] = 0
    headroom[is_wall | ground.sky | ground.is_flat] = 0
    floor_codes = _NOTCH_CODES.take(floors.astype(np.intp))
    ceiling_codes = _NOTCH_CODES.take(headroom.astype(np.intp), mode="clip")
    return _as_rows(world, floor_codes), _as_rows(world, ceiling_codes)


def _explored_lifts(world: World) -> list[SeenLift]:
    return [
        {"at": [list(cell) for cell in one.cells], "home": one.stops[0], "to": one.stops[1]}
        for one in world.ground.platforms
        if one.lift is not None and any(map(world.has_explored, one.cells))
    ]


def _as_rows(world: World, codes: NDArray[np.uint8]) -> tuple[str, ...]:
    """Return an array of characters as rows of text, with what is unexplored hidden."""
    explored = np.frombuffer(world.explored, np.uint8).reshape(codes.shape)
    codes[explored == 0] = ord(UNKNOWN)
    text = codes.tobytes().decode()
    width = world.grid.walls.width
    return tuple(text[start : start + width] for start in range(0, len(text), width))
