"""A theme's wall, floor and sky images, with signs drawn on the doors, exits and switches."""

from typing import cast

import numpy as np

from core.catalog.themes import LIT_WALL, Liquid, Rgb, Theme
from core.render.image import colours
from core.render.image.art import Art, expose, luma, resize
from core.render.image.lettering import lettering
from core.render.image.pixels import Image, paint_of

WALL_SIZE = 128  # texels over two cells across, and over the wall's height
FLAT_SIZE = 64
SKY_WIDTH, SKY_HEIGHT = 1024, 128
WALL_BRIGHTNESS, FLOOR_BRIGHTNESS, CEILING_BRIGHTNESS = 98.0, 76.0, 54.0
# The most that brightness may vary. Busier art is calmed, or monsters are lost against it.
WALL_CONTRAST, FLAT_CONTRAST = 24.0, 11.0
EMBLEM = 4


def wall_images(theme: Theme, art: Art) -> list[Image]:
    """In the order of `Surface`."""
    walls = []
    for index, name in enumerate(theme.walls.split()):
        image = _or_bricks(art.wall(name), theme.wall_colour)
        brightness = WALL_BRIGHTNESS * (1.25 if index == int(LIT_WALL) else 1.0)
        graded = _graded(_one_cell(image) if index == EMBLEM else _tiled(image), brightness)
        walls.append(graded if index in (EMBLEM, int(LIT_WALL)) else _calmed(graded, WALL_CONTRAST))
    plain = walls[0][:, :, :64]
    door = resize(_graded(_or_bricks(art.wall(theme.door), (150, 150, 160)), 135.0), WALL_SIZE, 64)
    fixtures = [
        _framed(door, colours.dim(colours.AMBER, 0.8)),
        *(_locked(door, name) for name in ("blue", "red", "yellow")),
        _exit(door, is_open=True),
        _exit(door, is_open=False),
        _switch(plain, is_on=False),
        _switch(plain, is_on=True),
        _cracked(plain),
    ]
    # Darker at the foot and the top, so that walls meet the floor and ceiling with weight.
    shade = np.interp(np.arange(WALL_SIZE), (0, 14, 100, 127), (0.72, 1, 1, 0.66)).astype(
        np.float32
    )
    return [image * shade[:, None] for image in (*walls, *map(_tiled, fixtures))]


def flat_image(name: str, fallback: Rgb, brightness: float, art: Art) -> Image:
    image = _graded(resize(_or_bricks(art.flat(name), fallback), FLAT_SIZE, FLAT_SIZE), brightness)
    return _calmed(image, FLAT_CONTRAST)


def _calmed(image: Image, contrast: float) -> Image:
    kept = min(1.0, contrast / max(1.0, float(luma(image).std())))
    return cast(Image, image * kept + image.mean(axis=(1, 2), keepdims=True) * (1 - kept))


def liquid_image(name: str, liquid: Liquid, art: Art) -> Image:
    """Its own ripples, in a colour that no floor has."""
    ripples = resize(_or_bricks(art.flat(name), (90, 90, 90)), FLAT_SIZE, FLAT_SIZE)[:3].max(axis=0)
    relief = np.clip((ripples - ripples.mean()) / max(1.0, ripples.std()), -1.6, 2.5)
    crests = np.clip(relief - 0.9, 0, None) * 34
    return cast(Image, np.clip(paint_of(liquid.colour) * (0.62 + 0.15 * relief) + crests, 0, 255))


def pad_image(name: str, art: Art) -> Image:
    image = _graded(resize(_or_bricks(art.flat(name), (200, 60, 60)), FLAT_SIZE, FLAT_SIZE), 150.0)
    return cast(Image, np.minimum(image.max(axis=0) * paint_of(colours.VIOLET) / 230, 255))


