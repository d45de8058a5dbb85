"""This palette follows what is on screen, and changes seldom, so that nothing shimmers."""

import math
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.render.compiled import Bool1, Int1, Word2, helper, kernel
from core.render.image.pixels import Pixels
from widgets.display.cells.colour import blue_of, colour_of, green_of, red_of
from widgets.display.cells.grid import for_kernel

SAMPLE_PIXELS = 6000  # A palette is chosen from about this many of a picture's pixels.
SPARE_SHARE = 0.25  # This share of the entries is left for what comes into view later.
POOR_MATCH = 14.0  # A colour this far from every entry gets one of its own, while they last.
WORN_OUT = 0.02  # When this share more of a picture is poorly matched, it is chosen again.
RED_WEIGHT = 0.9  # An error in each channel counts this much toward a colour's distance.
GREEN_WEIGHT = 1.2
BLUE_WEIGHT = 0.7
_SPREAD = [round(math.sqrt(255 * value)) for value in range(256)]

KEY_COUNT = 1 << 18  # Colours that agree in six bits of each channel share their match.
UNKNOWN = -1
POOR = 256  # This is added to the index of an entry that is a poor match.

# Sixteen bits keep these small enough to stay in the processor's cache.
Short1 = Annotated[NDArray[np.int16], 1]
Indices = Annotated[NDArray[np.int16], 2]


class Matches(NamedTuple):
    """These are a palette's entries, and what has been found out about each key's match."""

    colours: Int1  # Each entry is 0xRRGGBB.
    in_use: Bool1  # The entries in use come first.
    by_key: Short1


class Palette:
    def __init__(self, size: int) -> None:
        self._matches = Matches(
            colours=np.zeros(size, np.int32),
            in_use=np.zeros(size, np.bool_),
            by_key=np.full(KEY_COUNT, UNKNOWN, np.int16),
        )
        self._tolerated_share = WORN_OUT  # This much of a picture may be poorly matched.

    @property
    def entries(self) -> Int1:
        return self._matches.colours[self._matches.in_use]

    def match(self, pixels: Pixels, indices: Indices) -> None:
        """Write the index of each pixel's entry, first choosing new entries if they are needed."""
        pixels = for_kernel(pixels)
        if self._matches.in_use[0]:
            poor_count = match_pixels(pixels, self._matches, indices)
            if poor_count <= self._tolerated_share * pixels.size:
                return
        self._choose_entries(pixels)
        poor_count = match_pixels(pixels, self._matches, indices)
        # A picture with too many colours for any palette must not cause a new one every frame.
        self._tolerated_share = WORN_OUT + 2 * poor_count / pixels.size

    def _choose_entries(self, pixels: Pixels) -> None:
        from PIL import Image  # It is slow to import.

        stride = max(1, pixels.size // SAMPLE_PIXELS) | 1  # An odd one does not follow a column.
        sample = pixels.ravel()[::stride]
        image = Image.frombytes("RGB", (len(sample), 1), sample.tobytes(), "raw", "BGRX")
        count = int(len(self._matches.colours) * (1 - SPARE_SHARE))
        # The other methods would stall a frame. An octree's boxes are too coarse for a dark
        # picture, so its colours are spread apart first, and put back afterwards.
        reduced = image.point(_SPREAD * 3).quantize(count, Image.Quantize.FASTOCTREE)
        channels = [round(value * value / 255) for value in reduced.getpalette() or []]
        self._matches.in_use.fill(False)
        self._matches.by_key.fill(UNKNOWN)
        for entry, used in enumerate(sorted(set(reduced.tobytes()))):
            self._matches.colours[entry] = colour_of(*channels[3 * used : 3 * used + 3])
            self._matches.in_use[entry] = True


@kernel
def match_pixels(pixels: Word2, matches: Matches, indices: Indices) -> int:
    """Write the index of each pixel's entry, and return how many pixels were poorly matched."""
    height, width = pixels.shape
    poor_count = 0
    for y in range(height):
        for x in range(width):
            pixel = pixels[y, x]
            key = (red_of(pixel) >> 2 << 12) | (green_of(pixel) >> 2 << 6) | (blue_of(pixel) >> 2)
            if matches.by_key[key] == UNKNOWN:
                matches.by_key[key] = _find_match(matches, pixel)
            index = matches.by_key[key]
            if index >= POOR:
                poor_count += 1
            indices[y, x] = index % POOR
    return poor_count


@helper
def _find_match(matches: Matches, pixel: int) -> int:
    """Return the entry nearest to a colour, or give it an entry of its own if none is near."""
    nearest = 0
    least_error = 1e9
    entry = 0
    while entry < len(matches.colours) and matches.in_use[entry]:
        colour = matches.colours[entry]
        red = (red_of(colour) - red_of(pixel)) * RED_WEIGHT
        green = (green_of(colour) - green_of(pixel)) * GREEN_WEIGHT
        blue = (blue_of(colour) - blue_of(pixel)) * BLUE_WEIGHT
        error = red * red + green * green + blue * blue
        if error < least_error:
            nearest = entry
            least_error = error
        entry += 1

    if least_error <= POOR_MATCH * POOR_MATCH:
        return nearest
    if entry == len(matches.colours):
        return nearest + POOR
    matches.colours[entry] = colour_of(red_of(pixel), green_of(pixel), blue_of(pixel))
    matches.in_use[entry] = True
    return entry
