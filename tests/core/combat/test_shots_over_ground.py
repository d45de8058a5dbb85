"""Shots, bolts and blasts on ground that is not flat."""

import pytest

from core.ballistics.aim import current_target
from core.ballistics.bolts import throw_bolts
from core.ballistics.sight import can_see, touches_foe
from core.geometry import bearing
from tests.drawn import enemy, only, ramp, run

STILL = {"base": "imp", "speed": 0, "hp": 50, "tasks": {"wander": 1}, "traits": []}


def scene(floors, row, types=None, **keys):
    world = ramp(floors, row, i=enemy("still"), types={"still": STILL | (types or {})}, **keys)
    for one in world.enemies:
        one.z = world.ground.floor_under(one.at, one.radius)
    return world


def hits(world, ticks=1):
    return [
        event["enemy"] for event in only(run(world, fire=True) + run(world, ticks), "enemy_hit")
    ]


@pytest.mark.parametrize("weapon", ["pistol", "shotgun", "rocket", "incinerator"])
@pytest.mark.parametrize(("floors", "row"), [("...a", "@..i"), ("a...", "@..i"), (".6", "@i")])
def test_a_shot_is_aimed_up_and_down(weapon, floors, row):
    world = scene(floors, row, weapons=[weapon], missiles=True)
    target = current_target(world, world.player)
    assert target.what is world.enemies[0]
    assert target.height == pytest.approx(target.what.z + 0.7)
    assert hits(world, 30) == [0]


@pytest.mark.parametrize(
    ("floors", "row"), [("..4..", "@...i"), ("...f", "@..i"), ("..aaa", "@...i")]
)
def test_an_enemy_behind_cover_or_too_far_above_is_not_hit(floors, row):
    world = scene(floors, row, weapons=["shotgun"])
    assert current_target(world, world.player) is None
    assert hits(world) == []


def test_the_aim_passes_over_a_hidden_enemy_to_one_in_sight():
    world = scene("66....6", "@.i...i", weapons=["chaingun"])
    assert hits(world) == [1]


def test_a_keg_is_aimed_at_only_when_no_enemy_is():
    keg = {"type": "keg", "at": [4.5, 1.5]}
    world = scene("6.....6", "@.....i", props=[keg])
    assert current_target(world, world.player).what is world.enemies[0]
    world = scene("6.....6", "@......", props=[keg])
    assert only(run(world, 12, fire=True), "explode")


def test_a_miss_leaves_its_puff_on_the_face_of_a_ledge():
    world = scene("22.aa", "@....")
    run(world, fire=True)
    puff = world.effects[0]
    assert (puff.at[0], puff.z + puff.height) == pytest.approx((3.9, 1.1), abs=1e-3)


@pytest.mark.parametrize(
    ("floors", "row", "lands"),
    [("....a", "@...i", True), ("..3..", "@...i", True), ("..4..", "@...i", False),
     ("..666", "@.%.i", False), ("...66", "@..%i", True), ("a....", "@...i", True)],
)  # fmt: skip
def test_a_bolt_lands_on_whoever_its_thrower_sees(floors, row, lands):
    world = scene(floors, row)
    thrower = world.enemies[0]
    thrower.facing = bearing(thrower.at, world.player.at)
    assert can_see(world, thrower, world.player) is lands
    throw_bolts(world, thrower)
    assert bool(only(run(world, 120), "player_hit")) is lands


@pytest.mark.parametrize(("floors", "touches"), [(".3", True), (".4", False)])
def test_a_touch_reaches_0_6_up(floors, touches):
    world = scene(floors, "@i")
    world.player.at = (1.75, 1.5)
    world.crowd.move(world.enemies[0], (2.35, 1.5))
    assert touches_foe(world, world.enemies[0]) is touches


@pytest.mark.parametrize(("floors", "hurt"), [("....3.", True), ("....4.", False)])
def test_cover_shelters_from_a_keg(floors, hurt):
    world = scene(floors, "@....i", props=[{"type": "keg", "at": [4.5, 1.5]}])
    world.kegs[0].bursts_at = 1
    assert bool(only(run(world), "enemy_hit")) is hurt
