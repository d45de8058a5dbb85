"""The last steps, on whole pictures. What they give is indexed `[row, column]`."""

from core.render.compiled import Byte1, Float1, Word2, helper, kernel, unsigned
from core.render.kernels.colour import FOCUS, blend, join, split


@kernel
def resolve(samples: Word2, pixels: Word2) -> None:
    """Turn columns of samples into rows of pixels, by averaging one or two samples each way.

    The samples are spoilt.
    """
    height, width = pixels.shape
    across = samples.shape[0] // width
    down = samples.shape[1] // height
    if across > 1 or down > 1:
        for x in range(width):
            _average_column(samples, x, across, down)
    for y in range(height):
        row = unsigned(y * down)
        for x in range(width):
            pixels[y, x] = samples[unsigned(x * across), row]


@helper
def _average_column(samples: Word2, x: int, across: int, down: int) -> None:
    """Put the mean of each of a column's pixels in the place of its first sample."""
    left = x * across
    if across > 1:
        for row in range(samples.shape[1]):
            samples[left, row] = _mean(samples[left, row], samples[left + 1, row])
    if down > 1:
        for y in range(samples.shape[1] // 2):
            upper = unsigned(2 * y)
            samples[left, upper] = _mean(samples[left, upper], samples[left, unsigned(2 * y + 1)])


@helper
def _mean(one: int, other: int) -> int:
    """Return the mean of two samples, which is in focus if either is."""
    red, green, blue = split(one)
    other_red, other_green, other_blue = split(other)
    mean = join((red + other_red) // 2, (green + other_green) // 2, (blue + other_blue) // 2)
    return mean | (one | other) & FOCUS


@kernel
def apply_curve(pixels: Word2, curve: Byte1) -> None:
    """Replace each channel's value with the curve's entry for it."""
    height, width = pixels.shape
    for y in range(height):
        for x in range(width):
            red, green, blue = split(pixels[y, x])
            focus = pixels[y, x] & FOCUS
            pixels[y, x] = focus | curve[red] << 16 | curve[green] << 8 | curve[blue]


@kernel
def tint(pixels: Word2, left: int, top: int, across: Float1, down: Float1, colour: int) -> None:
    """Lay a colour over a box. A pixel's share of it is its column's times its row's."""
    for y in range(len(down)):
        for x in range(len(across)):
            share = across[x] * down[y]
            column = unsigned(left + x)
            pixels[top + y, column] = blend(pixels[top + y, column], colour, share)
