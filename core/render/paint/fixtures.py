"""Draws the signs on doors, exits, switches, secret walls and lifts. Each is one cell wide."""

import numpy as np

from core.render.image import colours
from core.render.image.lettering import lettering
from core.render.image.pixels import Image, paint_of
from core.render.kernels.scenery import FLAT_SIZE, WALL_SIZE
from core.render.paint.grading import CELL_WIDTH

STEEL = 0x585E68
HAZARD = 0xD09818
EXIT_GLOW = 0xB8FFC0


def fixture_images(wall: Image, door: Image) -> list[Image]:
    """Return the fixtures' images in the order of their surfaces, from DOOR to LIFT_SIDE."""
    return [
        _framed(door, colours.dim(colours.AMBER, 0.8)),
        _locked(door, "blue"),
        _locked(door, "red"),
        _locked(door, "yellow"),
        _exit(door, is_open=True),
        _exit(door, is_open=False),
        _switch(wall, is_on=False),
        _switch(wall, is_on=True),
        _cracked(wall),
        _lift_side(),
    ]


def lift_floor() -> Image:
    """Return a steel plate with a striped rim, which marks a lift in every theme."""
    y, x = np.mgrid[:FLAT_SIZE, :FLAT_SIZE]
    from_edge = np.minimum(np.minimum(x, y), FLAT_SIZE - 1 - np.maximum(x, y))
    tread = np.where((x + y) % 8 < 2, 1.15, 1.0) * paint_of(STEEL)
    stripes = np.where((x + y) % 32 < 16, paint_of(HAZARD), paint_of(colours.INK))
    return np.where(from_edge < 10, stripes, tread).astype(np.float32)


def _lift_side() -> Image:
    """Return steel between two bright rails. It is the same at any height, since a lift moves."""
    x = np.arange(CELL_WIDTH)
    from_edge = np.minimum(x, CELL_WIDTH - 1 - x)
    ribs = np.where(x % 8 < 2, 0.6, 1.0) * paint_of(STEEL)
    row = np.where(from_edge < 9, paint_of(HAZARD), ribs)
    return row.repeat(WALL_SIZE, axis=1).astype(np.float32)


def _stamp(image: Image, text: str, scale: int, top: int, colour: int) -> None:
    letters = lettering(text, scale)
    height, width = letters.shape
    left = (CELL_WIDTH - width) // 2
    np.copyto(image[:, top : top + height, left : left + width], paint_of(colour), where=letters)


def _framed(door: Image, colour: int, width: int = 3) -> Image:
    image = door.copy()
    image[:, :, :width] = paint_of(colour)
    image[:, :, -width:] = paint_of(colour)
    image[:, :width] = paint_of(colour)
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
        image[:, 44:, 7:57] = paint_of(EXIT_GLOW) * glow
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
    y, x = np.mgrid[:WALL_SIZE, :CELL_WIDTH]
    middle = CELL_WIDTH / 2 + 9 * np.sin(y / 13) + 4 * np.sin(y / 4.3)
    crack = (np.abs(x - middle) < 1.9) & (y > 14)
    cracked: Image = np.where(crack, wall * 0.25, wall * 0.93)
    return cracked
