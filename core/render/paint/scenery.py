"""Paints walls, floor, and ceiling or sky: one texture lookup and one light lookup per pixel."""

import math
from typing import cast

import numpy as np
from numpy.typing import NDArray

from core.catalog.themes import THEMES
from core.level import Level
from core.render.image.art import Art
from core.render.image.frame import Image, paint_of
from core.render.paint import textures
from core.render.paint.textures import FLAT_SIZE, SKY_HEIGHT, SKY_WIDTH, WALL_SIZE
from core.render.scene.camera import WALL_HEIGHT, Camera
from core.render.scene.lighting import LightMap, clarity
from core.render.scene.raycast import Hits

Index = NDArray[np.int32]

MIP_LEVELS = 6
MIP_SHARPENING = 0.35
WALL_GAIN = (1.26, 1.06)  # facing east or west, and north or south: the difference shows corners
MUZZLE_GAIN, MUZZLE_REACH = 0.3, 2.5
SKY_SLOPE = 0.75  # the rise, per unit of distance, at which the sky's image ends


def has_sky(level: Level) -> bool:
    """By its theme, or because something in it would not fit under a ceiling."""
    kinds = (level.types[group.type] for group in level.enemies)
    tall = any(kind.lift + kind.height > WALL_HEIGHT for kind in kinds)
    return tall or THEMES[level.theme].ceiling is None


