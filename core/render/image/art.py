"""What the renderer needs from a store of art, and the image sums done on it."""

from functools import lru_cache
from typing import Protocol

import numpy as np
from msgspec import Struct

from core.render.image.pixels import Image

LARGEST_KEPT = 160  # texels on a side
_LUMA = np.array([0.3, 0.59, 0.11], np.float32).reshape(3, 1, 1)


class Sprite(Struct, frozen=True, eq=False):
    image: Image  # with alpha
    left: int  # its origin, from its top left corner
    top: int


class Art(Protocol):
    def wall(self, name: str) -> Image | None: ...
    def flat(self, name: str) -> Image | None: ...
    def picture(self, name: str) -> Image | None: ...
    def sprite(self, name: str, frame: str, rotation: int = 0) -> Sprite | None:
        """`rotation` runs from 0, facing the viewer, to 7."""


class NoArt:
    """With this, walls are bricks and figures are blobs."""

    def wall(self, name: str) -> None:
        return None

    flat = picture = wall

    def sprite(self, name: str, frame: str, rotation: int = 0) -> None:
        return None


def resize(image: Image, height: int, width: int) -> Image:
    """Averages when shrinking and repeats when growing."""
    shares = _kept_shares if max(*image.shape, height, width) <= LARGEST_KEPT else _shares
    resized: Image = shares(image.shape[1], height) @ image @ shares(image.shape[2], width).T
    return resized


def _shares(old: int, new: int) -> Image:
    """Of each old texel in each new one."""
    edges, texels = np.arange(new + 1)[:, None] * old // new, np.arange(old)
    counts = np.maximum(1, edges[1:] - edges[:-1])
    within = (texels >= edges[:-1]) & (texels < edges[:-1] + counts)
    shares: Image = (within / counts).astype(np.float32)
    return shares


_kept_shares = lru_cache(128)(_shares)


def enlarged(image: Image, factor: int) -> Image:
    """Blends between texels, where `resize` would leave squares."""
    for axis in (1, 2):
        places = (np.arange(image.shape[axis] * factor, dtype=np.float32) + 0.5) / factor - 0.5
        before = np.floor(places).astype(np.intp)
        share = (places - before).astype(np.float32).reshape(-1, *[1] * (2 - axis))
        low, high = (image.take(before + step, axis, mode="clip") for step in (0, 1))
        image = low + (high - low) * share
    return image


def luma(image: Image) -> Image:
    brightness: Image = (image[:3] * _LUMA).sum(axis=0)
    return brightness


def expose(image: Image, mean: float, target: float) -> Image:
    """Bring a mean brightness most of the way to the target: Doom's art is murky at this size."""
    gain = (target / max(mean, 8.0)) ** 0.8
    # Eases into white, so that what was already bright keeps its detail.
    lifted: Image = image * gain / (1 + max(0.0, gain - 1) * 0.75 * image / 255)
    return np.minimum(lifted, np.float32(255))
