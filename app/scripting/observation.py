"""What the player knows, as plain data. Its keys are promised to users."""

import math
from typing import TypedDict

import numpy as np

from core.base.clock import TICK, ticks
from core.geometry import Point
from core.play.goals import exit_obstacle
from core.space import tiles
from core.space.obstacles import Obstacles
from core.world import World

HALF_VIEW, VIEW_RANGE = 45.0, 20.0  # degrees; cells
HURT_TICKS = ticks(1)
UNKNOWN, PROP, PAD = "?", "o", "*"
_SHOWN = np.arange(256, dtype=np.uint8)
_SHOWN[list((tiles.WALLS + tiles.SECRET).encode())] = ord(tiles.WALL)
_SHOWN[ord(tiles.START)] = ord(tiles.FLOOR)


class SeenPlayer(TypedDict):
    x: float
    y: float
    angle: float  # degrees; 0 is east, and 90 south
    hp: int
    armor: int
    weapon: str
    ammo: int
    reserve: int
    weapons: list[str]
    reloading: bool
    stamina: float
    keys: list[str]
    hurt_from: float | None  # the bearing of a hit in the last second


class SeenThing(TypedDict):
    type: str
    x: float
    y: float
    distance: float
    bearing: float  # degrees to turn to face it; positive is right


class SeenEnemy(SeenThing):
    id: int
    hp: int
    warning: bool


class Seen(TypedDict):
    tick: int
    t: float
    objective: str
    player: SeenPlayer
    enemies: list[SeenEnemy]  # in view, nearest first, and so are the next three
    bolts: list[SeenThing]
    kegs: list[SeenThing]
    pickups: list[SeenThing]
    map: tuple[str, ...]


class Observer:
    """It keeps the last map, which seldom changes."""

    def __init__(self) -> None:
        self._map: tuple[str, ...] = ()
        self._explored, self._walls = b"", list[Obstacles]()

    def observe(self, world: World) -> Seen:
        player, kit = world.player, world.player.kit
        (x, y), angle, ammo = player.at, math.degrees(player.angle), player.ammo
        cos, sin, clear = (
            math.cos(player.angle),
            math.sin(player.angle),
            world.grid.walls.clear_line,
        )

        def in_view(at: Point) -> bool:
            east, south = at[0] - x, at[1] - y
            ahead = east * cos + south * sin
            return abs(south * cos - east * sin) <= ahead <= VIEW_RANGE and clear((x, y), at)

        def thing(kind: str, at: Point) -> SeenThing:
            turn = (math.degrees(math.atan2(at[1] - y, at[0] - x)) - angle + 180) % 360 - 180
            distance = math.hypot(at[0] - x, at[1] - y)
            return {"type": kind, "x": at[0], "y": at[1], "distance": distance, "bearing": turn}

        enemies: list[SeenEnemy] = [
            {**thing(e.type_id, e.at), "id": e.id, "hp": e.hp, "warning": e.warning}
            for e in world.enemies
            if e.hp and not e.buried and in_view(e.at)
        ]
        bolts = [thing("bolt", bolt.at) for bolt in world.bolts if in_view(bolt.at)]
        kegs = [thing("keg", keg.at) for keg in world.kegs if in_view(keg.at)]
        pickups = [thing(one.type, one.at) for one in world.pickups if in_view(one.at)]
        for things in (enemies, bolts, kegs, pickups):
            things.sort(key=_distance)
        hurt = world.tick - player.hurt_at < HURT_TICKS
        return {
            "tick": world.tick,
            "t": world.tick * TICK,
            "objective": exit_obstacle(world) or "Reach the exit",
            "player": {
                "x": x,
                "y": y,
                "angle": angle,
                "hp": kit.hp,
                "armor": kit.armor,
                "weapon": kit.in_hand,
                "ammo": ammo.loaded,
                "reserve": ammo.reserve,
                "weapons": list(kit.weapons),
                "reloading": "reload" in player.timers,
                "stamina": player.stamina,
                "keys": list(player.keys),
                "hurt_from": (math.degrees(player.hurt_from) - angle + 180) % 360 - 180
                if hurt
                else None,
            },
            "enemies": enemies,
            "bolts": bolts,
            "kegs": kegs,
            "pickups": pickups,
            "map": self._map_of(world),
        }

    def _map_of(self, world: World) -> tuple[str, ...]:
        grid = world.grid
        if self._explored != world.explored or self._walls != [grid.walls]:
            self._explored, self._walls = bytes(world.explored), [grid.walls]
            codes = _SHOWN.take(grid.codes)
            for area in world.level.pads:
                xs, ys = area.spans
                part = codes[ys.start : ys.stop, xs.start : xs.stop]
                part[part == ord(tiles.FLOOR)] = ord(PAD)
            for cells, shown in ((grid.opened, tiles.FLOOR), (grid.cluttered, PROP)):
                for column, row in cells:
                    codes[row, column] = ord(shown)
            codes[np.frombuffer(self._explored, np.uint8).reshape(codes.shape) == 0] = ord(UNKNOWN)
            text, width = codes.tobytes().decode(), grid.walls.width
            self._map = tuple(text[at : at + width] for at in range(0, len(text), width))
        return self._map


def _distance(thing: SeenThing) -> float:
    return thing["distance"]