class Scenery:
    def __init__(self, level: Level, art: Art) -> None:
        theme = THEMES[level.theme]
        self._open_air = has_sky(level)
        self._fog = paint_of(theme.fog)
        self._light = LightMap(level)
        self._parts: list[Image] = []
        self._walls = np.array(
            [self._add_mips(image) for image in textures.wall_images(theme, art)]
        )
        floor = textures.flat_image(theme.floor, theme.floor_colour, textures.FLOOR_BRIGHTNESS, art)
        self._floor = self._ceiling = self._add_mips(floor)
        if self._open_air or theme.ceiling is None:
            self._sky = self._add(textures.sky_image(theme))
        else:
            brightness = textures.CEILING_BRIGHTNESS
            ceiling = textures.flat_image(theme.ceiling, theme.floor_colour, brightness, art)
            self._ceiling = self._add_mips(ceiling)
        self._atlas = np.concatenate(self._parts, axis=1)
        self._parts.clear()

    def _add(self, image: Image) -> int:
        self._parts.append(image.reshape(3, -1))
        return sum(part.shape[1] for part in self._parts[:-1])

    def _add_mips(self, image: Image) -> Index:
        starts = []
        for _ in range(MIP_LEVELS):
            starts.append(self._add(image))
            rows = image[:, ::2] + image[:, 1::2]
            image = _crisp(rows[:, :, ::2] + rows[:, :, 1::2])
        return np.array(starts, np.int32)

    def paint(self, camera: Camera, hits: Hits, *, muzzle_flash: bool) -> Image:
        rows = np.arange(camera.height, dtype=np.float32)[:, None] + np.float32(0.5)
        depths = camera.ground_depths(rows)
        texel, lamp = self._ground(camera, hits, rows, depths)
        clear = clarity(depths)
        gain = _muzzle_gain(depths) * clear if muzzle_flash else clear.copy()
        if self._open_air:
            above = min(camera.height, max(0, math.ceil(camera.horizon - 0.5)))
            texel[:above] = self._sky_texels(camera, rows[:above])
            lamp[:above], clear[:above], gain[:above] = self._light.samples.shape[1] - 1, 1, 1

        # How far down the wall each pixel is, in texels of the column's mip level.
        mip = self._wall_mips(camera, hits)
        size = WALL_SIZE >> mip
        per_row = hits.depth * size.astype(np.float32) / np.float32(camera.focal * WALL_HEIGHT)
        at_horizon = (size * (1 - camera.eye / WALL_HEIGHT)).astype(np.float32)
        down = np.floor((rows - np.float32(camera.horizon)) * per_row + at_horizon).astype(np.int32)
        is_wall = down.view(np.uint32) < size.view(np.uint32)  # negatives wrap to huge
        across = (np.floor(hits.along * (WALL_SIZE / 2)).astype(np.int32) & WALL_SIZE - 1) >> mip
        np.copyto(texel, down * size + (self._walls[hits.surface, mip] + across), where=is_wall)
        np.copyto(lamp, self._wall_lamps(camera, hits), where=is_wall)

        wall_clear = clarity(hits.depth)
        wall_gain = wall_clear * np.where(hits.faces_x, *map(np.float32, WALL_GAIN))
        if muzzle_flash:
            wall_gain *= _muzzle_gain(hits.depth)
        image: Image = self._atlas.take(texel.astype(np.intp), axis=1, mode="clip")
        image *= self._light.samples.take(lamp.astype(np.intp), axis=1, mode="clip")
        image *= np.where(is_wall, wall_gain, gain)
        image += self._fog * np.where(is_wall, 1 - wall_clear, 1 - clear)
        return image

    def _ground(
        self, camera: Camera, hits: Hits, rows: Image, depths: Image
    ) -> tuple[Index, Index]:
        below = rows > camera.horizon
        # Between a pixel's width on the ground and its much greater length.
        footprint = depths * np.sqrt(depths / camera.eye) * (FLAT_SIZE / camera.focal)
        mip = _mip_level(footprint * 0.8)
        reach = depths * FLAT_SIZE
        x = (reach * hits.dx + camera.at[0] * FLAT_SIZE).astype(np.int32)
        y = (reach * hits.dy + camera.at[1] * FLAT_SIZE).astype(np.int32)
        texel = ((y & FLAT_SIZE - 1) >> mip) * (FLAT_SIZE >> mip)
        texel += (x & FLAT_SIZE - 1) >> mip
        texel += np.where(below, self._floor[mip], self._ceiling[mip])
        shift = (FLAT_SIZE // self._light.scale).bit_length() - 1
        return texel, (y >> shift) * self._light.width + (x >> shift)

    def _sky_texels(self, camera: Camera, rows: Image) -> Index:
        turn = math.atan2(camera.sin, camera.cos) + np.arctan(camera.spread())
        across = np.floor(turn * (SKY_WIDTH / math.tau)).astype(np.int32) % SKY_WIDTH
        rise = (camera.horizon - rows) / (camera.focal * SKY_SLOPE)
        down = (np.clip(1 - rise, 0, 1) * (SKY_HEIGHT - 1)).astype(np.int32)
        texels: Index = down * SKY_WIDTH + (across + self._sky)
        return texels

    def _wall_mips(self, camera: Camera, hits: Hits) -> Index:
        facing = np.abs(np.where(hits.faces_x, hits.dx, hits.dy))
        return _mip_level(hits.depth * (WALL_SIZE / WALL_HEIGHT / camera.focal) / np.sqrt(facing))

    def _wall_lamps(self, camera: Camera, hits: Hits) -> Index:
        light, before = self._light, hits.depth
        x = camera.at[0] + before * hits.dx - np.sign(hits.dx) * hits.faces_x * 0.2
        y = camera.at[1] + before * hits.dy - np.sign(hits.dy) * ~hits.faces_x * 0.2
        lamps: Index = (y * light.scale).astype(np.int32) * light.width
        return cast(Index, lamps + (x * light.scale).astype(np.int32))


def _crisp(sums: Image) -> Image:
    """The mean of four texels, with some of the contrast that averaging took put back."""
    around = sum(np.roll(sums, shift, axis) for shift in (-1, 1) for axis in (1, 2)) / 4
    return np.clip((sums + (sums - around) * MIP_SHARPENING) / 4, 0, 255).astype(np.float32)


def _mip_level(texels_per_pixel: Image) -> Index:
    level = np.log2(np.maximum(texels_per_pixel, 1))
    return cast(Index, np.minimum(level, MIP_LEVELS - 1).astype(np.int32))


def _muzzle_gain(depth: Image) -> Image:
    return cast(Image, 1 + MUZZLE_GAIN / (1 + np.square(depth / np.float32(MUZZLE_REACH))))
