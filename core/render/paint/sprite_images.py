"""Makes sprites ready to draw: exposed, tinted, scaled and outlined."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from core.render.compiled import Byte3, Word2
from core.render.image.art import Art, Sprite, expose, luma, resize
from core.render.image.colours import XTERM
from core.render.image.pixels import Image, paint_of
from core.render.kernels.sprites import scale_sprite

BOUNDS_KEPT = 2000
GRADED_KEPT = 400  # Most are under 20 kB.
SHRUNK_KEPT = 1500  # Most are under 4 kB.
ENLARGED_KEPT = 80  # Most are under 150 kB.
SHRUNK_AREA = 4000  # A scaled sprite of more pixels than this is kept among the enlarged.
MOST_ENLARGED = 3  # A sprite is smoothed up to this many times its size, and stretched beyond.
LARGEST_AREA = 70_000  # No sprite is scaled to more pixels than this, which would hold up a frame.
MISSING = ""  # This names the blob that stands in for a sprite that the art lacks.


class Look(NamedTuple):
    name: str
    frame: str
    rotation: int
    tint: int | None  # The tint is an xterm colour.
    brightness: float  # The sprite is exposed toward this mean, out of 255.


class Bounds(Struct, frozen=True):
    """Gives a sprite's size, and its origin from its top left corner, in texels."""

    width: int
    height: int
    left: int
    top: int


class SpriteImages:
    def __init__(self, art: Art) -> None:
        self._art = art
        self._mean_brightness: dict[str, float] = {}
        self.bounds = lru_cache(BOUNDS_KEPT)(self._bounds)
        self._graded = lru_cache(GRADED_KEPT)(self._mip_level)
        self._shrunk = lru_cache(SHRUNK_KEPT)(self._scale)
        self._enlarged = lru_cache(ENLARGED_KEPT)(self._scale)

    def scaled(self, look: Look, bounds: Bounds, width: int, height: int) -> Word2:
        """Return a sprite to stretch over this many pixels, with one more all round for an outline.

        It has exactly that size if it is smaller than the art. Larger ones come in a few sizes.
        """
        if width > bounds.width or height > bounds.height:
            factor = min(
                MOST_ENLARGED, round(max(width / bounds.width, height / bounds.height) + 0.3)
            )
            width, height = bounds.width * factor, bounds.height * factor
        while width * height > LARGEST_AREA:
            width, height = (width + 1) // 2, (height + 1) // 2
        kept = self._shrunk if width * height <= SHRUNK_AREA else self._enlarged
        return kept(look, bounds, width, height)

    def _scale(self, look: Look, bounds: Bounds, width: int, height: int) -> Word2:
        # It is read from the mip level that has one or two texels each way to a pixel.
        texels_in_a_pixel = math.isqrt(bounds.width * bounds.height // (width * height))
        level = max(0, texels_in_a_pixel.bit_length() - 1)
        scaled = np.empty((width + 2, height + 2), np.uint32)
        scale_sprite(self._graded(look, level), scaled)
        return scaled

    def _sprite(self, name: str, frame: str, rotation: int) -> Sprite | None:
        return _blob() if name == MISSING else self._art.sprite(name, frame, rotation)

    def _bounds(self, name: str, frame: str, rotation: int) -> Bounds | None:
        sprite = self._sprite(name, frame, rotation)
        if sprite is None:
            return None
        _, height, width = sprite.image.shape
        return Bounds(width, height, sprite.left, sprite.top)

    def _mip_level(self, look: Look, level: int) -> Byte3:
        """Return a sprite in its final colours, halved this many times, with a clear border."""
        sprite = self._sprite(look.name, look.frame, look.rotation) or _blob()
        image = sprite.image
        alpha = image[3]
        if level:
            _, height, width = image.shape
            image = resize(image, max(1, round(height / 2**level)), max(1, round(width / 2**level)))
            alpha = np.clip(image[3] * 1.4 - 0.1, 0, 1)  # Averaging leaves thin limbs too faint.
        colour = self._recoloured(image[:3] / np.maximum(image[3], 0.01), sprite, look)
        ready = np.zeros((alpha.shape[1] + 2, alpha.shape[0] + 2, 4), np.uint8)
        ready[1:-1, 1:-1, :3] = (colour * alpha).T
        ready[1:-1, 1:-1, 3] = alpha.T * 255
        return ready

    def _recoloured(self, colour: Image, sprite: Sprite, look: Look) -> Image:
        # All of a sprite's frames get one exposure, or it would pulse as it moved.
        if look.name not in self._mean_brightness:
            model = (self._sprite(look.name, "A", 0) or sprite).image
            self._mean_brightness[look.name] = float(luma(model).sum() / max(1.0, model[3].sum()))
        mean = min(self._mean_brightness[look.name], look.brightness)
        colour = expose(colour, mean, look.brightness)
        if look.tint is not None:
            paint = paint_of(XTERM[look.tint])
            colour = colour * 0.2 + luma(colour) * (paint / (paint.max() * 0.5 + 90))
        return np.minimum(colour, np.float32(255))


def _blob() -> Sprite:
    y, x = np.mgrid[-1:1:24j, -1:1:16j]
    alpha = (x * x + y * y <= 1).astype(np.float32)
    grey = alpha * 160
    return Sprite(np.stack([grey, grey, grey, alpha]), left=8, top=24)
