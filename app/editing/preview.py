"""A world to look at from the cursor, made from a draft that may have faults."""

import heapq
import math
import time
from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from app.editing.state import EditorState
from core.geometry import Cell, cell_of, centre_of
from core.level import EnemyGroup, Level, PlacedPickup, PlacedProp
from core.render.image.frame import Frame, Raster
from core.render.renderer import Renderer
from core.simulation import new_world
from core.space import tiles
from core.world import World

Thing = TypeVar("Thing", EnemyGroup, PlacedPickup, PlacedProp)

# The view shows this many each of the enemies, pickups and props, nearest to the cursor first.
# A limit keeps the time that it takes to build from growing with the level.
MOST_SHOWN = 100
BLOCK_CELLS = 4  # The nearest are chosen again when the cursor leaves a square of this side.
QUICK_SECONDS = 0.06  # A view that took longer than this to build is not rebuilt at every key.
PAUSE_SECONDS = 0.3  # It waits until the draft has not changed for this long.


class Preview:
    """The view from the cursor. It may lag behind the draft while keys are coming quickly."""

    def __init__(self, state: EditorState) -> None:
        self._state = state
        self._chosen_for: object = None
        self._things = state.draft.level  # Only the things of this level are used.
        self._world = self._build()
        self._shown = self._wanted()
        self._last_wanted = self._shown
        self._wanted_since = 0.0
        self._build_seconds = 0.0

    def _wanted(self) -> tuple[int, Cell | None]:
        """Return what the world depends on: the draft's revision and the cursor's block."""
        return self._state.draft.revision, self._block()

    def _block(self) -> Cell | None:
        """Return the middle of the cursor's block, or None if every thing is shown anyway."""
        level = self._state.draft.level
        if max(len(level.enemies), len(level.pickups), len(level.props)) <= MOST_SHOWN:
            return None
        x, y = self._state.cursor
        return x - x % BLOCK_CELLS + BLOCK_CELLS // 2, y - y % BLOCK_CELLS + BLOCK_CELLS // 2

    def is_due(self) -> bool:
        """Say whether the view is out of date, and it is time to catch up."""
        wanted = self._wanted()
        if wanted != self._last_wanted:
            self._last_wanted = wanted
            self._wanted_since = time.monotonic()
        has_paused = time.monotonic() - self._wanted_since > PAUSE_SECONDS
        return wanted != self._shown and (has_paused or self._build_seconds < QUICK_SECONDS)

    def frame(self, renderer: Renderer, raster: Raster) -> Frame:
        if not self.is_due():
            return self._look(renderer, raster)
        began = time.monotonic()
        self._world = self._build()
        self._shown = self._wanted()
        frame = self._look(renderer, raster)  # The first frame of a world also lights it.
        self._build_seconds = time.monotonic() - began
        return frame

    def _look(self, renderer: Renderer, raster: Raster) -> Frame:
        walls = self._world.grid.walls
        x, y = self._state.cursor
        self._world.player.at = centre_of((min(x, walls.width - 1), min(y, walls.height - 1)))
        self._world.player.z = self._world.ground.floor_at(self._world.player.at)
        self._world.player.angle = self._state.facing
        return renderer.view(self._world, raster, bare=True)

    def _build(self) -> World:
        draft = self._state.draft
        rows = draft.level.rows
        block = self._block()
        choice = (draft.entries_revision, len(rows), len(rows[0]), block)
        if choice != self._chosen_for:
            self._chosen_for = choice
            self._things = _with_things_near(draft.level, block)
        if not any(tiles.START in row for row in rows):
            rows = (tiles.START + rows[0][1:], *rows[1:])
        level = replace(
            self._things,
            rows=rows,
            floors=draft.level.floors,
            zones=draft.level.zones,
            areas=draft.level.areas,
            watching=True,
            switches=(),
        )
        return new_world(level, repertoire=draft.repertoire)


def _with_things_near(level: Level, middle: Cell | None) -> Level:
    """Return the level with only the things that the view shows.

    Waiting enemies are present, and so are the things of every difficulty.
    """
    enemies = _nearest(level, level.enemies, middle)
    pickups = _nearest(level, level.pickups, middle)
    return replace(
        level,
        enemies=tuple(replace(group, waiting=False, max_alive=None, on=()) for group in enemies),
        pickups=tuple(replace(pickup, on=()) for pickup in pickups),
        props=_nearest(level, level.props, middle),
    )


def _nearest(level: Level, things: Iterable[Thing], middle: Cell | None) -> tuple[Thing, ...]:
    """Return the things nearest to a cell, of those that have a place of their own on the map."""
    placed = []
    for thing in things:
        if thing.at is not None and level.is_on_map(cell_of(thing.at)):
            placed.append((thing.at, thing))
    if middle is not None:
        placed = heapq.nsmallest(MOST_SHOWN, placed, key=lambda pair: math.dist(pair[0], middle))
    return tuple(thing for _, thing in placed)
