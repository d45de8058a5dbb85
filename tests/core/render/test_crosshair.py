"""The crosshair can be found in a large window, and on any wall in real pixels."""

import numpy as np
import pytest

from core.render.image import colours
from core.render.image.frame import Frame, Raster
from core.render.overlay.crosshair import draw_crosshair
from core.render.renderer import Renderer
from tests.drawn import draw

WALL = 0xC0C0C0


def drawn_on_a_wall(raster, style="cross", *, has_target=False):
    world = draw("#######\n#@..i.#\n#######", i="imp")
    world.player.angle = 0.0 if has_target else np.pi
    frame = Frame.over(np.full((raster.height, raster.width), WALL, np.uint32), raster)
    draw_crosshair(frame, Renderer(None).scene(world, raster), style)
    return frame


@pytest.mark.parametrize("style", ["cross", "dot", "wide"])
@pytest.mark.parametrize("has_target, colour", [(False, colours.WHITE), (True, colours.RED)])
def test_in_real_pixels_it_is_centred_and_has_a_dark_outline(style, has_target, colour):
    frame = drawn_on_a_wall(Raster.of(40, 12, 3, 7), style, has_target=has_target)
    pixels = frame.pixels & 0xFFFFFF
    assert not frame.glyph.any()
    assert set(pixels.flat) == {WALL, colours.INK, colour}
    assert np.array_equal(pixels, pixels[::-1, ::-1])


@pytest.mark.parametrize("rows, cross", [(22, "+"), (44, "╺╋╸")])
def test_in_cells_it_grows_with_the_window(rows, cross):
    assert drawn_on_a_wall(Raster.of(80, rows, 2, 4)).lines()[rows // 2].strip() == cross
