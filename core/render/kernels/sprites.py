"""Scales and outlines a sprite, and draws it wherever nothing nearer hides it.

A scaled sprite is indexed `[column, row]`. Each pixel holds its colour, already multiplied by
its opacity, and in its top byte that opacity.
"""

from typing import NamedTuple

from core.render.compiled import Byte3, Float2, Word1, Word2, helper, int32, kernel, unsigned
from core.render.kernels.colour import FOCUS, ONE, fixed, join, split
from core.render.kernels.view import clamp

# A sprite is tested a little nearer than it stands, so that a wall that it leans on does not
# slice it.
LEANING = 0.2
OUTLINE_DARKNESS = 0.6
SOLID_COVER = 160  # Above this opacity, out of 255, a pixel is the body and not its outline.
SOLID_ALPHA = 0.42  # A pixel is half covered at this alpha. Any higher, and thin limbs would fade.
HEAD_SHARE = 0.3  # A head takes this share of a sprite's height.
ALPHA = 3  # This channel follows red, green and blue.


class Placement(NamedTuple):
    """A scaled sprite's box, in samples and with its outline, and how it is lit."""

    left: int
    top: int
    width: int
    height: int
    floor: int  # It is not drawn from this row down.
    depth: float
    light: float
    head_light: float
    opacity: float


@kernel
def draw_sprite(
    sprite: Word2, place: Placement, pixels: Word2, depths: Float2, texels: Word1
) -> bool:
    """Stretch a scaled sprite over its box, and say whether any of it showed.

    Sprites must be drawn from far to near. `texels` is scratch, with an entry for each row.
    """
    width, height = pixels.shape
    top = max(0, place.top)
    bottom = max(top, min(height, place.floor, place.top + place.height))
    rows = range(unsigned(top), unsigned(bottom))
    # The place down the sprite is counted in 65,536ths of a pixel.
    per_row = (sprite.shape[1] << 16) // place.height
    fetched = -1
    shown = 0
    for column in range(max(0, place.left), min(width, place.left + place.width)):
        across = (2 * (column - place.left) + 1) * sprite.shape[0] // (2 * place.width)
        if across != fetched:  # A stretched sprite repeats its columns.
            fetched = across
            down = (top - place.top) * per_row + per_row // 2
            for row in rows:
                texels[row] = sprite[across, unsigned(down >> 16)]
                down += per_row
        shown |= _draw_column(place, texels, column, rows, pixels, depths)
    return shown != 0


@helper
def _draw_column(
    place: Placement, texels: Word1, column: int, rows: range, pixels: Word2, depths: Float2
) -> int:
    """Lay one column of texels over the picture, and return 0 if none of them showed.

    It has no branches, only choices between values, so that it can be vectorised.
    """
    neck = int32(place.top + place.height * HEAD_SHARE)
    opacity = fixed(place.opacity)
    head_gain = fixed(place.head_light * place.opacity)
    body_gain = fixed(place.light * place.opacity)
    shown = 0
    for row in rows:
        texel = texels[row]
        depth = depths[column, row]
        is_hidden = depth < place.depth - LEANING
        cover = 0 if is_hidden else texel >> 24 & 255
        gain = head_gain if int32(row) < neck else body_gain
        under = pixels[column, row]
        over = _over(under, texel, gain, (cover + cover // 128) * opacity // ONE)
        pixels[column, row] = over if cover > 0 else under
        depths[column, row] = place.depth if cover > SOLID_COVER else depth
        shown |= cover
    return shown


@helper
def _over(under: int, texel: int, gain: int, cover: int) -> int:
    """Lay a sprite's pixel over another. The gain and the cover are out of ONE."""
    red, green, blue = split(texel)
    old_red, old_green, old_blue = split(under)
    behind = ONE - min(cover, ONE)
    return FOCUS | join(
        (red * gain + old_red * behind) // ONE,
        (green * gain + old_green * behind) // ONE,
        (blue * gain + old_blue * behind) // ONE,
    )


@kernel
def scale_sprite(image: Byte3, scaled: Word2) -> None:
    """Fill all but a border of `scaled` with an image, and draw a dark outline round it.

    The image is indexed `[column, row, channel]`. Its colours are already multiplied by their
    alpha, and it too has a clear border one texel wide.
    """
    width, height = scaled.shape
    texels_across = (image.shape[0] - 2) / (width - 2)  # One pixel covers this many texels.
    texels_down = (image.shape[1] - 2) / (height - 2)
    # Blending between texels would leave a soft rim, so the alpha is made steeper.
    steepness = max(1.5, 0.8 / texels_down)
    for x in range(width):
        u = 1 + (x - 0.5) * texels_across
        for y in range(height):
            v = 1 + (y - 0.5) * texels_down
            red, green, blue, alpha = _sample(image, u, v)
            cover = max(0.0, min((alpha - SOLID_ALPHA) * steepness + 0.5, 1.0))
            gain = cover / max(alpha, 0.01)
            if cover < 1:
                cover += (1 - cover) * _outline(image, u, v, texels_across, texels_down)
            colour = join(int(red * gain), int(green * gain), int(blue * gain))
            scaled[x, y] = int(cover * 255) << 24 | colour


@helper
def _sample(image: Byte3, u: float, v: float) -> tuple[float, float, float, float]:
    """Return the red, green, blue and alpha at a point, blended from its four nearest texels."""
    u = max(0.0, min(u - 0.5, image.shape[0] - 1.001))
    v = max(0.0, min(v - 0.5, image.shape[1] - 1.001))
    x, y = max(0, int(u)), max(0, int(v))
    alpha = _between(image, x, y, ALPHA, u - x, v - y)
    if alpha == 0:
        return 0.0, 0.0, 0.0, 0.0
    red = _between(image, x, y, 0, u - x, v - y)
    green = _between(image, x, y, 1, u - x, v - y)
    blue = _between(image, x, y, 2, u - x, v - y)
    return red, green, blue, alpha * (1 / 255)


@helper
def _between(image: Byte3, x: int, y: int, channel: int, across: float, down: float) -> float:
    upper = image[x, y, channel] * (1 - across) + image[x + 1, y, channel] * across
    lower = image[x, y + 1, channel] * (1 - across) + image[x + 1, y + 1, channel] * across
    return float(upper * (1 - down) + lower * down)


@helper
def _outline(image: Byte3, u: float, v: float, beside: float, below: float) -> float:
    """Return how dark the outline is at a point, from the pixels beside and below it."""
    left = _alpha_near(image, u - beside, v)
    right = _alpha_near(image, u + beside, v)
    under = _alpha_near(image, u, v + below)
    return max(left, right, under) * (OUTLINE_DARKNESS / 255)


@helper
def _alpha_near(image: Byte3, u: float, v: float) -> float:
    x = clamp(int(u), 0, image.shape[0] - 1)
    y = clamp(int(v), 0, image.shape[1] - 1)
    return float(image[x, y, ALPHA])
