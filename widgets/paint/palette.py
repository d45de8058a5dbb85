"""Fits true colours to a terminal that has fewer."""

from functools import cache
from typing import Literal, cast

import numpy as np
from numpy.typing import NDArray

from core.render.colours import XTERM
from core.render.frame import Cells

Colors = Literal["truecolor", "256", "16", "none"]
Floats = NDArray[np.float32]

# How much hue counts against brightness. The 256 have few dark hues but many greys, so a plain
# nearest match turns the whole level grey.
_HUE_WEIGHT = {"256": 0.85, "16": 1.0}
_SATURATION = {"256": 1.55, "16": 2.4}
_GAMMA = {"256": 0.92, "16": 0.72}  # lifts the shadows into the range that the palette covers


def palette_indices(colours: Cells, colors: Colors) -> Cells:
    key = (colours >> 9 & 0x7C00) | (colours >> 6 & 0x3E0) | (colours >> 3 & 0x1F)
    return _table(colors).take(key)


def brightness(colours: Cells) -> Cells:
    return cast(
        Cells, ((colours >> 16) * 77 + (colours >> 8 & 255) * 151 + (colours & 255) * 28) >> 8
    )


def _opponents(rgb: Floats, hue_weight: float, saturation: float = 1.0) -> Floats:
    red, green, blue = rgb
    light = 0.3 * red + 0.59 * green + 0.11 * blue
    hue = hue_weight * saturation
    return np.stack([light, (red - light) * hue * 0.7, (blue - light) * hue * 0.55], axis=1)


@cache
def _table(colors: Colors) -> Cells:
    """The best index for each colour of five bits a channel."""
    first, last = (16, 256) if colors == "256" else (0, 16)  # themes redefine the first 16
    entries = np.array(XTERM[first:last])
    rgb = np.stack([entries >> 16, entries >> 8 & 255, entries & 255]).astype(np.float32)
    choices = _opponents(rgb, _HUE_WEIGHT[colors])
    levels = (255 * ((np.arange(32) + 0.5) / 32) ** _GAMMA[colors]).astype(np.float32)
    cube = np.stack(np.meshgrid(levels, levels, levels, indexing="ij")).reshape(3, -1)
    # Bright colours need no help to keep their hue.
    boost = 1 + (_SATURATION[colors] - 1) * np.clip(1.6 - cube.max(axis=0) / 160, 0, 1)
    wanted = _opponents(cube, _HUE_WEIGHT[colors], boost)
    size = (choices * choices).sum(axis=1)
    best = [(size - 2 * part @ choices.T).argmin(axis=1) for part in np.split(wanted, 32)]
    table: Cells = (np.concatenate(best) + first).astype(np.uint32)
    return table
