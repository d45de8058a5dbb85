"""A level's light, worked out once: coloured pools round its lamps, and shade in its corners."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import cast

import numpy as np
from numpy.typing import NDArray

from core.catalog.themes import LIT_WALL, PROPS
from core.geometry import SIDES, Point, centre_of
from core.level import Level
from core.render.image.colours import XTERM, mix
from core.render.image.pixels import RGB, WHOLE, Image, Pixels, T, average, darkened, pack, paint_of
from core.render.scene.glows import Glow
from core.render.scene.hits import Hits
from core.render.scene.layout import Layout
from core.space import tiles
from core.space.grid import Grid

INDOORS, OUTDOORS = 0.9, 1.02  # ambient light
BRIGHTEST = 1.55
CORNER_SHADE = 0.47  # the light that is lost where there is wall all round
DARKEST = 0.2  # of the usual light, in an area with none: black would hide the way
WALL_LAMP, EXIT_GLOW = (0xFFE2B0, 4.0), (0xB0FFB8, 2.5)  # colour, reach
MOST_LAMPS = 300
MOST_SAMPLES, FINEST = 400_000, 16  # in all, and along a cell
HALF_LIGHT_DISTANCE = 18.0  # Doom's own fade is far steeper, and murky at this size


def clarity(depth: Image) -> Image:
    """The share of a surface's colour that gets through the fog."""
    return cast(Image, 1 / (1 + np.square(depth / np.float32(HALF_LIGHT_DISTANCE))))


