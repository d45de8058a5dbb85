"""The block characters are the ones that Unicode names, and cells come near their pixels."""

import re

import numpy as np
import pytest
import unicodedata2

from core.render.image.colours import XTERM, channels
from core.render.image.frame import Frame, Raster
from core.render.image.pixels import FOCUS
from core.simulation import new_world
from levels.campaign import campaign_level
from tests.looking import renderer
from widgets.display.cells.blocks import BLOCKS
from widgets.display.cells.palette_256 import number_in_256
from widgets.display.display import Display

Y, X = np.mgrid[0.5:12, 0.5:2] / np.array([12, 2])[:, None, None]
SIDES = {"UPPER": Y, "LOWER": 1 - Y, "LEFT": X, "RIGHT": 1 - X}
SHARES = {"HALF": 0.5, "ONE QUARTER": 0.25, "THREE QUARTERS": 0.75}


def inked(character):
    """A cell of 12 by 2, worked out from the character's name alone."""
    name = unicodedata2.name(character)
    if listed := re.fullmatch(r"BLOCK (SEXTANT|OCTANT)-(\d+)", name):
        places = (Y * (3 if listed[1] == "SEXTANT" else 4)).astype(int) * 2 + (X > 0.5) + 1
        return np.isin(places, list(map(int, listed[2])))
    if name.startswith("QUADRANT"):
        corners = re.findall(r"(UPPER|LOWER) (LEFT|RIGHT)", name)
        return np.any([(SIDES[a] < 0.5) & (SIDES[b] < 0.5) for a, b in corners], axis=0)
    if name.startswith("MIDDLE"):
        return (SIDES[name.split()[1]] < 0.5) & (abs(Y - 0.5) < 0.25)
    parts = re.findall(rf"({'|'.join(SIDES)}) ({'|'.join(SHARES)})", name)
    return np.all([(name != "SPACE") > X, *(SIDES[a] < SHARES[b] for a, b in parts)], axis=0)


@pytest.mark.parametrize("kind", BLOCKS)
def test_every_mask_has_the_character_that_unicode_names_for_it(kind):
    blocks = BLOCKS[kind]
    bits = (Y * blocks.down).astype(int) * blocks.across + (X * blocks.across).astype(int)
    for mask, character in enumerate(blocks.characters):
        assert (inked(character) == (mask >> bits & 1)).all(), mask


def drawn(cells):
    shapes = np.array([[inked(chr(code)) for code in row] for row in cells.glyph.tolist()])
    pixels = np.where(shapes, cells.fg[..., None, None], cells.bg[..., None, None])
    return pixels.transpose(0, 2, 1, 3).reshape(cells.rows * 12, -1)


def enlarged(pixels, raster):
    return pixels.repeat(12 * raster.rows // raster.height, 0).repeat(
        2 * raster.columns // raster.width, 1
    )


@pytest.mark.parametrize("kind", ["half", "quadrant", "sextant", "octant"])
def test_any_pattern_of_two_colours_is_drawn_exactly(kind):
    display = Display(cells=kind)
    raster = display.raster(64, 16)
    pixels = np.random.default_rng(1).choice(np.uint32([0xC04010, 0x102030]), raster[:1:-1])
    cells = display.fit(Frame.over(pixels, raster))
    assert (drawn(cells) == enlarged(pixels, raster)).all()
    assert not set("".join(cells.lines())) & set("█\U0001cea0\U0001cea8\U0001fbe6")


def test_smoothing_keeps_the_scenery_s_texture_and_an_enemy_s_colours():
    display = Display(cells="octant")
    raster, dice = display.raster(32, 4), np.random.default_rng(2)
    pixels = (60 + dice.integers(0, 24, raster[:1:-1], np.uint32)) * np.uint32(0x010101)
    pixels[:, 32:] = pixels[:, 32:] // 0x010101 * 3 * 0x010000 | FOCUS
    exact, smooth = (display.fit(Frame.over(pixels, raster), detail) for detail in (0, 7))
    assert len(np.unique(smooth.bg[:, :16])) <= 8 < len(np.unique(exact.bg[:, :16]))
    assert (smooth.glyph != ord(" ")).mean() > 0.9
    assert np.abs((drawn(smooth) >> 16).astype(int) - (drawn(exact) >> 16))[:, 32:].mean() < 8


@pytest.mark.parametrize(("level", "strongest"), [(4, 0), (9, 0), (3, 1)])
def test_a_theme_keeps_its_hue_in_256_colours(level, strongest):
    frame = renderer("sprites").renderer.view(new_world(campaign_level(level)), Raster.of(60, 16))
    cells = Display(colors="256").fit(frame)
    inks = np.array(XTERM)[np.where(cells.glyph == ord(" "), cells.bg, cells.fg)]
    rgb = np.stack([inks >> 16, inks >> 8 & 255, inks & 255])
    nearest = [XTERM[number_in_256(colour)] for colour in (frame.pixels & 0xFFFFFF).flat]
    nearest_hues = np.mean([len(set(channels(colour))) > 1 for colour in nearest])
    assert (np.ptp(rgb, axis=0) > 0).mean() > nearest_hues + 0.15
    assert rgb.mean(axis=(1, 2)).argmax() == strongest


@pytest.mark.parametrize("kind", ["half", "octant"])
def test_colours_that_merge_in_the_scenery_stay_apart_on_an_enemy(kind):
    display = Display(cells=kind)
    raster = display.raster(16, 1)
    columns = np.arange(raster.width) * 16 // raster.width
    stripes = np.uint32([0x404040, 0x505050])[columns % 2]
    scenery = np.tile(stripes, (raster.height, 1))
    merged = display.fit(Frame.over(scenery, raster), detail=8)
    spared = display.fit(Frame.over(scenery | FOCUS, raster), detail=8)
    assert len(np.unique(merged.bg)) < 4
    assert merged.bg[0, 0] == merged.bg[0, 1]
    assert spared.bg[0].tolist() == [0x404040, 0x505050] * 8
