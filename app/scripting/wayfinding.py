"""These helpers let an agent find its way, using nothing but an observation."""

import math
from collections import deque
from collections.abc import Sequence
from functools import lru_cache

from app.scripting.known_ground import KnownGround, known_ground
from app.scripting.observation import PAD, Seen, degrees_to_turn
from core.geometry import SIDES, Cell, cell_of, centre_of
from core.space import tiles

Point = tuple[float, float]


def bearing(seen: Seen, point: Sequence[float]) -> float:
    """Return the degrees to turn to face a point, from -180 to 180. Positive is right."""
    me = seen["player"]
    x, y = point
    return degrees_to_turn(me["angle"], math.atan2(y - me["y"], x - me["x"]))


def line_of_sight(seen: Seen, point: Sequence[float], start: Sequence[float] | None = None) -> bool:
    """Say whether a point is in sight of the player, or of `start`. Unexplored cells are walls.

    Sight runs from eye to eye, as if someone stood on the floor at each end.
    """
    ground = known_ground(seen).ground
    if start is None or len(start) == 0:
        origin = _position(seen)
        z = seen["player"].get("z", 0.0)
    else:
        start_x, start_y = start
        origin = (start_x, start_y)
        z = ground.floor_at(origin)
    x, y = point
    return ground.sees(origin, z, (x, y), ground.floor_at((x, y)))


def route(seen: Seen, goal: str | Sequence[float]) -> list[Point]:
    """Return the centres of the cells on a shortest known way, or nothing if there is none.

    `goal` is a point, or map characters of which the nearest will do: "X" is the exit, and "?" is
    unexplored. It goes through doors that would open, and through liquid only if it must. It
    climbs stairs, rides lifts and drops off ledges, so there may be no way back.
    """
    keys = seen["player"]["keys"]
    unlocked = "".join(tile for tile, key in tiles.LOCKS.items() if key in keys)
    wanted = goal if isinstance(goal, str) else cell_of((goal[0], goal[1]))
    return list(_search(known_ground(seen), cell_of(_position(seen)), wanted, unlocked))


def _position(seen: Seen) -> Point:
    return seen["player"]["x"], seen["player"]["y"]


@lru_cache(16)
def _search(known: KnownGround, start: Cell, goal: str | Cell, unlocked: str) -> tuple[Point, ...]:
    """Search breadth first, going on from a cell of liquid only when no dry one is left."""
    rows = known.rows
    dry_tiles = tiles.SAFE + tiles.DOOR + PAD + unlocked
    goal_tiles = goal if isinstance(goal, str) else ""
    came_from = {start: start}
    dry = deque([start])
    wet: deque[Cell] = deque()
    while dry or wet:
        here = dry.popleft() if dry else wet.popleft()
        for dx, dy in SIDES:
            x, y = here[0] + dx, here[1] + dy
            cell = (x, y)
            if cell in came_from or not (0 <= y < len(rows) and 0 <= x < len(rows[y])):
                continue
            if not known.can_step(here, cell):
                continue
            came_from[cell] = here
            tile = rows[y][x]
            if tile in goal_tiles or cell == goal:
                return _way_to(cell, start, came_from)
            if tile == tiles.LIQUID:
                wet.append(cell)
            elif tile in dry_tiles:
                dry.append(cell)
    return (centre_of(start),) if goal == start else ()


def _way_to(end: Cell, start: Cell, came_from: dict[Cell, Cell]) -> tuple[Point, ...]:
    """Return the centres of the cells after `start`, up to and including `end`."""
    backwards = [end]
    while came_from[backwards[-1]] != start:
        backwards.append(came_from[backwards[-1]])
    return tuple(centre_of(cell) for cell in reversed(backwards))
