"""The game's art and sound: WADs laid over one another, and decoded when first wanted."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np

from app.art import lumps
from app.art.lumps import MAX_SIDE
from app.art.wad import LumpError, Texture, Wad, WadError
from core.render.image.art import Sprite
from core.render.image.pixels import Image
from core.render.scene.looks import flats_in_use, pictures_in_use, sprites_in_use, walls_in_use

T = TypeVar("T")
Decoder = Callable[[bytes], object]

# So many sprites are kept decoded, at about 60 kB each.
SPRITES_KEPT = 200
# A survey only needs to know that a sound decodes, so it asks for a low rate.
_SURVEY_RATE = 8000
_SPRITE_NAME = re.compile(r".{4}(?:[A-Z][0-8]){1,2}")


class _SpriteView(NamedTuple):
    """The lump that shows a sprite's frame from one side."""

    lump: str
    mirrored: bool


class Library:
    """`wads` runs from the top layer down. What one lacks, or has damaged, the next supplies."""

    def __init__(self, wads: Sequence[Wad]) -> None:
        self.wads = wads
        # This holds the reason for each lump that could not be used, by its WAD and its name.
        self.skipped: dict[tuple[Wad, str], str] = {}
        # As in Doom, the topmost palette colours the pictures of every layer.
        palette = self._topmost("PLAYPAL", "", lumps.decode_palette)
        if palette is None:
            raise WadError(f"{wads[0].path}: an add-on needs art beneath it; run `hellcast doctor`")
        self._palette = palette
        self._textures = self._read_texture_tables()
        self._views = {wad: _sprite_views(wad) for wad in wads}
        self._cached_sprite = lru_cache(SPRITES_KEPT)(self._load_sprite)

    def wall(self, name: str) -> Image | None:
        """Return a wall texture, which a WAD may hold as one picture or build from patches."""
        for wad in self.wads:
            whole = self._decode(wad, name, "textures", self._decode_picture)
            if whole is not None:
                return whole.image
            texture = self._textures[wad].get(name)
            if texture is not None:
                try:
                    return self._compose(texture)
                except LumpError as error:
                    self.skipped[wad, name] = str(error)
        return None

    def flat(self, name: str) -> Image | None:
        """Return the texture of a floor or a ceiling."""
        return self._topmost(name, "flats", lambda data: lumps.decode_flat(data, self._palette))

    def picture(self, name: str) -> Image | None:
        """Return a picture that is neither a texture nor a sprite, such as the player's face."""
        found = self._topmost(name, "", self._decode_picture)
        return found.image if found else None

    def sprite(self, name: str, frame: str, rotation: int = 0) -> Sprite | None:
        """Return a sprite's frame. `rotation` runs from 0, facing the viewer, to 7."""
        return self._cached_sprite(name + frame, rotation)

    def sound(self, name: str, rate: int) -> Image | None:
        """Return a sound's mono samples, at `rate` samples a second."""
        return self._topmost(f"DS{name}", "", lambda data: lumps.decode_sound(data, rate))

    def lump(self, name: str, decode: Callable[[bytes], T]) -> T | None:
        """Return any other lump, as decoded by a function that raises `LumpError` for a bad one."""
        return self._topmost(name, "", decode)

    def survey(self, sounds: Iterable[str], others: Mapping[str, Decoder]) -> list[str]:
        """List what the game wants from the top WAD but cannot use, each with the reason.

        `others` names further lumps to try, such as music, with the decoder for each.
        """
        top = self.wads[0]
        self._decode_everything(sounds)
        for name, decode in others.items():
            self._decode(top, name, "", decode)
        self._note_misplaced_lumps()
        return sorted(f"{name}: {why}" for (wad, name), why in self.skipped.items() if wad is top)

    def _decode_everything(self, sounds: Iterable[str]) -> None:
        """Try each lump that the game uses, so that the bad ones are noted in `skipped`."""
        for name in walls_in_use():
            self.wall(name)
        for name in flats_in_use():
            self.flat(name)
        for name in pictures_in_use():
            self.picture(name)
        for name in sounds:
            self.sound(name, _SURVEY_RATE)
        top = self.wads[0]
        sprites = sprites_in_use()
        for name in top.places["sprites"]:
            if name[:4] in sprites:
                self._decode(top, name, "sprites", self._decode_picture)

    def _note_misplaced_lumps(self) -> None:
        top = self.wads[0]
        flats = flats_in_use()
        sprites = sprites_in_use()
        for name in top.places[""]:
            if name in flats:
                self.skipped[top, name] = "it is not between F_START and F_END"
            elif name[:4] in sprites and _SPRITE_NAME.fullmatch(name):
                self.skipped[top, name] = "it is not between S_START and S_END"

    def _decode(self, wad: Wad, name: str, section: str, decode: Callable[[bytes], T]) -> T | None:
        """Return one WAD's lump, decoded, or None if it is missing or bad."""
        try:
            data = wad.read(name, section)
            return None if data is None else decode(data)
        except LumpError as error:
            self.skipped[wad, name] = str(error)
            return None

    def _topmost(self, name: str, section: str, decode: Callable[[bytes], T]) -> T | None:
        """Return a lump, decoded, from the highest WAD that has a good one."""
        for wad in self.wads:
            decoded = self._decode(wad, name, section, decode)
            if decoded is not None:
                return decoded
        return None

    def _decode_picture(self, data: bytes) -> Sprite:
        return lumps.decode_picture(data, self._palette)

    def _read_texture_tables(self) -> dict[Wad, dict[str, Texture]]:
        """Return each WAD's textures. One without patch names uses those of the WAD beneath."""
        tables = {}
        patch_names = b""
        for wad in reversed(self.wads):
            patch_names = self._decode(wad, "PNAMES", "", bytes) or patch_names
            tables[wad] = wad.textures(walls_in_use(), patch_names)
        return tables

    def _compose(self, texture: Texture) -> Image:
        """Paint a texture's patches onto a clear image."""
        fits = 0 < texture.width <= MAX_SIDE and 0 < texture.height <= MAX_SIDE
        if not (fits and texture.patches):
            raise LumpError(f"it is empty, or over the limit of {MAX_SIDE} pixels a side")
        image = np.zeros((4, texture.height, texture.width), np.float32)
        for x, y, name in texture.patches:
            patch = self._topmost(name, "", self._decode_picture)
            if patch is None:
                cure = "if it is Freedoom's, run: hellcast doctor --fetch-art"
                raise LumpError(f"its patch {name} is missing; {cure}")
            _paste(image, patch.image, x, y)
        return image

    def _load_sprite(self, frame: str, rotation: int) -> Sprite | None:
        for wad in self.wads:
            views = self._views[wad]
            # A WAD numbers the sides from 1, and its side 0 serves for all of them.
            view = views.get(f"{frame}{rotation + 1}") or views.get(f"{frame}0")
            if view is None:
                continue
            picture = self._decode(wad, view.lump, "sprites", self._decode_picture)
            if picture is None:
                continue
            sprite = _trimmed(_mirrored(picture) if view.mirrored else picture)
            if sprite is not None:
                return sprite
        return None


