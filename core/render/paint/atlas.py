"""A theme's textures, packed at every size for looking up a pixel at a time."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from core.catalog.themes import PAD, THEMES, Liquid, Theme
from core.render.image.art import Art
from core.render.image.pixels import Image, Pixels, pack, resampled
from core.render.paint import textures
from core.render.paint.textures import FLAT_SIZE

MIP_LEVELS = 6
MIP_SHARPENING = 0.35


class Atlas:
    """Each part is made when it is first wanted."""

    def __init__(self, theme: Theme, art: Art) -> None:
        self._theme, self._art = theme, art

    @cached_property
    def walls(self) -> list[Pixels]:
        """Each surface's mip levels in turn, column by column, since that is how a wall is read."""
        images = textures.wall_images(self._theme, self._art)
        return [pack(mip).T.ravel() for wall in images for mip in _mips(wall)]

    @cached_property
    def floor(self) -> Pixels:
        return self._flat(self._theme.floor, textures.FLOOR_BRIGHTNESS)

    @cached_property
    def ceiling(self) -> Pixels:
        name = self._theme.ceiling or THEMES["stone"].ceiling
        return self._flat(name or "", textures.CEILING_BRIGHTNESS)

    @cached_property
    def pad(self) -> Pixels:
        return _stacked(textures.pad_image(PAD, self._art))

    @cached_property
    def sky(self) -> Pixels:
        return pack(textures.sky_image(self._theme, self._art))

    def liquid(self, liquid: Liquid) -> list[Pixels]:
        return [_stacked(textures.liquid_image(name, liquid, self._art)) for name in liquid.flats]

    def _flat(self, name: str, brightness: float) -> Pixels:
        return _stacked(textures.flat_image(name, self._theme.floor_colour, brightness, self._art))


def _stacked(image: Image) -> Pixels:
    """Every mip level at the full size, so that one sum finds a texel in any of them."""
    return np.stack([resampled(pack(mip), FLAT_SIZE, FLAT_SIZE) for mip in _mips(image)])


def _mips(image: Image) -> Iterator[Image]:
    yield image
    for _ in range(MIP_LEVELS - 1):
        rows = image[:, ::2] + image[:, 1::2]
        image = _crisp(rows[:, :, ::2] + rows[:, :, 1::2])
        yield image


def _crisp(sums: Image) -> Image:
    """The mean of four texels, with some of the contrast that averaging took put back."""
    rows, columns = (np.arange(-1, length + 1) for length in sums.shape[1:])
    wrapped = sums.take(rows, 1, mode="wrap").take(columns, 2, mode="wrap")
    around = wrapped[:, :-2, 1:-1] + wrapped[:, 2:, 1:-1] + wrapped[:, 1:-1, :-2]
    around += wrapped[:, 1:-1, 2:]
    crisp: Image = (sums * ((1 + MIP_SHARPENING) / 4) - around * (MIP_SHARPENING / 16)).clip(0, 255)
    return crisp
