"""Fits true colours to a terminal that has fewer."""

from functools import cache
from typing import Literal, cast

import numpy as np
from numpy.typing import NDArray

from core.render.image.colours import XTERM
from core.render.image.frame import SPACE, Cells
from core.render.image.pixels import average, brightness

Colors = Literal["truecolor", "256", "16", "none"]
Places = NDArray[np.intp]
Floats = NDArray[np.float32]

# The 256 have many greys and few dark hues, so a plain nearest match turns a level grey, and its
# browns olive. So a picture is lifted a little toward the hues, red against green counts most,
# and a cell with little contrast of its own may mix two entries with a shade character.
GAMMA, SATURATION = 0.88, 1.1
MIXED_CONTRAST = 34  # the most that a cell may have, and give up
GRAIN_COST = 0.02  # on the squared difference between the two that are mixed
WORTH_MIXING = 60.0  # squared error saved; below it, a cell keeps its own pattern
RED_GREEN_WEIGHT, YELLOW_BLUE_WEIGHT = 0.65, 0.3
BLACK, DARK_GREY, GREY, WHITE = 0, 8, 7, 15


def palette_indices(colours: Cells, colors: Colors) -> Cells:
    """Of the 16, black is never chosen: the caller knows what is background."""
    return (_table_256() if colors == "256" else _table_16()).take(_key(colours))


def picture_in_256(
    glyph: Cells, fg: Cells, bg: Cells, *, shades: bool
) -> tuple[Cells, Cells, Cells]:
    """A shade's dots are fixed to its cell, so unlike a dither across cells they do not crawl."""
    table = _picture_table()
    keys = _key(np.stack([fg, bg, average(fg, bg)]))
    if (unknown := table[0].take(keys) == 0).any():
        _learn(table, np.unique(keys[unknown]))
    shade, mixed_fg, mixed_bg = table[1:].take(keys[2], axis=1)
    contrast = np.abs(brightness(fg).astype(np.int32) - brightness(bg).astype(np.int32))
    mixes, (fg, bg) = (shade > 0) & (contrast <= MIXED_CONTRAST) & shades, table[0].take(keys[:2])
    glyph = np.where(mixes, shade, np.where(fg == bg, np.uint32(SPACE), glyph))
    return glyph, np.where(mixes, mixed_fg, fg), np.where(mixes, mixed_bg, bg)


def _key(colours: Cells) -> Cells:
    return cast(Cells, colours >> 9 & 0x7C00 | colours >> 6 & 0x3E0 | colours >> 3 & 0x1F)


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
def _entries() -> Floats:
    """How each looks, from number 16 on: terminal themes redefine the rest."""
    rgb = np.array(XTERM[16:])
    return _opponents(np.stack([rgb >> 16, rgb >> 8 & 255, rgb & 255]).astype(np.float32))


def _nearest(wanted: Floats, choices: Floats, costs: Floats | float = 0.0) -> tuple[Places, Floats]:
    """The best choice for each colour, and its squared error."""
    size = (choices * choices).sum(axis=1) + costs
    parts = np.array_split(wanted, len(wanted) // 512 + 1)
    best = np.concatenate([(size - 2 * part @ choices.T).argmin(axis=1) for part in parts])
    return best, ((wanted - choices[best]) ** 2).sum(axis=1)


@cache
def _table_256() -> Cells:
    return (_nearest(_opponents(_every_colour()), _entries())[0] + 16).astype(np.uint32)


@cache
def _picture_table() -> Cells:
    """By key: the nearest entry, then any better shade and its two. Filled in as keys are met."""
    return np.zeros((4, 1 << 15), np.uint32)


@cache
def _mixtures() -> tuple[Cells, Floats, Floats]:
    """Each one's shade and two entries, how it looks, and the cost of its grain."""
    entries = _entries()
    apart = ((entries[:, None] - entries) ** 2).sum(axis=2)
    light_apart = np.abs(entries[:, None, 0] - entries[:, 0])
    is_grey = (entries[:, 1:] == 0).all(axis=1) | (np.arange(len(entries)) >= 216)
    ink, paper = np.nonzero(~is_grey[:, None] & is_grey & (light_apart < 45))
    recipes, looks = [], []
    for shade, share in (("░", 0.25), ("▒", 0.5)):
        recipes.append(np.stack([np.full_like(ink, ord(shade)), ink + 16, paper + 16]))
        looks.append(entries[ink] * share + entries[paper] * (1 - share))
    costs = np.tile(apart[ink, paper] * GRAIN_COST, len(looks))
    return np.hstack(recipes).astype(np.uint32), np.vstack(looks).astype(np.float32), costs


def _learn(table: Cells, keys: Cells) -> None:
    rgb = np.stack([keys >> 10, keys >> 5 & 31, keys & 31]).astype(np.float32) * 8 + 4
    wanted = _opponents(rgb * (rgb.max(axis=0) / 255) ** (GAMMA - 1), SATURATION)
    recipes, looks, costs = _mixtures()
    (plain, plain_error), (mix, error) = (
        _nearest(wanted, _entries()),
        _nearest(wanted, looks, costs),
    )
    table[0, keys] = plain + 16
    table[1:, keys] = recipes[:, mix] * (plain_error - error > WORTH_MIXING)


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
