"""Projects the world onto the picture, with the vertical aim that `core.ballistics.aim` uses."""

import math
from functools import lru_cache

from msgspec import Struct

from core.geometry import Point
from core.render.image.frame import Raster
from core.render.kernels.view import ARMS_LENGTH, View
from core.world import World

DEFAULT_FOV = 75  # A view of 16 by 9 spans this many degrees.
# A view of another shape is no narrower or wider than these shares of that angle.
NARROWEST = 0.85
WIDEST = 1.3
# A monster nearer than ARMS_LENGTH grows at only this share of the true rate.
LOOMING = 0.45


class Camera(Struct, frozen=True):
    """Projects points onto columns and rows of samples, which need not be square."""

    at: Point
    eye: float  # This is the eye's height above the level's zero.
    cos: float
    sin: float
    raster: Raster  # This is the size of the finished picture.
    samples: tuple[int, int]  # Each pixel has this many samples across and down.
    focal: float  # One unit covers this many columns, at a depth of one unit.
    focal_down: float  # One unit covers this many rows, at a depth of one unit.
    horizon: float

    @classmethod
    def of(
        cls,
        world: World,
        raster: Raster,
        fov: float = DEFAULT_FOV,
        samples: tuple[int, int] = (1, 1),
    ) -> "Camera":
        """Return the player's camera."""
        player = world.player
        focal = raster.width * samples[0] / 2 / math.tan(_half_angle(raster, fov))
        focal_down = focal * squeeze(raster, samples)
        return cls(
            at=player.at,
            eye=float(player.view_height),
            cos=math.cos(player.angle),
            sin=math.sin(player.angle),
            raster=raster,
            samples=samples,
            focal=focal,
            focal_down=focal_down,
            horizon=raster.height * samples[1] / 2 + player.pitch * focal_down,
        )

    @property
    def width(self) -> int:
        return self.raster.width * self.samples[0]

    @property
    def height(self) -> int:
        return self.raster.height * self.samples[1]

    def for_kernels(self) -> View:
        return View(
            x=float(self.at[0]),
            y=float(self.at[1]),
            eye=self.eye,
            cos=self.cos,
            sin=self.sin,
            focal=self.focal,
            focal_down=self.focal_down,
            horizon=self.horizon,
            width=self.width,
            height=self.height,
            samples_across=self.samples[0],
            samples_down=self.samples[1],
        )

    def cell_column(self, column: float) -> float:
        """Return the terminal's column that a column of samples falls in."""
        return column * self.raster.columns / self.width

    def cell_row(self, row: float) -> float:
        """Return the terminal's row that a row of samples falls in."""
        return row * self.raster.rows / self.height

    def locate(self, point: Point) -> tuple[float, float]:
        """Return a point's depth, and its offset to the right, in units."""
        dx, dy = point[0] - self.at[0], point[1] - self.at[1]
        return dx * self.cos + dy * self.sin, dy * self.cos - dx * self.sin

    def column(self, depth: float, right: float) -> float:
        return self.width / 2 + right * self.focal / depth

    def row(self, depth: float, height: float) -> float:
        return self.horizon + (self.eye - height) * self.focal_down / depth


def looming_depth(depth: float) -> float:
    """Return the depth at which a monster is drawn, which is further off if it is very near."""
    return depth if depth >= ARMS_LENGTH else ARMS_LENGTH - (ARMS_LENGTH - depth) * LOOMING


@lru_cache(8)
def squeeze(raster: Raster, samples: tuple[int, int]) -> float:
    """Return a sample's width over its height. A terminal's cell is half as wide as it is tall."""
    in_cell_across = raster.width * samples[0] / raster.columns
    in_cell_down = raster.height * samples[1] / raster.rows
    return in_cell_down / 2 / in_cell_across


def turn_to_place(raster: Raster, fov: float, across: float) -> float:
    """Return the turn that moves the middle of a view to this share of the way from its left."""
    return math.atan((1 - 2 * across) * math.tan(_half_angle(raster, fov)))


@lru_cache(8)
def _half_angle(raster: Raster, fov: float) -> float:
    """Return half the angle across the view, which is wider in a wider window."""
    chosen = math.radians(fov) / 2
    shape = raster.columns / (2 * raster.rows) / (16 / 9)
    fitted = math.atan(math.tan(chosen) * shape)
    return min(max(fitted, chosen * NARROWEST), chosen * WIDEST)
