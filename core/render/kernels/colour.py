"""Arithmetic on one 0xRRGGBB colour."""

from core.render.compiled import helper, int32

ONE = 256  # This is a factor of one, where factors are whole numbers.
FOCUS = 1 << 24  # This bit marks a pixel of something that the player must see sharply.


@helper
def split(colour: int) -> tuple[int, int, int]:
    """Return a colour's red, green and blue."""
    return colour >> 16 & 255, colour >> 8 & 255, colour & 255


@helper
def join(red: int, green: int, blue: int) -> int:
    """Return the colour with these channels, none of which can pass 255."""
    return _capped(red) << 16 | _capped(green) << 8 | _capped(blue)


@helper
def _capped(channel: int) -> int:
    return min(int32(channel), int32(255)) & 255


@helper
def fixed(factor: float) -> int:
    """Return a factor from 0 to 16 in 256ths. Whole numbers are much the quicker to work with."""
    return int32(factor * ONE) & 16 * ONE - 1


@helper
def scale(colour: int, factor: float) -> int:
    """Return the colour made darker or lighter."""
    red, green, blue = split(colour)
    gain = fixed(factor)
    return join(red * gain // ONE, green * gain // ONE, blue * gain // ONE)


@helper
def blend(under: int, over: int, share: float) -> int:
    """Lay a share of one colour over another. The pixel beneath keeps its focus."""
    red, green, blue = split(under)
    over_red, over_green, over_blue = split(over)
    new = fixed(share)
    old = ONE - min(new, ONE)
    mixed = join(
        (red * old + over_red * new) // ONE,
        (green * old + over_green * new) // ONE,
        (blue * old + over_blue * new) // ONE,
    )
    return mixed | under & FOCUS
