"""The projection, as the kernels see it."""

import math
from typing import NamedTuple

from core.render.compiled import helper, int32

NEAR = 0.2  # No figure that is nearer than this is drawn.
FAR = 40.0  # No ray goes further than this many cells.
ARMS_LENGTH = 1.7  # A nearer monster is drawn smaller than it is, to be seen whole.


class View(NamedTuple):
    """Where the eye is, and how the world falls on a picture made of samples.

    Depth is always measured along the line of sight, not along a ray, so walls stay straight.
    """

    x: float
    y: float
    eye: float  # The eye is this far above the level's zero.
    cos: float
    sin: float
    focal: float  # At a depth of one unit, one unit covers this many columns.
    focal_down: float  # It covers this many rows.
    horizon: float  # This row is level with the eye.
    width: int
    height: int
    samples_across: int  # A pixel that is finally shown is this many samples wide.
    samples_down: int


@helper
def ray_of(view: View, column: int) -> tuple[float, float]:
    """Return how far a column's ray goes east and south for each unit of depth."""
    right = (column + 0.5 - view.width / 2) / view.focal
    return view.cos - right * view.sin, view.sin + right * view.cos


@helper
def row_of(view: View, depth: float, height: float) -> int:
    """Return the first row whose middle is below a point at this depth and height."""
    return math.ceil(view.horizon + (view.eye - height) * view.focal_down / depth - 0.5)


@helper
def height_at(view: View, depth: float, row: int) -> float:
    """Return the height of what a row shows at this depth."""
    return view.eye + (view.horizon - 0.5 - int32(row)) * (depth / view.focal_down)


@helper
def depth_of_plane(view: View, height: float, row: int) -> float:
    """Return the depth at which a row meets a floor or a ceiling of this height."""
    from_horizon = max(abs(view.horizon - 0.5 - int32(row)), 0.25)
    return abs(view.eye - height) * view.focal_down / from_horizon


@helper
def clamp(value: int, lowest: int, highest: int) -> int:
    return max(lowest, min(value, highest))
