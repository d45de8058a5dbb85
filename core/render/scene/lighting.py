"""Works out a level's light once: coloured pools round its lamps, and shade in its corners."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.catalog.themes import LIT_WALL, PROPS
from core.geometry import SIDES, Point, centre_of
from core.level import Level
from core.render.image.art import enlarged
from core.render.image.colours import XTERM, from_channels, mix
from core.render.image.pixels import Image, Mask, T, pack, paint_of
from core.render.kernels.light import BRIGHTEST, FLICKERS, FULL_LIGHT, Lighting, add_glow
from core.render.scene.glows import glows_of, waver
from core.render.scene.layout import Layout
from core.render.scene.scene import Scene
from core.space import tiles
from core.space.grid import Grid

INDOOR_LIGHT = 0.9
OUTDOOR_LIGHT = 1.02
DARKEST = 0.2  # An area with no light has this share of the usual, since black would hide the way.
DARKEST_IN_GLYPHS = 0.45
CORNER_SHADE = 0.55  # A floor with wall all round it would lose this share of its light.
STEP_AS_WALL = 0.5  # A step this high shades the floor at its foot as much as a wall does.
LAMP_STRENGTH = 0.9
LIQUID_LIGHT = 0.9  # Harmful liquid is never darker than this.
LIQUID_GLOW = 0.35  # It adds up to this much of its colour to what is beside it.
MOST_LAMPS = 300
MOST_SAMPLES = 400_000  # The light of a whole level has at most this many samples.
FINEST = 16  # Light has at most this many samples along a cell.


class Lamp(NamedTuple):
    at: Point
    colour: int
    reach: float


# The walls with these characters shine, each with a colour and a reach.
SHINING_WALLS = ((tiles.EXIT, 0xB0FFB8, 2.5), (LIT_WALL + "8", 0xFFE2B0, 4.0))


class LightMap:
    """Holds the colour of the light over a level, at several samples to a cell."""

    def __init__(self, layout: Layout, light: Image) -> None:
        self._per_cell = light.shape[1] // layout.light.shape[0]
        self._samples = pack(light * FULL_LIGHT)
        if layout.flicker.any():
            self._samples[_repeated(layout.flicker, self._per_cell)] |= np.uint32(FLICKERS)
        self._fog = from_channels(layout.themes[0].fog)

    @classmethod
    def with_lamps(cls, layout: Layout) -> "LightMap":
        """Return the light that textures are drawn in."""
        grid = layout.first_grid
        # Light is smooth, so it is worked out coarsely and then enlarged.
        coarse = _finest_scale(layout, 4)
        light = _repeated(_ambient(layout, grid), coarse)
        for lamp in _lamps(layout.level, grid)[:MOST_LAMPS]:
            _shine(light, grid, lamp, coarse)
        light = np.minimum(_blur(light, coarse // 2), BRIGHTEST)
        light *= 1 - CORNER_SHADE * _enclosure(layout, grid, coarse)
        return cls(layout, enlarged(light, _finest_scale(layout, FINEST) // coarse))

    @classmethod
    def of_areas(cls, layout: Layout) -> "LightMap":
        """Return the plainer light that glyphs are drawn in, which has no lamps or shade."""
        light = DARKEST_IN_GLYPHS + (1 - DARKEST_IN_GLYPHS) * layout.light
        return cls(layout, _repeated(np.stack([light] * 3), _finest_scale(layout, 4)))

    @contextmanager
    def lighting(self, scene: Scene) -> Iterator[Lighting]:
        """Add the light of a scene's bolts and blasts, and take it away again afterwards."""
        covered = []
        for glow in glows_of(scene.world, steady=scene.steady):
            x, y = int(glow.at[0] * self._per_cell), int(glow.at[1] * self._per_cell)
            radius = round(glow.reach * self._per_cell)
            rows = slice(max(0, y - radius), y + radius + 1)
            columns = slice(max(0, x - radius), x + radius + 1)
            part = self._samples[rows, columns]
            covered.append((part, part.copy()))
            add_glow(self._samples, x, y, radius, glow.colour, glow.strength)
        flicker = 1.0 if scene.steady else waver(scene.world.tick)
        height, width = self._samples.shape
        samples = self._samples.ravel()
        try:
            yield Lighting(
                samples, width, height, self._per_cell, flicker, scene.hand.glow, self._fog
            )
        finally:
            for part, before in reversed(covered):
                part[:] = before


def _finest_scale(layout: Layout, wanted: int) -> int:
    """Return the samples along a cell: as many as are wanted, or fewer on a large map."""
    while layout.light.size * wanted * wanted > MOST_SAMPLES:
        wanted //= 2
    return wanted


def _repeated(cells: NDArray[T], scale: int) -> NDArray[T]:
    return cells.repeat(scale, axis=-2).repeat(scale, axis=-1)


