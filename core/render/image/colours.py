"""Names and mixes colours, which are 0xRRGGBB integers."""

from functools import lru_cache

from core.catalog.themes import Rgb

WHITE = 0xF4F0E6
GREY = 0x9A96A0
INK = 0x0E0C12  # This is the dark behind every label and panel.
AMBER = 0xFFB000
YELLOW = 0xFFF04A
RED = 0xFF4438
GREEN = 0x5CE070
CYAN = 0x58D0F0
BLUE = 0x5A8CFF
VIOLET = 0xD088FF
KEY_COLOURS = {"blue": BLUE, "red": RED, "yellow": YELLOW}
STATE_COLOURS = {
    "dormant": GREY,
    "wander": GREEN,
    "aware": RED,
    "hunting": CYAN,
    "pain": VIOLET,
    "attacking": AMBER,
}

# fmt: off
_SYSTEM = (0x000000, 0xCD0000, 0x00CD00, 0xCDCD00, 0x0000EE, 0xCD00CD, 0x00CDCD, 0xE5E5E5,
           0x7F7F7F, 0xFF0000, 0x00FF00, 0xFFFF00, 0x5C5CFF, 0xFF00FF, 0x00FFFF, 0xFFFFFF)
# fmt: on
_STEPS = (0, 95, 135, 175, 215, 255)
XTERM = (
    *_SYSTEM,
    *(red << 16 | green << 8 | blue for red in _STEPS for green in _STEPS for blue in _STEPS),
    *((8 + 10 * step) * 0x010101 for step in range(24)),
)


def channels(colour: int) -> Rgb:
    return colour >> 16 & 255, colour >> 8 & 255, colour & 255


def from_channels(rgb: Rgb) -> int:
    red, green, blue = rgb
    return red << 16 | green << 8 | blue


@lru_cache(1024)
def mix(colour: int, other: int, share: float) -> int:
    """Return the colour that is this share of the way from one to the other."""
    pairs = zip(channels(colour), channels(other), strict=True)
    red, green, blue = (round(start + (end - start) * share) for start, end in pairs)
    return from_channels((red, green, blue))


def dim(colour: int, brightness: float) -> int:
    return mix(0, colour, min(1.0, brightness))


def of_seal(exit_rule: str) -> int:
    """Return a sealed exit's colour. It is that of the key that opens it, or else of no key."""
    return KEY_COLOURS.get(exit_rule, WHITE)
