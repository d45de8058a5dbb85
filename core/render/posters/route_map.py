"""Draws what the player saw of a level, from above, and their route through it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.geometry import Point
from core.render.image import colours
from core.render.image.art import resize
from core.render.image.frame import Frame, Raster
from core.render.image.pixels import Image, Mask, pack, paint_of
from core.render.posters.poster import Area, Places, Poster, dots_under
from core.space import tiles
from core.world import World

LOWEST_FLOOR = 0x403C5C
HIGHEST_FLOOR = 0x7080A0
GROUND_COLOURS = {tiles.LIQUID: 0x7A3C14, tiles.WATER: 0x24487C, tiles.PIT: 0x18161E}
# The route warms from the first of these to the second, which shows the way that it runs.
SETTING_OUT = 0xFFF8D0
ARRIVING = 0xFF9800
MOST_DOTS_PER_CELL = 4
SAMPLES = 2  # Each pixel is the mean of this many samples each way, so thin walls still show.
PLOTS_PER_DOT = 6


class Stride(NamedTuple):
    """A short, straight part of a route. A teleporter leaves a gap between two of them."""

    start: Point
    end: Point
    was_hurt: bool


class RouteMap:
    """The ground is drawn once, and the route is drawn over a copy of it."""

    def __init__(
        self, world: World, strides: Sequence[Stride], raster: Raster, *, as_text: bool
    ) -> None:
        self._strides = strides
        self._start = world.level.start
        self._exit = world.player.at
        walls = world.grid.walls.mask
        seen = (np.frombuffer(world.explored, np.uint8).reshape(walls.shape) > 0) & ~walls
        self._fit(seen, raster)
        self._ground = Poster(self._draw_ground(world, seen, raster, as_text=as_text))
        self._line_width = min(0.8, max(0.4, 0.4 * self._zoom))

        self._ends = self._to_dots([(stride.start, stride.end) for stride in strides])
        self._ends = self._ends.reshape(-1, 2, 2)
        warmth = np.linspace(0, 1, len(strides), dtype=np.float32)
        first = paint_of(SETTING_OUT)
        last = paint_of(ARRIVING)
        self._colours = pack(first + (last - first) * warmth)[0]

    def _fit(self, seen: Mask, raster: Raster) -> None:
        """Choose the zoom and the place at which all that was seen just fits."""
        cells = np.vstack([np.argwhere(seen)[:, ::-1], [self._start, self._exit]])
        low = np.floor(cells.min(axis=0))
        size = np.floor(cells.max(axis=0)) + 1 - low
        room = np.array([raster.columns, 2 * raster.rows])
        self._zoom = min(MOST_DOTS_PER_CELL, float((room / size).min()))
        self._corner = low - (room / self._zoom - size) / 2

    def _to_dots(self, points: Sequence[object]) -> Places:
        dots: Places = (np.array(points, np.float64).reshape(-1, 2) - self._corner) * self._zoom
        return dots

    def _draw_ground(self, world: World, seen: Mask, raster: Raster, *, as_text: bool) -> Frame:
        if as_text:
            frame = Frame.blank(raster.columns, raster.rows)
            by_cell = Raster.of(raster.columns, raster.rows, 1, 1)
            is_floor = self._sampled(seen[None].astype(np.float32), by_cell)[0] >= 0.5
            frame.glyph[is_floor] = ord("·")
            frame.fg[:] = HIGHEST_FLOOR
            return frame
        ink = paint_of(colours.INK)
        above_ink = (_floor_colours(world) - ink) * seen
        return Frame.over(pack(ink + self._sampled(above_ink, raster)), raster)

    def _sampled(self, cells: Image, raster: Raster) -> Image:
        """Return an image of the level's cells as the map shows it. Beyond the level, it is 0."""
        fine = raster._replace(width=raster.width * SAMPLES, height=raster.height * SAMPLES)
        xs, ys = dots_under(fine)
        columns = np.floor(xs[0] / self._zoom + self._corner[0]).astype(np.intp) + 1
        rows = np.floor(ys[:, 0] / self._zoom + self._corner[1]).astype(np.intp) + 1
        bordered = np.pad(cells, ((0, 0), (1, 1), (1, 1)))
        samples = bordered.take(rows, 1, mode="clip").take(columns, 2, mode="clip")
        return resize(samples, raster.height, raster.width)

    def frame(self, share: float) -> Frame:
        """Return the map with this share of the route drawn."""
        poster = self._ground.copy()
        count = round(share * len(self._strides))
        ends = self._ends[:count]
        if count:
            longest = float(np.abs(ends[:, 1] - ends[:, 0]).max())
            steps = min(poster.frame.columns, 1 + math.ceil(longest * PLOTS_PER_DOT))
            for along in np.linspace(0, 1, steps):
                places = ends[:, 0] + (ends[:, 1] - ends[:, 0]) * along
                poster.plot(places, self._colours[:count], self._line_width, "•")
        was_hurt = np.array([stride.was_hurt for stride in self._strides[:count]], np.bool_)
        poster.plot(ends[was_hurt, 1], colours.RED, 2 * self._line_width, "×")
        self._mark(poster, self._start, "@", colours.WHITE)
        if share >= 1:
            self._mark(poster, self._exit, "X", colours.GREEN)
        return poster.frame

    def _mark(self, poster: Poster, at: Point, letter: str, paper: int) -> None:
        x, y = self._to_dots([at])[0]
        poster.frame.write(int(x), int(y // 2), letter, colours.INK, paper)


def write_key(page: Poster, area: Area) -> None:
    """Say what the map's marks mean, on the one row of an area."""
    entries = (("• your route  ", colours.AMBER), ("× hurt", colours.RED))
    column = area.left + (area.columns - sum(len(text) for text, _ in entries)) // 2
    for text, colour in entries:
        page.frame.write(column, area.top, text, colour)
        column += len(text)


def _floor_colours(world: World) -> Image:
    """Return each cell's colour. The higher its floor, the lighter it is."""
    floor = world.ground.floor
    height = (floor / max(float(floor.max()), 1.0)).astype(np.float32)
    low = paint_of(LOWEST_FLOOR)
    image: Image = low + (paint_of(HIGHEST_FLOOR) - low) * height
    for tile, colour in GROUND_COLOURS.items():
        image[:, world.grid.where(tile)] = paint_of(colour)[:, 0]
    return image
