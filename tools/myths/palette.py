"""Limits a picture to a few ramps of colour, like those that Doom's art is painted in."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from tools.myths.surfaces import Floats

# Each ramp passes through these colours, from dark to light.
RAMPS = {
    "grey": (0x000000, 0x484848, 0x989898, 0xF0F0F0),
    "bone": (0x080604, 0x584434, 0xA08870, 0xF8E8D0),
    "tan": (0x100A04, 0x684424, 0xB87848, 0xFFC8A0),
    "flesh": (0x0C0404, 0x58281C, 0x984C34, 0xD88C68),
    "blood": (0x200000, 0x680000, 0xB00000, 0xFF1800),
    "crimson": (0x100000, 0x600C0C, 0xA01C1C, 0xE04838),
    "rust": (0x100400, 0x582008, 0x983814, 0xD06830),
    "fire": (0x581400, 0xD84C00, 0xFFA810, 0xFFF090),
    "olive": (0x060704, 0x3C4028, 0x747C5C, 0xC0C8A4),
    "green": (0x040A02, 0x304820, 0x548438, 0x58E010),
    "ochre": (0x181004, 0x504418, 0x988434, 0xE0CC70),
    "slate": (0x040608, 0x343C44, 0x708090, 0xC0D8E8),
    "blue": (0x020410, 0x203070, 0x4060B8, 0x90B8F0),
    "bruise": (0x080608, 0x3C2C3C, 0x70546C, 0xBCA0BC),
}
SHADES = 16  # A ramp has this many colours.
# These measure brightness, red against green, and blue against yellow. Hue counts for most, so
# that a surface keeps to one ramp as it darkens.
_MEASURES = np.array([[0.3, 0.59, 0.11], [1.6, -1.6, 0], [0.5, 0.5, -1]], np.float32)


def quantised(colours: Floats) -> NDArray[np.uint8]:
    """Return the palette's nearest colour to each row of red, green and blue."""
    palette = _palette()
    wanted = np.minimum(colours, 255).astype(np.float32) @ _MEASURES.T
    offered = palette @ _MEASURES.T
    # This is the squared distance, less a term that is the same for all of the palette.
    distances = wanted @ (-2 * offered.T)
    distances += (offered**2).sum(axis=1)
    return palette[distances.argmin(axis=1)].astype(np.uint8)


@cache
def _palette() -> Floats:
    return np.concatenate([_ramp(stops) for stops in RAMPS.values()])


def _ramp(stops: tuple[int, ...]) -> Floats:
    channels = np.array([list(stop.to_bytes(3)) for stop in stops]).T
    # The dark shades lie closer together, because the game brightens every sprite.
    places = (len(stops) - 1) * np.linspace(0, 1, SHADES) ** 1.5
    shades = [np.interp(places, range(len(stops)), channel) for channel in channels]
    return np.array(shades, np.float32).T
