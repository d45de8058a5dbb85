"""Lets neighbouring cells share colours that are nearly alike.

Each change of colour costs about sixteen bytes, so this is what decides a frame's size.
"""

from typing import NamedTuple

import numpy as np

from core.render.image.frame import SPACE, Cells, Frame
from core.render.image.pixels import Mask, either

LONGEST_RUN = 16  # cells
# A run's places with their bits reversed: at each step, the first half then pairs with the second.
_FOLDED = np.array([int(f"{place:04b}"[::-1], 2) for place in range(LONGEST_RUN)])
WORTH_MERGING = 0.15  # where fewer runs than this merge, hardly any longer ones would
FOCUS_CARE = 4  # enemies, bolts and warnings get this much less tolerance than the scenery


class Detail(NamedTuple):
    """Tolerances, per channel, out of 255."""

    across: int  # between neighbours
    flatten: int  # between one cell's two colours
    slack: int = 0  # against what is already shown


# Finest first. Only a slow link gets beyond the first two rows.
# fmt: off
DETAIL_LEVELS = tuple(Detail(*row) for row in (
    (0, 0), (2, 1), (4, 2), (6, 2), (8, 3), (10, 3), (13, 4),
    (16, 4), (20, 5), (25, 6), (28, 14), (30, 40),
    (32, 240, 8), (44, 240, 18), (56, 255, 24), (72, 255, 30), (100, 255, 38), (150, 255, 48),
))
# fmt: on


def tolerances(tolerance: int, focus: Mask) -> Cells:
    """For each cell, in every byte of a word. At 255 nothing is spared."""
    care = 1 if tolerance == 255 else FOCUS_CARE
    strict, loose = (min(240, value) * 0x01010101 for value in (tolerance // care, tolerance))
    limits: Cells = np.uint32(loose) - focus * np.uint32(loose - strict)
    return limits


def merge_runs(planes: Cells, tolerance: int, focus: Mask) -> Cells:
    """Pairs of cells, then pairs of pairs, and so on; then the longest merged run wins."""
    count, rows, columns = planes.shape
    runs = -(-columns // LONGEST_RUN)
    padded = np.zeros((count + 1, rows, runs * LONGEST_RUN), np.uint32)
    padded[:count, :, :columns], padded[count, :, :columns] = planes, tolerances(tolerance, focus)
    folded = padded.reshape(count + 1, -1, LONGEST_RUN).transpose(2, 0, 1)[_FOLDED]
    means, limits = [np.ascontiguousarray(folded[:, :count])], folded[:, count:]
    merged: list[Mask] = []
    while (half := len(means[-1]) // 2) > 0:
        limits = np.minimum(limits[:half], limits[half:], order="C")
        mean, alike = blend(means[-1][:half], means[-1][half:], limits)
        if merged:
            alike &= merged[-1][:half] & merged[-1][half:]
        means.append(mean)
        merged.append(alike)
        if np.count_nonzero(alike) < alike.size * WORTH_MERGING:
            break
        limits -= limits >> 2 & 0x3F3F3F3F
    result = means.pop()
    for finer, alike in zip(reversed(means), reversed(merged), strict=True):
        result = either(alike, result, finer.reshape(2, *result.shape)).reshape(finer.shape)
    unfolded = result[_FOLDED].transpose(1, 2, 0).reshape(count, rows, -1)
    return np.ascontiguousarray(unfolded[:, :, :columns])


def keep_alike(wanted: Frame, shown: Frame, tolerance: int) -> None:
    """Leaves each run of one colour as it is shown, if all of that is near it."""
    _, alike = blend(wanted.bg, shown.bg, np.full_like(wanted.bg, tolerance * 0x01010101))
    alike &= (wanted.glyph == SPACE) & (shown.glyph == SPACE)
    starts = np.ones(alike.shape, np.bool_)
    starts[:, 1:] = wanted.bg[:, 1:] != wanted.bg[:, :-1]
    whole_runs = np.logical_and.reduceat(alike.ravel(), np.flatnonzero(starts))
    kept = whole_runs[np.cumsum(starts) - 1].reshape(alike.shape)
    np.copyto(wanted.fg, shown.fg, where=kept)
    np.copyto(wanted.bg, shown.bg, where=kept)


def blend(one: Cells, other: Cells, limits: Cells) -> tuple[Cells, Mask]:
    """The mean of two colours, and whether they are alike. The eye forgives more in the light."""
    a, b = one.view(np.uint8), other.view(np.uint8)
    high, low = np.maximum(a, b).view(np.uint32), np.minimum(a, b).view(np.uint32)
    apart, allowed = high - low, (high >> 4 & 0x0F0F0F0F) + limits
    greater = np.maximum(apart.view(np.uint8), allowed.view(np.uint8))
    alike: Mask = greater.view(np.uint32) == allowed
    return (apart >> 1 & 0x7F7F7F) + low, alike
