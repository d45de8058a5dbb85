"""Finds the wall or door behind every column at once."""

from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from core.play.goals import exit_obstacle
from core.render.image.pixels import Image
from core.render.scene.camera import Camera
from core.render.scene.grates import Bars, Grates
from core.render.scene.hits import FAR, Hits, Surface
from core.render.scene.layout import Layout
from core.render.scene.overhead import Overhead, Steps, along_wall, overhead_of
from core.space import tiles
from core.space.grid import DOOR_SLIDE_TICKS, Grid
from core.world import World

MOST_DOORS = 48  # only the nearest are drawn
PANEL, GRATE, BLOCK = 1, 2, 4  # what a cell holds
MOST_LINES, SPARE_LINES = int(FAR), 3
_LINES = np.arange(MOST_LINES, dtype=np.int32)[:, None, None]
_RANKS = (MOST_LINES - _LINES).astype(np.uint8)
_FIXTURES = {
    "D": Surface.DOOR,
    "B": Surface.BLUE_DOOR,
    "R": Surface.RED_DOOR,
    "Y": Surface.YELLOW_DOOR,
    tiles.EXIT: Surface.EXIT,
    tiles.SWITCH: Surface.SWITCH_OFF,
    tiles.SECRET: Surface.SECRET,
}


class _Crossings(NamedTuple):
    """Of the grid's lines by the rays: by line, then by axis, then by column."""

    depth: Image
    cells: NDArray[np.int32]  # those entered; nonsense beyond the map's edge, but that is a wall
    holds: NDArray[np.uint8]
    strides: NDArray[np.int32]  # from the cell before
    first_walls: NDArray[np.uint8]  # a line, or `MOST_LINES` if there is none
    wall_depths: Image  # or of the first line that was not tried


class Cast(Struct):
    hits: Hits
    overhead: Overhead | None  # None where one ceiling, or the sky, is over everything
    bars: list[Bars]


