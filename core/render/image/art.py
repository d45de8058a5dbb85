"""Says what the renderer needs from a store of art, and resizes and exposes its images."""

from functools import lru_cache
from typing import Protocol

import numpy as np
from msgspec import Struct

from core.render.image.pixels import Image

LARGEST_KEPT = 160  # The weights for resizing an image up to this many texels a side are kept.
_LUMA = np.array([0.3, 0.59, 0.11], np.float32).reshape(3, 1, 1)


class Sprite(Struct, frozen=True, eq=False):
    image: Image  # It has an alpha channel.
    left: int  # `left` and `top` give its origin, from its top left corner.
    top: int


class Art(Protocol):
    def wall(self, name: str) -> Image | None: ...
    def flat(self, name: str) -> Image | None: ...
    def picture(self, name: str) -> Image | None: ...
    def sprite(self, name: str, frame: str, rotation: int = 0) -> Sprite | None:
        """Return one frame of a sprite. `rotation` runs from 0, facing the viewer, to 7."""


class NoArt:
    """Stands in for missing art, so that walls are drawn as bricks and figures as blobs."""

    def wall(self, name: str) -> None:
        return None

    flat = picture = wall

    def sprite(self, name: str, frame: str, rotation: int = 0) -> None:
        return None


def resize(image: Image, height: int, width: int) -> Image:
    """Return an image at another size, averaging when it shrinks and repeating when it grows."""
    if image.shape[1:] == (height, width):
        return image.copy()
    weights = _kept_weights if max(*image.shape, height, width) <= LARGEST_KEPT else _weights
    resized: Image = weights(image.shape[1], height) @ image @ weights(image.shape[2], width).T
    return resized


def _weights(old: int, new: int) -> Image:
    """Return the share of each old texel in each new one, with a row for each new one."""
    edges = np.arange(new + 1)[:, None] * old // new
    starts = edges[:-1]
    counts = np.maximum(1, edges[1:] - starts)
    texels = np.arange(old)
    within = (texels >= starts) & (texels < starts + counts)
    weights: Image = (within / counts).astype(np.float32)
    return weights


_kept_weights = lru_cache(128)(_weights)


def enlarged(image: Image, factor: int) -> Image:
    """Return a larger image that blends between texels, where `resize` would leave squares."""
    for axis in (2, 1):
        places = (np.arange(image.shape[axis] * factor, dtype=np.float32) + 0.5) / factor - 0.5
        before = np.floor(places).astype(np.intp)
        share = (places - before).astype(np.float32)
        low = image.take(before, axis, mode="clip")
        image = image.take(before + 1, axis, mode="clip")
        image -= low
        image *= share[:, None] if axis == 1 else share
        image += low
    return image


def luma(image: Image) -> Image:
    brightness: Image = (image[:3] * _LUMA).sum(axis=0)
    return brightness


def expose(image: Image, mean: float, target: float) -> Image:
    """Bring a mean brightness most of the way to the target: Doom's art is murky at this size."""
    gain = (target / max(mean, 8.0)) ** 0.8
    # It eases into white, so that what was already bright keeps its detail.
    lifted: Image = image * gain / (1 + max(0.0, gain - 1) * 0.75 * image / 255)
    return np.minimum(lifted, np.float32(255))
