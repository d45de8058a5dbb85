"""How brightly a place is lit, and how much of that reaches the eye."""

import math
from typing import NamedTuple

from core.render.compiled import Word1, Word2, float32, helper, int32, kernel, unsigned
from core.render.kernels.colour import ONE, fixed, join, split

FULL_LIGHT = 128  # A channel of a light map that has this value leaves a colour as it is.
BRIGHTEST = 1.55  # No place is lit by more than this many times full light.
FLICKERS = 1 << 24  # This bit marks the samples of a light map that flicker.
HALF_LIGHT_DISTANCE = 27.0  # A steeper fade, such as Doom's own, would hide a far landmark.
FLASH_GAIN = 0.2  # A muzzle's flash adds this share of light to what is nearest.
FLASH_REACH = 6.0  # It adds none beyond this many cells.
# A floor below the viewer's own is darker, since nothing else tells a drop from a painted line.
STANDING_EYE = 0.7  # A floor that is this far below the eye is the viewer's own.
DROP_SHADE = 0.42  # The lowest floors lose this share of their light.
DROP_REACH = 1.0  # A floor is among the lowest once it is this many cells down.


class Lighting(NamedTuple):
    samples: Word1  # This holds the colour of the light, row after row.
    width: int
    height: int
    per_cell: int  # There are this many samples along a cell.
    flicker: float  # A flickering room has this share of its light just now.
    flash: float  # The muzzle's flash is this bright, from 0 to 1.
    fog: int  # Far things fade to this colour.


@helper
def clarity(depth: float) -> float:
    """Return the share of a surface's colour that gets through the fog."""
    distance = depth * (1 / HALF_LIGHT_DISTANCE)
    return float32(1) / float32(1 + distance * distance)


@helper
def drop_shade(eye: float, floor: float) -> float:
    """Return the share of its light that a floor keeps, seen from an eye at this height."""
    drop = max(0.0, min((eye - STANDING_EYE - floor) * (1 / DROP_REACH), 1.0))
    return 1 - DROP_SHADE * drop


@helper
def light_index(lighting: Lighting, x: float, y: float) -> int:
    """Return the place in the light map of the sample at a point, or of the nearest on the map."""
    per_cell = float32(lighting.per_cell)
    row = int32(max(float32(0), min(float32(y) * per_cell, float32(lighting.height - 1))))
    column = int32(max(float32(0), min(float32(x) * per_cell, float32(lighting.width - 1))))
    return row * lighting.width + column


@helper
def steadiness(lighting: Lighting, light: int) -> float:
    """Return the share of a sample of light that is shining just now."""
    return lighting.flicker if light & FLICKERS else 1.0


@helper
def shaded(lighting: Lighting, texel: int, light: int, gain: float, depth: float) -> int:
    """Return the colour that reaches the eye from a texel, under this light, at this depth.

    Every number is kept to 32 bits, so that the processor works on eight pixels at once.
    """
    one = float32(1)
    distance = float32(depth) * float32(1 / HALF_LIGHT_DISTANCE)
    clear = one / (one + distance * distance)
    nearness = max(float32(0), one - float32(depth) * float32(1 / FLASH_REACH))
    flash = one + float32(FLASH_GAIN * lighting.flash) * nearness
    shining = float32(lighting.flicker * ONE) if light & FLICKERS else float32(ONE)
    seen = int32(clear * flash * shining * float32(gain))
    haze = int32((one - clear) * float32(ONE))
    red, green, blue = split(texel)
    light_red, light_green, light_blue = split(light)
    fog_red, fog_green, fog_blue = split(lighting.fog)
    return join(
        int32(red * light_red * seen) // (FULL_LIGHT * ONE) + int32(fog_red * haze) // ONE,
        int32(green * light_green * seen) // (FULL_LIGHT * ONE) + int32(fog_green * haze) // ONE,
        int32(blue * light_blue * seen) // (FULL_LIGHT * ONE) + int32(fog_blue * haze) // ONE,
    )


@kernel
def add_glow(samples: Word2, x: int, y: int, radius: int, colour: int, strength: float) -> None:
    """Add a round pool of light to a light map. Its centre and radius are in samples."""
    rows, columns = samples.shape
    glow_red, glow_green, glow_blue = split(colour)
    most = int(BRIGHTEST * FULL_LIGHT)
    first = unsigned(max(0, x - radius))
    last = unsigned(max(0, min(columns, x + radius + 1)))
    for row in range(max(0, y - radius), min(rows, y + radius + 1)):
        south = (row - y) / radius
        for column in range(first, last):
            east = (int32(column) - float(x)) * (1 / radius)
            nearness = max(0.0, 1 - math.sqrt(east * east + south * south))
            gain = fixed(nearness * math.sqrt(nearness) * strength * (FULL_LIGHT / 255))
            red, green, blue = split(samples[row, column])
            lit = join(
                min(most, red + glow_red * gain // ONE),
                min(most, green + glow_green * gain // ONE),
                min(most, blue + glow_blue * gain // ONE),
            )
            samples[row, column] = lit | samples[row, column] & FLICKERS
