"""Paints walls, floor, and ceiling or sky: one texture lookup and one light lookup per pixel."""

import math
from typing import cast

import numpy as np
from numpy.typing import NDArray

from core.render.image.pixels import Image, Mask, Pixels
from core.render.paint.atlas import MIP_LEVELS, Atlas
from core.render.paint.distance import air_at, ground_rows, mip_level, sharpness
from core.render.paint.ground import Ground
from core.render.paint.textures import FLAT_SIZE, SKY_HEIGHT, SKY_WIDTH, WALL_SIZE
from core.render.scene.camera import WALL_HEIGHT, Camera
from core.render.scene.glows import glows_of, waver
from core.render.scene.hits import Hits, Patch, Surface, patch_between
from core.render.scene.layout import Layout, Zone
from core.render.scene.lighting import LightMap
from core.render.scene.sight import Sight

Index = NDArray[np.int32]

BAND_PIXELS = 24_000  # drawn at once: more would fall out of the processor's cache
# Facing north or south, and east or west: the difference shows corners. Halved, to fit 16 bits.
_WALL_GAINS = np.array([1.06, 1.26], np.float32) / 2
SKY_SLOPE = 0.75  # the rise, per unit of distance, at which the sky's image ends
FLAT_TEXELS = MIP_LEVELS * FLAT_SIZE * FLAT_SIZE
# A pit's far side fades into the dark: depths below its rim, and the colour down to each.
PIT_DEPTHS, PIT_COLOURS = (0.06, 0.2, 0.38, 0.6), (0xB89870, 0x70503A, 0x482C20, 0x281410, 0x030204)


