"""Paints walls, floor, and ceiling or sky: one texture lookup and one light lookup per pixel."""

import math
from collections.abc import Iterator
from typing import cast

import numpy as np
from numpy.typing import NDArray

from core.catalog.themes import THEMES, Theme
from core.level import Level
from core.render.image.art import Art
from core.render.image.pixels import WHOLE, Image, Pixels, pack, paint_of, resampled
from core.render.paint import textures
from core.render.paint.textures import FLAT_SIZE, SKY_HEIGHT, SKY_WIDTH, WALL_SIZE
from core.render.scene.camera import WALL_HEIGHT, Camera
from core.render.scene.lighting import LightMap, clarity
from core.render.scene.raycast import FAR, Hits

Index = NDArray[np.int32]

BAND_PIXELS = 24_000  # drawn at once: more would fall out of the processor's cache
MIP_LEVELS = 6
MIP_SHARPENING = 0.35
WALL_GAIN = (1.26, 1.06)  # facing east or west, and north or south: the difference shows corners
MUZZLE_GAIN, MUZZLE_REACH = 0.29, 2.5
SKY_SLOPE = 0.75  # the rise, per unit of distance, at which the sky's image ends


def has_sky(level: Level) -> bool:
    """By its theme, or because something in it would not fit under a ceiling."""
    kinds = (level.types[group.type] for group in level.enemies)
    tall = any(kind.lift + kind.height > WALL_HEIGHT for kind in kinds)
    return tall or THEMES[level.theme].ceiling is None


