"""Draws a game for a program. Only a program that draws imports this, and so loads numba."""

import math
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

import numpy as np
from numpy.typing import NDArray

from app import compiler
from app.art.library import Library
from app.art.sources import FREEDOOM, open_wads
from app.storage.files import data_folder
from core.render.image.art import Art, NoArt
from core.render.image.frame import Raster
from core.render.renderer import Renderer
from core.world import World

COMPILING = "hellcast: compiling the renderer, which happens once and takes about half a minute"


def load_kernels() -> None:
    compiler.load([compiler.VIEW], _say_so)


def new_renderer() -> Renderer:
    load_kernels()
    return Renderer(_shared_art(), smooth=False)  # A learner wants steps, more than soft edges.


def draw(renderer: Renderer, world: World, width: int, height: int) -> NDArray[np.uint8]:
    """Return the view with no text on it, indexed by row, column, and red, green or blue."""
    # It has no text, so only the shape of its cells matters. Each is twice as tall as it is wide.
    common = math.gcd(2 * width, height)
    raster = Raster(2 * width // common, height // common, width, height)
    pixels = renderer.view(world, raster, bare=True).pixels
    assert pixels is not None
    # In this byte order, a pixel's bytes are its blue, green and red.
    channels = pixels.astype("<u4", copy=False).view(np.uint8)
    image = np.empty((height, width, 3), np.uint8)
    image[:, :, 0] = channels[:, 2::4]
    image[:, :, 1] = channels[:, 1::4]
    image[:, :, 2] = channels[:, 0::4]
    return image


@contextmanager
def _say_so(count: int) -> Iterator[Callable[[], None]]:
    print(COMPILING, file=sys.stderr, flush=True)
    yield lambda: None


def open_art() -> Art:
    wads = open_wads(None, data_folder() / FREEDOOM)
    return Library(wads) if wads else NoArt()


_shared_art = cache(open_art)
