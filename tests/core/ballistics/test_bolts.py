"""Where bolts go, what stops them, and whom they outlive."""

import math

import pytest

from core.world import Bolt
from tests.drawn import draw, enemy, facing_one, hall, only, run, shoot, ticks_of, wait_for


def loose(world, at, degrees, speed):
    """A bolt of the first enemy's."""
    world.bolts.append(Bolt(at, math.radians(degrees), speed, 2, 0, 240))


def test_a_bolt_is_aimed_where_the_player_stands_as_the_windup_ends():
    world, foe = facing_one("caco", 5, chase=0)
    run(world, 36)
    world.player.at = foe.at[0], 3.5
    run(world)
    world.player.at = 1.5, 1.5
    run(world, 23)
    assert world.bolts[0].at == pytest.approx((13.5, 7.5))


@pytest.mark.parametrize(("offset", "hits"), [(0.599, 1), (0.601, 0)])
@pytest.mark.parametrize("speed", [3, 10_000])
def test_a_bolt_hits_within_0_6_at_any_speed(offset, hits, speed):
    world, _ = facing_one("imp", 20)
    loose(world, (11.5, 8.5 + offset), 180, speed)
    assert len(only(run(world, 120), "player_hit", damage=2)) == hits


@pytest.mark.parametrize("speed", [3, 30, 60, 90, 10_000])
@pytest.mark.parametrize(
    ("picture", "x", "degrees"), [("i#..#..@", 2.5, 0), ("@..#..#i", 5.5, 180)]
)
def test_no_speed_tunnels_through_a_wall(picture, x, degrees, speed):
    world = draw(picture, i="imp")
    loose(world, (x, 0.5), degrees, speed)
    assert not only(run(world, 120), "player_hit")
    assert world.bolts == []


@pytest.mark.parametrize(("tile", "hits"), [*((t, 0) for t in "#5ST"), *((t, 1) for t in "DBRY")])
def test_walls_secret_walls_and_switches_stop_a_bolt_but_doors_do_not(tile, hits):
    world = draw(f"@.{tile}.i", i="imp")
    loose(world, (4.5, 0.5), 180, 5)
    assert len(only(run(world, 60), "player_hit")) == hits


def test_a_bolt_does_not_reach_between_blocks_that_touch_at_a_corner():
    world = draw("i#\n#@", i="imp")
    world.player.at = 1.25, 1.25
    loose(world, (0.5, 0.5), 45, 3)
    assert not only(run(world, 60), "player_hit")


def test_a_bolt_expires_after_4_seconds():
    world, _ = facing_one("caco", 7, chase=0, facing=90)
    wait_for(world, "bolt")
    world.player.at = 30.5, 1.5
    run(world, 238)
    assert len(world.bolts) == 1
    run(world)
    assert world.bolts == []


def test_only_one_bolt_of_a_volley_counts_and_the_rest_fly_past_an_immune_player():
    world, _ = facing_one("harpy", 2)
    assert len(ticks_of(run(world, 100), "player_hit")) == 1
    assert world.player.kit.hp == 9
    loose(world, (world.player.at[0] + 0.1, 8.5), 90, 1)
    flying = len(world.bolts)
    run(world)
    assert len(world.bolts) == flying


@pytest.mark.parametrize(("kind", "left"), [("caco", 1), ("harpy", 0)])
def test_a_myths_bolts_go_when_it_dies_but_a_demons_fly_on(kind, left):
    world, foe = facing_one(kind, 5, hp=1)
    wait_for(world, "bolt")
    assert only(shoot(world, foe), "enemy_died")
    assert len(world.bolts) == left


def test_bolts_do_not_count_as_enemies_and_go_when_the_level_ends():
    world = draw("X@......c", c=enemy("caco", hp=1), exit="clear")
    wait_for(world, "bolt")
    run(world, fire=True)
    assert world.bolts
    run(world, 10, forward=-1)
    assert (world.outcome, world.bolts) == ("exit", [])


def test_a_tick_runs_player_enemies_bolts_damage_then_spawns():
    world = draw(hall(), enemies=[enemy("crab", (4.5, 4.5), hp=1)])
    loose(world, (1.5, 5.0), 0, 1)
    kinds = [event["kind"] for event in run(world, fire=True)]
    assert kinds[0] == "shot"
    assert (
        kinds.index("state")
        < kinds.index("enemy_hit")
        < kinds.index("player_hit")
        < kinds.index("split")
    )
