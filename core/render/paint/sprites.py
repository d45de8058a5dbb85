"""Scales sprites and lays them over an image."""

from collections import OrderedDict

import numpy as np
from numpy.typing import NDArray

from core.render.image.art import Art, Sprite, expose, luma, resize
from core.render.image.colours import XTERM
from core.render.image.frame import Image, paint_of
from core.render.scene.camera import Camera
from core.render.scene.figures import Figure, Monster
from core.render.scene.looks import animations_of

MONSTER_BRIGHTNESS, THING_BRIGHTNESS = 172.0, 160.0  # above any wall's
FAINTEST = 0.62  # distance never takes a figure below this
HEAD_SHARE = 0.3
OUTLINE_DARKNESS = 0.6
CACHE_BYTES = 10_000_000
LARGEST_CACHED = 110  # pixels; bigger ones are sampled straight from the art
SpriteKey = tuple[str, str, int, int | None, float]  # name, frame, rotation, tint, brightness


class SpritePainter:
    def __init__(self, art: Art) -> None:
        self._art = art
        self._cache: OrderedDict[tuple[SpriteKey, int, int], Image] = OrderedDict()
        self._cached_bytes = 0
        self._means: dict[str, float] = {}

    def draw(self, image: Image, camera: Camera, walls: Image, figure: Figure) -> None:
        """`walls` is the depth of the wall in each column."""
        what = figure.what
        key: SpriteKey
        if isinstance(what, Monster):
            name, model = what.kind.sprite, animations_of(what.kind.sprite).walk[0]
            key = (name, what.frame, what.rotation, what.kind.tint, MONSTER_BRIGHTNESS)
            colour, widest = what.kind.body, max(1.35, 4 * what.kind.radius)
        else:
            name, model = what.look.sprite, what.look.frames[0]
            key = (name, what.frame, 0, what.tint, THING_BRIGHTNESS)
            colour, widest = what.look.colour, 3.0
        sprite, standing = self._art.sprite(*key[:3]), self._art.sprite(name, model)
        if sprite is None or standing is None:  # art that lacks it still shows that it is there
            sprite = standing = _BLOB
            key = ("", "", 0, colour, THING_BRIGHTNESS)

        zoom = camera.focal / figure.depth
        _, model_height, model_width = standing.image.shape
        _, height, width = sprite.image.shape
        down = figure.height / model_height * zoom
        across = min(down, widest / model_width * zoom)
        bottom = camera.row(figure.depth, figure.feet)
        left = figure.column - width * across / 2
        if isinstance(what, Monster) and what.pose != "death":
            bottom -= ((sprite.top - height) - (standing.top - model_height)) * down
            left = figure.column - (sprite.left - standing.left + model_width / 2) * across
        elif not isinstance(what, Monster) and what.centred:
            bottom += height * down / 2
        size = max(1, round(height * down)), max(1, round(width * across))
        floor = round(camera.row(figure.depth, 0.0)) + 1 if figure.feet < 0 else camera.height

        light = max(FAINTEST, 1 - figure.depth / 45)
        head_light = None
        if isinstance(what, Monster):
            light = 1.5 if what.flinching else light * what.brightness
            head_light = max(1.0, light) if what.steady else None
        # Tested a little nearer than its centre, so a wall that it leans on does not slice it.
        seen = walls > figure.depth - 0.2
        corner = round(bottom) - size[0], round(left)
        self.lay(
            image[:, : max(0, floor)],
            sprite,
            key,
            corner,
            size,
            light,
            figure.opacity,
            seen,
            head_light,
        )

    def lay(
        self,
        image: Image,
        sprite: Sprite,
        key: SpriteKey,
        corner: tuple[int, int],
        size: tuple[int, int],
        light: float = 1.0,
        opacity: float = 1.0,
        seen: NDArray[np.bool_] | None = None,
        head_light: float | None = None,
    ) -> None:
        top, left = corner[0] - 1, corner[1] - 1  # the outline adds a pixel all round
        rows = slice(max(0, top), min(image.shape[1], top + size[0] + 2))
        columns = slice(max(0, left), min(image.shape[2], left + size[1] + 2))
        if rows.start >= rows.stop or columns.start >= columns.stop:
            return
        if seen is not None and not seen[columns].any():
            return
        if max(size) <= LARGEST_CACHED:
            scaled = self._scaled(sprite, key, *size)
            patch = scaled[:, rows.start - top : rows.stop - top]
            patch = patch[:, :, columns.start - left : columns.stop - left]
        else:
            patch = self._scaled(sprite, key, *sprite.image.shape[1:])
            for axis, span, start in ((1, rows, top), (2, columns, left)):
                offsets = np.arange(span.start - start, span.stop - start)
                patch = patch.take(offsets * patch.shape[axis] // (size[axis - 1] + 2), axis)
        cover = np.float32(opacity) if seen is None else seen[columns] * np.float32(opacity)
        colour = patch[:3] * (cover * np.float32(light))
        if head_light is not None:
            colour[:, : max(0, top + round(size[0] * HEAD_SHARE) + 1 - rows.start)] *= (
                head_light / light
            )
        target = image[:, rows, columns]
        target *= 1 - patch[3] * cover
        target += colour

    def _scaled(self, sprite: Sprite, key: SpriteKey, height: int, width: int) -> Image:
        """Premultiplied, with a dark outline."""
        if (found := self._cache.get((key, height, width))) is not None:
            self._cache.move_to_end((key, height, width))
            return found
        small = resize(sprite.image, height, width)
        colour = self._graded(small[:3] / np.maximum(small[3], 0.01), key, sprite)
        alpha = np.clip(small[3] * 2.2 - 0.35, 0, 1)  # averaging leaves thin limbs too faint
        result = np.zeros((4, height + 2, width + 2), np.float32)
        result[:3, 1:-1, 1:-1] = colour * alpha
        shade = alpha * OUTLINE_DARKNESS
        for rim in (result[3, :-2, 1:-1], result[3, 1:-1, :-2], result[3, 1:-1, 2:]):
            np.maximum(rim, shade, out=rim)
        inner = result[3, 1:-1, 1:-1]
        inner += alpha * (1 - inner)
        self._cache[key, height, width] = result
        self._cached_bytes += result.nbytes + 400
        while self._cached_bytes > CACHE_BYTES:
            self._cached_bytes -= self._cache.popitem(last=False)[1].nbytes + 400
        return result

    def _graded(self, colour: Image, key: SpriteKey, sprite: Sprite) -> Image:
        name, _, _, tint, brightness = key
        if name not in self._means:  # one exposure for all of its frames, or it would pulse
            model = (self._art.sprite(name, "A") or sprite).image
            self._means[name] = float(luma(model).sum() / max(1.0, model[3].sum()))
        colour = expose(colour, min(self._means[name], brightness), brightness)
        if tint is None:
            return colour
        paint = paint_of(XTERM[tint])
        dyed: Image = colour * 0.2 + luma(colour) * (paint / (paint.max() * 0.5 + 90))
        return np.minimum(dyed, np.float32(255))


def _blob() -> Sprite:
    y, x = np.mgrid[-1:1:24j, -1:1:16j]
    alpha = (x * x + y * y <= 1).astype(np.float32)
    return Sprite(np.stack([alpha * 160] * 3 + [alpha]), 8, 24)


_BLOB = _blob()
