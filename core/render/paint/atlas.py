"""Packs a level's textures, at every mip level, into the tables that the kernels read."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from core.catalog.themes import PAD, THEMES, WATER, Liquid, Theme
from core.render.compiled import Word1, Word2
from core.render.image.art import Art
from core.render.image.pixels import Image, pack
from core.render.kernels import terrain as codes
from core.render.kernels.scenery import CEILING_SLOT, FLAT_SIZE, MIP_LEVELS, Textures
from core.render.paint import skies, textures
from core.render.scene.layout import Layout

MIP_SHARPENING = 0.35  # This share of the contrast that averaging takes is put back.
FRAME_TICKS = 16  # between a liquid's frames
FLOW_TICKS = 4  # between its steps of one texel
NO_SKY = np.zeros((1, 1), np.uint32)


class ThemeAtlas:
    """One theme's textures. Each is made when it is first wanted."""

    def __init__(self, theme: Theme, art: Art) -> None:
        self._theme = theme
        self._art = art
        self._liquids: dict[Liquid, list[Word1]] = {}

    @cached_property
    def walls(self) -> list[Word1]:
        return [_packed_wall(image) for image in textures.wall_images(self._theme, self._art)]

    @cached_property
    def floor(self) -> Word1:
        return self._flat(self._theme.floor, textures.FLOOR_BRIGHTNESS)

    @cached_property
    def ceiling(self) -> Word1:
        # An outdoor theme has no ceiling of its own, but an area may put a roof over it.
        name = self._theme.ceiling or THEMES["stone"].ceiling
        return self._flat(name or "", textures.CEILING_BRIGHTNESS)

    @cached_property
    def pad(self) -> Word1:
        return _packed_flat(textures.pad_image(PAD, self._art))

    @cached_property
    def sky(self) -> Word2:
        return np.ascontiguousarray(pack(skies.sky_image(self._theme, self._art)).T)

    def frames(self, material: int) -> list[Word1]:
        """Return the frames of a floor. Only a liquid has more than one."""
        if material == codes.LIQUID:
            return self._liquid(self._theme.liquid)
        if material == codes.WATER:
            return self._liquid(WATER)
        return [self.pad if material == codes.PAD else self.floor]

    def _liquid(self, liquid: Liquid) -> list[Word1]:
        if liquid not in self._liquids:
            images = (textures.liquid_image(name, liquid, self._art) for name in liquid.flats)
            self._liquids[liquid] = [_packed_flat(image) for image in images]
        return self._liquids[liquid]

    def _flat(self, name: str, brightness: float) -> Word1:
        return _packed_flat(
            textures.flat_image(name, self._theme.floor_colour, brightness, self._art)
        )


class LevelAtlas:
    """The textures of all of a level's themes, side by side."""

    def __init__(self, layout: Layout, atlases: list[ThemeAtlas]) -> None:
        flats: list[Word1] = []
        flat_of = np.zeros((len(atlases), CEILING_SLOT + 1, 2), np.int32)
        self._liquids: list[tuple[int, int, range]] = []  # a theme, a material, and its rows
        for theme, atlas in enumerate(atlases):
            flat_of[theme, :, 0] = len(flats)
            flats.append(atlas.floor)
            flat_of[theme, CEILING_SLOT, 0] = len(flats)
            flats.append(atlas.ceiling)
            for material in layout.special_floors(theme):
                frames = atlas.frames(material)
                flat_of[theme, material, 0] = len(flats)
                if material != codes.PAD:
                    self._liquids.append((theme, material, range(len(flats), len(flats + frames))))
                flats += frames
        sky = atlases[layout.themes.index(layout.sky_theme)].sky if layout.sky.any() else NO_SKY
        walls = [wall for atlas in atlases for wall in atlas.walls]
        self._textures = Textures(np.stack(walls), np.stack(flats), flat_of, sky)

    def at(self, tick: int) -> Textures:
        """Return the textures, with each liquid as it has flowed by this tick."""
        flat_of = self._textures.flat_of
        for theme, material, rows in self._liquids:
            flat_of[theme, material, 0] = rows[tick // FRAME_TICKS % len(rows)]
            flat_of[theme, material, 1] = tick // FLOW_TICKS
        return self._textures


def _packed_wall(image: Image) -> Word1:
    """Return an image's mip levels in turn, each column by column."""
    return np.concatenate([pack(mip).T.ravel() for mip in _mips(image)])


def _packed_flat(image: Image) -> Word1:
    """Return the same, but with each mip level in the corner of a square of the full size."""
    levels = np.zeros((MIP_LEVELS, FLAT_SIZE, FLAT_SIZE), np.uint32)
    for level, mip in enumerate(_mips(image)):
        size = FLAT_SIZE >> level
        levels[level, :size, :size] = pack(mip).T
    return levels.ravel()


def _mips(image: Image) -> Iterator[Image]:
    yield image
    for _ in range(MIP_LEVELS - 1):
        image = _sharpened(_halved(image))
        yield image


def _halved(image: Image) -> Image:
    rows: Image = image[:, ::2] + image[:, 1::2]
    halved: Image = (rows[:, :, ::2] + rows[:, :, 1::2]) * np.float32(0.25)
    return halved


def _sharpened(image: Image) -> Image:
    """Return a tiling image, with each texel pushed away from the mean of its neighbours."""
    _, height, width = image.shape
    wrapped = image.take(np.arange(-1, height + 1), axis=1, mode="wrap")
    wrapped = wrapped.take(np.arange(-1, width + 1), axis=2, mode="wrap")
    above_and_below = wrapped[:, :-2, 1:-1] + wrapped[:, 2:, 1:-1]
    beside = wrapped[:, 1:-1, :-2] + wrapped[:, 1:-1, 2:]
    around = (above_and_below + beside) / 4
    sharpened: Image = (image + (image - around) * MIP_SHARPENING).clip(0, 255)
    return sharpened