class Raycaster:
    """Holds one state of a grid's walls."""

    def __init__(self, world: World, layout: Layout) -> None:
        grid, self._layout = world.grid, layout
        self.walls = grid.walls
        self._zones = np.pad(layout.zone_of, 1, mode="edge")
        self._grates = Grates(grid, layout) if grid.fences is not grid.walls else None
        table = np.zeros(256, np.uint8)
        for tile in tiles.ALL:
            table[ord(tile)] = _FIXTURES.get(tile, layout.themes[0].wall_index(tile))
        surfaces = table[grid.codes]
        for x, y in grid.pressed:
            surfaces[y, x] = Surface.SWITCH_ON
        self._surfaces = np.pad(surfaces, 1)
        self._panels = grid.walls.mask & grid.where(tiles.DOORS)
        self._sliding = -1
        self._lines = MOST_LINES  # as many as the last frame needed are tried first

    def cast(self, world: World, camera: Camera) -> Cast:
        if len(world.grid.sliding) != self._sliding:
            self._find_panels(world.grid)
        rays = camera.rays()
        rays[np.abs(rays) < 1e-6] = 1e-6
        hits, crossings = self._cast_walls(camera, rays)
        passed = crossings.holds * (crossings.depth <= hits.depth)
        in_view = np.bitwise_or.reduce(passed, axis=None)
        in_view |= self._holds[int(camera.at[1]) + 1, int(camera.at[0]) + 1]
        if in_view & PANEL:
            self._cast_doors(world.grid, camera, hits)
        exits = hits.surface == Surface.EXIT.value
        if np.count_nonzero(exits) and exit_obstacle(world):
            hits.surface[exits] = Surface.SEALED_EXIT
        overhead = None
        if not self._layout.is_flat:
            overhead = overhead_of(self._layout, camera, hits, self._steps(hits, crossings))
        bars = self._grates.cast(camera, hits) if self._grates and in_view & GRATE else []
        return Cast(hits, overhead, bars)

    def _cast_walls(self, camera: Camera, rays: Image) -> tuple[Hits, _Crossings]:
        for lines in (self._lines, MOST_LINES):
            crossings = self._crossings(camera, rays, lines)
            faces_x = crossings.wall_depths[0] < crossings.wall_depths[1]
            line = np.where(faces_x, crossings.first_walls[0], crossings.first_walls[1])
            if not (open_ended := np.count_nonzero(line == MOST_LINES)) or lines == MOST_LINES:
                break
        depth = np.minimum(*crossings.wall_depths)
        place = (line * np.intp(2) + ~faces_x) * len(line) + np.arange(len(line))
        surface = self._surfaces.take(crossings.cells.take(place, mode="clip"), mode="clip")
        if open_ended:
            depth[line == MOST_LINES], surface[line == MOST_LINES] = FAR, 0
        depth = np.minimum(np.maximum(depth, 0.02), FAR)
        self._lines = min(MOST_LINES, int(line.max()) + 1 + SPARE_LINES)
        hits = Hits(rays[0], rays[1], depth, surface, depth, faces_x, np.zeros(len(line), np.uint8))
        hits.along = along_wall(camera, hits, depth, faces_x)
        return hits, crossings

    def _crossings(self, camera: Camera, rays: Image, lines: int) -> _Crossings:
        (x, y), width = camera.at, self._surfaces.shape[1]
        behind, ahead, beside = np.array(
            [[[x % 1], [y % 1]], [[1 - x % 1], [1 - y % 1]], [[y + 1], [x + 1]]], np.float32
        )
        step, across, own = np.array(
            [[[1], [width]], [[width], [1]], [[int(x) + 1], [(int(y) + 1) * width]]], np.int32
        )
        forward, pace = rays > 0, np.abs(rays)
        gap, strides = np.where(forward, ahead, behind), np.where(forward, step, -step)
        depth = (gap + _LINES[:lines].astype(np.float32)) / pace
        cells = (depth * rays[::-1] + beside).astype(np.int32)
        cells *= across
        cells += _LINES[:lines] * strides
        cells += own + strides
        holds = self._holds.take(cells, mode="clip")
        first = MOST_LINES - np.maximum.reduce((holds >= BLOCK).view(np.uint8) * _RANKS[:lines])
        walls = (gap + np.minimum(first, lines)) / pace
        return _Crossings(depth, cells, holds, strides, first, walls)

    def _steps(self, hits: Hits, crossings: _Crossings) -> Steps:
        at = (crossings.depth < hits.depth - 1e-3).ravel().nonzero()[0]
        cells, strides = crossings.cells.take(at), crossings.strides.take(at % (2 * len(hits.dx)))
        zone = self._zones.take(cells, mode="clip")
        changes = (zone != self._zones.take(cells - strides, mode="clip")).nonzero()[0]
        at = at.take(changes)
        axis, column = np.divmod(at, len(hits.dx))
        return Steps(column, crossings.depth.take(at), zone.take(changes), axis % 2 == 0)

    def _find_panels(self, grid: Grid) -> None:
        self._sliding = len(grid.sliding)
        panels = self._panels.copy()
        for door in grid.sliding:  # a secret wall is a block until it moves
            panels[door.cell[1], door.cell[0]] = True
        holds = np.where(panels, PANEL, grid.walls.mask * BLOCK) | grid.where(tiles.GRATE) * GRATE
        self._holds = np.pad(holds.astype(np.uint8), 1, constant_values=BLOCK)
        self._door_y, self._door_x = np.nonzero(panels)
        floor = np.pad(grid.where(tiles.SEE_THROUGH), 1).astype(np.int8)
        row, column = self._door_y + 1, self._door_x + 1
        east_west = floor[row, column - 1] + floor[row, column + 1]
        self._door_faces_x = east_west >= floor[row - 1, column] + floor[row + 1, column]

    def _cast_doors(self, grid: Grid, camera: Camera, hits: Hits) -> None:
        """A door is a panel across the middle of its cell, which slides sideways."""
        east, south = self._door_x - camera.at[0], self._door_y - camera.at[1]
        near = (east * east + south * south).argsort()[:MOST_DOORS]
        near = near[east[near] * camera.cos + south[near] * camera.sin > -1.5]  # not those behind
        if not near.size:
            return
        xs, ys, faces_x = self._door_x[near], self._door_y[near], self._door_faces_x[near, None]
        east, south = east[near, None], south[near, None]
        slid = np.zeros((len(near), 1))
        for door in grid.sliding:
            slid[(xs == door.cell[0]) & (ys == door.cell[1])] = door.ticks / DOOR_SLIDE_TICKS
        toward = np.where(faces_x, hits.dx, hits.dy)
        depth = (np.where(faces_x, east, south) + 0.5) / toward
        across = depth * np.where(faces_x, hits.dy, hits.dx) - np.where(faces_x, south, east)
        depth[(depth <= 0) | (across < slid) | (across > 1)] = FAR
        door_at, columns = depth.argmin(axis=0), np.arange(camera.width)
        columns = columns[depth[door_at, columns] < hits.depth]
        door_at = door_at[columns]
        hits.depth[columns] = depth[door_at, columns]
        hits.surface[columns] = self._surfaces[ys[door_at] + 1, xs[door_at] + 1]
        hits.faces_x[columns] = faces_x[door_at, 0]
        sign = np.sign(toward[door_at, columns]) * np.where(faces_x[door_at, 0], 1, -1)
        hits.along[columns] = (across[door_at, columns] - slid[door_at, 0]) * sign
