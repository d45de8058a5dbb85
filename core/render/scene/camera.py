"""The projection. Its vertical aim is the one that core.ballistics.aim shoots along."""

import math
from dataclasses import dataclass

import numpy as np

from core.catalog.enemy_type import EYE_HEIGHT
from core.geometry import Point
from core.render.image.frame import Image
from core.world import World

WALL_HEIGHT = 1.6
FALLEN_EYE_HEIGHT = 0.25
NEAR = 0.2
FOCAL_PER_HEIGHT = 1.36  # about 40° from top to bottom, within the limits across
NARROWEST, WIDEST = math.radians(60), math.radians(100)


@dataclass(frozen=True, slots=True)
class Camera:
    """Sizes are in square pixels: one across a cell, and two down it."""

    at: Point
    cos: float
    sin: float
    eye: float
    width: int
    height: int
    focal: float
    horizon: float

    @classmethod
    def of(cls, world: World, columns: int, rows: int) -> "Camera":
        player, half = world.player, columns / 2
        focal = 2 * rows * FOCAL_PER_HEIGHT
        focal = min(max(focal, half / math.tan(WIDEST / 2)), half / math.tan(NARROWEST / 2))
        eye = FALLEN_EYE_HEIGHT if world.outcome == "dead" else EYE_HEIGHT
        cos, sin = math.cos(player.angle), math.sin(player.angle)
        return cls(player.at, cos, sin, eye, columns, 2 * rows, focal, rows + player.pitch * focal)

    def locate(self, point: Point) -> tuple[float, float]:
        """A point's depth, and its offset to the right, in units."""
        dx, dy = point[0] - self.at[0], point[1] - self.at[1]
        return dx * self.cos + dy * self.sin, dy * self.cos - dx * self.sin

    def column(self, depth: float, right: float) -> float:
        return self.width / 2 + right * self.focal / depth

    def row(self, depth: float, height: float) -> float:
        return self.horizon + (self.eye - height) * self.focal / depth

    def spread(self) -> Image:
        """Each column's offset to the right, per unit of depth."""
        columns = np.arange(self.width, dtype=np.float32)
        return (columns + np.float32(0.5 - self.width / 2)) / np.float32(self.focal)

    def rays(self) -> tuple[Image, Image]:
        """Each column's direction, one unit of depth long."""
        spread = self.spread()
        return self.cos - spread * self.sin, self.sin + spread * self.cos

    def ground_depths(self, rows: Image) -> Image:
        """How far away the floor, or above the horizon the ceiling, is on each of these rows."""
        below = rows - np.float32(self.horizon)
        drop = np.where(below > 0, np.float32(self.eye), np.float32(WALL_HEIGHT - self.eye))
        depths: Image = drop * np.float32(self.focal) / np.maximum(np.abs(below), np.float32(0.25))
        return depths
