"""Where each column passes through bars. A grate runs through the middles of its cells."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from core.render.image.pixels import Image, Mask
from core.render.scene.camera import Camera
from core.render.scene.hits import FAR, Hits
from core.render.scene.layout import Layout
from core.space import tiles
from core.space.grid import Grid

MOST_RUNS, MOST_LAYERS = 24, 3  # the nearest are drawn
BARS, BAR_SHARE = 4, 0.22  # to a cell; and how much of the gap from one to the next is metal
RAILS = ((0.04, 0.14), (1.12, 1.22))  # heights; the second is above the line of fire
TALLEST = 3.2


class Bars(NamedTuple):
    """One entry per column. Where there are none, the depth is `FAR`."""

    depth: Image
    cover: Image  # how much of the column's width is an upright
    height: Image
    shine: Image  # an upright is round, and brightest on one side


class Grates:
    def __init__(self, grid: Grid, layout: Layout) -> None:
        own, stops = np.pad(grid.where(tiles.GRATE), 1), np.pad(grid.fences.mask, 1)
        east_west = np.roll(stops, 1, 1) & np.roll(stops, -1, 1)
        north_south = np.roll(stops, 1, 0) & np.roll(stops, -1, 0)
        runs = [
            (faces_x, line + 0.5, start, end)
            for faces_x, planes in (
                (False, (own, stops, north_south)),
                (True, (own.T, stops.T, east_west.T)),
            )
            for line, start, end in _runs(*planes)
        ]
        table = np.array(runs, np.float32).reshape(-1, 4).T[:, :, None]
        self._faces_x, (self._line, self._start, self._end) = table[0] > 0, table[1:]
        middles = (((a + b) / 2, at)[:: -1 if turned else 1] for turned, at, a, b in runs)
        heights = [min(TALLEST, layout.zone_at((x, y)).height) for x, y in middles]
        self._heights = np.array(heights, np.float32)

    def cast(self, camera: Camera, hits: Hits) -> list[Bars]:
        """Nearest first."""
        if not len(self._heights):
            return []
        x, y = map(np.float32, camera.at)
        gap, side = self._line - np.where(self._faces_x, x, y), np.where(self._faces_x, y, x)
        beside = np.clip(side, self._start, self._end) - side
        near = np.argsort((gap * gap + beside * beside).ravel())[:MOST_RUNS]
        faces_x = self._faces_x[near]
        depth = gap[near] / np.where(faces_x, hits.dx, hits.dy)
        along = side[near] + depth * np.where(faces_x, hits.dy, hits.dx)
        missed = (along < self._start[near]) | (along > self._end[near])
        depth[missed | (depth < 0.05) | (depth > hits.depth)] = FAR
        layers, columns = list[Bars](), np.arange(camera.width)
        while len(layers) < MOST_LAYERS and depth.min() < FAR:
            first = depth.argmin(axis=0), columns
            slant = np.abs(np.where(faces_x[first[0], 0], hits.dx, hits.dy))
            width = depth[first] / (np.float32(camera.focal) * np.maximum(slant, 0.05))
            cover, lit = (
                _cover(along[first] + shift, width) for shift in (0, BAR_SHARE / BARS / 2)
            )
            layers.append(Bars(depth[first], cover, self._heights[near][first[0]], cover * lit))
            depth[first] = FAR
        return layers


def _runs(own: Mask, stops: Mask, joined_across: Mask) -> Iterator[tuple[int, float, float]]:
    """Along each row of padded masks. A cell reaches to each side on which something stands."""
    west, east = np.roll(stops, 1, 1), np.roll(stops, -1, 1)
    alone = ~(west | east | joined_across)  # a loose end gets a crosspiece, or end on it is unseen
    halves = np.stack([own & (west | alone), own & (east | alone)], axis=2).reshape(len(own), -1)
    rows, edges = np.nonzero(np.diff(halves, axis=1))
    for row, start, end in zip(rows[::2], edges[::2], edges[1::2], strict=True):
        yield int(row) - 1, (start + 1) / 2 - 1, (end + 1) / 2 - 1


def _cover(along: Image, width: Image) -> Image:
    """Averaged over a column's width, so that far bars fade rather than shimmer."""

    def metal_up_to(place: Image) -> Image:
        bars = place * BARS + BAR_SHARE / 2
        total: Image = np.floor(bars) * BAR_SHARE + np.minimum(bars % 1, BAR_SHARE)
        return total

    width = np.maximum(width, np.float32(0.005))
    half = width * np.float32(0.5)
    share: Image = (metal_up_to(along + half) - metal_up_to(along - half)) / (width * BARS)
    return share


def metal_of(bars: Bars, camera: Camera, rows: Image) -> tuple[slice, slice, Image]:
    """Its box in the picture, and how much of each pixel there is metal."""
    at = (bars.depth < FAR).nonzero()[0]
    columns, nearest = slice(at[0], at[-1] + 1), float(bars.depth.min())
    ends = camera.row(nearest, float(bars.height[at].max())), camera.row(nearest, 0)
    part, depth, top = slice(*rows.searchsorted(ends)), bars.depth[columns], bars.height[columns]
    per_row = depth / np.float32(camera.focal_down)
    height = np.float32(camera.eye) + (np.float32(camera.horizon) - rows[part, None]) * per_row
    slack = per_row * (camera.height / len(rows) * 0.25)
    rails = np.abs(height - (top - 0.06)) < 0.05 + slack
    for low, high in RAILS:
        rails |= np.abs(height - (low + high) / 2) < (high - low) / 2 + slack
    within = (height >= 0) & (height <= top) & (depth < FAR)
    return part, columns, np.maximum(np.minimum(bars.cover[columns] * 1.3, 1), rails) * within
