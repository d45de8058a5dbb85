"""Turns an observation into numbers from -1 to 1, whose order is promised to users."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from app.scripting.observation import HALF_VIEW, RAY_RANGE, RAYS, VIEW_RANGE, Seen, SeenThing
from core.geometry import bearing, centre_of, turn_between
from core.player import MAX_HP
from core.space import tiles

FULL_ARMOR = 10  # This much armour counts as 1.
_UNSEEN = (0.0, 0.0, 0.0)
_THINGS = ("enemy", "second_enemy", "bolt", "pickup", "exit")
FEATURES = (
    "hp", "armor", "ammo", "reloading", "warning",
    *(f"{thing}_{part}" for thing in _THINGS for part in ("seen", "bearing", "nearness")),
    *(f"clear_{degrees}" for degrees in RAYS),
)  # fmt: skip


def features(seen: Seen) -> NDArray[np.float32]:
    """Return the numbers that `FEATURES` names, as the environment would give them."""
    me = seen["player"]
    enemies = seen["enemies"]
    row = [
        me["hp"] / MAX_HP,
        me["armor"] / FULL_ARMOR,
        me["ammo"] / max(1, me["magazine"]),
        me["reloading"],
        any(enemy["warning"] for enemy in enemies),
        *_first_of(enemies),
        *_first_of(enemies[1:]),
        *_first_of(seen["bolts"]),
        *_first_of(seen["pickups"]),
        *_exit(seen),
        *(distance / RAY_RANGE for distance in seen["clear"]),
    ]
    return np.clip(np.array(row, np.float32), -1, 1)


def _first_of(things: Sequence[SeenThing]) -> tuple[float, float, float]:
    if not things:
        return _UNSEEN
    return _sighting(things[0]["bearing"] / HALF_VIEW, things[0]["distance"])


def _exit(seen: Seen) -> tuple[float, float, float]:
    """Return the sighting of the first exit on the explored map, in view or not."""
    me = seen["player"]
    at = me["x"], me["y"]
    for y, row in enumerate(seen["map"]):
        if tiles.EXIT in row:
            place = centre_of((row.index(tiles.EXIT), y))
            turn = turn_between(math.radians(me["angle"]), bearing(at, place))
            return _sighting(turn / math.pi, math.dist(at, place))
    return _UNSEEN


def _sighting(turn: float, distance: float) -> tuple[float, float, float]:
    """Return the three features of a thing that is seen: 1, its bearing and its nearness."""
    nearness = max(0.0, 1 - distance / VIEW_RANGE)
    return 1, turn, nearness