def sky_image(theme: Theme, art: Art) -> Image:
    """All the way round, from overhead down to the horizon."""
    if (picture := art.picture(theme.backdrop)) is None:
        return _drawn_sky(theme)
    picture = np.tile(resize(picture[:3], SKY_HEIGHT, SKY_WIDTH // 4), (1, 1, 4))
    down = np.linspace(0, 1, SKY_HEIGHT, dtype=np.float32)[:, None]
    high, low = map(paint_of, theme.sky)
    glow = high + (low - high) * down**1.5
    light = luma(picture) / max(20.0, float(luma(picture).mean()))
    sky = picture * 0.5 + glow * (0.3 + 0.4 * np.minimum(light, 2.5))
    # Plain at the top, which is stretched over everything higher.
    plain = np.clip(1 - down * 6, 0, 1)
    return cast(Image, sky * (1 - plain) + sky[:, :16].mean(axis=(1, 2), keepdims=True) * plain)


def _drawn_sky(theme: Theme) -> Image:
    """A glow, clouds and far hills, for art that has no skies."""
    turn = np.linspace(0, 2 * np.pi, SKY_WIDTH, endpoint=False)
    down = np.linspace(0, 1, SKY_HEIGHT)[:, None]
    high, low = (np.array(colour).reshape(3, 1, 1) for colour in theme.sky)
    sky = high + (low - high) * down**2.6 * (0.85 + 0.15 * np.cos(turn))
    waves = sum(
        np.sin(n * turn + 2.4 * n + 2 * np.sin(k * down + n)) * np.sin(1.7 * k * down + n) / n**0.4
        for n, k in ((3, 17), (7, 29), (13, 41), (23, 67))
    )
    sky += (low * 0.8 + 30 - sky) * np.clip(waves - 0.15, 0, 1) * 0.55
    ridge = 0.86 + sum(np.sin(n * turn + n * n) * 0.13 / n**0.8 for n in (5, 11, 23, 47))
    hills = np.array(theme.fog).reshape(3, 1, 1) * 0.8 + high * 0.2
    return cast(Image, np.where(down > ridge, hills, sky).astype(np.float32))


def _graded(image: Image, brightness: float) -> Image:
    # Pure red has little luma, and would be driven to a flat glare if that were all that counted.
    strength = np.maximum(luma(image), 0.75 * image[:3].max(axis=0))
    return expose(image[:3], float(strength.mean()), brightness)


def _or_bricks(image: Image | None, colour: Rgb) -> Image:
    if image is not None:
        return image
    y, x = np.mgrid[:WALL_SIZE, :64]
    mortar = (y % 32 < 2) | ((x + y // 32 * 32) % 64 < 2)
    return cast(
        Image, (np.array(colour).reshape(3, 1, 1) * np.where(mortar, 0.6, 1.0)).astype(np.float32)
    )


def _tiled(image: Image) -> Image:
    width = 64 if image.shape[2] <= 64 else WALL_SIZE
    return np.tile(resize(image[:, :, :WALL_SIZE], WALL_SIZE, width), (1, 1, WALL_SIZE // width))


def _one_cell(image: Image) -> Image:
    trim = max(0, (image.shape[2] - 88) // 2)
    return _tiled(resize(image[:, :, trim : image.shape[2] - trim], WALL_SIZE, 64))


def _stamp(image: Image, text: str, scale: int, top: int, colour: int) -> None:
    mask = lettering(text, scale)
    left = (64 - mask.shape[1]) // 2
    patch = image[:, top : top + mask.shape[0], left : left + mask.shape[1]]
    np.copyto(patch, paint_of(colour), where=mask)


def _framed(door: Image, colour: int, width: int = 3) -> Image:
    image = door.copy()
    image[:, :, :width] = image[:, :, -width:] = image[:, :width] = paint_of(colour)
    return image


def _locked(door: Image, key: str) -> Image:
    colour = colours.KEY_COLOURS[key]
    image = _framed(door * 0.7, colour, width=8)
    image[:, 44:86, 14:50] = paint_of(colour)
    _stamp(image, key[0].upper(), 6, 50, colours.INK)
    return image


def _exit(door: Image, *, is_open: bool) -> Image:
    colour = colours.GREEN if is_open else colours.RED
    image = _framed(door * 0.5, colours.INK)
    if is_open:
        glow = np.linspace(0.35, 1.15, 84, dtype=np.float32)[:, None]
        image[:, 44:, 7:57] = paint_of(0xB8FFC0) * glow
    else:
        for left in range(7, 57, 11):
            image[:, 44:, left : left + 5] = paint_of(colours.dim(colour, 0.7))
    image[:, 12:41] = paint_of(colours.dim(colour, 0.2))
    _stamp(image, "EXIT", 3, 19, colours.mix(colour, colours.WHITE, 0.3))
    return image


def _switch(wall: Image, *, is_on: bool) -> Image:
    image = wall.copy()
    image[:, 40:96, 12:52] = paint_of(colours.AMBER)
    image[:, 44:92, 16:48] = paint_of(colours.INK)
    image[:, 50:86, 29:35] = paint_of(colours.GREY)
    top = 48 if is_on else 74
    image[:, top : top + 14, 20:44] = paint_of(colours.GREEN if is_on else colours.RED)
    return image


def _cracked(wall: Image) -> Image:
    y, x = np.mgrid[:WALL_SIZE, :64]
    crack = np.abs(x - 32 - 9 * np.sin(y / 13) - 4 * np.sin(y / 4.3)) < 1.9
    cracked: Image = np.where(crack & (y > 14), wall * 0.25, wall * 0.93)
    return cracked