class Scenery:
    def __init__(self, level: Level, art: Art) -> None:
        theme = THEMES[level.theme]
        self._fog = paint_of(theme.fog)
        self._light = LightMap(level)
        # Column by column, since that is how a wall is read.
        mips = [
            pack(mip).T.ravel() for wall in textures.wall_images(theme, art) for mip in _mips(wall)
        ]
        starts = np.cumsum([0, *map(len, mips[:-1])], dtype=np.int32)
        self._walls, self._wall_starts = np.concatenate(mips), starts.reshape(-1, MIP_LEVELS)
        self._floor = _flat(theme.floor, theme, textures.FLOOR_BRIGHTNESS, art)
        self._open_air = has_sky(level)
        if self._open_air or theme.ceiling is None:
            self._above = pack(textures.sky_image(theme))
        else:
            self._above = _flat(theme.ceiling, theme, textures.CEILING_BRIGHTNESS, art)

    def paint(self, camera: Camera, hits: Hits, *, muzzle_flash: bool) -> Pixels:
        pixels = np.empty((camera.height, camera.width), np.uint32)
        rows = np.arange(0.5, camera.height, dtype=np.float32)[:, None]

        def wall_edge(depth: float, height: float) -> int:
            return min(camera.height, max(0, math.ceil(camera.row(depth, height) - 0.5)))

        nearest, furthest = float(hits.depth.min()), float(hits.depth.max())
        above = slice(0, min(camera.height, wall_edge(furthest, WALL_HEIGHT) + 1))
        below = slice(max(0, wall_edge(furthest, 0) - 1), camera.height)
        if self._open_air:
            pixels[above] = self._sky(camera, rows[above, 0])
        else:
            self._ground(pixels[above], self._above, camera, hits, rows[above], muzzle_flash)
        self._ground(pixels[below], self._floor, camera, hits, rows[below], muzzle_flash)
        between = slice(wall_edge(nearest, WALL_HEIGHT), wall_edge(nearest, 0))
        self._wall(pixels[between], camera, hits, rows[between], muzzle_flash)
        return pixels

    def _air(self, depth: Image, flash: bool) -> tuple[Image, Pixels]:
        """The share of a surface's light that arrives, and the fog that is added to it."""
        clear = clarity(depth)
        fog = pack(self._fog * (1 - clear).ravel()).reshape(depth.shape)
        return clear * _muzzle_gain(depth) if flash else clear, fog

    def _ground(
        self, out: Pixels, flat: Pixels, camera: Camera, hits: Hits, rows: Image, flash: bool
    ) -> None:
        depths = np.minimum(camera.ground_depths(rows), np.float32(2 * FAR))
        gain, fog = self._air(depths, flash)
        gains = (gain * WHOLE).astype(np.uint16)
        # Between a pixel's width on the ground and its much greater length.
        footprint = depths * np.sqrt(depths / camera.eye) * (FLAT_SIZE / _sharpness(camera))
        starts = _mip_level(footprint * 0.8) * np.int32(FLAT_SIZE * FLAT_SIZE)
        reach, light = depths * FLAT_SIZE, self._light.samples
        shift = (FLAT_SIZE // self._light.scale).bit_length() - 1
        for band in _bands(out):
            x = (reach[band] * hits.dx + np.float32(camera.at[0] * FLAT_SIZE)).astype(np.int32)
            y = (reach[band] * hits.dy + np.float32(camera.at[1] * FLAT_SIZE)).astype(np.int32)
            lamps = light.take((y >> shift) * light.shape[1] + (x >> shift), mode="clip")
            x &= FLAT_SIZE - 1
            y &= FLAT_SIZE - 1
            y *= FLAT_SIZE
            y += x
            y += starts[band]
            lit = flat.take(y, mode="clip").view(np.uint8).astype(np.uint16)
            lit *= lamps.view(np.uint8)
            lit >>= 7
            lit *= gains[band]
            lit >>= 7
            np.add(_narrowed(lit, fog[band]), fog[band], out=out[band])

    def _wall(self, out: Pixels, camera: Camera, hits: Hits, rows: Image, flash: bool) -> None:
        facing = np.abs(np.where(hits.faces_x, hits.dx, hits.dy))
        texels = hits.depth * (WALL_SIZE / WALL_HEIGHT / _sharpness(camera)) / np.sqrt(facing)
        mip = _mip_level(texels)
        size = WALL_SIZE >> mip
        across = (np.floor(hits.along * (WALL_SIZE / 2)).astype(np.int32) & WALL_SIZE - 1) >> mip
        starts = self._wall_starts[hits.surface, mip] + across * size
        per_row = (hits.depth * size / (camera.focal_down * WALL_HEIGHT)).astype(np.float32)
        at_top = size * (1 - camera.eye / WALL_HEIGHT) - camera.horizon * per_row
        at_top = (at_top + 1).astype(np.float32)  # one more, as the cast to whole rounds toward 0
        gain, fog = self._air(hits.depth, flash)
        gain = gain * np.where(hits.faces_x, *map(np.float32, WALL_GAIN))
        lamps = self._wall_lamps(camera, hits).view(np.uint8)
        gains = (lamps * (gain / 2).repeat(4)).astype(np.uint16)  # halved, to fit sixteen bits
        for band in _bands(out):
            down = (rows[band] * per_row + at_top).astype(np.int32)
            down -= 1
            is_wall = down.view(np.uint32) < size.view(np.uint32)  # negatives wrap to huge
            down += starts
            lit = self._walls.take(down, mode="clip").view(np.uint8).astype(np.uint16)
            lit *= gains
            lit >>= 6
            np.copyto(out[band], _narrowed(lit, fog) + fog, where=is_wall)

    def _sky(self, camera: Camera, rows: Image) -> Pixels:
        turn = math.atan2(camera.sin, camera.cos) + np.arctan(camera.spread())
        across = np.floor(turn * (SKY_WIDTH / math.tau)).astype(np.int32) % SKY_WIDTH
        rise = (camera.horizon - rows) / (camera.focal_down * SKY_SLOPE)
        down = (np.clip(1 - rise, 0, 1) * (SKY_HEIGHT - 1)).astype(np.int32)
        return self._above.take(across, axis=1).take(down, axis=0)

    def _wall_lamps(self, camera: Camera, hits: Hits) -> Pixels:
        light, scale = self._light.samples, self._light.scale
        x = camera.at[0] + hits.depth * hits.dx - np.sign(hits.dx) * hits.faces_x * 0.2
        y = camera.at[1] + hits.depth * hits.dy - np.sign(hits.dy) * ~hits.faces_x * 0.2
        places = (y * scale).astype(np.int32) * light.shape[1] + (x * scale).astype(np.int32)
        return cast(Pixels, light.take(places, mode="clip"))


def _bands(pixels: Pixels) -> Iterator[slice]:
    rows = max(1, BAND_PIXELS // pixels.shape[1])
    return (slice(start, start + rows) for start in range(0, len(pixels), rows))


def _narrowed(lit: NDArray[np.uint16], fog: Pixels) -> Pixels:
    """Back to a byte a channel, leaving room for the fog."""
    room = 255 - int(fog.view(np.uint8).max(initial=0))
    return np.minimum(lit, np.full(lit.shape[1], room, np.uint16)).astype(np.uint8).view(np.uint32)


def _sharpness(camera: Camera) -> float:
    return math.sqrt(camera.focal * camera.focal_down)


def _mips(image: Image) -> Iterator[Image]:
    for _ in range(MIP_LEVELS):
        yield image
        rows = image[:, ::2] + image[:, 1::2]
        image = _crisp(rows[:, :, ::2] + rows[:, :, 1::2])


def _flat(name: str, theme: Theme, brightness: float, art: Art) -> Pixels:
    """Every mip level at the full size, so that one sum finds a texel in any of them."""
    image = textures.flat_image(name, theme.floor_colour, brightness, art)
    return np.stack([resampled(pack(mip), FLAT_SIZE, FLAT_SIZE) for mip in _mips(image)])


def _crisp(sums: Image) -> Image:
    """The mean of four texels, with some of the contrast that averaging took put back."""
    around = sum(np.roll(sums, shift, axis) for shift in (-1, 1) for axis in (1, 2)) / 4
    return np.clip((sums + (sums - around) * MIP_SHARPENING) / 4, 0, 255).astype(np.float32)


def _mip_level(texels_per_pixel: Image) -> Index:
    level = np.log2(np.maximum(texels_per_pixel, 1))
    return cast(Index, np.minimum(level, MIP_LEVELS - 1).astype(np.int32))


def _muzzle_gain(depth: Image) -> Image:
    return cast(Image, 1 + MUZZLE_GAIN / (1 + np.square(depth / np.float32(MUZZLE_REACH))))
