"""A level's light, worked out once: coloured pools round its lamps, and shade in its corners."""

from typing import cast

import numpy as np

from core.catalog.themes import LIT_WALL, PROPS, THEMES
from core.geometry import SIDES, Point, centre_of
from core.level import Level
from core.render.image.colours import XTERM, mix
from core.render.image.pixels import WHOLE, Image, Pixels, average, pack, paint_of
from core.space import tiles
from core.space.grid import Grid

INDOORS, OUTDOORS = 0.9, 1.02  # ambient light
BRIGHTEST = 1.55
WALL_LAMP, EXIT_GLOW = (0xFFE2B0, 4.0), (0xB0FFB8, 2.5)  # colour, reach
MOST_LAMPS = 300
MOST_SAMPLES, FINEST = 400_000, 16  # in all, and along a cell
HALF_LIGHT_DISTANCE = 18.0  # Doom's own fade is far steeper, and murky at this size


def clarity(depth: Image) -> Image:
    """The share of a surface's colour that gets through the fog."""
    return cast(Image, 1 / (1 + np.square(depth / np.float32(HALF_LIGHT_DISTANCE))))


class LightMap:
    def __init__(self, level: Level) -> None:
        grid = Grid(list(level.rows))
        self.scale = next(s for s in (8, 4, 2) if grid.codes.size * s * s <= MOST_SAMPLES)
        blocks = self._enlarge((grid.walls.mask & ~grid.where(tiles.DOORS)).astype(np.float32))
        ambient = INDOORS if THEMES[level.theme].ceiling else OUTDOORS
        light = np.full((3, *blocks.shape), ambient, np.float32)
        for at, colour, reach in _lamps(level, grid)[:MOST_LAMPS]:
            self._shine(light, grid, at, colour, reach)
        light = np.minimum(_blur(light, self.scale // 2), BRIGHTEST)
        light *= 1 - 0.5 * _blur(blocks, max(1, self.scale // 2))
        self.samples = pack(light * WHOLE)  # each channel is a factor
        while self.scale < FINEST and self.samples.size * 4 <= MOST_SAMPLES:
            self.samples, self.scale = _doubled(_doubled(self.samples).T).T.copy(), self.scale * 2

    def _enlarge(self, cells: Image) -> Image:
        return cells.repeat(self.scale, axis=0).repeat(self.scale, axis=1)

    def _shine(self, light: Image, grid: Grid, at: Point, colour: int, reach: float) -> None:
        walls, scale = grid.walls, self.scale
        xs = range(max(0, int(at[0] - reach)), min(walls.width, int(at[0] + reach) + 1))
        ys = range(max(0, int(at[1] - reach)), min(walls.height, int(at[1] + reach) + 1))
        seen = np.array([[walls.clear_line(at, centre_of((x, y))) for x in xs] for y in ys])
        if not seen.any():
            return
        # Walls beside lit floor count as lit, or blurring would dim the floor at their foot.
        beside = _blur(seen.astype(np.float32), 1) > 0.01
        seen |= beside & walls.mask[ys.start : ys.stop, xs.start : xs.stop]
        rows, columns = (slice(span.start * scale, span.stop * scale) for span in (ys, xs))
        y, x = np.ogrid[rows, columns]
        distance = np.hypot((x + 0.5) / scale - at[0], (y + 0.5) / scale - at[1])
        strength = np.clip(1 - distance / reach, 0, 1) ** 1.7 * self._enlarge(seen)
        light[:, rows, columns] += paint_of(colour) / 255 * strength * 0.9


def _lamps(level: Level, grid: Grid) -> list[tuple[Point, int, float]]:
    lamps = [
        (placed.at, mix(XTERM[prop.colour], 0xFFFFFF, 0.25), prop.light)
        for placed in level.props
        if (prop := PROPS[placed.type]).light
    ]
    for characters, (colour, reach) in ((tiles.EXIT, EXIT_GLOW), (LIT_WALL + "8", WALL_LAMP)):
        lamps += [
            ((x + 0.5 + 0.6 * dx, y + 0.5 + 0.6 * dy), colour, reach)
            for x, y in level.cells(characters)[:MOST_LAMPS]
            for dx, dy in SIDES
            if grid.is_floor((x + dx, y + dy))
        ]
    return lamps


def _doubled(samples: Pixels) -> Pixels:
    """With a row between each two."""
    rows = samples.repeat(2, axis=0)
    rows[1:-1:2] = average(samples[:-1], samples[1:])
    return rows


def _blur(image: Image, radius: int) -> Image:
    for axis in (image.ndim - 2, image.ndim - 1):
        index = np.arange(image.shape[axis])
        total = image.copy()
        for offset in range(1, radius + 1):
            total += image.take(index + offset, axis, mode="clip")
            total += image.take(index - offset, axis, mode="clip")
        image = total / np.float32(2 * radius + 1)
    return image
