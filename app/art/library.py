"""The game's art and sound: WADs laid over one another, decoded when first wanted."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

import numpy as np

from app.art import lumps
from app.art.lumps import MAX_SIDE
from app.art.wad import LumpError, Texture, Wad, WadError
from core.render.image.art import Sprite
from core.render.image.pixels import Image
from core.render.scene.looks import flats_in_use, pictures_in_use, sprites_in_use, walls_in_use

T = TypeVar("T")
SPRITES_KEPT = 200  # decoded at once, at about 60 kB each
_SPRITE_NAME = re.compile(r".{4}(?:[A-Z][0-8]){1,2}")


class Library:
    """`wads` runs from the top layer down. What one lacks, or has damaged, the next supplies."""

    def __init__(self, wads: Sequence[Wad]) -> None:
        self.wads = wads
        self.skipped: dict[tuple[Wad, str], str] = {}  # why, for each lump that could not be used
        palette = self._first("PLAYPAL", "", lumps.decode_palette)  # as in Doom, one colours all
        if palette is None:
            raise WadError(f"{wads[0].path}: an add-on needs art beneath it; run `hellcast doctor`")
        self._palette, self._textures, patch_names = palette, {}, b""
        for wad in reversed(wads):
            patch_names = self._decoded(wad, "PNAMES", "", bytes) or patch_names
            self._textures[wad] = wad.textures(walls_in_use(), patch_names)
        self._views = {wad: _sprite_views(wad) for wad in wads}
        self._sprite = lru_cache(SPRITES_KEPT)(self._load_sprite)

    def wall(self, name: str) -> Image | None:
        for wad in self.wads:
            if whole := self._decoded(wad, name, "textures", self._picture):
                return whole.image
            if texture := self._textures[wad].get(name):
                try:
                    return self._compose(texture)
                except LumpError as error:
                    self.skipped[wad, name] = str(error)
        return None

    def flat(self, name: str) -> Image | None:
        return self._first(name, "flats", lambda data: lumps.decode_flat(data, self._palette))

    def picture(self, name: str) -> Image | None:
        found = self._first(name, "", self._picture)
        return found.image if found else None

    def sprite(self, name: str, frame: str, rotation: int = 0) -> Sprite | None:
        return self._sprite(name + frame, rotation)

    def sound(self, name: str, rate: int) -> Image | None:
        return self._first(f"DS{name}", "", lambda data: lumps.decode_sound(data, rate))

    def lump(self, name: str, decode: Callable[[bytes], T]) -> T | None:
        return self._first(name, "", decode)

    def survey(self, sounds: Iterable[str]) -> list[str]:
        """What the top WAD has that the game wants but cannot use, each with the reason."""
        top, wanted = self.wads[0], sprites_in_use()
        for name in walls_in_use():
            self.wall(name)
        for name in flats_in_use():
            self.flat(name)
        for name in pictures_in_use():
            self.picture(name)
        for name in sounds:
            self.sound(name, 8000)
        for name in (name for name in top.places["sprites"] if name[:4] in wanted):
            self._decoded(top, name, "sprites", self._picture)
        for name in top.places[""]:
            if name in flats_in_use():
                self.skipped[top, name] = "it is not between F_START and F_END"
            elif name[:4] in wanted and _SPRITE_NAME.fullmatch(name):
                self.skipped[top, name] = "it is not between S_START and S_END"
        return sorted(f"{name}: {why}" for (wad, name), why in self.skipped.items() if wad is top)

    def _decoded(self, wad: Wad, name: str, section: str, decode: Callable[[bytes], T]) -> T | None:
        try:
            data = wad.read(name, section)
            return None if data is None else decode(data)
        except LumpError as error:
            self.skipped[wad, name] = str(error)
            return None

    def _first(self, name: str, section: str, decode: Callable[[bytes], T]) -> T | None:
        found = (self._decoded(wad, name, section, decode) for wad in self.wads)
        return next((lump for lump in found if lump is not None), None)

    def _picture(self, data: bytes) -> Sprite:
        return lumps.decode_picture(data, self._palette)

    def _compose(self, texture: Texture) -> Image:
        if not (0 < texture.width <= MAX_SIDE >= texture.height > 0 and texture.patches):
            raise LumpError(f"it is empty, or over the limit of {MAX_SIDE} pixels a side")
        image = np.zeros((4, texture.height, texture.width), np.float32)
        for x, y, name in texture.patches:
            if (patch := self._first(name, "", self._picture)) is None:
                cure = "if it is Freedoom's, run: hellcast doctor --fetch-art"
                raise LumpError(f"its patch {name} is missing; {cure}")
            _paste(image, patch.image, x, y)
        return image

    def _load_sprite(self, frame: str, rotation: int) -> Sprite | None:
        for wad in self.wads:
            views = self._views[wad]
            view = views.get(f"{frame}{rotation + 1}") or views.get(f"{frame}0")
            if not (view and (picture := self._decoded(wad, view[0], "sprites", self._picture))):
                continue
            image, left = picture.image, picture.left
            if view[1]:
                image, left = image[:, :, ::-1], image.shape[2] - left
            rows, columns = (np.flatnonzero(image[3].any(axis=axis)) for axis in (1, 0))
            if rows.size:  # trimmed, so that its height is the height of what is drawn
                image = image[:, rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1].copy()
                return Sprite(image, left - int(columns[0]), picture.top - int(rows[0]))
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
