"""Fits true colours to a terminal that has fewer."""

from functools import cache
from typing import Literal, cast

import numpy as np
from numpy.typing import NDArray

from core.render.image.colours import XTERM
from core.render.image.frame import Cells

Colors = Literal["truecolor", "256", "16", "none"]
Floats = NDArray[np.float32]

# The 256 have many greys and few dark hues, so a plain nearest match turns a level grey, and its
# browns olive. Dark colours are saturated a little (more would speckle),
# and red against green counts most.
SHADOW_SATURATION = 1.1
RED_GREEN_WEIGHT, YELLOW_BLUE_WEIGHT = 0.65, 0.3
BLACK, DARK_GREY, GREY, WHITE = 0, 8, 7, 15


def palette_indices(colours: Cells, colors: Colors) -> Cells:
    """Of the 16, black is never chosen: the caller knows what is background."""
    key = (colours >> 9 & 0x7C00) | (colours >> 6 & 0x3E0) | (colours >> 3 & 0x1F)
    return (_table_256() if colors == "256" else _table_16()).take(key)


def brightness(colours: Cells) -> Cells:
    return cast(
        Cells, ((colours >> 16) * 77 + (colours >> 8 & 255) * 151 + (colours & 255) * 28) >> 8
    )


def _every_colour() -> Floats:
    """At five bits a channel."""
    levels = np.arange(32, dtype=np.float32) * 8 + 4
    return np.stack(np.meshgrid(levels, levels, levels, indexing="ij")).reshape(3, -1)


def _opponents(rgb: Floats, saturation: Floats | float = 1.0) -> Floats:
    red, green, blue = rgb
    light = 0.3 * red + 0.59 * green + 0.11 * blue
    red_green = (red - green) * RED_GREEN_WEIGHT * saturation
    yellow_blue = ((red + green) / 2 - blue) * YELLOW_BLUE_WEIGHT * saturation
    return np.stack([light, red_green, yellow_blue], axis=1)


@cache
def _table_256() -> Cells:
    entries, cube = np.array(XTERM[16:]), _every_colour()  # terminal themes redefine the first 16
    choices = _opponents(
        np.stack([entries >> 16, entries >> 8 & 255, entries & 255]).astype(np.float32)
    )
    darkness = np.clip(1.6 - cube.max(axis=0) / 160, 0, 1)
    wanted = _opponents(cube, 1 + (SHADOW_SATURATION - 1) * darkness)
    size = (choices * choices).sum(axis=1)
    best = [(size - 2 * part @ choices.T).argmin(axis=1) for part in np.split(wanted, 32)]
    return cast(Cells, (np.concatenate(best) + 16).astype(np.uint32))


@cache
def _table_16() -> Cells:
    """By hue rather than distance, since nothing in the 16 is near a dark colour."""
    cube = _every_colour()
    high, low = cube.max(axis=0), cube.min(axis=0)
    red, green, blue = cube > (high + low) / 2 - 0.08 * (high - low)
    hue = red + 2 * green + 4 * blue
    hue += 8 * ((high > 200) | (hue == 4))  # plain blue cannot be read on black
    grey = np.where(high > 210, WHITE, np.where(high > 130, GREY, DARK_GREY))
    return cast(Cells, np.where(high - low > 0.3 * high + 8, hue, grey).astype(np.uint32))