class Scenery:
    def __init__(self, layout: Layout, atlases: list[Atlas]) -> None:
        self.layout, self._atlases = layout, atlases
        self._fog = layout.themes[0].fog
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
        with self._light.lit_by(glows, camera.at, sight.cast.hits, wavering):
            return self._paint(sight, self._floors)

    def _paint(self, sight: Sight, floors: Ground) -> Pixels:
        camera, hits, overhead = sight.camera, sight.cast.hits, sight.cast.overhead
        pixels = np.zeros((camera.height, camera.width), np.uint32)
        rows = camera.middles()

        def wall_edge(depth: float, height: float) -> int:
            return min(camera.height, max(0, math.ceil(camera.row(depth, height) - 0.5)))

        nearest, furthest = float(hits.depth.min()), float(hits.depth.max())
        if overhead is None:
            above = slice(0, min(camera.height, wall_edge(furthest, WALL_HEIGHT) + 1))
            self._roof(pixels[above], self.layout.zones[0], sight, above, slice(None))
        below = slice(max(0, wall_edge(furthest, 0) - 1), camera.height)
        self._ground(pixels[below], floors.flats, sight, hits, below, WALL_HEIGHT, floors)
        between = slice(wall_edge(nearest, WALL_HEIGHT), wall_edge(nearest, 0))
        self._wall(pixels[between], sight, hits, rows[between])
        for zone, spans in overhead.roofs.items() if overhead else ():
            if patch := patch_between(rows, spans):
                roof = np.empty(patch.mask.shape, np.uint32)
                self._roof(roof, zone, sight, patch.rows, patch.columns)
                np.copyto(_box(pixels, patch), roof, where=patch.mask)
        for upper, span in overhead.walls if overhead else ():
            if patch := patch_between(rows, [span]):
                part = upper.part(patch.columns)
                self._wall(_box(pixels, patch), sight, part, rows[patch.rows], patch.mask)
        return pixels

    def _roof(self, out: Pixels, zone: Zone, sight: Sight, rows: slice, columns: slice) -> None:
        atlas = self._atlases[zone.theme]
        if zone.sky:
            out[:] = _sky(atlas.sky, sight.camera, sight.camera.middles()[rows], columns)
        else:
            self._ground(
                out, atlas.ceiling, sight, sight.cast.hits.part(columns), rows, zone.height
            )

    def _ground(
        self,
        out: Pixels,
        flat: Pixels,
        sight: Sight,
        hits: Hits,
        rows: slice,
        ceiling: float,
        floors: Ground | None = None,
    ) -> None:
        camera, varies = sight.camera, floors is not None and len(flat) > 1
        ground = ground_rows(camera, ceiling, self._fog, sight.hand.glow)
        for band in _bands(out):
            part = slice(rows.start + band.start, rows.start + band.stop)
            reach = ground.reach[part]
            x, y, lamps = self._under(camera, reach * hits.dx, reach * hits.dy)
            x &= FLAT_SIZE - 1
            y &= FLAT_SIZE - 1
            y *= FLAT_SIZE
            y += x
            y += ground.starts[part]
            if varies:
                slots = lamps.view(np.int32) >> 24
                y += slots * FLAT_TEXELS
            texels = flat.take(y, mode="clip")
            if floors and varies and floors.first_pit < len(flat):
                self._sink(texels, slots >= floors.first_pit, camera, hits, reach, floors)
            lit = texels.view(np.uint8).astype(np.uint16)
            lit *= lamps.view(np.uint8).astype(np.uint16)
            lit >>= 7
            lit *= ground.gains[part]
            lit >>= 7
            room = min(ground.rooms[part])
            np.add(_narrowed(lit, room), ground.fog[part], out=out[band])

    def _under(self, camera: Camera, east: Image, south: Image) -> tuple[Index, Index, Pixels]:
        """The texel, and the light, so many texels from the viewer. It spoils those it is given."""
        light, shift = self._light.samples, (FLAT_SIZE // self._light.scale).bit_length() - 1
        east += camera.at[0] * FLAT_SIZE
        south += camera.at[1] * FLAT_SIZE
        x, y = east.astype(np.int32), south.astype(np.int32)
        places = y >> shift
        places *= light.shape[1]
        places += x >> shift
        return x, y, light.take(places, mode="clip")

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
        camera, depth = sight.camera, hits.depth
        toward = np.where(hits.faces_x, hits.dx, hits.dy)
        mip = mip_level(
            depth * (WALL_SIZE / WALL_HEIGHT / sharpness(camera)) / np.sqrt(np.abs(toward))
        )
        size = WALL_SIZE >> mip
        across = (np.floor(hits.along * (WALL_SIZE / 2)).astype(np.int32) & WALL_SIZE - 1) >> mip
        starts = self._wall_starts[hits.theme, hits.surface, mip] + across * size
        scale = size.astype(np.float32)
        per_row = depth * scale / (camera.focal_down * WALL_HEIGHT)
        # Lifted clear of 0, as the cast to whole rounds toward it.
        at_top = scale * (1 - camera.eye / WALL_HEIGHT) - camera.horizon * per_row
        at_top += 1 if mask is None else 16 * WALL_SIZE
        gain, fog, room = air_at(depth, self._fog, sight.hand.glow)
        gain *= _WALL_GAINS.take(hits.faces_x)
        lamps = self._wall_lamps(camera, hits, toward).view(np.uint8)
        gains = (lamps * gain.repeat(4)).astype(np.uint16)
        for band in _bands(out):
            exact = rows[band, None] * per_row
            exact += at_top
            down = exact.astype(np.int32)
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
            np.copyto(out[band], _narrowed(lit, room) + fog, where=is_wall)

    def _wall_lamps(self, camera: Camera, hits: Hits, toward: Image) -> Pixels:
        """The light a little in front of each."""
        light, scale = self._light.samples, self._light.scale
        back = np.copysign(np.float32(0.2), toward)
        back_x = back * hits.faces_x
        x = (camera.at[0] + hits.depth * hits.dx - back_x) * scale
        y = (camera.at[1] + hits.depth * hits.dy - (back - back_x)) * scale
        places = y.astype(np.int32) * light.shape[1] + x.astype(np.int32)
        return cast(Pixels, light.take(places, mode="clip"))


def _bands(pixels: Pixels) -> list[slice]:
    rows, count = max(1, BAND_PIXELS // pixels.shape[1]), len(pixels)
    return [slice(start, min(count, start + rows)) for start in range(0, count, rows)]


def _narrowed(lit: NDArray[np.uint16], room: int) -> Pixels:
    """Back to a byte a channel, leaving room for the fog."""
    most = np.empty_like(lit)  # against a scalar, the minimum is ten times slower
    most.fill(room)
    np.minimum(lit, most, out=lit)
    return lit.astype(np.uint8).view(np.uint32)


def _box(pixels: Pixels, patch: Patch) -> Pixels:
    return pixels[patch.rows, patch.columns]


def _sky(image: Pixels, camera: Camera, rows: Image, columns: slice) -> Pixels:
    turn = math.atan2(camera.sin, camera.cos) + np.arctan(camera.spread()[columns])
    across = np.floor(turn * (SKY_WIDTH / math.tau)).astype(np.int32) % SKY_WIDTH
    rise = (camera.horizon - rows) / (camera.focal_down * SKY_SLOPE)
    down = (np.minimum(np.maximum(1 - rise, 0), 1) * (SKY_HEIGHT - 1)).astype(np.int32)
    return image.take(across, axis=1).take(down, axis=0)
