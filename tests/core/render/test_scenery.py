"""Raised grounds, falls, rails, columns, doors and switches."""

import numpy as np
import pytest

from core.catalog.themes import GROUNDS, PROPS, THEMES, prop_in
from core.render.image import colours
from core.render.image.art import NoArt, resize
from core.render.image.frame import Raster
from core.render.kernels.terrain import FIRST_COVERING
from core.render.paint.fixtures import fixture_images
from core.render.paint.grounds import side_image, top_image
from core.render.renderer import Renderer
from core.render.scene.coverings import COVERINGS, MATERIALS
from core.render.scene.fittings import FITTINGS
from core.render.scene.tracks import PIECES, join_tracks
from tests.drawn import draw
from tests.reference.art import SampleArt
from tools.props.sprites import MODELS
from widgets.display.cells.ascii import to_ascii

RASTER = Raster.of(41, 16)
BLOCK = {"from": (3, 1), "to": (3, 1)}
both_painters = pytest.mark.parametrize("art", [SampleArt(), None], ids=["textures", "glyphs"])


def facing_a_block(tile=".", **area):
    return draw(f"#####\n#@.{tile}#\n#####", floors=".\n...8", areas=[BLOCK | area])


def face_of(world, art):
    """Return the middle of the view, which the block's side fills."""
    frame = Renderer(art).view(world, RASTER, bare=True)
    plane = frame.bg if frame.pixels is None else frame.pixels
    return plane[len(plane) // 4 : len(plane) * 2 // 3, 15:26]


@both_painters
def test_a_raised_ground_has_sides_of_its_own(art):
    names = None, "crate", "shelves", "hedge"
    faces = [face_of(facing_a_block(**{"ground": name} if name else {}), art) for name in names]
    assert len({face.tobytes() for face in faces}) == len(names)


@both_painters
def test_a_fall_has_the_colour_of_the_pool_above_it(art):
    def is_redder_than_green(theme):
        face = face_of(facing_a_block("~", theme=theme), art)
        return (face >> 16 & 255).mean() > (face >> 8 & 255).mean()

    assert is_redder_than_green("foundry")
    assert not is_redder_than_green("sewer")


def test_a_fall_moves_and_a_crate_does_not():
    def moves(world):
        before = face_of(world, SampleArt())
        world.tick += 12
        return not np.array_equal(before, face_of(world, SampleArt()))

    assert moves(facing_a_block(","))
    assert not moves(facing_a_block(ground="crate"))


def test_every_ground_can_be_drawn_without_art_and_in_ascii():
    assert set(COVERINGS) == set(GROUNDS)
    for covering in MATERIALS:
        assert top_image(covering, NoArt()).shape == (3, 64, 64)
        assert side_image(covering, NoArt()).shape == (3, 128, 128)
        assert to_ascii(covering.glyph) != "?"


def test_rails_join_their_neighbours():
    rails = np.array([[1, 1, 1, 0], [0, 0, 1, 1], [0, 0, 0, 1]])
    materials = rails * PIECES["ew"]
    join_tracks(materials)
    tracks = [MATERIALS[material - FIRST_COVERING].track for material in materials[rails > 0]]
    assert tracks == ["ew", "ew", "sw", "ne", "sw", "ns"]


def test_a_column_suits_its_theme_and_keeps_its_size():
    for theme in THEMES.values():
        pillar = prop_in("pillar", theme.column)
        assert (pillar.sprite, pillar.height) == (theme.column, PROPS["pillar"].height)
        assert len(MODELS[theme.column]) == 3
        assert prop_in("throne", theme.column) is PROPS["throne"]


@pytest.mark.parametrize("style", FITTINGS)
def test_keys_and_switches_can_be_told_apart_without_colour(style):
    def bright_parts(image):
        light = resize(image, 16, 8).max(axis=0)
        return (light > light.mean()).tobytes()

    images = fixture_images(np.zeros((3, 128, 64), np.float32), FITTINGS[style], NoArt())
    assert len({bright_parts(image) for image in images}) == len(images)


@pytest.mark.parametrize(
    ("tile", "colour"), [("B", colours.BLUE), ("R", colours.RED), ("X", colours.GREEN)]
)
def test_a_far_door_in_the_dark_is_drawn_in_bright_letters(tile, colour):
    dark = {"from": (0, 0), "to": (11, 2), "light": 0.3}
    world = draw(f"############\n#@........{tile}.\n############", areas=[dark])
    frame = Renderer(None).view(world, Raster.of(80, 20), bare=True)
    assert set(frame.fg[frame.glyph == ord(tile)].tolist()) == {colour}


def test_no_scenery_borrows_the_letter_of_a_door_or_the_exit():
    drawn = {to_ascii(look.glyph) for look in (*PROPS.values(), *MATERIALS)}
    assert drawn.isdisjoint("BRYX")
