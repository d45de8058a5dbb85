"""Scales sprites and lays them over an image."""

from typing import NamedTuple

import numpy as np

from core.render.image.art import Art, Sprite
from core.render.image.pixels import Image, Mask, Pixels, scaled
from core.render.paint.sprite_cache import Look, Shade, SpriteCache
from core.render.scene.camera import Camera
from core.render.scene.figure import Figure, Monster
from core.render.scene.looks import animations_of

MONSTER_BRIGHTNESS, THING_BRIGHTNESS = 172.0, 160.0  # above any wall's
FAINTEST = 0.62  # distance never takes a figure below this
LIGHT_STEPS = 48  # so that a shaded sprite can be used again
FLINCH_GLARE = 1.5


class Placement(NamedTuple):
    top: int
    left: int
    height: int
    width: int
    light: float = 1.0
    opacity: float = 1.0
    steady_head: bool = False
    seen: Mask | None = None  # for each column of the picture


class SpritePainter:
    def __init__(self, art: Art) -> None:
        self._art, self._cache = art, SpriteCache(art)

    def draw(
        self, pixels: Pixels, camera: Camera, walls: Image, figure: Figure, above: int = 0
    ) -> None:
        """`walls` is the depth of the wall in each column. It is hidden above row `above`."""
        what, depth = figure.what, figure.drawn_depth
        light = max(FAINTEST, 1 - depth / 45) * figure.light
        if isinstance(what, Monster):
            name, model = what.kind.sprite, animations_of(what.kind.sprite).walk[0]
            light, glare = (1.0, FLINCH_GLARE) if what.flinching else (light * what.brightness, 1.0)
            key = Look(name, what.frame, what.rotation, what.kind.tint, MONSTER_BRIGHTNESS, glare)
            colour, widest = what.kind.body, max(1.35, 4 * what.kind.radius)
        else:
            name, model = what.look.sprite, what.look.frames[0]
            key = Look(name, what.frame, what.rotation, what.tint, THING_BRIGHTNESS)
            colour, widest = what.look.colour, 3.0
        sprite, standing = self._art.sprite(*key[:3]), self._art.sprite(name, model)
        if sprite is None or standing is None:  # art that lacks it still shows that it is there
            sprite = standing = _BLOB
            key = Look("", "", 0, colour, THING_BRIGHTNESS)

        _, model_height, model_width = standing.image.shape
        _, height, width = sprite.image.shape
        texel = figure.height / model_height
        down = texel * camera.focal_down / depth
        across = min(texel, widest / model_width) * camera.focal / depth
        bottom = camera.row(depth, figure.feet)
        left = figure.column - width * across / 2
        if isinstance(what, Monster) and what.pose != "death":
            bottom -= ((sprite.top - height) - (standing.top - model_height)) * down
            left = figure.column - (sprite.left - standing.left + model_width / 2) * across
        elif not isinstance(what, Monster) and what.centred:
            bottom += height * down / 2
        # The width follows the rounded height, so that fewer sizes have to be made.
        wide = width * across / (height * down)
        height = max(1, round(height * down))
        left += (width * across - height * wide) / 2
        width = max(1, round(height * wide))
        floor = round(camera.row(depth, 0.0)) + 1 if figure.feet < 0 else camera.height
        steady = isinstance(what, Monster) and what.steady
        # Tested a little nearer than its centre, so a wall that it leans on does not slice it.
        seen = walls > figure.depth - 0.2
        top = round(bottom) - height - above
        place = Placement(top, round(left), height, width, light, figure.opacity, steady, seen)
        self.lay(pixels[above : max(0, floor)], sprite, key, place)

    def lay(self, pixels: Pixels, sprite: Sprite, look: Look, place: Placement) -> None:
        top, left, height, width = place.top - 1, place.left - 1, place.height + 2, place.width + 2
        rows = slice(max(0, top), min(pixels.shape[0], top + height))
        columns = slice(max(0, left), min(pixels.shape[1], left + width))
        seen = None if place.seen is None else place.seen[columns]
        shown = columns.stop - columns.start if seen is None else np.count_nonzero(seen)
        if rows.start >= rows.stop or columns.start >= columns.stop or not shown:
            return
        shade = Shade(
            round(place.light * LIGHT_STEPS) / LIGHT_STEPS, place.opacity, place.steady_head
        )
        patch = self._cache.shaded(sprite, look, place.height, place.width, shade)
        if patch.shape[1:] == (height, width):
            patch = patch[
                :, rows.start - top : rows.stop - top, columns.start - left : columns.stop - left
            ]
        else:
            for axis, span, start, size in ((2, columns, left, width), (1, rows, top, height)):
                offsets = np.arange(span.start - start, span.stop - start)
                patch = patch.take(offsets * patch.shape[axis] // size, axis)
        target = pixels[rows, columns]
        where = True if seen is None or shown == len(seen) else seen
        np.add(scaled(target, patch[0]), patch[1], out=target, where=where)


def _blob() -> Sprite:
    y, x = np.mgrid[-1:1:24j, -1:1:16j]
    alpha = (x * x + y * y <= 1).astype(np.float32)
    return Sprite(np.stack([alpha * 160] * 3 + [alpha]), 8, 24)


_BLOB = _blob()
