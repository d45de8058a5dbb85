"""The picture's colours, lettering and marks."""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

import numpy as np
from PIL import ImageDraw, ImageFont

from core.geometry import Point

Colour = tuple[int, int, int]
Font = ImageFont.FreeTypeFont | ImageFont.ImageFont

PAPER = (18, 19, 24)
CARD = (27, 29, 36)
TRACK = (52, 56, 68)
INK = (236, 236, 240)
FAINT_INK = (156, 161, 176)
OUTLINE = (10, 10, 13)
GREEN = (92, 214, 130)
DARK_GREEN = (44, 104, 68)

# The floors are cool and dull and the damage is warm and bright, so neither passes for the other.
HEIGHT_RAMP = ((50, 56, 72), (128, 142, 168))
DAMAGE_RAMP = ((112, 40, 62), (196, 48, 48), (244, 124, 36), (255, 224, 110))

# Each killer's mark has a shape as well as a colour, to be told apart without colour.
# A shape is a polygon's number of sides, and its turn in degrees.
_MARKS = (
    ((255, 255, 255), 24, 0),
    ((86, 204, 255), 3, 0),
    ((190, 150, 255), 4, 45),
    ((120, 255, 214), 4, 0),
    ((255, 150, 214), 3, 180),
    ((176, 176, 176), 5, 0),
)
MOST_KILLERS = len(_MARKS) - 1  # This many have marks of their own, and the rest share the last.

# These fonts have more alphabets than Pillow's own, and each system has one of them.
_REGULAR = ("DejaVuSans.ttf", "segoeui.ttf", "Arial.ttf")
_BOLD = ("DejaVuSans-Bold.ttf", "segoeuib.ttf", "Arial Bold.ttf")


@cache
def font(size: int, *, bold: bool = False) -> Font:
    for name in _BOLD if bold else _REGULAR:
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)


def fitted(text: str, lettering: Font, width: float) -> str:
    """Return the text, cut short if it is wider than this."""
    if lettering.getlength(text) <= width:
        return text
    while text and lettering.getlength(f"{text}...") > width:
        text = text[:-1]
    return f"{text}..."


def blend(ramp: Sequence[Colour], share: float) -> Colour:
    """Return the colour that lies a share of the way along a ramp."""
    stops = np.linspace(0, 1, len(ramp))
    red, green, blue = (round(np.interp(share, stops, part)) for part in zip(*ramp, strict=True))
    return red, green, blue


def damage_colour(share: float) -> Colour:
    """Return the colour of a share of the worst damage."""
    return blend(DAMAGE_RAMP, math.sqrt(share))  # The root keeps one spot from hiding the rest.


def draw_mark(pen: ImageDraw.ImageDraw, at: Point, radius: float, killer: int) -> None:
    """Mark a death. `killer` is its killer's place among the deadliest, from 0."""
    colour, sides, turn = _MARKS[min(killer, MOST_KILLERS)]
    radius *= 1 + 4 / sides**2  # A shape with few sides looks small for its radius.
    pen.regular_polygon((*at, radius * 1.4), sides, turn, fill=OUTLINE)
    pen.regular_polygon((*at, radius), sides, turn, fill=colour)
