"""An enemy that overheats can be hurt only in the openings that its own attacks leave."""

import math

import pytest

from core.ai.words.sentence import says
from core.bot import Bot
from core.enemy import SHIELDED
from core.history.snapshot import copy_of
from core.simulation import step
from tests.drawn import draw, enemy, hall, only, run, run_until


def facing_a_king(attack="attack", weapon="chaingun", **keys):
    tasks = {"overheat": 30, attack: 20, "demon_chase": 10}
    king = {"base": "baron", "speed": 0, "pain_chance": 0, "tasks": tasks, **keys}
    world = draw(
        hall(),
        enemies=[enemy("king", (8.5, 4.5), "aware", hp=50, boss=True)],
        types={"king": king},
        weapons=[weapon],
        campaign_weapons=True,
        god=True,
    )
    return world, world.enemies[0]


def wait_for_opening(world, king):
    return run_until(world, lambda: king.task == "overheat")


def test_it_is_shielded_until_its_third_attack():
    world, king = facing_a_king()
    events = run_until(world, lambda: king.task == "overheat", fire=True)
    assert len(only(events, "bolt")) == 3
    assert len(only(events, "enemy_hit", resisted=True)) > 10
    assert king.hp >= 49
    assert says(world, king).startswith("Standing with its shield down")


def test_an_opening_that_is_not_used_closes_and_another_comes():
    world, king = facing_a_king()
    wait_for_opening(world, king)
    assert not only(run(world, 145), "bolt")
    assert SHIELDED not in king.timers
    run(world, 10)
    assert SHIELDED in king.timers
    assert len(only(wait_for_opening(world, king), "bolt")) == 3


@pytest.mark.parametrize("weapon", ["chaingun", "shotgun", "rocket", "bfg"])
def test_an_opening_costs_it_a_tenth_of_its_health_whatever_the_weapon(weapon):
    world, king = facing_a_king(weapon=weapon, bolt_life=0.1)
    wait_for_opening(world, king)
    run(world, 100, fire=True)
    assert (king.hp, SHIELDED in king.timers) == (45, True)


def test_a_leap_gives_one_opening():
    world, king = facing_a_king("pounce")
    assert len(only(wait_for_opening(world, king), "land")) == 1
    run(world, 60, fire=True)
    assert (king.hp, SHIELDED in king.timers) == (45, True)


def test_it_has_no_shield_while_the_conditions_on_the_task_fail():
    world, king = facing_a_king(when={"overheat": {"hp_below": 0.9}})
    run(world, 90, fire=True)
    assert king.hp == 44


def test_a_copy_of_the_world_keeps_what_is_left_of_an_opening():
    world, king = facing_a_king()
    wait_for_opening(world, king)
    run_until(world, lambda: king.hp == 48, fire=True)
    copy = copy_of(world)
    run(copy, 60, fire=True)
    assert copy.enemies[0].hp == 45


def test_the_bot_keeps_its_distance_and_holds_its_fire_until_the_opening():
    world, king = facing_a_king()
    bot = Bot()
    events = []
    while king.hp == 50 and world.tick < 600:
        events += step(world, bot.command(world))
    assert king.hp < 50
    assert not only(events, "enemy_hit", resisted=True)
    assert math.dist(world.player.at, king.at) > 5
