"""Paints walls: each column's texture and light are worked out once, for every layer together."""

from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from core.catalog.themes import Rgb
from core.render.image.pixels import Image, Mask, Pixels, bands, narrowed
from core.render.paint.atlas import MIP_LEVELS, Atlas
from core.render.paint.distance import air_at, mip_level, sharpness
from core.render.paint.textures import WALL_SIZE
from core.render.scene.camera import WALL_HEIGHT, Camera
from core.render.scene.hits import Hits, Surface
from core.render.scene.lighting import LightMap

# Facing north or south, and east or west: the difference shows corners. Halved, to fit 16 bits.
_GAINS = np.array([1.06, 1.26], np.float32) / 2
# Texel rows are lifted clear of 0, as the cast to whole rounds toward it.
_LIFT, _UPPER_LIFT = 1, 16 * WALL_SIZE


class Columns(NamedTuple):
    """Of wall, ready to paint. They are shaped as the hits were."""

    starts: NDArray[np.int32]  # of a strip of texels
    sizes: NDArray[np.int32]
    at_top: Image  # how far down the strip the view's top is
    per_row: Image
    gains: NDArray[np.uint16]  # four to a column
    fog: Pixels
    room: int

    def part(self, layer: int, columns: slice) -> "Columns":
        channels = slice(4 * columns.start, 4 * columns.stop)
        own = layer, columns
        return Columns(
            self.starts[own], self.sizes[own], self.at_top[own], self.per_row[own],
            self.gains[layer, channels], self.fog[own], self.room,
        )  # fmt: skip


class Walls:
    def __init__(self, atlases: list[Atlas], light: LightMap, fog: Rgb) -> None:
        self._light, self._fog = light, fog
        mips = [mip for atlas in atlases for mip in atlas.walls]
        starts = np.cumsum([0, *map(len, mips[:-1])], dtype=np.int32)
        self._texels = np.concatenate(mips)
        self._starts = starts.reshape(len(atlases), Surface.SECRET + 1, MIP_LEVELS)

    def columns(self, camera: Camera, hits: Hits, glow: float) -> Columns:
        depth, toward = hits.depth, np.where(hits.faces_x, hits.dx, hits.dy)
        mip = mip_level(
            depth * (WALL_SIZE / WALL_HEIGHT / sharpness(camera)) / np.sqrt(np.abs(toward))
        )
        sizes = WALL_SIZE >> mip
        across = (np.floor(hits.along * (WALL_SIZE / 2)).astype(np.int32) & WALL_SIZE - 1) >> mip
        starts = self._starts[hits.theme, hits.surface, mip] + across * sizes
        scale = sizes.astype(np.float32)
        per_row = depth * scale / (camera.focal_down * WALL_HEIGHT)
        at_top = scale * (1 - camera.eye / WALL_HEIGHT) - camera.horizon * per_row
        gain, fog, room = air_at(depth, self._fog, glow)
        gain *= _GAINS.take(hits.faces_x)
        gains = self._lamps(camera, hits, toward).view(np.uint8) * gain.repeat(4, axis=-1)
        return Columns(starts, sizes, at_top, per_row, gains.astype(np.uint16), fog, room)

    def paint(self, out: Pixels, columns: Columns, rows: Image, mask: Mask | None = None) -> None:
        """From the floor to a door's height or, with a mask, wherever that says."""
        starts, sizes, at_top, per_row, gains, fog, room = columns
        at_top = at_top + (_LIFT if mask is None else _UPPER_LIFT)
        for band in bands(out):
            exact = rows[band, None] * per_row
            exact += at_top
            down = exact.astype(np.int32)
            if mask is None:
                down -= _LIFT
                is_wall = down.view(np.uint32) < sizes.view(np.uint32)  # negatives wrap to huge
            else:
                down &= sizes - 1
                is_wall = mask[band]
            down += starts
            lit = self._texels.take(down, mode="clip").view(np.uint8).astype(np.uint16)
            lit *= gains
            lit >>= 6
            np.copyto(out[band], narrowed(lit, room) + fog, where=is_wall)

    def _lamps(self, camera: Camera, hits: Hits, toward: Image) -> Pixels:
        """The light a little in front of each."""
        light, scale = self._light.samples, self._light.scale
        back = np.copysign(np.float32(0.2), toward)
        back_x = back * hits.faces_x
        x = (camera.at[0] + hits.depth * hits.dx - back_x) * scale
        y = (camera.at[1] + hits.depth * hits.dy - (back - back_x)) * scale
        places = y.astype(np.int32) * light.shape[1] + x.astype(np.int32)
        return cast(Pixels, light.take(places, mode="clip"))
