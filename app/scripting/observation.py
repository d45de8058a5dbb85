"""Gives what the player knows as plain data, whose keys are promised to users."""

import math
from collections.abc import Iterable
from typing import TypedDict

import numpy as np

from core.base.clock import TICK, ticks
from core.geometry import Point
from core.play.goals import exit_obstacle
from core.space import tiles
from core.space.obstacles import Obstacles
from core.world import World

HALF_VIEW = 45.0  # An agent sees this many degrees to each side.
VIEW_RANGE = 20.0  # An agent sees this many cells ahead.
HURT_TICKS = ticks(1)  # An agent is told for this long where a hit came from.

# An agent's map has these characters as well as a level's own.
UNKNOWN = "?"
PROP = "o"
PAD = "*"

# This table turns each tile into what the player takes it for, so a secret door looks like wall.
_SHOWN = np.arange(256, dtype=np.uint8)
_SHOWN[list((tiles.WALLS + tiles.SECRET).encode())] = ord(tiles.WALL)
_SHOWN[ord(tiles.START)] = ord(tiles.FLOOR)


class SeenPlayer(TypedDict):
    x: float
    y: float
    angle: float  # It is in degrees: 0 is east, and 90 is south.
    hp: int
    armor: int
    weapon: str
    ammo: int
    reserve: int
    weapons: list[str]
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


class Seen(TypedDict):
    tick: int
    t: float
    objective: str
    player: SeenPlayer
    enemies: list[SeenEnemy]  # This list and the next three hold what is in view, nearest first.
    bolts: list[SeenThing]
    kegs: list[SeenThing]
    pickups: list[SeenThing]
    map: tuple[str, ...]


class Observer:
    """Makes observations. It returns the very same map for as long as that has not changed."""

    def __init__(self) -> None:
        self._map: tuple[str, ...] = ()
        self._explored = b""
        self._walls: Obstacles | None = None

    def observe(self, world: World) -> Seen:
        view = _View(world)
        return {
            "tick": world.tick,
            "t": world.tick * TICK,
            "objective": exit_obstacle(world) or "Reach the exit",
            "player": _seen_player(world),
            "enemies": view.enemies(world),
            "bolts": view.things(("bolt", bolt.at) for bolt in world.bolts),
            "kegs": view.things(("keg", keg.at) for keg in world.kegs),
            "pickups": view.things((pickup.type, pickup.at) for pickup in world.pickups),
            "map": self._current_map(world),
        }

    def _current_map(self, world: World) -> tuple[str, ...]:
        # The grid makes new walls whenever the map changes.
        if self._explored != world.explored or self._walls is not world.grid.walls:
            self._explored = bytes(world.explored)
            self._walls = world.grid.walls
            self._map = _explored_map(world)
        return self._map


class _View:
    """Finds what the player can see from where they stand on one tick."""

    def __init__(self, world: World) -> None:
        player = world.player
        self._eye = player.at
        self._degrees = math.degrees(player.angle)
        self._cos = math.cos(player.angle)
        self._sin = math.sin(player.angle)
        self._walls = world.grid.walls

    def enemies(self, world: World) -> list[SeenEnemy]:
        seen: list[SeenEnemy] = []
        for enemy in world.enemies:
            if enemy.hp and not enemy.buried and self._can_see(enemy.at):
                thing = self._describe(enemy.type_id, enemy.at)
                seen.append({**thing, "id": enemy.id, "hp": enemy.hp, "warning": enemy.warning})
        return sorted(seen, key=_distance)

    def things(self, placed: Iterable[tuple[str, Point]]) -> list[SeenThing]:
        """Describe those that are in view, given each one's type and place."""
        seen = [self._describe(kind, at) for kind, at in placed if self._can_see(at)]
        return sorted(seen, key=_distance)

    def _can_see(self, at: Point) -> bool:
        east = at[0] - self._eye[0]
        south = at[1] - self._eye[1]
        ahead = east * self._cos + south * self._sin
        aside = south * self._cos - east * self._sin
        # At `HALF_VIEW`, which is 45 degrees, a point lies as far aside as ahead.
        return abs(aside) <= ahead <= VIEW_RANGE and self._walls.clear_line(self._eye, at)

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
        "angle": angle,
        "hp": player.kit.hp,
        "armor": player.kit.armor,
        "weapon": player.kit.in_hand,
        "ammo": player.ammo.loaded,
        "reserve": player.ammo.reserve,
        "weapons": list(player.kit.weapons),
        "reloading": "reload" in player.timers,
        "stamina": player.stamina,
        "keys": list(player.keys),
        "hurt_from": hurt_from,
    }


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
    explored = np.frombuffer(world.explored, np.uint8).reshape(codes.shape)
    codes[explored == 0] = ord(UNKNOWN)
    text = codes.tobytes().decode()
    width = grid.walls.width
    return tuple(text[start : start + width] for start in range(0, len(text), width))
