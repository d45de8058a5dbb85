"""Lights a model, and draws it from one side."""

import numpy as np
from numpy.typing import NDArray

from tools.myths.palette import quantised
from tools.myths.solids import Cloud, Floats, rotation

# The view tilts down by this many degrees, to show a long body's depth from in front.
LOOK_DOWN = 9.0
KEY = np.array([-0.33, 0.68, 0.65], np.float32)  # The key light comes from this direction.
# This direction is halfway from the key light to the eye.
SHINE = np.array([-0.18, 0.37, 0.91], np.float32)
SKIN_DEPTH = 1.0  # A pixel blends the points that are no further than this behind its nearest.
GLOW_WEIGHT = 3  # A glowing point counts as this many in its pixel, so that an eye stays bright.
# A pixel is shaded by whatever stands in front of it at these steps up and to the left.
SHADOW_STEPS = ((1, 0), (0, 1), (0, -1), (-1, 0), (2, 0), (1, 2), (1, -2), (3, 1), (5, 2))
_FAR = 512  # No point of a model is this far behind its origin.


def draw(cloud: Cloud, yaw: float) -> tuple[NDArray[np.uint8], tuple[int, int]]:
    """Return an RGBA picture of the model, and where in it the model's origin lies."""
    turn = rotation(pitch=LOOK_DOWN) @ rotation(yaw=yaw)
    x, y, z = turn @ cloud.points.T
    # There is a clear margin, so that no shadow wraps round to the other side of the picture.
    left = 2 - int(np.floor(x.min()))
    top = 2 + int(np.ceil(y.max()))
    # The model's middle runs down the middle of a pixel, which keeps a face's markings sharp.
    across = x + (left + 0.5)
    down = top - y
    shape = int(down.max()) + 6, int(across.max()) + 3
    pixels = down.astype(np.intp) * shape[1] + across.astype(np.intp)
    depth = np.full(shape[0] * shape[1], -_FAR, z.dtype)
    np.maximum.at(depth, pixels, z)

    seen = np.flatnonzero(z > depth[pixels] - SKIN_DEPTH)
    pixels = pixels[seen]
    paints = cloud.paints.take(seen, axis=0)
    openness = _openness(depth.reshape(shape)).ravel()[pixels]
    colours = _shaded(cloud.normals.take(seen, axis=0) @ turn.T, paints, openness)
    weights = _centrality(across[seen]) * _centrality(down[seen])
    weights *= 1 + (GLOW_WEIGHT - 1) * paints[:, 4]
    return _blended(shape, pixels, colours, weights), (left, top)


def _centrality(places: Floats) -> Floats:
    """Return how near each place is to the middle of its pixel, from almost 0 to 1."""
    return 1.02 - 2 * np.abs(places - np.floor(places) - 0.5)


def _blended(
    shape: tuple[int, int], pixels: NDArray[np.intp], colours: Floats, weights: Floats
) -> NDArray[np.uint8]:
    """Return a picture in which each pixel is the weighted mean of the colours that fall on it."""
    area = shape[0] * shape[1]
    totals = np.bincount(pixels, weights, area)
    # A pixel that a solid only grazes is left clear, so that claws and horns end in points.
    drawn = totals > 0.12
    # Square roots are averaged, so that a thin dark crease is not washed out by its banks.
    sums = np.array([np.bincount(pixels, row, area)[drawn] for row in np.sqrt(colours) * weights])
    picture = np.zeros((area, 4), np.uint8)
    picture[drawn, :3] = quantised((sums / totals[drawn]).T ** 2)
    picture[drawn, 3] = 255
    return picture.reshape(*shape, 4)


def _shaded(normals: Floats, paints: Floats, openness: Floats) -> Floats:
    """Return rows of red, green and blue, with a column for each point in the light."""
    # Whichever side of a surface is seen is the one that is lit.
    facing = np.sign(normals[:, 2])
    key_light = np.maximum(0, normals @ KEY * facing) ** 1.7
    # Whatever turns away from the eye is darker, which parts each limb from the next.
    edge = 0.3 + 0.7 * np.abs(normals[:, 2])
    light = (0.5 + 1.65 * key_light) * edge * openness
    colour = paints.T[:3]
    gloss, glows = paints.T[3:]
    # The brightest places are held back, or pale skin would look polished.
    light /= 1 + light * colour[1] / 700
    gleam = 160 * gloss * openness * np.maximum(0, normals @ SHINE * facing) ** 12
    return colour * np.where(glows, 1, light) + gleam


def _openness(depth: Floats) -> Floats:
    """Return how much light reaches each pixel, as a share of all of it.

    It is less beside whatever stands in front, and least of all below it.
    """
    shade = np.zeros_like(depth)
    for down, across in SHADOW_STEPS:
        before = np.roll(depth, (down, across), axis=(0, 1)) - depth
        shade += np.clip((before - 0.9 * float(np.hypot(down, across))) / 2, 0, 1)
    return np.maximum(0.12, 0.77**shade)
