"""Finds the wall or door behind every column at once."""

from dataclasses import dataclass

import numpy as np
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
_Crossings = tuple[Image, NDArray[np.int32]]
_FIXTURES = {
    "D": Surface.DOOR,
    "B": Surface.BLUE_DOOR,
    "R": Surface.RED_DOOR,
    "Y": Surface.YELLOW_DOOR,
    tiles.EXIT: Surface.EXIT,
    tiles.SWITCH: Surface.SWITCH_OFF,
    tiles.SECRET: Surface.SECRET,
}


@dataclass(slots=True)
class Cast:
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

    def cast(self, world: World, camera: Camera) -> Cast:
        if len(world.grid.sliding) != self._sliding:
            self._find_panels(world.grid)
        dx, dy = (np.where(np.abs(d) < 1e-6, np.float32(1e-6), d) for d in camera.rays())
        height, width = self._surfaces.shape
        x, y = camera.at
        east_west = self._crossings(x, y, dx, dy, (width, height), (1, width))
        north_south = self._crossings(y, x, dy, dx, (height, width), (width, 1))
        (depth_x, cell_x), (depth_y, cell_y) = map(self._first_wall, (east_west, north_south))
        faces_x = depth_x < depth_y
        depth = np.clip(np.minimum(depth_x, depth_y), 0.02, FAR)
        surface = self._surfaces.take(np.where(faces_x, cell_x, cell_y))
        hits = Hits(dx, dy, depth, surface, depth, faces_x, np.zeros_like(surface))
        hits.along = along_wall(camera, hits, depth, faces_x)
        if len(self._door_x):
            self._cast_doors(world.grid, camera, hits)
        if (exits := hits.surface == Surface.EXIT).any() and exit_obstacle(world):
            hits.surface[exits] = Surface.SEALED_EXIT
        overhead = None
        if not self._layout.is_flat:
            both = self._steps(hits, east_west, dx, 1), self._steps(hits, north_south, dy, width)
            steps = Steps._make(np.concatenate([part[n] for part in both]) for n in range(4))
            overhead = overhead_of(self._layout, camera, hits, steps)
        return Cast(hits, overhead, self._grates.cast(camera, hits) if self._grates else [])

    def _steps(self, hits: Hits, crossings: _Crossings, toward: Image, stride: int) -> Steps:
        most = int(hits.depth.max() * np.abs(toward).max()) + 2
        depth, cells = crossings[0][:, :most], crossings[1][:, :most]
        before = cells - np.where(toward > 0, stride, -stride).astype(np.int32)[:, None]
        zone = self._zones.take(cells)
        changes = zone != self._zones.take(before, mode="clip")
        at = (changes & (depth < hits.depth[:, None] - 1e-3)).nonzero()
        return Steps(at[0], depth[at], zone[at], np.full(len(at[0]), stride == 1))

    def _find_panels(self, grid: Grid) -> None:
        self._sliding = len(grid.sliding)
        panels = self._panels.copy()
        for door in grid.sliding:  # a secret wall is a block until it moves
            panels[door.cell[1], door.cell[0]] = True
        self._blocks = np.pad(grid.walls.mask & ~panels, 1, constant_values=True)
        self._door_y, self._door_x = np.nonzero(panels)
        floor = np.pad(grid.where(tiles.SEE_THROUGH), 1).astype(np.int8)
        row, column = self._door_y + 1, self._door_x + 1
        east_west = floor[row, column - 1] + floor[row, column + 1]
        self._door_faces_x = east_west >= floor[row - 1, column] + floor[row + 1, column]

    def _crossings(
        self,
        main: float,
        cross: float,
        d_main: Image,
        d_cross: Image,
        sizes: tuple[int, int],
        strides: tuple[int, int],
    ) -> _Crossings:
        """Every crossing of one axis's grid lines: its depth, and the cell that it enters."""
        steps = np.arange(min(int(FAR), sizes[0]), dtype=np.int32)
        forward = d_main > 0
        gap = np.where(forward, np.float32(1 - main % 1), np.float32(main % 1))
        depth = (gap[:, None] + steps.astype(np.float32)) / np.abs(d_main)[:, None]
        ahead = np.minimum(int(main) + 2 + steps, sizes[0] - 1) * strides[0]
        behind = np.maximum(int(main) - steps, 0) * strides[0]
        across = np.clip(depth * d_cross[:, None] + (cross + 1), 0, sizes[1] - 1).astype(np.int32)
        cells = across * strides[1] + np.where(forward[:, None], ahead, behind)
        return depth, cells

    def _first_wall(self, crossings: _Crossings) -> _Crossings:
        depth, cells = crossings
        solid = self._blocks.take(cells)
        first = solid.argmax(axis=1) + np.arange(len(depth)) * depth.shape[1]
        return np.where(solid.take(first), depth.take(first), np.float32(FAR)), cells.take(first)

    def _cast_doors(self, grid: Grid, camera: Camera, hits: Hits) -> None:
        """A door is a panel across the middle of its cell, which slides sideways."""
        east, south = self._door_x - camera.at[0], self._door_y - camera.at[1]
        near = np.argsort(east * east + south * south)[:MOST_DOORS]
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
