"""The projection. Its vertical aim is the one that core.ballistics.aim shoots along."""

import math
from functools import cached_property, lru_cache

import numpy as np
from msgspec import Struct

from core.catalog.enemy_type import EYE_HEIGHT
from core.geometry import Point
from core.render.image.frame import Raster
from core.render.image.pixels import Image
from core.world import World

WALL_HEIGHT = 1.6
FALLEN_EYE_HEIGHT = 0.25
NEAR = 0.2
DEFAULT_FOV = 75  # degrees across a view of 16 by 9
NARROWEST, WIDEST = 0.85, 1.3  # on that angle, for views of other shapes
ARMS_LENGTH, LOOMING = 1.7, 0.45  # a figure nearer than that grows at only this rate


class Camera(Struct, frozen=True, dict=True):
    """Sizes are in the raster's pixels, which need not be square."""

    at: Point
    cos: float
    sin: float
    eye: float
    raster: Raster
    focal: float  # across
    horizon: float

    @cached_property
    def focal_down(self) -> float:
        return _downward(self.focal, self.raster)

    @classmethod
    def of(cls, world: World, raster: Raster, fov: float = DEFAULT_FOV) -> "Camera":
        player, shape = world.player, raster.columns / (2 * raster.rows) / (16 / 9)
        half = math.radians(fov) / 2
        half = min(max(math.atan(math.tan(half) * shape), half * NARROWEST), half * WIDEST)
        eye = FALLEN_EYE_HEIGHT if world.outcome == "dead" else EYE_HEIGHT
        cos, sin = math.cos(player.angle), math.sin(player.angle)
        focal = raster.width / 2 / math.tan(half)
        horizon = raster.height / 2 + player.pitch * _downward(focal, raster)
        return cls(player.at, cos, sin, eye, raster, focal, horizon)

    @property
    def width(self) -> int:
        return self.raster.width

    @property
    def height(self) -> int:
        return self.raster.height

    def cell_column(self, column: float) -> float:
        return column * self.raster.columns / self.width

    def cell_row(self, row: float) -> float:
        return row * self.raster.rows / self.height

    def locate(self, point: Point) -> tuple[float, float]:
        """A point's depth, and its offset to the right, in units."""
        dx, dy = point[0] - self.at[0], point[1] - self.at[1]
        return dx * self.cos + dy * self.sin, dy * self.cos - dx * self.sin

    def column(self, depth: float, right: float) -> float:
        return self.width / 2 + right * self.focal / depth

    def row(self, depth: float, height: float) -> float:
        return self.horizon + (self.eye - height) * self.focal_down / depth

    def spread(self) -> Image:
        """Each column's offset to the right, per unit of depth."""
        return _spread(self.width, self.focal)

    def middles(self) -> Image:
        """Of the rows."""
        return np.arange(0.5, self.height, dtype=np.float32)

    def rays(self) -> Image:
        """Each column's direction, one unit of depth long: all the x, then all the y."""
        spread = self.spread()
        return np.array([self.cos - spread * self.sin, self.sin + spread * self.cos])

    def ground_depths(self, rows: Image, ceiling: float = WALL_HEIGHT) -> Image:
        """How far away the floor, or above the horizon the ceiling, is on each of these rows."""
        below = rows - np.float32(self.horizon)
        drop = np.where(below > 0, np.float32(self.eye), np.float32(ceiling - self.eye))
        depths: Image = (
            drop * np.float32(self.focal_down) / np.maximum(np.abs(below), np.float32(0.25))
        )
        return depths


def _downward(focal: float, raster: Raster) -> float:
    columns, rows, width, height = raster
    return focal * (height / (2 * rows)) / (width / columns)


@lru_cache(4)
def _spread(width: int, focal: float) -> Image:
    return (np.arange(width, dtype=np.float32) + np.float32(0.5 - width / 2)) / np.float32(focal)
