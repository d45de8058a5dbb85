"""An agent's chores, done from an observation alone."""

import math
from collections import deque
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from app.scripting.observation import PAD, PROP, Seen
from core.geometry import SIDES, Cell, cell_of, centre_of
from core.space import tiles
from core.space.obstacles import Obstacles

Point = tuple[float, float]


def bearing(seen: Seen, point: Sequence[float]) -> float:
    """The degrees to turn to face a point, from -180 to 180. Positive is right."""
    me, (x, y) = seen["player"], point
    return (math.degrees(math.atan2(y - me["y"], x - me["x"])) - me["angle"] + 180) % 360 - 180


def line_of_sight(seen: Seen, point: Sequence[float], start: Sequence[float] | None = None) -> bool:
    """From the player, or from `start`. Unexplored ground counts as wall."""
    (x, y), (x0, y0) = point, start or _place(seen)
    return _walls(tuple(seen["map"])).clear_line((x0, y0), (x, y))


def route(seen: Seen, goal: str | Sequence[float]) -> list[Point]:
    """The centres of the cells on a shortest known way, or nothing if there is none.

    `goal` is a point, or map characters of which the nearest will do: "X" is the exit, and "?" is
    unexplored. It goes through doors that would open, and through liquid only if it must.
    """
    rows, start = tuple(seen["map"]), cell_of(_place(seen))
    locks = "".join(tile for tile, key in tiles.LOCKS.items() if key in seen["player"]["keys"])
    wanted = goal if isinstance(goal, str) else cell_of((goal[0], goal[1]))
    return list(_route(rows, start, wanted, locks))


def _place(seen: Seen) -> Point:
    return seen["player"]["x"], seen["player"]["y"]


@lru_cache(2)
def _walls(rows: tuple[str, ...]) -> Obstacles:
    codes = np.frombuffer("".join(rows).encode(), np.uint8).reshape(len(rows), -1)
    return Obstacles(~np.isin(codes, list((tiles.SEE_THROUGH + PROP + PAD).encode())))


@lru_cache(16)
def _route(rows: tuple[str, ...], start: Cell, goal: str | Cell, locks: str) -> tuple[Point, ...]:
    came_from, dry, wet = {start: start}, deque([start]), deque[Cell]()
    passable = tiles.SAFE + tiles.DOOR + PAD + locks
    while dry or wet:
        here = (dry or wet).popleft()
        for x, y in ((here[0] + dx, here[1] + dy) for dx, dy in SIDES):
            if (x, y) in came_from or not (0 <= y < len(rows) and 0 <= x < len(rows[y])):
                continue
            came_from[x, y], tile = here, rows[y][x]
            if tile in goal if isinstance(goal, str) else (x, y) == goal:
                trail = [(x, y)]
                while came_from[trail[-1]] != start:
                    trail.append(came_from[trail[-1]])
                return tuple(map(centre_of, reversed(trail)))
            if tile in passable + tiles.LIQUID:
                (wet if tile == tiles.LIQUID else dry).append((x, y))
    return (centre_of(start),) if goal == start else ()
