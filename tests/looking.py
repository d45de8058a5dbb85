"""Art for tests that draw: the real thing where it was baked, and a tiny made-up WAD."""

import struct
from functools import cache

import numpy as np
import pytest

from app.art.library import Library
from app.art.sources import open_wads
from core.render.image.frame import Raster
from core.render.renderer import Renderer
from widgets.display.display import Display


@cache
def _freedoom():
    wads = open_wads(None)
    return Library(wads) if wads else None


def freedoom():
    return _freedoom() or pytest.skip("no Freedoom on this platform")


class InCells:
    """A renderer whose frames come as half blocks."""

    def __init__(self, art):
        self.renderer = Renderer(art)

    def view(self, world, columns, rows, **how):
        return Display().fit(self.renderer.view(world, Raster.of(columns, rows), **how))

    def portrait(self, monster, columns, rows):
        return Display().fit(self.renderer.portrait(monster, Raster.of(columns, rows)))


def renderer(look):
    return InCells(freedoom() if look == "sprites" else None)


def brightness(pixels):
    """From 0 to 255."""
    return (77 * (pixels >> 16 & 255) + 151 * (pixels >> 8 & 255) + 28 * (pixels & 255)) >> 8


def text_of(frame):
    return "\n".join(frame.lines())


def differing(one, other):
    return (one.glyph != other.glyph) | (one.fg != other.fg) | (one.bg != other.bg)


def picture_lump(width, height, index):
    """Return a filled rectangle in Doom's picture format."""
    column = bytes([0, height, 0, *[index] * height, 0, 0xFF])
    starts = [8 + 4 * width + x * len(column) for x in range(width)]
    return (
        struct.pack(f"<hhhh{width}I", width, height, width // 2, height, *starts) + column * width
    )


GREY_PALETTE = np.arange(256, dtype=np.uint8).repeat(3).tobytes()
