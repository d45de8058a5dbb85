"""Crops a texture, and changes its brightness, contrast or colour."""

import numpy as np

from core.catalog.themes import Rgb
from core.render.image.art import expose, luma
from core.render.image.pixels import Image, paint_of
from core.render.kernels.scenery import WALL_SIZE
from core.render.scene.coverings import Crop

CELL_WIDTH = WALL_SIZE // 2  # One cell of wall is this many texels wide.


def graded(image: Image, brightness: float) -> Image:
    # Pure red has little luma, and would be driven to a flat glare if that were all that counted.
    strength = np.maximum(luma(image), 0.75 * image[:3].max(axis=0))
    return expose(image[:3], float(strength.mean()), brightness)


def calmed(image: Image, contrast: float) -> Image:
    kept = min(1.0, contrast / max(1.0, float(luma(image).std())))
    calm: Image = image * kept + image.mean(axis=(1, 2), keepdims=True) * (1 - kept)
    return calm


def recoloured(image: Image, colour: int, contrast: float) -> Image:
    """Return an image's relief, in another colour."""
    light = luma(image)
    relief = np.clip((light - light.mean()) / max(1.0, light.std()), -2.5, 2.5)
    painted: Image = np.clip(paint_of(colour) + relief * contrast, 0, 255)
    return painted


def tinted(image: Image, tint: int | None) -> Image:
    """Return an image in a tint's hue, about as bright as it was."""
    if tint is None:
        return image
    paint = paint_of(tint)
    coloured: Image = np.minimum(luma(image) * paint / luma(paint), np.float32(255))
    return coloured


def cropped(image: Image, crop: Crop) -> Image:
    """Return part of an image. It is measured in shares, since an add-on's may be of any size."""
    _, height, width = image.shape
    left, top, right, bottom = crop
    x = left * width // 64
    y = top * height // 64
    return image[:, y : max(y + 1, bottom * height // 64), x : max(x + 1, right * width // 64)]


def or_bricks(image: Image | None, colour: Rgb) -> Image:
    """Return the image or, if the art lacks it, bricks of this colour."""
    if image is not None:
        return image
    y, x = np.mgrid[:WALL_SIZE, :CELL_WIDTH]
    course = y // 32
    mortar = (y % 32 < 2) | ((x + course * 32) % CELL_WIDTH < 2)
    bricks: Image = paint_of(colour) * np.where(mortar, 0.6, 1.0).astype(np.float32)
    return bricks
