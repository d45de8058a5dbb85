"""Lights a model, and draws it from one side."""

import numpy as np
from numpy.typing import NDArray

from tools.myths.solids import Cloud, Floats, rotation

# The view tilts down by this many degrees, to show a long body's depth from in front.
LOOK_DOWN = 9.0
KEY = np.array([-0.48, 0.66, 0.58], np.float32)  # The key light comes from this direction.
# This direction is halfway from the key light to the eye.
SHINE = np.array([-0.27, 0.37, 0.89], np.float32)
SHADES = 12  # Light has this many steps, to match the grit of the paletted art beside it.
_FAR = 512  # No point of a model is this far behind its origin.
_INDEX_BITS = 22  # A point's index fits in this many bits.


def draw(cloud: Cloud, yaw: float) -> tuple[NDArray[np.uint8], tuple[int, int]]:
    """Return an RGBA picture of the model, and where in it the model's origin lies."""
    turn = rotation(pitch=LOOK_DOWN) @ rotation(yaw=yaw)
    x, y, z = turn @ cloud.points.T
    left, top = 1 - int(np.floor(x.min())), int(np.ceil(y.max())) + 1
    columns, rows = (x + left).astype(np.intp), (top - y).astype(np.intp)
    drawn, seen = _nearest_points(columns, rows, z)

    depth = np.full(drawn.shape, -_FAR, np.float32)
    depth[drawn] = z[seen]
    normals = cloud.normals[seen] @ turn.T
    picture = np.zeros((*drawn.shape, 4), np.uint8)
    picture[drawn, :3] = _shaded(normals, cloud.paints[seen], _openness(depth)[drawn])
    picture[drawn, 3] = 255
    return picture, (left, top)


def _nearest_points(
    columns: NDArray[np.intp], rows: NDArray[np.intp], z: Floats
) -> tuple[NDArray[np.bool_], NDArray[np.int64]]:
    """Return a mask of the pixels that any point falls on, and the nearest point of each."""
    width, height = columns.max() + 2, rows.max() + 2
    # A rank is a point's depth with its index below, so the highest rank names the nearest point.
    depths = ((z + _FAR) * 16).astype(np.int64)
    ranks = (depths << _INDEX_BITS) | np.arange(len(z))
    highest = np.full(height * width, -1, np.int64)
    np.maximum.at(highest, rows * width + columns, ranks)
    drawn = highest >= 0
    indices = highest[drawn] & ((1 << _INDEX_BITS) - 1)
    return drawn.reshape(height, width), indices


def _shaded(normals: Floats, paints: Floats, openness: Floats) -> Floats:
    """Return the colour of each point in the light."""
    normals *= np.where(normals[:, 2:] < -0.2, -1, 1)  # The back of a plate is lit as its front.
    key_light = 0.95 * np.clip(normals @ KEY, 0, 1)
    rim_light = 0.22 * np.clip(normals[:, 0], 0, 1) ** 2
    light = np.round((0.2 + key_light + rim_light) * openness * SHADES) / SHADES
    colour = paints[:, :3]
    gloss = paints[:, 3]
    glows = paints[:, 4:] > 0
    gleam = 255 * gloss * np.clip(normals @ SHINE, 0, 1) ** 22
    # Shadows are deeper in green and blue, which warms them.
    lit = colour * light[:, None] ** np.array([0.95, 1.1, 1.15]) + gleam[:, None]
    return np.clip(np.where(glows, colour, lit), 0, 255)


def _openness(depth: Floats) -> Floats:
    """Return how much light reaches each pixel, as a share of all of it.

    It is less beside whatever stands in front, and least of all below it.
    """
    shade = np.zeros_like(depth)
    for down, across in ((1, 0), (0, 1), (0, -1), (-1, 0), (2, 1), (3, 2), (2, -1), (1, 2)):
        before = np.roll(depth, (down, across), axis=(0, 1)) - depth
        shade += np.clip((before - 1.1 * np.hypot(down, across)) / 2.5, 0, 1)
    return 1 - np.minimum(0.62, 0.17 * shade)
