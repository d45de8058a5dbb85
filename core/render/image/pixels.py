"""Images as they are prepared (planes of floats) and as they are drawn (0xRRGGBB words).

Arithmetic on the words takes red with blue, then green, so that no channel runs into the next.
"""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from core.catalog.themes import Rgb
from core.render.image.colours import channels

T = TypeVar("T", bound=np.generic)

Image = NDArray[np.float32]  # channel, row, column; 0 to 255, and any alpha 0 to 1
Pixels = NDArray[np.uint32]
Mask = NDArray[np.bool_]

RGB = np.uint32(0xFFFFFF)
FOCUS = np.uint32(1 << 24)  # set on the pixels of what the player must see exactly
WHOLE = 128  # a factor of one
BAND_PIXELS = 24_000  # drawn at once: more would fall out of the processor's cache
RED_BLUE, GREEN = np.uint32(0xFF00FF), np.uint32(0xFF00)


def pack(image: Image) -> Pixels:
    red, green, blue = np.minimum(image[:3], 255).astype(np.int32)
    packed: Pixels = (red << 16 | green << 8 | blue).view(np.uint32)
    return packed


def paint_of(colour: int | Rgb) -> Image:
    """A colour that broadcasts over an image."""
    values = channels(colour) if isinstance(colour, int) else colour
    return np.array(values, np.float32).reshape(3, 1, 1)


def darkened(pixels: Pixels, factor: Pixels | int) -> Pixels:
    """By a factor from 0 to `WHOLE`."""
    red_blue, green = pixels & RED_BLUE, pixels & GREEN
    for part, mask in ((red_blue, RED_BLUE), (green, GREEN)):
        part *= factor if isinstance(factor, np.ndarray) else np.uint32(factor)
        part >>= np.uint32(7)
        part &= mask
    red_blue |= green
    return red_blue


def scaled(pixels: Pixels, factors: Pixels) -> Pixels:
    """Each byte by its own factor, from 0 to `WHOLE`."""
    wide = pixels.view(np.uint8).astype(np.uint16)
    wide *= factors.view(np.uint8)
    wide >>= 7
    return wide.astype(np.uint8).view(np.uint32)


def narrowed(lit: NDArray[np.uint16], room: int) -> Pixels:
    """Back to a byte a channel, none of them over `room`. It spoils what it is given."""
    most = np.empty_like(lit)  # against a scalar, the minimum is ten times slower
    most.fill(room)
    np.minimum(lit, most, out=lit)
    return lit.astype(np.uint8).view(np.uint32)


def bands(pixels: Pixels) -> list[slice]:
    rows, count = max(1, BAND_PIXELS // pixels.shape[1]), len(pixels)
    return [slice(start, min(count, start + rows)) for start in range(0, count, rows)]


def brightness(pixels: Pixels) -> Pixels:
    """From 0 to 255. One product weighs red and blue at once, in its middle bits."""
    light = (pixels & RED_BLUE) * np.uint32(28 << 16 | 77)
    light += (pixels & GREEN) * np.uint32(151 << 8)
    light >>= np.uint32(24)
    return light


def average(one: Pixels, other: Pixels) -> Pixels:
    return ((one ^ other) >> np.uint32(1) & np.uint32(0x7F7F7F)) + (one & other & RGB)


def either(mask: Mask, one: Pixels, other: Pixels) -> Pixels:
    """As `np.where`, which is three times slower on a speckled mask."""
    chosen: Pixels = (one ^ other) * mask
    chosen ^= other
    return chosen


def resampled(pixels: NDArray[T], height: int, width: int) -> NDArray[T]:
    """By the nearest pixel."""
    if pixels.shape == (height, width):
        return pixels
    rows, columns = (
        (2 * np.arange(new) + 1) * old // (2 * new)
        for new, old in zip((height, width), pixels.shape, strict=True)
    )
    return pixels.take(rows, axis=0).take(columns, axis=1)
