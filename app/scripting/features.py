"""Turns an observation into numbers from -1 to 1, whose order is promised to users."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from app.scripting.observation import HALF_VIEW, VIEW_RANGE, Seen, SeenThing
from core.geometry import bearing, centre_of, turn_between
from core.player import MAX_HP
from core.space import tiles
from core.world import World

RAYS = (0, -20, 20, -45, 45, -90, 90, 180)  # Room to walk is measured at these degrees from ahead.
RAY_RANGE = 12.0  # This many cells of room count as wholly clear.
FULL_ARMOR = 10  # This much armour counts as 1.
_UNSEEN = (0.0, 0.0, 0.0)
_THINGS = ("enemy", "second_enemy", "bolt", "pickup", "exit")
FEATURES = (
    "hp", "armor", "ammo", "reloading", "warning",
    *(f"{thing}_{part}" for thing in _THINGS for part in ("seen", "bearing", "nearness")),
    *(f"clear_{degrees}" for degrees in RAYS),
)  # fmt: skip


def features_of(world: World, seen: Seen) -> NDArray[np.float32]:
    """Return the numbers that `FEATURES` names."""
    me = seen["player"]
    enemies = seen["enemies"]
    row = [
        me["hp"] / MAX_HP,
        me["armor"] / FULL_ARMOR,
        me["ammo"] / max(1, world.player.weapon.magazine),
        me["reloading"],
        any(enemy["warning"] for enemy in enemies),
        *_first_of(enemies),
        *_first_of(enemies[1:]),
        *_first_of(seen["bolts"]),
        *_first_of(seen["pickups"]),
        *_exit(world, seen),
        *(_clearance(world, degrees) for degrees in RAYS),
    ]
    return np.clip(np.array(row, np.float32), -1, 1)


def _first_of(things: Sequence[SeenThing]) -> tuple[float, float, float]:
    if not things:
        return _UNSEEN
    return _sighting(things[0]["bearing"] / HALF_VIEW, things[0]["distance"])


def _exit(world: World, seen: Seen) -> tuple[float, float, float]:
    """Return the sighting of the first exit on the explored map, in view or not."""
    player = world.player
    for y, row in enumerate(seen["map"]):
        if tiles.EXIT in row:
            place = centre_of((row.index(tiles.EXIT), y))
            turn = turn_between(player.angle, bearing(player.at, place))
            return _sighting(turn / math.pi, math.dist(player.at, place))
    return _UNSEEN


def _sighting(turn: float, distance: float) -> tuple[float, float, float]:
    """Return the three features of a thing that is seen: 1, its bearing and its nearness."""
    nearness = max(0.0, 1 - distance / VIEW_RANGE)
    return 1, turn, nearness


def _clearance(world: World, degrees: float) -> float:
    """Return how far the player could walk in this direction, as a share of `RAY_RANGE`."""
    angle = world.player.angle + math.radians(degrees)
    distance = world.grid.player_walls.ray(world.player.at, angle, RAY_RANGE)[0]
    return distance / RAY_RANGE
