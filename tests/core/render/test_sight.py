"""Figures that cannot show are passed over, and no others are."""

import math

import numpy as np
import pytest

from core.catalog.themes import PROPS
from core.render.image.frame import Raster
from core.render.paint.sprite_images import SpriteImages
from core.render.renderer import Renderer
from core.render.scene import figures, looks, things
from core.render.scene.sight import Sight
from tests.drawn import ramp
from tests.looking import freedoom

RASTER = Raster.of(80, 22)


def gathered(world):
    return [figure.at for figure in Renderer(None).scene(world, RASTER).figures]


@pytest.mark.parametrize(("wall", "is_gathered"), [("2", True), ("a", False)])
def test_an_imp_behind_a_raised_floor_is_drawn_only_if_it_could_look_over(wall, is_gathered):
    world = ramp(f"...{wall}....", "@.....i.", i="imp")
    assert bool(gathered(world)) is is_gathered


@pytest.mark.parametrize("floors", ["...3.......", "...5...2...", "6666.......", "..2468....."])
def test_passing_over_hidden_figures_changes_no_pixel(floors, monkeypatch):
    props = [{"type": kind, "at": (x, 1.3)} for kind, x in (("torch", 7.5), ("bones", 6.2))]
    pickups = [{"type": "heart", "at": (x + 0.5, 1.7)} for x in range(5, 11)]
    world = ramp(floors, "@....i...c.", i="imp", c="caco", props=props, pickups=pickups)
    renderer = Renderer(freedoom())

    def views():
        for world.player.pitch in (-0.3, 0.0, 0.3):
            for world.player.angle in (0.0, 0.6, math.tau - 0.6):
                yield renderer.view(world, RASTER).pixels

    chosen = list(views())
    monkeypatch.setattr(Sight, "choose", lambda self, bodies, extents: list(bodies))
    assert np.array_equal(chosen, list(views()))


def sizes_of(images, prop):
    """Return the widest and the tallest of a prop's frames, in cells."""
    frames = [images.bounds(prop.sprite, frame, 0) for frame in prop.frames]
    texel = prop.height / frames[0].height
    return texel * max(one.width for one in frames), texel * max(one.height for one in frames)


def test_the_art_of_props_and_pickups_keeps_within_the_bounds_that_are_tested():
    images = SpriteImages(freedoom())
    for name, prop in PROPS.items():
        width, height = sizes_of(images, prop)
        assert width <= 2 * things.PROP_HALF_WIDTH, name
        assert height <= things.TALLEST_FRAME * prop.height, name
    for name, pickup in looks.PICKUPS.items():
        width, height = sizes_of(images, pickup)
        assert width <= 2 * things.PICKUP_HALF_WIDTH, name
        assert things.PICKUP_LIFT + height <= things.PICKUP_TOP, name


def test_no_monsters_pose_rises_above_the_height_that_is_tested():
    images = SpriteImages(freedoom())
    for sprite, animations in looks.MONSTERS.items():
        standing = images.bounds(sprite, animations.walk[0], 0)
        for frame in animations.frames("windup") + animations.frames("strike"):
            rise = images.bounds(sprite, frame, 0).top - standing.top
            assert 1 + rise / standing.height <= figures.HEADROOM, sprite
        for frame in animations.frames("stand") + animations.frames("walk"):
            for rotation in range(8):
                rise = images.bounds(sprite, frame, rotation).top - standing.top
                assert 1 + rise / standing.height <= figures.RESTING_HEADROOM, sprite
