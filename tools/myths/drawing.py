"""Lights a model, and draws it from one side."""

import numpy as np
from numpy.typing import NDArray

from tools.myths.solids import Cloud, Floats, rotation

LOOK_DOWN = 9.0  # degrees, which shows a long body's depth from in front
KEY = np.array([-0.48, 0.66, 0.58], np.float32)
SHINE = np.array([-0.27, 0.37, 0.89], np.float32)  # halfway from the key light to the eye
SHADES = 12  # a palette's steps, for the grit of the art that it stands beside
_INDEX_BITS = 22


def draw(cloud: Cloud, yaw: float) -> tuple[NDArray[np.uint8], tuple[int, int]]:
    """An RGBA picture, and where in it the model's origin lies."""
    turn = rotation(pitch=LOOK_DOWN) @ rotation(yaw=yaw)
    x, y, z = turn @ cloud.points.T
    left, top = 1 - int(np.floor(x.min())), int(np.ceil(y.max())) + 1
    columns, rows = (x + left).astype(np.intp), (top - y).astype(np.intp)
    shape = rows.max() + 2, columns.max() + 2
    nearest = np.full(shape[0] * shape[1], -1, np.int64)
    ranks = ((z + 512) * 16).astype(np.int64) << _INDEX_BITS | np.arange(len(z))
    np.maximum.at(nearest, rows * shape[1] + columns, ranks)
    drawn = (nearest >= 0).reshape(shape)
    seen = nearest[nearest >= 0] & (1 << _INDEX_BITS) - 1
    depth = np.full(shape, -512, np.float32)
    depth[drawn] = z[seen]
    normals, paints = cloud.normals[seen] @ turn.T, cloud.paints[seen]
    normals *= np.where(normals[:, 2:] < -0.2, -1, 1)  # the back of a plate
    lit = 0.2 + 0.95 * np.clip(normals @ KEY, 0, 1) + 0.22 * np.clip(normals[:, 0], 0, 1) ** 2
    lit = np.round(lit * _openness(depth)[drawn] * SHADES) / SHADES
    gleam = 255 * paints[:, 3] * np.clip(normals @ SHINE, 0, 1) ** 22
    # Shadows are deeper in green and blue, which warms them.
    colour = paints[:, :3] * lit[:, None] ** np.array([0.95, 1.1, 1.15]) + gleam[:, None]
    picture = np.zeros((*shape, 4), np.uint8)
    picture[drawn, :3] = np.clip(np.where(paints[:, 4:] > 0, paints[:, :3], colour), 0, 255)
    picture[drawn, 3] = 255
    return picture, (left, top)


def _openness(depth: Floats) -> Floats:
    """Less than 1 beside whatever stands in front, and most of all below it."""
    shade = np.zeros_like(depth)
    for down, across in ((1, 0), (0, 1), (0, -1), (-1, 0), (2, 1), (3, 2), (2, -1), (1, 2)):
        before = np.roll(depth, (down, across), axis=(0, 1)) - depth
        shade += np.clip((before - 1.1 * np.hypot(down, across)) / 2.5, 0, 1)
    return 1 - np.minimum(0.62, 0.17 * shade)
