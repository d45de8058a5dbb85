"""The player's walking, sprinting, and being hit."""

import math

import pytest

from core.command import Command, command_for
from tests.drawn import draw, enemy, facing_one, hall, only, run, ticks_of, wait_for


def in_the_open(**keys):
    return draw(hall(50, 21, start=(10, 10)), **keys)


@pytest.mark.parametrize(
    ("command", "moved"),
    [
        ({"forward": 1}, (4.5, 0)),
        ({"forward": -1}, (-4.5, 0)),
        ({"strafe": 1}, (0, 3)),
        ({"strafe": -1}, (0, -3)),
        ({"forward": 1, "sprint": True}, (7.2, 0)),
    ],
)
def test_a_second_of_walking_covers_4_5_of_strafing_3_and_of_sprinting_1_6_times_more(
    command, moved
):
    world = in_the_open()
    run(world, 60, **command)
    assert world.player.at == pytest.approx((10.5 + moved[0], 10.5 + moved[1]))


def test_walking_diagonally_is_no_faster():
    world = in_the_open()
    run(world, 60, forward=1, strafe=1)
    assert 3 < world.player.walked < 4.5


def test_the_chainsaw_halves_walking_speed():
    world = in_the_open(weapons=["chainsaw"])
    run(world, 60, forward=1)
    assert world.player.walked == pytest.approx(2.25)


def test_turning_is_2_radians_a_second_and_90_degrees_faces_south():
    world = in_the_open(facing=90)
    run(world, 20, forward=1)
    run(world, 60, turn=1)
    assert world.player.at == pytest.approx((10.5, 12))
    assert world.player.angle == pytest.approx(math.pi / 2 + 2)


def test_looking_up_and_down_stops_at_a_limit():
    world = in_the_open()
    run(world, 60, look=1)
    highest = world.player.pitch
    run(world, 120, look=-1)
    assert (highest, world.player.pitch) == (0.35, -0.35)


def test_sprinting_spends_30_stamina_a_second_and_resting_regains_20():
    world = in_the_open()
    run(world, 120, forward=1, sprint=True)
    assert world.player.stamina == pytest.approx(40)
    run(world, 60, sprint=True)
    assert world.player.stamina == pytest.approx(60)
    run(world, 200)
    assert world.player.stamina == 100


def test_100_stamina_runs_out_and_leaves_a_walk():
    world = in_the_open()
    run(world, 260, forward=1, sprint=True)
    assert world.player.walked == pytest.approx(200 * 7.2 / 60 + 4.5)


def test_the_player_slides_along_a_wall_at_a_radius_of_0_25():
    world = draw("@.......", facing=-45)
    run(world, 60, forward=1)
    assert world.player.at == pytest.approx((0.5 + 4.5 / math.sqrt(2), 0.25))


def test_the_player_cannot_squeeze_between_blocks_that_touch_at_a_corner():
    world = draw("@#\n#.", facing=45)
    run(world, 60, forward=1, sprint=True)
    assert world.player.at == pytest.approx((0.75, 0.75))


@pytest.mark.parametrize(("kind", "gap"), [("imp", 0.55), ("giant", 0.95)])
def test_the_player_comes_no_nearer_than_an_enemys_radius_plus_0_25(kind, gap):
    world, foe = facing_one(kind, 2)
    world.player.start("cloak", 15)
    run(world, 60, forward=1)
    assert world.distance_to_player(foe) == pytest.approx(gap)


def test_a_player_who_overlaps_a_body_may_walk_out_of_it():
    world, _ = facing_one("giant", 0.1)
    world.player.start("cloak", 15)
    run(world, 20, forward=-1)
    assert world.player.at == pytest.approx((7, 8.5))


def test_a_hit_grants_one_second_of_immunity():
    world = draw("@i", i="imp", chase=3)
    first, second, third = ticks_of(run(world, 150), "player_hit")
    assert (second - first, third - second) == (60, 60)


def test_a_hit_pushes_the_player_back_1_unit_and_shows_where_it_came_from():
    world, _ = facing_one("imp", -1.2, chase=0)
    wait_for(world, "player_hit")
    run(world, 20)
    assert world.player.at == pytest.approx((9.5, 8.5))
    assert world.player.hurt_from == pytest.approx(math.pi)


def test_one_point_of_armour_absorbs_one_whole_hit():
    world = draw("@c", c="cyber", chase=3)
    kit = world.player.kit
    kit.armor = 1
    assert wait_for(world, "player_hit")["absorbed"]
    assert (kit.hp, kit.armor) == (10, 0)
    wait_for(world, "player_hit")
    assert kit.hp == 7


def test_ten_damage_kills_and_the_world_then_stands_still():
    world = draw("@i", i="imp", chase=3)
    assert len(only(run(world, 700), "player_hit")) == 10
    assert (world.outcome, world.player.kit.hp) == ("dead", 0)
    tick = world.tick
    assert (run(world, forward=1, fire=True), world.tick) == ([], tick)


def test_a_god_is_still_hit_but_loses_no_hp():
    world = draw("@i", i=enemy("imp"), god=True)
    assert wait_for(world, "player_hit")["damage"] == 1
    assert world.player.kit.hp == 10


def test_actions_add_up_to_one_command():
    pressed = {"forward": 1, "back": 1, "strafe-left": 0.5, "fire": 1, "weapon3": 1}
    assert command_for(pressed) == Command(strafe=-0.5, fire=True, weapon=3)


def test_the_map_fills_in_up_to_the_first_wall():
    world = draw("@.D..")
    assert list(world.explored) == [1, 1, 1, 0, 0]
    run(world, 30, use=True)
    assert list(world.explored) == [1] * 5
