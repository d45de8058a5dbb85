"""An observation as a short row of numbers, each from -1 to 1. Their order is promised to users."""

import math

import numpy as np
from numpy.typing import NDArray

from app.scripting.observation import HALF_VIEW, VIEW_RANGE, Seen, SeenThing
from core.geometry import bearing, centre_of, turn_between
from core.player import MAX_HP
from core.space import tiles
from core.world import World

RAYS = (0, -20, 20, -45, 45, -90, 90, 180)  # degrees
RAY_RANGE = 12.0
_THINGS = ("enemy", "second_enemy", "bolt", "pickup", "exit")
FEATURES = (
    "hp", "armor", "ammo", "reloading", "warning",
    *(f"{thing}_{part}" for thing in _THINGS for part in ("seen", "bearing", "nearness")),
    *(f"clear_{degrees}" for degrees in RAYS),
)  # fmt: skip


def features_of(world: World, seen: Seen) -> NDArray[np.float32]:
    me, player, enemies = seen["player"], world.player, seen["enemies"]
    row = [
        me["hp"] / MAX_HP,
        me["armor"] / 10,
        me["ammo"] / max(1, player.weapon.magazine),
        me["reloading"],
        any(enemy["warning"] for enemy in enemies),
    ]
    nearest: list[list[SeenThing]] = [
        [*enemies[:1]],
        [*enemies[1:2]],
        seen["bolts"],
        seen["pickups"],
    ]
    for things in nearest:
        row += (
            _sighting(things[0]["bearing"] / HALF_VIEW, things[0]["distance"])
            if things
            else (0, 0, 0)
        )
    exits = (
        centre_of((text.index(tiles.EXIT), y))
        for y, text in enumerate(seen["map"])
        if tiles.EXIT in text
    )
    if known := next(exits, None):
        turn = turn_between(player.angle, bearing(player.at, known))
        row += _sighting(turn / math.pi, math.dist(player.at, known))
    else:
        row += 0, 0, 0
    ground = world.grid.player_walls
    row += (
        ground.ray(player.at, player.angle + math.radians(d), RAY_RANGE)[0] / RAY_RANGE
        for d in RAYS
    )
    return np.clip(np.array(row, np.float32), -1, 1)


def _sighting(turn: float, distance: float) -> tuple[float, float, float]:
    return 1, turn, max(0.0, 1 - distance / VIEW_RANGE)
