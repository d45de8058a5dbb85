"""Brings a theme's wall and floor images to one size and brightness."""

import numpy as np

from core.catalog.themes import Liquid, Rgb, Theme
from core.render.image import colours
from core.render.image.art import Art, resize
from core.render.image.pixels import Image, paint_of
from core.render.kernels.scenery import FLAT_SIZE, WALL_SIZE
from core.render.kernels.terrain import EMBLEM_WALL, LAMP_WALL, PLAIN_WALL, WALL_HEIGHT
from core.render.paint.fixtures import fixture_images
from core.render.paint.grading import CELL_WIDTH, calmed, graded, or_bricks, tinted
from core.render.scene.fittings import FITTINGS
from core.space.ground import CLIMB

# Each is a mean brightness, out of 255.
WALL_BRIGHTNESS = 98.0
LAMP_BRIGHTNESS = 122.5
PAD_BRIGHTNESS = 150.0
FLOOR_BRIGHTNESS = 76.0
CEILING_BRIGHTNESS = 54.0
RISER_BRIGHTNESS = 50.0
# Brightness may vary by this much. Busier art is calmed, or monsters are lost against it.
WALL_CONTRAST = 24.0
FLAT_CONTRAST = 11.0
WIDEST_EMBLEM = 88  # The sides of a wider one are trimmed, before it is fitted to a cell.
# A riser is made of blocks of this size. Their near edges and their joints have these gains.
COURSE_TEXELS = round(WALL_SIZE * CLIMB / WALL_HEIGHT)
BLOCK_TEXELS = 32
BEVEL_GAIN = 1.3
JOINT_GAIN = 0.5


def wall_images(theme: Theme, art: Art) -> list[Image]:
    """Return an image for each surface, in order."""
    walls = []
    for surface, name in enumerate(theme.walls.split()):
        image = or_bricks(art.wall(name), theme.wall_colour)
        if surface == PLAIN_WALL:
            image = tinted(image, theme.wall_tint)
        if surface == EMBLEM_WALL:
            walls.append(graded(_one_to_a_cell(image), WALL_BRIGHTNESS))
        elif surface == LAMP_WALL:
            walls.append(graded(_tiled(image), LAMP_BRIGHTNESS))
        else:
            walls.append(calmed(graded(_tiled(image), WALL_BRIGHTNESS), WALL_CONTRAST))
    fixtures = fixture_images(walls[0][:, :, :CELL_WIDTH], FITTINGS[theme.fittings], art)
    tiled = [np.tile(image, (1, 1, 2)) for image in fixtures]
    return [*walls, *tiled, _riser(theme, art)]


def _riser(theme: Theme, art: Art) -> Image:
    """Return the face of a step or a ledge: dark blocks of the floor's own stuff.

    Any likeness to the wall behind would make it look like glass.
    """
    return cut_in_blocks(floor_image(theme, RISER_BRIGHTNESS, art))


def cut_in_blocks(stuff: Image) -> Image:
    """Return a wall built of a flat.

    A course of blocks is as tall as the tallest step, so a face with more cannot be climbed.
    """
    repeats = WALL_SIZE // FLAT_SIZE
    y, x = np.mgrid[:WALL_SIZE, :WALL_SIZE]
    course, down = np.divmod(y, COURSE_TEXELS)
    across = (x + course * BLOCK_TEXELS // 2) % BLOCK_TEXELS
    relief = np.ones((WALL_SIZE, WALL_SIZE), np.float32)
    relief[(down < 2) | (across == 1)] = BEVEL_GAIN
    relief[(down >= COURSE_TEXELS - 2) | (across == 0)] = JOINT_GAIN
    riser: Image = np.tile(stuff, (1, repeats, repeats)) * relief
    return riser


def floor_image(theme: Theme, brightness: float, art: Art) -> Image:
    return tinted(flat_image(theme.floor, theme.floor_colour, brightness, art), theme.floor_tint)


def flat_image(name: str, fallback: Rgb, brightness: float, art: Art) -> Image:
    return calmed(graded(_flat(name, fallback, art), brightness), FLAT_CONTRAST)


def liquid_image(name: str, liquid: Liquid, art: Art) -> Image:
    """Return the flat's own ripples, in a colour that no floor has."""
    ripples = _flat(name, (90, 90, 90), art)[:3].max(axis=0)
    relief = np.clip((ripples - ripples.mean()) / max(1.0, ripples.std()), -1.6, 2.5)
    crests = np.clip(relief - 0.9, 0, None) * 34
    image: Image = np.clip(paint_of(liquid.colour) * (0.62 + 0.15 * relief) + crests, 0, 255)
    return image


def pad_image(name: str, art: Art) -> Image:
    """Return a teleporter's floor, in violet."""
    light = graded(_flat(name, (200, 60, 60), art), PAD_BRIGHTNESS).max(axis=0)
    image: Image = np.minimum(light * paint_of(colours.VIOLET) / 230, 255)
    return image


def _flat(name: str, fallback: Rgb, art: Art) -> Image:
    return resize(or_bricks(art.flat(name), fallback), FLAT_SIZE, FLAT_SIZE)


def _tiled(image: Image) -> Image:
    """Return the image over two cells. A narrow one is repeated."""
    width = CELL_WIDTH if image.shape[2] <= CELL_WIDTH else WALL_SIZE
    fitted = resize(image[:, :, :WALL_SIZE], WALL_SIZE, width)
    return np.tile(fitted, (1, 1, WALL_SIZE // width))


def _one_to_a_cell(image: Image) -> Image:
    width = image.shape[2]
    trim = max(0, (width - WIDEST_EMBLEM) // 2)
    return _tiled(resize(image[:, :, trim : width - trim], WALL_SIZE, CELL_WIDTH))
