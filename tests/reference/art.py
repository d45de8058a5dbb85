"""Art that is drawn in code, so that reference pictures hold nobody else's work.

Every image is lopsided both ways, so that a flipped, mirrored or turned one looks different.
Its colour comes from its name, so that drawing the wrong image shows too.
"""

import colorsys
import zlib

import numpy as np
from PIL import Image, ImageDraw

from core.render.image.art import Sprite
from core.render.scene.looks import GUNS

WHITE = (255, 255, 255)
BLACK = (10, 10, 10)
GUN_SPRITES = {gun.sprite for gun in GUNS.values()}
FLASH_SPRITES = {gun.flash_sprite for gun in GUNS.values()}


class SampleArt:
    """A store of art that has an image for every name."""

    def wall(self, name):
        """Return a wall with a white flag at its top left and a black block at its bottom right."""
        image, pen = _canvas(64, 128, _colour(name))
        pen.polygon([(4, 10), (44, 10), (4, 60)], WHITE)
        pen.rectangle((36, 76, 60, 116), BLACK)
        return _planes(image)

    def flat(self, name):
        """Return a floor or ceiling with a white L along two of its edges."""
        image, pen = _canvas(64, 64, _colour(name))
        pen.rectangle((0, 0, 13, 47), WHITE)
        pen.rectangle((0, 0, 31, 13), WHITE)
        return _planes(image)

    def picture(self, name):
        """Return a sky with a sun, over hills that rise to the right."""
        image, pen = _canvas(256, 128, _colour(name))
        pen.ellipse((40, 40, 76, 76), WHITE)
        pen.polygon([(0, 128), (100, 80), (100, 128)], BLACK)
        pen.polygon([(100, 128), (255, 50), (255, 128)], BLACK)
        return _planes(image)

    def sprite(self, name, frame, rotation=0):
        if name in GUN_SPRITES:
            return _gun(name)
        if name in FLASH_SPRITES:
            return _muzzle_flash()
        return _figure(name, frame, rotation)


def _figure(name, frame, rotation):
    """Return a figure with one arm raised. Its belly's colour tells the frame and the rotation."""
    image, pen = _canvas(40, 56)
    body = _colour(name)
    pen.ellipse((13, 0, 27, 14), WHITE)
    pen.rectangle((10, 14, 30, 40), body)
    pen.rectangle((0, 2, 7, 22), body)
    pen.rectangle((0, 16, 10, 22), body)
    pen.rectangle((10, 40, 17, 55), body)
    pen.rectangle((23, 40, 39, 55), body)
    pen.rectangle((14, 22, 30, 36), _colour(f"{frame}{rotation}"))
    return Sprite(_planes(image), left=20, top=56)


def _gun(name):
    """Return a gun, placed as Doom places one: by its offset on a screen of 320 by 200."""
    image, pen = _canvas(72, 64)
    pen.polygon([(28, 0), (44, 0), (71, 63), (16, 63)], _colour(name))
    pen.rectangle((0, 36, 26, 63), WHITE)
    return Sprite(_planes(image), left=-124, top=-104)


def _muzzle_flash():
    image, pen = _canvas(32, 28)
    pen.polygon([(8, 0), (31, 27), (0, 27)], (255, 230, 90))
    return Sprite(_planes(image), left=-144, top=-78)


def _colour(name):
    hue = zlib.crc32(name.encode()) % 360 / 360
    return tuple(round(255 * part) for part in colorsys.hsv_to_rgb(hue, 0.55, 0.6))


def _canvas(width, height, colour=(0, 0, 0, 0)):
    image = Image.new("RGBA", (width, height), colour)
    return image, ImageDraw.Draw(image)


def _planes(image):
    """Return an image as the renderer takes it: planes of colour up to 255, and alpha up to 1."""
    planes = np.asarray(image, np.float32).transpose(2, 0, 1).copy()
    planes[3] /= 255
    return planes
