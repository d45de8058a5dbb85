"""Paints walls, floor, and ceiling or sky: one texture lookup and one light lookup per pixel."""

import math

import numpy as np
from numpy.typing import NDArray

from core.render.image.pixels import Image, Mask, Pixels, bands, narrowed
from core.render.paint.atlas import MIP_LEVELS, Atlas
from core.render.paint.distance import ground_rows
from core.render.paint.ground import Ground
from core.render.paint.textures import FLAT_SIZE, SKY_HEIGHT, SKY_WIDTH
from core.render.paint.walls import Walls
from core.render.scene.camera import WALL_HEIGHT, Camera
from core.render.scene.glows import glows_of, waver
from core.render.scene.hits import Hits
from core.render.scene.layout import Layout, Zone
from core.render.scene.lighting import LightMap
from core.render.scene.overhead import Patch
from core.render.scene.sight import Sight

Index = NDArray[np.int32]

SKY_SLOPE = 0.75  # the rise, per unit of distance, at which the sky's image ends
FLAT_TEXELS = MIP_LEVELS * FLAT_SIZE * FLAT_SIZE
# A pit's far side fades into the dark: depths below its rim, and the colour down to each.
PIT_DEPTHS, PIT_COLOURS = (0.06, 0.2, 0.38, 0.6), (0xB89870, 0x70503A, 0x482C20, 0x281410, 0x030204)


class Scenery:
    def __init__(self, layout: Layout, atlases: list[Atlas]) -> None:
        self.layout, self._atlases = layout, atlases
        self._fog = layout.themes[0].fog
        self._light = LightMap(layout)
        self._walls = Walls(atlases, self._light, self._fog)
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
        if overhead is None:
            columns = self._walls.columns(camera, hits, sight.hand.glow)
            self._walls.paint(pixels[between], columns, rows[between])
            return pixels
        roofs, uppers = overhead.patches(rows)
        columns = self._walls.columns(camera, hits.over(overhead.walls), sight.hand.glow)
        self._walls.paint(pixels[between], columns.part(0, slice(0, camera.width)), rows[between])
        for zone, patch in roofs:
            roof = np.empty(patch.mask.shape, np.uint32)
            self._roof(roof, zone, sight, patch.rows, patch.columns)
            np.copyto(_box(pixels, patch), roof, where=patch.mask)
        for layer, patch in uppers.items():
            part = columns.part(1 + layer, patch.columns)
            self._walls.paint(_box(pixels, patch), part, rows[patch.rows], patch.mask)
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
        for band in bands(out):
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
            np.add(narrowed(lit, room), ground.fog[part], out=out[band])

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


def _box(pixels: Pixels, patch: Patch) -> Pixels:
    return pixels[patch.rows, patch.columns]


def _sky(image: Pixels, camera: Camera, rows: Image, columns: slice) -> Pixels:
    turn = math.atan2(camera.sin, camera.cos) + np.arctan(camera.spread()[columns])
    across = np.floor(turn * (SKY_WIDTH / math.tau)).astype(np.int32) % SKY_WIDTH
    rise = (camera.horizon - rows) / (camera.focal_down * SKY_SLOPE)
    down = (np.minimum(np.maximum(1 - rise, 0), 1) * (SKY_HEIGHT - 1)).astype(np.int32)
    return image.take(across, axis=1).take(down, axis=0)
