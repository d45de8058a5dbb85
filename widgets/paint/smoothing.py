"""Merges neighbouring pixels that are nearly alike.

Each change of colour costs about sixteen bytes, so this is what decides a frame's size.
"""

import numpy as np
from numpy.typing import NDArray

from core.render.image.frame import SPACE, UPPER_HALF, Cells, Frame

LONGEST_RUN = 16  # cells


def smooth(frame: Frame, across: int, down: int) -> tuple[Cells, Cells]:
    """Foreground and background colours. The tolerances are per channel, out of 255."""
    rows, columns = frame.glyph.shape
    pixels = frame.glyph == UPPER_HALF
    planes = np.zeros((2, rows, columns + -columns % LONGEST_RUN), np.uint32)
    fg, bg = planes[:, :, :columns]
    fg[:], bg[:] = frame.fg, frame.bg
    mean, alike = _blend(frame.fg, frame.bg, down)
    np.copyto(planes[:, :, :columns], mean, where=alike & pixels)

    # Pairs of cells, then pairs of pairs, and so on; then the longest merged run wins.
    means, merged = [planes.ravel()], [np.ones(planes.size, np.bool_)]
    while len(means) < LONGEST_RUN.bit_length():
        mean, alike = _blend(means[-1][::2].copy(), means[-1][1::2].copy(), across)
        means.append(mean)
        merged.append(alike & merged[-1][::2] & merged[-1][1::2])
        across = across * 3 // 4
    for level in range(len(means) - 1, 0, -1):
        for half in (0, 1):
            np.copyto(means[level - 1][half::2], means[level], where=merged[level])

    if 2 * np.count_nonzero(pixels) > pixels.size:  # labels over a picture keep their colours
        np.copyto(fg, frame.fg, where=~pixels)
        np.copyto(bg, frame.bg, where=~pixels)
    return fg.copy(), bg.copy()


def keep_alike(wanted: Frame, shown: Frame, tolerance: int) -> Frame:
    """`wanted`, but with each run of one colour left as it is shown if all of that is near it."""
    _, alike = _blend(wanted.bg, shown.bg, tolerance)
    alike &= (wanted.glyph == SPACE) & (shown.glyph == SPACE)
    starts = np.ones(alike.shape, np.bool_)
    starts[:, 1:] = wanted.bg[:, 1:] != wanted.bg[:, :-1]
    whole_runs = np.logical_and.reduceat(alike.ravel(), np.flatnonzero(starts))
    kept = whole_runs[np.cumsum(starts) - 1].reshape(alike.shape)
    return Frame(
        wanted.glyph, np.where(kept, shown.fg, wanted.fg), np.where(kept, shown.bg, wanted.bg)
    )


def _blend(one: Cells, other: Cells, tolerance: int) -> tuple[Cells, NDArray[np.bool_]]:
    """The mean of two colours, and whether they are alike. The eye forgives more in the light."""
    a, b = one.view(np.uint8), other.view(np.uint8)
    high = np.maximum(a, b)
    apart = high - np.minimum(a, b) > (high >> 4) + np.uint8(min(tolerance, 240))
    return ((one ^ other) >> 1 & 0x7F7F7F) + (one & other), apart.view(np.uint32) == 0
