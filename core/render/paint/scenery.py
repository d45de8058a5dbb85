"""Paints walls, floor, and ceiling or sky: one texture lookup and one light lookup per pixel."""

import math
from collections.abc import Iterator
from typing import cast

import numpy as np
from numpy.typing import NDArray

from core.render.image.pixels import WHOLE, Image, Mask, Pixels, pack, paint_of
from core.render.paint.atlas import MIP_LEVELS, Atlas
from core.render.paint.ground import Ground
from core.render.paint.textures import FLAT_SIZE, SKY_HEIGHT, SKY_WIDTH, WALL_SIZE
from core.render.scene.camera import WALL_HEIGHT, Camera
from core.render.scene.glows import glows_of, waver
from core.render.scene.hits import FAR, Hits, Patch, Surface, patch_between
from core.render.scene.layout import Layout, Zone
from core.render.scene.lighting import LightMap, clarity
from core.render.scene.sight import Sight

Index = NDArray[np.int32]

BAND_PIXELS = 24_000  # drawn at once: more would fall out of the processor's cache
WALL_GAIN = (1.26, 1.06)  # facing east or west, and north or south: the difference shows corners
MUZZLE_GAIN, MUZZLE_REACH = 0.2, 2.5
SKY_SLOPE = 0.75  # the rise, per unit of distance, at which the sky's image ends
FLAT_TEXELS = MIP_LEVELS * FLAT_SIZE * FLAT_SIZE
# A pit's far side fades into the dark: depths below its rim, and the colour down to each.
PIT_DEPTHS, PIT_COLOURS = (0.06, 0.2, 0.38, 0.6), (0xB89870, 0x70503A, 0x482C20, 0x281410, 0x030204)