def _sprite_views(wad: Wad) -> dict[str, _SpriteView]:
    """Return the WAD's sprite lumps by the sprite, frame and side that they show, as "TROOA2".

    A lump such as TROOA2A8 shows frame A from side 2 and, mirrored, from side 8.
    """
    views = {}
    for lump in wad.places["sprites"]:
        if len(lump) == 8:
            views[lump[:4] + lump[6:]] = _SpriteView(lump, mirrored=True)
    # Where a side has a drawing of its own, that replaces a mirrored one.
    for lump in wad.places["sprites"]:
        views[lump[:6]] = _SpriteView(lump, mirrored=False)
    return views


def _mirrored(sprite: Sprite) -> Sprite:
    width = sprite.image.shape[2]
    return Sprite(sprite.image[:, :, ::-1], width - sprite.left, sprite.top)


def _trimmed(sprite: Sprite) -> Sprite | None:
    """Cut off clear edges, so that the height is that of what is drawn. Return None if blank."""
    alpha = sprite.image[3]
    rows = np.flatnonzero(alpha.any(axis=1))
    columns = np.flatnonzero(alpha.any(axis=0))
    if not rows.size:
        return None
    image = sprite.image[:, rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1].copy()
    return Sprite(image, sprite.left - int(columns[0]), sprite.top - int(rows[0]))


def _paste(image: Image, patch: Image, x: int, y: int) -> None:
    """Copy a patch's opaque pixels onto the image. The patch may overhang any edge."""
    patch = patch[:, max(0, -y) :, max(0, -x) :]
    target = image[:, max(0, y) :, max(0, x) :]
    height = min(patch.shape[1], target.shape[1])
    width = min(patch.shape[2], target.shape[2])
    patch = patch[:, :height, :width]
    np.copyto(target[:, :height, :width], patch, where=patch[3] > 0)
