"""The model of the ground: floors, ceilings, steps and lines."""

import math
import random

import pytest

from core.geometry import ahead, toward
from core.space.ground import ANY_HEIGHT, barrier_between
from core.space.surfaces import Surfaces
from tests.drawn import draw, ramp
from tests.random_ground import random_world

GALLERY = """
    ###############
    #/............X
    #@......%.....#
    #.......#.....#
    #/............#
    ###############
"""
GALLERY_FLOORS = """
    ...............
    .........66666.
    ........666666.
    .........66666.
    .....246666666.
"""


@pytest.fixture(scope="module")
def gallery():
    return draw(GALLERY, floors=GALLERY_FLOORS, lifts=[{"at": [[8, 1]], "to": 1.2}]).ground


def test_a_level_without_the_new_keys_is_flat():
    assert draw("###\n#@X\n###").ground.is_flat


def test_a_body_stands_on_the_highest_floor_under_it(gallery):
    assert gallery.floor_at((4.9, 4.5)) == 0
    assert gallery.floor_under((4.9, 4.5), 0.25) == 0.4
    assert gallery.floor_under((4.75, 4.5), 0.25) == 0
    assert gallery.stops_of((8, 1)) == (0, 1.2)


def test_stairs_can_be_walked_and_a_ledge_says_why_not(gallery):
    assert gallery.can_walk((2.5, 4.5), (12.5, 4.5), 0.3, 0.4)
    ledge = gallery.barrier((7.5, 1.5), (10.5, 1.5), 0.3, 0.4)
    assert str(ledge) == "the ledge is 1.2 high, and it can climb only 0.4"
    assert gallery.cell_barrier((9, 1), (8, 1), 0.4).kind == "drop"
    assert gallery.cell_barrier((9, 1), (8, 1), ANY_HEIGHT) is None


def test_an_area_s_ceiling_is_measured_from_its_highest_floor():
    areas = [{"zone": "a", "height": 1.2}, {"zone": "b", "height": 2}]
    ground = ramp("..22.5", zones=".\n.aabbb", areas=areas).ground
    assert ground.ceilings[1][1:7] == pytest.approx([1.2, 1.2, 2.4, 2.4, 2.4, 2.6])


@pytest.mark.parametrize(("step", "passes"), [("2", True), ("3", False)])
def test_a_body_passes_an_opening_of_0_8_and_no_smaller(step, passes):
    ground = ramp(f".{step}", areas=[{"from": [1, 1], "to": [1, 1], "height": 1.2}]).ground
    assert ground.can_walk((2.5, 1.5), (1.5, 1.5), 0.25, ANY_HEIGHT) is passes


@pytest.mark.parametrize(("rise", "sees"), [("3", True), ("4", False)])
def test_a_rise_of_0_8_is_cover(rise, sees):
    assert ramp(f"..{rise}..").ground.sees((1.5, 1.5), 0, (5.5, 1.5), 0) is sees


def test_a_window_is_open_between_its_sill_and_its_lintel():
    ground = ramp(".....", "@.%..", areas=[{"from": [0, 0], "to": [6, 2], "height": 4}]).ground
    lengths = [ground.ray((1.5, 1.5), height, 0, 0, 9)[0] for height in (0.1, 0.3, 1.5, 1.7)]
    assert lengths == pytest.approx([2, 4.5, 4.5, 2], abs=1e-4)


def test_a_ray_meets_a_slant_a_floor_and_a_ceiling_where_they_are(gallery):
    west = math.pi
    assert gallery.ray((3.5, 1.25), 0.7, west, 0, 9)[0] == pytest.approx(1.75, abs=1e-4)
    assert gallery.ray((2.5, 3.5), 0.7, 0, -0.35, 9)[0] == pytest.approx(2, abs=1e-4)
    assert gallery.ray((2.5, 3.5), 0.7, 0, 1, 9)[0] == pytest.approx(2.1, abs=1e-4)


def walks_in_tiny_steps(ground, start, end, radius, drop):
    height = ground.floor_under(start, radius)
    for step in range(1, 401):
        floor, ceiling = ground.room_at(toward(start, end, step * 0.01), radius)
        if barrier_between(height, floor, ceiling, drop):
            return False
        height = floor
    return True


@pytest.mark.parametrize("seed", range(4))
def test_the_shortcuts_agree_with_a_look_at_every_cell(seed):
    dice = random.Random(seed)
    world = random_world(seed)
    ground, walls = world.ground, world.grid.fences
    for number, platform in enumerate(ground.platforms):
        ground.set_height(number, dice.choice(platform.stops))
    surfaces = Surfaces(ground.relief, ground.floors, ground.ceilings)
    verdicts = set()
    for _ in range(300):
        start = (dice.uniform(1, walls.width - 1), dice.uniform(1, walls.height - 1))
        end = ahead(start, dice.uniform(0, 7), dice.uniform(0, 4))
        radius, drop = dice.choice((0.25, 0.6)), dice.choice((0.2, 0.4, ANY_HEIGHT))
        if walls.can_slide(start, end, radius) and ground.has_headroom(start, radius):
            walks = walks_in_tiny_steps(ground, start, end, radius, drop)
            assert ground.can_walk(start, end, radius, drop) is walks
            line = (start, dice.uniform(0, 3), end, dice.uniform(0, 3))
            assert ground.clear_line(*line) is (surfaces.first_met(*line) is None)
            verdicts.add(walks)
    assert verdicts == {True, False}
