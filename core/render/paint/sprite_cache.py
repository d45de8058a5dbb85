"""Sprites made ready to lay down: graded, scaled and outlined.

A ready pixel holds its colour, already weighed by its opacity, and in its top byte the share of
what is behind it that still shows.
"""

import math
from collections import OrderedDict
from typing import NamedTuple

import numpy as np

from core.render.image.art import Art, Sprite, enlarged, expose, luma, resize
from core.render.image.colours import XTERM
from core.render.image.pixels import WHOLE, Image, Pixels, pack, paint_of

OUTLINE_DARKNESS = 0.6
CACHE_BYTES = 10_000_000
MOST_ENLARGED = 4  # times
LARGEST_ENLARGED = 90_000  # pixels; any more would hold up a frame


class Look(NamedTuple):
    name: str
    frame: str
    rotation: int
    tint: int | None
    brightness: float
    glare: float = 1.0


class SpriteCache:
    def __init__(self, art: Art) -> None:
        self._art = art
        self._ready: OrderedDict[tuple[Look, int, int], Pixels] = OrderedDict()
        self._bytes = 0
        self._means: dict[str, float] = {}

    def nearest_to(self, sprite: Sprite, look: Look, height: int, width: int) -> Pixels:
        """Exactly this size if that is smaller than the art. The outline adds a pixel all round."""
        _, own_height, own_width = sprite.image.shape
        factor = 0
        if height > own_height or width > own_width:
            most = min(MOST_ENLARGED, math.isqrt(LARGEST_ENLARGED // (own_height * own_width)))
            wanted = max(height / own_height, width / own_width)
            factor = 1 if wanted < 1.2 or most < 2 else 2 if wanted < 2.6 else most
            height, width = own_height * factor, own_width * factor
        if (found := self._ready.get((look, height, width))) is not None:
            self._ready.move_to_end((look, height, width))
            return found
        if factor > 1:
            image = enlarged(self._graded(sprite.image, sprite, look), factor)
            alpha = np.clip((image[3] - 0.5) * factor + 0.5, 0, 1)
        else:
            image = self._graded(resize(sprite.image, height, width), sprite, look)
            alpha = np.clip(image[3] * 2.2 - 0.35, 0, 1)  # averaging leaves thin limbs too faint
        ready = self._ready[look, height, width] = _outlined(image, alpha)
        self._bytes += ready.nbytes + 400
        while self._bytes > CACHE_BYTES:
            self._bytes -= self._ready.popitem(last=False)[1].nbytes + 400
        return ready

    def _graded(self, image: Image, sprite: Sprite, look: Look) -> Image:
        if look.name not in self._means:  # one exposure for all of its frames, or it would pulse
            model = (self._art.sprite(look.name, "A") or sprite).image
            self._means[look.name] = float(luma(model).sum() / max(1.0, model[3].sum()))
        colour = image[:3] / np.maximum(image[3], 0.01)
        colour = expose(colour, min(self._means[look.name], look.brightness), look.brightness)
        if look.tint is not None:
            paint = paint_of(XTERM[look.tint])
            colour = colour * 0.2 + luma(colour) * (paint / (paint.max() * 0.5 + 90))
        return np.concatenate([np.minimum(colour * look.glare, 255) * image[3], image[3:]])


def _outlined(image: Image, alpha: Image) -> Pixels:
    cover = np.zeros((alpha.shape[0] + 2, alpha.shape[1] + 2), np.float32)
    shade = alpha * OUTLINE_DARKNESS
    for rim in (cover[:-2, 1:-1], cover[1:-1, :-2], cover[1:-1, 2:]):
        np.maximum(rim, shade, out=rim)
    inner = cover[1:-1, 1:-1]
    inner += alpha * (1 - inner)
    ready = ((1 - cover) * WHOLE).astype(np.uint32) << np.uint32(24)
    ready[1:-1, 1:-1] |= pack(image[:3] * (alpha / np.maximum(image[3], 0.01)))
    return ready
