"""The 3D picture, compared with the reference views in `views/`."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from core.render.image.frame import Raster
from core.render.renderer import Renderer
from tests.drawn import draw, enemy
from tests.reference.art import SampleArt

VIEWS = Path(__file__).parent / "views"
SQUARE_PIXELS = Raster.of(96, 27, across=2, down=4)
SEXTANTS = Raster.of(80, 24, across=2, down=3)

# Pictures are compared in blocks, so that an edge may move by a pixel and a texel may be rounded.
BLOCK_PIXELS = 4
CHANGED_BLOCK = 20  # A block has changed if a channel differs by more than this, out of 255.
MOST_CHANGED_SHARE = 0.01
MOST_MEAN_DIFFERENCE = 3.0  # This catches a slight change of light over the whole picture.


def walls_and_doors():
    """A wall at arm's length, a corridor that ends far away, a door, a locked door and a lamp."""
    world = draw(
        """
        ##################
        ##1#3#############
        #@...............X
        #.....############
        #.....D..#
        #.....B..#
        ##2#4#####
        """,
        facing=12,
    )
    return world, SQUARE_PIXELS


def sky():
    """Open sky over a yard with a tall tower, seen while looking up."""
    world = draw(
        """
        ############
        #..........#
        #......11..#
        #..........#
        #@.........D.#
        #..........#
        #.....2....#
        ############
        """,
        theme="yard",
        facing=350,
        areas=[{"from": [6, 1], "to": [9, 3], "height": 3.0}],
    )
    world.player.pitch = 0.2
    return world, SQUARE_PIXELS


def two_ceilings():
    """A low room that opens into a tall, darker hall of another theme."""
    world = draw(
        """
        ##############
        #####........#
        #............#
        #@...........D.#
        #............#
        #####....1...#
        ##############
        """,
        facing=5,
        areas=[{"from": [5, 1], "to": [12, 5], "height": 3.0, "theme": "temple", "light": 0.7}],
    )
    return world, SQUARE_PIXELS


def ground():
    """Harmful liquid, a pit and water, seen while looking down."""
    world = draw(
        """
        #########
        #..~~...#
        #..~~...#
        #@...,,.#
        #..__,,.#
        #..__...#
        #########
        """,
        theme="base",
    )
    world.player.pitch = -0.25
    return world, SQUARE_PIXELS


def grate():
    """A grate, with an enemy and a wall behind it, in pixels that are not square."""
    world = draw(
        """
        ##########
        #...#....#
        #...=....#
        #.@.=.i..4
        #...=....#
        #...#....#
        ##########
        """,
        theme="crypt",
        facing=8,
        i=enemy("imp", facing=180, deaf=True),
    )
    return world, SEXTANTS


def sprites():
    """Enemies near, far and half behind a pillar, with a pickup, a torch and a gun that fires."""
    world = draw(
        """
        #############
        #...........#
        #...........#
        #...i....b..#
        #@..........#
        #....#......#
        #...........#
        #############
        """,
        theme="lab",
        weapons=["shotgun"],
        i=enemy("imp", facing=180),
        b=enemy("baron", facing=90),
        enemies=[enemy("caco", (7.5, 5.1), facing=0)],
        pickups=[{"type": "armor", "at": [3.6, 5.5]}],
        props=[{"type": "torch", "at": [5.5, 2.1]}],
    )
    world.player.fired_at = world.tick
    return world, SQUARE_PIXELS


SCENES = [walls_and_doors, sky, two_ceilings, ground, grate, sprites]


def picture_of(world, raster):
    """Return the player's view as rows of red, green and blue bytes."""
    pixels = Renderer(SampleArt()).view(world, raster, bare=True).pixels
    channels = [(pixels >> shift) & 0xFF for shift in (16, 8, 0)]
    return np.stack(channels, axis=-1).astype(np.uint8)


def block_differences(one, other):
    """Return, for each block, the most that the mean of any channel differs."""
    height, width, _ = one.shape
    shape = (height // BLOCK_PIXELS, BLOCK_PIXELS, width // BLOCK_PIXELS, BLOCK_PIXELS, 3)
    difference = one.astype(float) - other
    return np.abs(difference.reshape(shape).mean(axis=(1, 3))).max(axis=-1)


@pytest.mark.parametrize("scene", SCENES, ids=lambda scene: scene.__name__)
def test_the_view_matches_its_reference(scene, retake, tmp_path):
    path = VIEWS / f"{scene.__name__}.png"
    drawn = picture_of(*scene())
    if retake:
        Image.fromarray(drawn).save(path, optimize=True)
    with Image.open(path) as image:
        reference = np.asarray(image)
    assert drawn.shape == reference.shape

    comparison = tmp_path / path.name
    difference = np.abs(drawn.astype(int) - reference).astype(np.uint8)
    Image.fromarray(np.vstack([reference, drawn, difference])).save(comparison)
    differences = block_differences(drawn, reference)
    changed_share = float((differences > CHANGED_BLOCK).mean())
    mean_difference = float(differences.mean())
    advice = f"{comparison} shows the reference, today's view and their difference"
    assert changed_share <= MOST_CHANGED_SHARE, advice
    assert mean_difference <= MOST_MEAN_DIFFERENCE, advice


@pytest.mark.parametrize("facing", [0, 90, 180, 270])
def test_a_wall_is_upright_and_reads_from_left_to_right(facing):
    """Unlike a reference view, this cannot be made to pass by taking a wrong picture again."""
    rows = ["#######", *["#.....#"] * 2, "#..@..#", *["#.....#"] * 2, "#######"]
    world = draw("\n".join(rows), facing=facing)
    brightness = picture_of(world, SQUARE_PIXELS).mean(axis=-1)
    # These rows and columns lie on the wall cell straight ahead, and clear of the gun.
    top, bottom = slice(16, 36), slice(60, 72)
    left, right = slice(75, 87), slice(105, 117)
    assert brightness[top, left].mean() > 1.2 * brightness[top, right].mean()
    assert brightness[bottom, left].mean() > 1.2 * brightness[bottom, right].mean()
    assert brightness[top, left].mean() > 1.2 * brightness[bottom, left].mean()
