"""Kernels use this arithmetic on 0xRRGGBB colours."""

from typing import Literal

from core.render.compiled import helper

Colors = Literal["truecolor", "256", "16", "none"]

RGB = 0xFFFFFF  # Any bit above these marks a pixel that the player must see exactly.


@helper
def red_of(colour: int) -> int:
    return (colour >> 16) & 255


@helper
def green_of(colour: int) -> int:
    return (colour >> 8) & 255


@helper
def blue_of(colour: int) -> int:
    return colour & 255


@helper
def colour_of(red: int, green: int, blue: int) -> int:
    return (red << 16) | (green << 8) | blue


@helper
def brightness_of(colour: int) -> int:
    """Return how bright a colour looks, from 0 to 255."""
    return (77 * red_of(colour) + 151 * green_of(colour) + 28 * blue_of(colour)) >> 8


@helper
def difference(one: int, other: int) -> int:
    """Return how far apart two colours are, in the channel where they differ most."""
    red = abs(red_of(one) - red_of(other))
    green = abs(green_of(one) - green_of(other))
    blue = abs(blue_of(one) - blue_of(other))
    return max(red, green, blue)


@helper
def halfway(one: int, other: int) -> int:
    """Return the colour that is halfway between two."""
    red = (red_of(one) + red_of(other)) // 2
    green = (green_of(one) + green_of(other)) // 2
    blue = (blue_of(one) + blue_of(other)) // 2
    return colour_of(red, green, blue)


@helper
def mean_of(red_sum: int, green_sum: int, blue_sum: int, count: int) -> int:
    """Return the mean of some colours, given the sum of each channel."""
    share = 1 / count  # One division is much quicker than three.
    red = int(red_sum * share + 0.5)
    green = int(green_sum * share + 0.5)
    blue = int(blue_sum * share + 0.5)
    return colour_of(red, green, blue)
