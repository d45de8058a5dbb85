"""Sprites made ready to lay down: graded, scaled and outlined.

A ready pixel holds its colour, already weighed by its opacity, and in its top byte the share of
what is behind it that still shows.
"""

import math
from collections import OrderedDict
from collections.abc import Hashable
from typing import NamedTuple

import numpy as np

from core.render.image.art import Art, Sprite, enlarged, expose, luma, resize
from core.render.image.colours import XTERM
from core.render.image.pixels import FOCUS, WHOLE, Image, Pixels, darkened, pack, paint_of

OUTLINE_DARKNESS = 0.6
HEAD_SHARE = 0.3
READY_BYTES, SHADED_BYTES = 8_000_000, 3_000_000
MOST_ENLARGED = 4  # times
LARGEST_ENLARGED = 90_000  # pixels; any more would hold up a frame


class Look(NamedTuple):
    name: str
    frame: str
    rotation: int
    tint: int | None
    brightness: float
    glare: float = 1.0


class Shade(NamedTuple):
    light: float
    opacity: float
    steady_head: bool


class _Recent:
    """The most lately used, up to so many bytes."""

    def __init__(self, room: int) -> None:
        self._kept: OrderedDict[Hashable, Pixels] = OrderedDict()
        self._room = room

    def get(self, key: Hashable) -> Pixels | None:
        if (found := self._kept.get(key)) is not None:
            self._kept.move_to_end(key)
        return found

    def keep(self, key: Hashable, pixels: Pixels) -> Pixels:
        self._kept[key] = pixels
        self._room -= pixels.nbytes + 400
        while self._room < 0:
            self._room += self._kept.popitem(last=False)[1].nbytes + 400
        return pixels


class SpriteCache:
    def __init__(self, art: Art) -> None:
        self._art = art
        self._ready, self._shaded = _Recent(READY_BYTES), _Recent(SHADED_BYTES)
        self._means: dict[str, float] = {}

    def shaded(self, sprite: Sprite, look: Look, height: int, width: int, shade: Shade) -> Pixels:
        """Two planes: a factor on each byte of what is behind it, and what is then added.

        It is exactly this size if that is smaller than the art. The outline adds a pixel all round.
        """
        _, own_height, own_width = sprite.image.shape
        factor = 0
        if height > own_height or width > own_width:
            most = min(MOST_ENLARGED, math.isqrt(LARGEST_ENLARGED // (own_height * own_width)))
            wanted = max(height / own_height, width / own_width)
            factor = 1 if wanted < 1.2 or most < 2 else 2 if wanted < 2.6 else most
            height, width = own_height * factor, own_width * factor
        key = look, height, width
        if (found := self._shaded.get((key, shade))) is not None:
            return found
        if (ready := self._ready.get(key)) is None:
            ready = self._ready.keep(key, self._scaled(sprite, look, height, width, factor))
        return self._shaded.keep((key, shade), _shaded(ready, shade))

    def _scaled(self, sprite: Sprite, look: Look, height: int, width: int, factor: int) -> Pixels:
        if factor > 1:
            image = enlarged(self._graded(sprite.image, sprite, look), factor)
            alpha = np.clip((image[3] - 0.5) * factor + 0.5, 0, 1)
        else:
            image = self._graded(resize(sprite.image, height, width), sprite, look)
            alpha = np.clip(image[3] * 2.2 - 0.35, 0, 1)  # averaging leaves thin limbs too faint
        return _outlined(image, alpha)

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


def _shaded(ready: Pixels, shade: Shade) -> Pixels:
    factors = np.full((len(ready), 1), int(WHOLE * shade.light * shade.opacity), np.uint32)
    if shade.steady_head:
        factors[: round(len(ready) * HEAD_SHARE) + 1] = int(WHOLE * shade.opacity)
    behind = ready >> np.uint32(24)
    if shade.opacity < 1:
        behind = WHOLE - ((WHOLE - behind) * int(WHOLE * shade.opacity) + WHOLE - 1 >> 7)
    untouched = behind >> np.uint32(7)  # elsewhere it is in focus
    kept = behind * np.uint32(0x010101) | untouched << np.uint32(31)
    return np.array([kept, darkened(ready, factors) | FOCUS - (untouched << np.uint32(24))])
