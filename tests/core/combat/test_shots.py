"""What a shot hits, and what a wound does."""

import math

import pytest

from core.base.rng import Rng
from core.geometry import ahead
from tests.drawn import draw, enemy, facing_one, hall, only, run

START = (1.5, 4.5)


def damage_dealt(weapon, *places, picture=None):
    """What one shot due east does to an enemy at each place."""
    targets = [enemy("stalker", at, hp=50) for at in places]
    world = draw(picture or hall(), weapons=[weapon], enemies=targets)
    for foe in world.enemies:
        foe.speed = 0
    run(world, fire=True)
    return [50 - foe.hp for foe in world.enemies]


@pytest.mark.parametrize(
    ("weapon", "reach"), [("pistol", 12), ("chaingun", 12), ("chainsaw", 1.5), ("incinerator", 4)]
)
def test_a_shot_reaches_12_units_unless_the_weapon_says_less(weapon, reach):
    assert damage_dealt(weapon, (1.5 + reach, 4.5)) == [1]
    assert damage_dealt(weapon, (1.51 + reach, 4.5)) == [0]


def test_a_shot_hits_within_0_5_of_its_line_and_never_behind():
    places = (5.5, 5.0), (6.5, 4.0), (7.5, 5.01), (8.5, 3.99), (1.4, 4.9)
    assert damage_dealt("pistol", *places) == [1, 1, 0, 0, 0]


@pytest.mark.parametrize("tile", "#DST")
def test_walls_and_shut_doors_stop_a_shot(tile):
    assert damage_dealt("pistol", (3.5, 0.5), picture=f"@.{tile}.") == [0]


@pytest.mark.parametrize(
    ("kind", "crosshair", "hits"),
    [
        ("imp", 1.04, True),
        ("imp", 1.06, False),
        ("imp", 0.01, True),
        ("imp", -0.01, False),
        ("cyber", 2.09, True),
        ("harpy", 0.39, False),
        ("harpy", 0.41, True),
    ],
)
def test_the_crosshair_must_be_between_the_targets_feet_and_head(kind, crosshair, hits):
    world, _ = facing_one(kind, 8)
    world.player.pitch = (crosshair - 0.7) / 8
    assert bool(only(run(world, fire=True), "enemy_hit")) == hits


@pytest.mark.parametrize(
    ("weapon", "dealt"),
    [("pistol", [1, 1]), ("chaingun", [0, 1]), ("chainsaw", [0, 1]), ("incinerator", [0, 1])],
)
def test_only_the_pistol_pierces_a_line(weapon, dealt):
    assert damage_dealt(weapon, (2.9, 4.5), (2.2, 4.5)) == dealt


def test_the_shotgun_also_deals_1_each_to_two_others_within_15_degrees():
    places = [
        ahead(START, math.radians(turn), far)
        for turn, far in [(0, 4), (14.9, 6), (-14.9, 7), (8, 9), (15.1, 5)]
    ]
    assert damage_dealt("shotgun", *places) == [3, 1, 1, 0, 0]


@pytest.mark.parametrize(
    ("weapon", "radius", "dealt"), [("bfg", 3, [10, 6, 0]), ("rocket", 2, [4, 3, 0])]
)
def test_splash_reaches_its_radius_round_the_one_hit(weapon, radius, dealt):
    assert damage_dealt(weapon, (8.5, 4.5), (8.5, 4.5 + radius), (8.5, 4.49 - radius)) == dealt


def test_a_rocket_that_misses_bursts_on_the_wall_which_shelters_those_behind_it():
    picture = "@...#.\n....#."
    assert damage_dealt("rocket", (3.5, 1.5), (5.4, 0.5), picture=picture) == [3, 0]


@pytest.mark.parametrize(
    ("kind", "pushed"),
    [("demon", 0.3), ("stalker", 0.3), ("cyber", 0), ("giant", 0), ("minotaur", 0)],
)
def test_a_wound_knocks_a_small_enemy_back_0_3(kind, pushed):
    world, foe = facing_one(kind, 6, chase=0)
    run(world, fire=True)
    assert foe.at == pytest.approx((14.5 + pushed, 8.5))


def test_knockback_never_goes_into_a_wall():
    world = draw("@..d", d=enemy("demon", hp=9), chase=0)
    run(world, 40, fire=True)
    assert 3.6 < world.enemies[0].at[0] <= 3.7


@pytest.mark.parametrize(
    ("kind", "percent"),
    {
        "imp": 35, "demon": 25, "caco": 25, "baron": 15, "cyber": 5, "spectre": 25, "revenant": 25,
        "archvile": 25, "mancubus": 18, "pinky": 20, "stalker": 25, "crab": 25, "bomb": 0,
        "harpy": 25, "giant": 5, "minotaur": 5, "sleipnir": 0,
    }.items(),
)  # fmt: skip
def test_a_single_target_wound_causes_pain_when_the_roll_is_under_the_types_chance(kind, percent):
    def flinches(roll):
        world, foe = facing_one(kind, 5, state="aware", hp=9, weapons=["chaingun"])
        world.rng.state = next(
            seed for seed in range(10**5) if 0 <= Rng(seed).uniform() * 100 - roll < 0.5
        )
        run(world, fire=True)
        return foe.state == "pain"

    assert not flinches(percent)
    assert percent == 0 or flinches(percent - 0.5)