class Scenery:
    def __init__(self, layout: Layout, atlases: list[Atlas]) -> None:
        self.layout, self._atlases = layout, atlases
        self._fog = paint_of(layout.themes[0].fog)
        self._light = LightMap(layout)
        mips = [mip for atlas in atlases for mip in atlas.walls]
        starts = np.cumsum([0, *map(len, mips[:-1])], dtype=np.int32)
        self._walls = np.concatenate(mips)
        self._wall_starts = starts.reshape(len(atlases), Surface.SECRET + 1, MIP_LEVELS)
        self._floors: Ground | None = None

    def paint(self, sight: Sight) -> Pixels:
        world, camera = sight.world, sight.camera
        if self._floors is None or self._floors.walls is not world.grid.walls:
            self._floors = Ground(world.grid, self.layout, self._atlases)
            self._light.mark(self._floors.slots)
        self._floors.flow(world.tick)
        glows, wavering = (
            glows_of(world, steady=sight.steady),
            1 if sight.steady else waver(world.tick),
        )
        with self._light.lit_by(glows, camera.at, wavering):
            return self._paint(sight, self._floors)

    def _paint(self, sight: Sight, floors: Ground) -> Pixels:
        camera, hits, overhead = sight.camera, sight.cast.hits, sight.cast.overhead
        pixels = np.zeros((camera.height, camera.width), np.uint32)
        rows = np.arange(0.5, camera.height, dtype=np.float32)

        def wall_edge(depth: float, height: float) -> int:
            return min(camera.height, max(0, math.ceil(camera.row(depth, height) - 0.5)))

        nearest, furthest = float(hits.depth.min()), float(hits.depth.max())
        if overhead is None:
            above = slice(0, min(camera.height, wall_edge(furthest, WALL_HEIGHT) + 1))
            self._roof(pixels[above], self.layout.zones[0], sight, rows[above], slice(None))
        below = slice(max(0, wall_edge(furthest, 0) - 1), camera.height)
        self._ground(pixels[below], floors.flats, sight, hits, rows[below], WALL_HEIGHT, floors)
        between = slice(wall_edge(nearest, WALL_HEIGHT), wall_edge(nearest, 0))
        self._wall(pixels[between], sight, hits, rows[between])
        for zone, spans in overhead.roofs.items() if overhead else ():
            if patch := patch_between(rows, spans):
                roof = np.empty(patch.mask.shape, np.uint32)
                self._roof(roof, zone, sight, rows[patch.rows], patch.columns)
                np.copyto(_box(pixels, patch), roof, where=patch.mask)
        for upper, span in overhead.walls if overhead else ():
            if patch := patch_between(rows, [span]):
                part = upper.part(patch.columns)
                self._wall(_box(pixels, patch), sight, part, rows[patch.rows], patch.mask)
        return pixels

    def _roof(self, out: Pixels, zone: Zone, sight: Sight, rows: Image, columns: slice) -> None:
        atlas = self._atlases[zone.theme]
        if zone.sky:
            out[:] = _sky(atlas.sky, sight.camera, rows, columns)
        else:
            self._ground(
                out, atlas.ceiling, sight, sight.cast.hits.part(columns), rows, zone.height
            )

    def _air(self, depth: Image, glow: float) -> tuple[Image, Pixels]:
        """The share of a surface's light that arrives, and the fog that is added to it."""
        clear = clarity(depth)
        fog = pack(self._fog * (1 - clear).ravel()).reshape(depth.shape)
        return clear * _muzzle_gain(depth, glow) if glow else clear, fog

    def _ground(
        self,
        out: Pixels,
        flat: Pixels,
        sight: Sight,
        hits: Hits,
        rows: Image,
        ceiling: float,
        floors: Ground | None = None,
    ) -> None:
        camera, varies = sight.camera, floors is not None and len(flat) > 1
        depths = np.minimum(camera.ground_depths(rows[:, None], ceiling), np.float32(2 * FAR))
        gain, fog = self._air(depths, sight.hand.glow)
        gains = (gain * WHOLE).astype(np.uint16)
        # Between a pixel's width on the ground and its much greater length.
        drop = camera.eye if floors else ceiling - camera.eye
        footprint = depths * np.sqrt(depths / drop) * (FLAT_SIZE / _sharpness(camera))
        starts = _mip_level(footprint * 0.8) * np.int32(FLAT_SIZE * FLAT_SIZE)
        reach = depths * FLAT_SIZE
        for band in _bands(out):
            x, y, lamps = self._under(camera, reach[band] * hits.dx, reach[band] * hits.dy)
            x &= FLAT_SIZE - 1
            y &= FLAT_SIZE - 1
            y *= FLAT_SIZE
            y += x
            y += starts[band]
            if varies:
                slots = lamps.view(np.int32) >> 24
                y += slots * FLAT_TEXELS
            texels = flat.take(y, mode="clip")
            if floors and varies and floors.first_pit < len(flat):
                self._sink(texels, slots >= floors.first_pit, camera, hits, reach[band], floors)
            lit = texels.view(np.uint8).astype(np.uint16)
            lit *= lamps.view(np.uint8)
            lit >>= 7
            lit *= gains[band]
            lit >>= 7
            np.add(_narrowed(lit, fog[band]), fog[band], out=out[band])

    def _under(self, camera: Camera, east: Image, south: Image) -> tuple[Index, Index, Pixels]:
        """The texel, and the light, so many texels from the viewer."""
        light, shift = self._light.samples, (FLAT_SIZE // self._light.scale).bit_length() - 1
        x = (east + np.float32(camera.at[0] * FLAT_SIZE)).astype(np.int32)
        y = (south + np.float32(camera.at[1] * FLAT_SIZE)).astype(np.int32)
        return x, y, light.take((y >> shift) * light.shape[1] + (x >> shift), mode="clip")

    def _sink(
        self, texels: Pixels, pit: Mask, camera: Camera, hits: Hits, reach: Image, floors: Ground
    ) -> None:
        """Follow each ray on below the floor, to see how far down it meets the pit's side."""
        rows, columns = pit.nonzero()
        if rows.size:
            further = 1 + np.array(PIT_DEPTHS, np.float32)[:, None] / np.float32(camera.eye)
            far = further * reach[rows, 0]
            lamps = self._under(camera, far * hits.dx[columns], far * hits.dy[columns])[2]
            falling = np.logical_and.accumulate(lamps >> 24 >= floors.first_pit).sum(axis=0)
            texels[pit] = np.array(PIT_COLOURS, np.uint32)[falling]

    def _wall(
        self, out: Pixels, sight: Sight, hits: Hits, rows: Image, mask: Mask | None = None
    ) -> None:
        """From the floor to a door's height or, with a mask, wherever that says."""
        camera = sight.camera
        facing = np.abs(np.where(hits.faces_x, hits.dx, hits.dy))
        texels = hits.depth * (WALL_SIZE / WALL_HEIGHT / _sharpness(camera)) / np.sqrt(facing)
        mip = _mip_level(texels)
        size = WALL_SIZE >> mip
        across = (np.floor(hits.along * (WALL_SIZE / 2)).astype(np.int32) & WALL_SIZE - 1) >> mip
        starts = self._wall_starts[hits.theme, hits.surface, mip] + across * size
        per_row = (hits.depth * size / (camera.focal_down * WALL_HEIGHT)).astype(np.float32)
        at_top = size * (1 - camera.eye / WALL_HEIGHT) - camera.horizon * per_row
        # Lifted clear of 0, as the cast to whole rounds toward it.
        at_top = (at_top + (1 if mask is None else 16 * WALL_SIZE)).astype(np.float32)
        gain, fog = self._air(hits.depth, sight.hand.glow)
        gain = gain * np.where(hits.faces_x, *map(np.float32, WALL_GAIN))
        lamps = self._wall_lamps(camera, hits).view(np.uint8)
        gains = (lamps * (gain / 2).repeat(4)).astype(np.uint16)  # halved, to fit sixteen bits
        for band in _bands(out):
            down = (rows[band, None] * per_row + at_top).astype(np.int32)
            if mask is None:
                down -= 1
                is_wall = down.view(np.uint32) < size.view(np.uint32)  # negatives wrap to huge
            else:
                down &= size - 1
                is_wall = mask[band]
            down += starts
            lit = self._walls.take(down, mode="clip").view(np.uint8).astype(np.uint16)
            lit *= gains
            lit >>= 6
            np.copyto(out[band], _narrowed(lit, fog) + fog, where=is_wall)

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


def _mip_level(texels_per_pixel: Image) -> Index:
    level = np.log2(np.maximum(texels_per_pixel, 1))
    return cast(Index, np.minimum(level, MIP_LEVELS - 1).astype(np.int32))


def _muzzle_gain(depth: Image, glow: float) -> Image:
    return cast(Image, 1 + MUZZLE_GAIN * glow / (1 + np.square(depth / np.float32(MUZZLE_REACH))))


def _box(pixels: Pixels, patch: Patch) -> Pixels:
    return pixels[patch.rows, patch.columns]


def _sky(image: Pixels, camera: Camera, rows: Image, columns: slice) -> Pixels:
    turn = math.atan2(camera.sin, camera.cos) + np.arctan(camera.spread()[columns])
    across = np.floor(turn * (SKY_WIDTH / math.tau)).astype(np.int32) % SKY_WIDTH
    rise = (camera.horizon - rows) / (camera.focal_down * SKY_SLOPE)
    down = (np.clip(1 - rise, 0, 1) * (SKY_HEIGHT - 1)).astype(np.int32)
    return image.take(across, axis=1).take(down, axis=0)
