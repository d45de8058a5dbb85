"""Fits pixels to cells, each of which has two colours and a pattern."""

from typing import cast

import numpy as np
from numpy.typing import NDArray

from core.render.image.frame import SPACE, Cells, Frame
from core.render.image.pixels import (
    FOCUS,
    GREEN,
    RED_BLUE,
    RGB,
    Mask,
    Pixels,
    T,
    brightness,
    either,
    resampled,
)
from widgets.display.cells.blocks import Blocks
from widgets.display.cells.smoothing import Detail, blend, merge_runs, tolerances

STRONG_CONTRAST = 32
_BITS = (1 << np.arange(8)).astype(np.uint8).reshape(8, 1, 1)
_SHARES = np.array([0, *(-(-4096 // count) for count in range(1, 9))], np.uint32)  # of 4096


def by_place(pixels: NDArray[T], rows: int, columns: int, blocks: Blocks) -> NDArray[T]:
    """A plane of cells for each place in a cell."""
    pixels = resampled(pixels, rows * blocks.down, columns * blocks.across)
    split = pixels.reshape(rows, blocks.down, columns, blocks.across).transpose(1, 3, 0, 2)
    return np.ascontiguousarray(split).reshape(-1, rows, columns)


def _mean(red_blue: Cells, green: Cells, count: Cells | int) -> Cells:
    share = _SHARES.take(count)
    red, blue = (red_blue >> 16) * share >> 12, (red_blue & 0xFFFF) * share >> 12
    return cast(Cells, red << 16 | green * share >> 12 & GREEN | blue)


def _sum(planes: Pixels) -> Cells:
    total: Cells = planes.sum(axis=0, dtype=np.uint32)
    return total


def mean_colours(planes: Pixels) -> Cells:
    return _mean(_sum(planes & RED_BLUE), _sum(planes & GREEN), len(planes))


def _sides(planes: Pixels, bright: Mask) -> Cells:
    """The mean colour of each cell's bright pixels, and of the others."""
    count = bright.view(np.uint8).sum(axis=0, dtype=np.uint8).astype(np.uint32)
    chosen, red_blue, green = planes * bright, _sum(planes & RED_BLUE), _sum(planes & GREEN)
    fg_red_blue, fg_green = _sum(chosen & RED_BLUE), _sum(chosen & GREEN)
    bg = _mean(red_blue - fg_red_blue, green - fg_green, len(planes) - count)
    return np.stack([either(count > 0, _mean(fg_red_blue, fg_green, count), bg), bg])


def _swapped(sides: Cells, where: Mask) -> Cells:
    sides ^= (sides[0] ^ sides[1]) * where
    return sides


def _shared(sides: Cells, planes: Pixels, detail: Detail) -> Cells:
    focus = np.bitwise_or.reduce(planes, axis=0) >= FOCUS
    mean, flat = blend(sides[0], sides[1], tolerances(detail.flatten, focus))
    return merge_runs(either(flat, mean, sides), detail.across, focus)


def _fit_halves(planes: Pixels, blocks: Blocks, detail: Detail) -> Frame:
    """Two pixels need no parting. Smoothing puts the brighter first, unless a seam would show."""
    usual, seamed = blocks.glyphs[3 - blocks.seamed[0]], blocks.glyphs[blocks.seamed[0]]
    sides = (planes if blocks.seamed[0] == 2 else planes[::-1]) & RGB
    if len(sides) == 1:
        sides = sides.repeat(2, axis=0)
    inks = usual - np.uint32(SPACE)
    if detail.across:
        first, second = brightness(sides)
        turned = second - first < STRONG_CONTRAST  # below 0 wraps to huge
        sides = _shared(_swapped(sides, turned), planes, detail)
        inks = inks + turned * np.subtract(seamed, usual)
    fg, bg = sides
    return Frame((fg != bg) * inks + np.uint32(SPACE), fg, bg)


def fit_cells(planes: Pixels, blocks: Blocks, detail: Detail) -> Frame:
    """Each cell's pixels part at the middle of their brightness, and each side takes its mean.

    To save bytes, neighbours then share their colours, but each keeps a pattern of its own. So
    texture outlasts the smoothing.
    """
    if len(planes) <= 2:
        return _fit_halves(planes, blocks, detail)
    light = brightness(planes).astype(np.uint8)
    darkest, lightest = light.min(axis=0), light.max(axis=0)
    bright: Mask = light > darkest + (lightest - darkest >> 1)
    sides = _sides(planes, bright)
    if detail.across:
        sides = _shared(sides, planes, detail)
        lightest, darkest = brightness(sides).astype(np.uint8)
        bright = (light > (lightest >> 1) + (darkest >> 1)) & (lightest > darkest)
    masks: NDArray[np.uint8] = np.bitwise_or.reduce(
        bright.view(np.uint8) * _BITS[: len(planes)], axis=0
    )
    every = len(blocks.characters)
    strong = lightest - darkest > STRONG_CONTRAST if detail.across else True
    swapped = blocks.swaps.take(masks + np.multiply(strong, every, dtype=np.intp))
    masks ^= swapped * np.uint8(every - 1)
    return Frame(blocks.glyphs.take(masks), *_swapped(sides, swapped))