class LightMap:
    """Each sample's three low bytes are factors on a colour. Its top byte is the painter's own."""

    def __init__(self, layout: Layout) -> None:
        level = layout.level
        grid = level.grid()
        # It is smooth, so it is worked out coarsely and then enlarged.
        self.scale = next(s for s in (4, 2) if grid.codes.size * s * s <= MOST_SAMPLES)
        blocks = self._enlarge((grid.walls.mask & ~grid.where(tiles.DOORS)).astype(np.float32))
        light = np.stack([self._enlarge(plane) for plane in _ambient(layout, grid)])
        for at, colour, reach in _lamps(level, grid)[:MOST_LAMPS]:
            self._shine(light, grid, at, colour, reach)
        light = np.minimum(_blur(light, self.scale // 2), BRIGHTEST)
        light *= 1 - CORNER_SHADE * _blur(blocks, self.scale // 2)
        self.samples = pack(light * WHOLE)  # each channel is a factor
        while self.scale < FINEST and self.samples.size * 4 <= MOST_SAMPLES:
            self.samples, self.scale = _doubled(_doubled(self.samples).T).T.copy(), self.scale * 2
        self._flicker = layout.flicker if layout.flicker.any() else None
        self._unsteady = self.samples * self._enlarge(layout.flicker)

    def mark(self, cells: NDArray[np.uint8]) -> None:
        self.samples = self.samples & RGB | self._enlarge(cells).astype(np.uint32) << np.uint32(24)

    @contextmanager
    def lit_by(self, glows: list[Glow], viewer: Point, hits: Hits, waver: float) -> Iterator[None]:
        """For one frame."""
        kept = []
        if waver < 1 and (box := self._flickering_in_view(viewer, hits)):
            kept.append((part := self.samples[box], part.copy()))
            part -= darkened(self._unsteady[box], WHOLE - int(WHOLE * waver))
        for at, colour, reach, strength in glows:
            pool, room = _pool(colour, round(reach * self.scale), strength)
            top, left = (int(value * self.scale) - len(pool) // 2 for value in reversed(at))
            part = self.samples[max(0, top) : top + len(pool), max(0, left) : left + len(pool)]
            own = np.s_[max(0, -top) :, 4 * max(0, -left) :]
            fit = np.s_[: part.shape[0], : 4 * part.shape[1]]
            kept.append((part, part.copy()))
            channels = part.view(np.uint8)
            np.add(np.minimum(channels, room[own][fit]), pool[own][fit], out=channels)
        try:
            yield
        finally:
            for part, before in reversed(kept):
                part[:] = before

    def _flickering_in_view(self, viewer: Point, hits: Hits) -> tuple[slice, slice] | None:
        if self._flicker is None:
            return None
        (top, bottom), (left, right) = (
            (max(0, int(at + min(0, reach.min()) - 0.3)), int(at + max(0, reach.max()) + 1.3))
            for at, reach in ((viewer[1], hits.depth * hits.dy), (viewer[0], hits.depth * hits.dx))
        )
        rows, columns = self._flicker[top:bottom, left:right].nonzero()
        if not rows.size:
            return None
        scale = self.scale
        return (
            slice((top + rows[0]) * scale, (top + rows[-1] + 1) * scale),
            slice((left + columns.min()) * scale, (left + columns.max() + 1) * scale),
        )

    def _enlarge(self, cells: NDArray[T]) -> NDArray[T]:
        return cells.repeat(self.scale, axis=0).repeat(self.scale, axis=1)

    def _shine(self, light: Image, grid: Grid, at: Point, colour: int, reach: float) -> None:
        walls, scale = grid.walls, self.scale
        xs = range(max(0, int(at[0] - reach)), min(walls.width, int(at[0] + reach) + 1))
        ys = range(max(0, int(at[1] - reach)), min(walls.height, int(at[1] + reach) + 1))
        solid = walls.mask[ys.start : ys.stop, xs.start : xs.stop]
        seen = ~solid
        for y, x in np.argwhere(seen).tolist():
            centre = centre_of((xs[x], ys[y]))
            seen[y, x] = math.dist(at, centre) < reach + 1 and walls.clear_line(at, centre)
        if not seen.any():
            return
        # Walls beside lit floor count as lit, or blurring would dim the floor at their foot.
        beside = seen.copy()
        for lines in (beside, beside.T):
            before = lines.copy()
            lines[1:] |= before[:-1]
            lines[:-1] |= before[1:]
        seen |= beside & solid
        rows, columns = (slice(span.start * scale, span.stop * scale) for span in (ys, xs))
        strength = _falloff((at[0] - xs.start, at[1] - ys.start), seen.shape, scale, reach)
        light[:, rows, columns] += paint_of(colour) / 255 * (strength * self._enlarge(seen))


@lru_cache(32)
def _falloff(at: Point, cells: tuple[int, int], scale: int, reach: float) -> Image:
    y, x = (np.arange(0.5, count * scale, dtype=np.float32) / scale for count in cells)
    distance = np.hypot(x - at[0], y[:, None] - at[1])
    return cast(Image, np.maximum(1 - distance / reach, 0) ** 1.7 * 0.9)


def _ambient(layout: Layout, grid: Grid) -> Image:
    """For each cell. Harmful liquid glows."""
    outdoors = np.array([zone.sky for zone in layout.zones])[layout.zone_of]
    light = np.where(outdoors, OUTDOORS, INDOORS) * (DARKEST + (1 - DARKEST) * layout.light)
    light, clear = light.astype(np.float32), (~grid.walls.mask).astype(np.float32)
    # A wall is as light as the floor beside it, or a dark room would have bright edges.
    beside = _blur(light * clear, 1) / np.maximum(_blur(clear, 1), 1e-3)
    light = np.stack([np.where(grid.walls.mask, np.maximum(beside, DARKEST), light)] * 3)
    if (liquid := grid.where(tiles.LIQUID)).any():
        colours = np.array([paint_of(t.liquid.colour).ravel() / 255 for t in layout.themes])
        glow = (colours[layout.theme_of] * liquid[..., None]).transpose(2, 0, 1)
        light = np.maximum(light, liquid * 0.9) + np.minimum(
            _blur(glow.astype(np.float32), 1), 0.35
        )
    return light


@lru_cache(64)
def _pool(colour: int, radius: int, strength: float) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """A pool of light as bytes, and the most that each byte under it may be."""
    y, x = np.ogrid[-radius : radius + 1, -radius : radius + 1]
    falloff = np.clip(1 - np.hypot(x, y) / radius, 0, 1) ** 1.5 * strength * WHOLE / 255
    pool = pack((paint_of(colour) * falloff).astype(np.float32)).view(np.uint8)
    return pool, np.tile(
        np.array([int(BRIGHTEST * WHOLE)] * 3 + [255], np.uint8), 2 * radius + 1
    ) - pool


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
    """Each row becomes two, which lean a quarter of the way to their neighbours."""
    rows, upper, lower = samples.repeat(2, axis=0), samples[:-1], samples[1:]
    between = upper + lower - average(upper, lower)  # rounded up, as the next step rounds down
    rows[1:-1:2], rows[2::2] = average(upper, between), average(between, lower)
    return rows


def _blur(image: Image, radius: int) -> Image:
    for axis in (image.ndim - 2, image.ndim - 1):
        length, before = image.shape[axis], (slice(None),) * axis
        padded = np.pad(image, [(radius * (n == axis),) * 2 for n in range(image.ndim)], "edge")
        image = padded[(*before, slice(length))].copy()
        for offset in range(1, 2 * radius + 1):
            image += padded[(*before, slice(offset, offset + length))]
    image /= (2 * radius + 1) ** 2
    return image
