"""Converts images, which are prepared as planes of floats and drawn as 0xRRGGBB words."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from core.catalog.themes import Rgb
from core.render.image.colours import channels
from core.render.kernels import colour

T = TypeVar("T", bound=np.generic)

# An image is indexed by channel, row and column. Colours run to 255, and any alpha to 1.
Image = NDArray[np.float32]
Pixels = NDArray[np.uint32]
Mask = NDArray[np.bool_]

FOCUS = np.uint32(colour.FOCUS)


def pack(image: Image) -> Pixels:
    red, green, blue = np.minimum(image[:3], 255).astype(np.int32, order="C")
    packed: Pixels = (red << 16 | green << 8 | blue).view(np.uint32)
    return packed


def paint_of(colour: int | Rgb) -> Image:
    """Return a colour in a shape that broadcasts over an image."""
    values = channels(colour) if isinstance(colour, int) else colour
    return np.array(values, np.float32).reshape(3, 1, 1)


def resampled(pixels: NDArray[T], height: int, width: int) -> NDArray[T]:
    """Return a picture at another size, taking the nearest pixel for each new one."""
    old_height, old_width = pixels.shape
    if (old_height, old_width) == (height, width):
        return pixels
    rows = (2 * np.arange(height) + 1) * old_height // (2 * height)
    columns = (2 * np.arange(width) + 1) * old_width // (2 * width)
    # Taking columns is the slow part, so it is done while there are fewer rows.
    if height > old_height:
        enlarged: NDArray[T] = pixels.take(columns, axis=1).take(rows, axis=0)
        return enlarged
    nearest: NDArray[T] = pixels.take(rows, axis=0).take(columns, axis=1)
    return nearest


def outlined(shape: Mask) -> Mask:
    """Return a shape grown by one pixel in every direction. It needs a clear margin to grow in."""
    grown = shape.copy()
    for axis in (0, 1):
        grown |= np.roll(grown, 1, axis) | np.roll(grown, -1, axis)
    return grown
