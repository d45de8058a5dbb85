"""Rebuilds the ground from an observation, so that an agent's helpers follow the game's rules."""

from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np

from app.scripting.observation import PAD, PROP, UNKNOWN, Seen
from core.geometry import Cell
from core.level import Level
from core.level_ground import relief_of
from core.space import tiles
from core.space.ground import ANY_HEIGHT, Ground, barrier_between
from core.space.relief import UNDRAWN, height_of_notch

Rows = tuple[str, ...]
_LiftEnds = tuple[tuple[Cell, tuple[float, float]], ...]  # Each cell has its lift's two heights.

_AS_TILES = str.maketrans({UNKNOWN: tiles.WALL, PROP: tiles.FLOOR, PAD: tiles.FLOOR})
# The height of these tiles is not known, or they are used from the floor before them.
_WITHOUT_HEIGHT = UNKNOWN + tiles.WALLS + tiles.EXIT + tiles.SWITCH


class KnownGround:
    """The ground as far as it has been explored. The rest is wall."""

    def __init__(self, rows: Rows, floors: Rows, ceilings: Rows, lifts: _LiftEnds) -> None:
        self.rows = rows
        self._floors = floors
        self._ceilings = ceilings
        self._lifts = dict(lifts)
        self._is_level = not lifts and set("".join(floors + ceilings)) <= {UNDRAWN, UNKNOWN}

    @cached_property
    def ground(self) -> Ground:
        rows = tuple(row.translate(_AS_TILES) for row in self.rows)
        level = Level(rows, floors=() if self._is_level else self._floors)
        relief = relief_of(level)
        headroom = np.zeros_like(relief.floor)
        if self._ceilings and not self._is_level:
            headroom = np.array([list(map(height_of_notch, row)) for row in self._ceilings])
        relief = replace(relief, ceiling=relief.floor + headroom, sky=headroom == 0)
        return Ground(relief, level.grid())

    def can_step(self, start: Cell, end: Cell) -> bool:
        """Return whether heights let the player step to the next cell, perhaps after a wait."""
        x, y = end
        if self._is_level or self.rows[y][x] in _WITHOUT_HEIGHT:
            return True
        if start in self._lifts and self._lifts[start] == self._lifts.get(end):
            return True
        ground = self.ground
        # A lift comes home to a player who waits beside it, and then goes to its far end.
        leaving = self._lifts[start][1] if start in self._lifts else ground.floor_at(start)
        arriving = self._lifts[end][0] if end in self._lifts else ground.floor_at(end)
        ceiling = min(ground.ceilings[start[1]][start[0]], ground.ceilings[y][x])
        is_open_later = barrier_between(leaving, arriving, ceiling, ANY_HEIGHT) is None
        return is_open_later or ground.cell_barrier(start, end, ANY_HEIGHT) is None


def known_ground(seen: Seen) -> KnownGround:
    """Return the ground of an observation. One that an agent has built may hold only a map."""
    lifts = tuple(
        ((x, y), (lift["home"], lift["to"]))
        for lift in seen.get("lifts", ())
        for x, y in lift["at"]
    )
    floors = tuple(seen.get("floors", ()))
    ceilings = tuple(seen.get("ceilings", ()))
    return _known_ground(tuple(seen["map"]), floors, ceilings, lifts)


_known_ground = lru_cache(2)(KnownGround)
