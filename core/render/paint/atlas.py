"""Packs a level's textures, at every mip level, into the tables that the kernels read."""

from collections.abc import Iterator
from functools import cache, cached_property

import numpy as np

from core.catalog.themes import PAD, THEMES, WATER, Liquid, Theme
from core.render.compiled import Word1, Word2
from core.render.image.art import Art
from core.render.image.colours import KEY_COLOURS
from core.render.image.pixels import Image, pack
from core.render.kernels import terrain as codes
from core.render.kernels.scenery import FLAT_SIZE, MIP_LEVELS, Textures
from core.render.paint import fixtures, grounds, skies, textures
from core.render.scene.coverings import MATERIALS
from core.render.scene.layout import Layout

MIP_SHARPENING = 0.35  # This share of the contrast that averaging takes is put back.
FRAME_TICKS = 16  # A liquid shows each of its frames for this long.
FLOW_TICKS = 4  # A liquid flows by one texel in this time.
LIQUIDS = (codes.LIQUID, codes.WATER)
NO_SKY = np.zeros((1, 1), np.uint32)


class ThemeAtlas:
    """Holds one theme's textures. Each is made when it is first wanted."""

    def __init__(self, theme: Theme, art: Art) -> None:
        self._theme = theme
        self._art = art
        self.frames = cache(self._frames)
        self.side = cache(self._side)
        self.sealed_exit = cache(self._sealed_exit)

    @cached_property
    def walls(self) -> list[Word1]:
        return [_packed_wall(image) for image in textures.wall_images(self._theme, self._art)]

    @cached_property
    def sky(self) -> Word2:
        return np.ascontiguousarray(pack(skies.sky_image(self._theme, self._art)).T)

    def _frames(self, material: int) -> list[Word1]:
        """Return the frames of a floor, or of the ceiling. Only a liquid has more than one."""
        return [_packed_flat(image) for image in self._images(material)]

    def _side(self, material: int) -> Word1:
        """Return the face of a raised ground or liquid."""
        if material in LIQUIDS:
            return _packed_wall(grounds.fall_image(self._liquid(material), self._art))
        covering = MATERIALS[material - codes.FIRST_COVERING]
        return _packed_wall(grounds.side_image(covering, self._art))

    def _sealed_exit(self, colour: int) -> Word1:
        return _packed_wall(np.tile(fixtures.exit_image(self._art, seal=colour), (1, 1, 2)))

    def _liquid(self, material: int) -> Liquid:
        return WATER if material == codes.WATER else self._theme.liquid

    def _images(self, material: int) -> list[Image]:
        theme = self._theme
        art = self._art
        if material in LIQUIDS:
            liquid = self._liquid(material)
            return [textures.liquid_image(name, liquid, art) for name in liquid.flats]
        if material == codes.PAD:
            return [textures.pad_image(PAD, art)]
        if material == codes.LIFT:
            return [fixtures.lift_floor()]
        if material >= codes.FIRST_COVERING:
            return [grounds.top_image(MATERIALS[material - codes.FIRST_COVERING], art)]
        if material == codes.ROOF:
            # An outdoor theme has no ceiling of its own, but an area may put a roof over it.
            name = theme.ceiling or THEMES["stone"].ceiling or ""
            return [textures.flat_image(name, theme.floor_colour, textures.CEILING_BRIGHTNESS, art)]
        return [textures.floor_image(theme, textures.FLOOR_BRIGHTNESS, art)]


class LevelAtlas:
    """Holds the textures of all of a level's themes, side by side."""

    def __init__(self, layout: Layout, atlases: list[ThemeAtlas]) -> None:
        walls = [wall for atlas in atlases for wall in atlas.walls]
        if key_colour := KEY_COLOURS.get(layout.level.exit):
            sealed = [atlas.sealed_exit(key_colour) for atlas in atlases]
            walls[codes.SEALED_EXIT :: codes.SURFACE_COUNT] = sealed
        flats: list[Word1] = []
        flat_of = np.zeros((len(atlases), codes.FIRST_COVERING + len(MATERIALS), 3), np.int32)
        # Each entry is a theme, a material, and the rows that hold its frames.
        self._liquids: list[tuple[int, int, range]] = []
        for theme, atlas in enumerate(atlases):
            # A pit's floor is drawn black, so it needs no texture.
            for material in sorted({codes.ROOF, *layout.materials_in(theme)} - {codes.PIT}):
                first = len(flats)
                flats += atlas.frames(material)
                flat_of[theme, material, 0] = first
                if material in LIQUIDS or material >= codes.FIRST_COVERING:
                    flat_of[theme, material, 2] = len(walls)
                    walls.append(atlas.side(material))
                if material in LIQUIDS:
                    self._liquids.append((theme, material, range(first, len(flats))))
        sky = NO_SKY
        if layout.relief.sky.any():
            sky = atlases[layout.themes.index(layout.sky_theme)].sky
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
    """Return an image's mip levels, each in the corner of a square of the full size."""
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