def _ambient(layout: Layout, grid: Grid) -> Image:
    """Return each cell's light, before any lamp is lit."""
    usual = np.where(layout.relief.sky, OUTDOOR_LIGHT, INDOOR_LIGHT).astype(np.float32)
    light = usual * (DARKEST + (1 - DARKEST) * layout.light)
    # A wall is as light as the floor beside it, or a dark room would have bright edges.
    is_open = (~grid.walls.mask).astype(np.float32)
    beside = _blur(light * is_open, 1) / np.maximum(_blur(is_open, 1), 1e-3)
    light = np.where(grid.walls.mask, np.maximum(beside, DARKEST), light)
    coloured: Image = np.stack([light] * 3)

    liquid = grid.where(tiles.LIQUID)
    if liquid.any():
        paints = np.hstack([paint_of(theme.liquid.colour)[:, 0] for theme in layout.themes])
        glow: Image = (paints[:, layout.theme] * liquid / 255).astype(np.float32)
        coloured[:, liquid] = np.maximum(coloured[:, liquid], LIQUID_LIGHT)
        coloured += np.minimum(_blur(glow, 1), LIQUID_GLOW)
    return coloured


def _enclosure(layout: Layout, grid: Grid, scale: int) -> Image:
    """Return how far each sample is hemmed in by walls and higher floors, from 0 to 1."""
    walls = grid.walls.mask & ~grid.where(tiles.DOORS)
    wall_share = _blur(_repeated(walls, scale).astype(np.float32), scale // 2)
    if not layout.relief.floor.any():
        return wall_share
    is_open = _repeated(~walls, scale)
    floor = _repeated(layout.relief.floor.astype(np.float32), scale)
    floor_around = _blur(floor * is_open, scale // 2) / np.maximum(1 - wall_share, 1e-3)
    step_share = np.clip((floor_around - floor) / STEP_AS_WALL, 0, 0.5) * is_open
    enclosure: Image = np.minimum(wall_share + step_share, 1)
    return enclosure


def _lamps(level: Level, grid: Grid) -> list[Lamp]:
    lamps = []
    for placed in level.props:
        prop = PROPS[placed.type]
        if prop.light:
            lamps.append(Lamp(placed.at, mix(XTERM[prop.colour], 0xFFFFFF, 0.25), prop.light))
    for characters, colour, reach in SHINING_WALLS:
        for y, x in np.argwhere(grid.where(characters))[:MOST_LAMPS].tolist():
            for dx, dy in SIDES:
                if grid.is_floor((x + dx, y + dy)):
                    lamps.append(Lamp((x + 0.5 + 0.6 * dx, y + 0.5 + 0.6 * dy), colour, reach))
    return lamps


def _shine(light: Image, grid: Grid, lamp: Lamp, scale: int) -> None:
    """Add a lamp's light to the cells that it can see."""
    x, y = lamp.at
    xs = range(max(0, int(x - lamp.reach)), min(grid.walls.width, int(x + lamp.reach) + 1))
    ys = range(max(0, int(y - lamp.reach)), min(grid.walls.height, int(y + lamp.reach) + 1))
    lit = _cells_lit(grid, lamp, xs, ys)
    if not lit.any():
        return
    strength = _falloff((x - xs.start, y - ys.start), lit.shape, scale, lamp.reach)
    box = np.s_[:, ys.start * scale : ys.stop * scale, xs.start * scale : xs.stop * scale]
    light[box] += paint_of(lamp.colour) / 255 * (strength * _repeated(lit, scale))


def _cells_lit(grid: Grid, lamp: Lamp, xs: range, ys: range) -> Mask:
    solid = grid.walls.mask[ys.start : ys.stop, xs.start : xs.stop]
    lit = ~solid
    for row, column in np.argwhere(lit).tolist():
        centre = centre_of((xs[column], ys[row]))
        is_near = math.dist(lamp.at, centre) < lamp.reach + 1
        lit[row, column] = is_near and grid.walls.clear_line(lamp.at, centre)
    # Walls beside lit floor count as lit, or blurring would dim the floor at their foot.
    beside = lit.copy()
    for lines in (beside, beside.T):
        before = lines.copy()
        lines[1:] |= before[:-1]
        lines[:-1] |= before[1:]
    return lit | (beside & solid)


@lru_cache(32)
def _falloff(at: Point, cells: tuple[int, int], scale: int, reach: float) -> Image:
    """Return a lamp's strength at each sample of a box of cells."""
    y = np.arange(0.5, cells[0] * scale, dtype=np.float32) / scale
    x = np.arange(0.5, cells[1] * scale, dtype=np.float32) / scale
    distance = np.hypot(x - at[0], y[:, None] - at[1])
    nearness = np.maximum(1 - distance / reach, 0)
    strength: Image = (nearness**1.7 * LAMP_STRENGTH).astype(np.float32)
    return strength


def _blur(image: Image, radius: int) -> Image:
    """Return the mean of the square round each sample, over the last two axes."""
    for _ in range(2):
        length = image.shape[-2]
        padded = image.take(np.arange(-radius, length + radius), axis=-2, mode="clip")
        total: Image = padded[..., :length, :].copy()
        for offset in range(1, 2 * radius + 1):
            total += padded[..., offset : offset + length, :]
        total *= np.float32(1 / (2 * radius + 1))
        image = total.swapaxes(-1, -2)
    return np.ascontiguousarray(image)
