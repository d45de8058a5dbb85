"""The game's art and sound: WADs laid over one another, decoded when first wanted."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeVar

import numpy as np

from app.art import lumps
from app.art.lumps import CLEAR, MAX_SIDE, Indexed
from app.art.wad import Wad, WadError
from core.render.image.art import Sprite
from core.render.image.frame import Image
from core.render.scene.looks import walls_in_use

T = TypeVar("T")
SPRITES_KEPT = 200  # decoded at once, at about 60 kB each


class Library:
    """`wads` runs from the top layer down. What one lacks, or has damaged, the next supplies."""

    def __init__(self, wads: Sequence[Wad]) -> None:
        self.wads = wads
        self._palettes: dict[Wad, Image] = {}
        self._textures = {}
        palette, patch_names = None, b""
        for wad in reversed(wads):
            own = lumps.decode_palette(wad.read("PLAYPAL") or b"")
            if (palette := palette if own is None else own) is None:
                raise WadError(f"{wad.path}: an add-on needs art beneath it; run `hellcast doctor`")
            self._palettes[wad] = palette
            patch_names = wad.read("PNAMES") or patch_names
            self._textures[wad] = wad.textures(walls_in_use(), patch_names)
        self._views = {wad: _sprite_views(wad) for wad in wads}
        self._sprite = lru_cache(SPRITES_KEPT)(self._load_sprite)

    def wall(self, name: str) -> Image | None:
        for wad in self.wads:
            texture = self._textures[wad].get(name)
            if texture is None or not (0 < texture.width <= MAX_SIDE >= texture.height > 0):
                continue
            image = np.zeros((4, texture.height, texture.width), np.float32)
            patches = [(x, y, self._first(self._patch, lump)) for x, y, lump in texture.patches]
            for x, y, patch in patches:
                if patch is not None:
                    _paste(image, patch, x, y)
            if image[3].any():
                return image
        return None

    def flat(self, name: str) -> Image | None:
        for wad in self.wads:
            if (indices := lumps.decode_flat(wad.read(name, "flats") or b"")) is not None:
                return self._coloured(wad, indices)
        return None

    def sprite(self, name: str, frame: str, rotation: int = 0) -> Sprite | None:
        return self._sprite(name + frame, rotation)

    def sound(self, name: str, rate: int) -> Image | None:
        return self._first(
            lambda wad, lump: lumps.decode_sound(wad.read(lump) or b"", rate), f"DS{name}"
        )

    def _first(self, load: Callable[[Wad, str], T | None], name: str) -> T | None:
        return next((found for wad in self.wads if (found := load(wad, name)) is not None), None)

    def _coloured(self, wad: Wad, indices: Indexed) -> Image:
        return self._palettes[wad].take(indices, axis=1)

    def _patch(self, wad: Wad, name: str) -> Image | None:
        picture = lumps.decode_picture(wad.read(name) or b"")
        return None if picture is None else self._coloured(wad, picture[0])

    def _load_sprite(self, frame: str, rotation: int) -> Sprite | None:
        for wad in self.wads:
            views = self._views[wad]
            lump, mirrored = views.get(f"{frame}{rotation + 1}") or views.get(
                f"{frame}0", ("", False)
            )
            if (picture := lumps.decode_picture(wad.read(lump, "sprites") or b"")) is None:
                continue
            indices, left, top = picture
            if mirrored:
                indices, left = indices[:, ::-1], indices.shape[1] - left
            rows, columns = (np.flatnonzero((indices != CLEAR).any(axis=axis)) for axis in (1, 0))
            if rows.size:  # trimmed, so that its height is the height of what is drawn
                indices = indices[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
                return Sprite(
                    self._coloured(wad, indices), left - int(columns[0]), top - int(rows[0])
                )
        return None


def _sprite_views(wad: Wad) -> dict[str, tuple[str, bool]]:
    """A lump such as TROOA2A8 serves frame A from side 2 and, mirrored, from side 8."""
    views = {lump[:4] + lump[6:]: (lump, True) for lump in wad.places["sprites"] if len(lump) == 8}
    return views | {lump[:6]: (lump, False) for lump in wad.places["sprites"]}


def _paste(image: Image, patch: Image, x: int, y: int) -> None:
    patch = patch[:, max(0, -y) :, max(0, -x) :]
    target = image[:, max(0, y) :, max(0, x) :][:, : patch.shape[1], : patch.shape[2]]
    patch = patch[:, : target.shape[1], : target.shape[2]]
    np.copyto(target, patch, where=patch[3] > 0)
