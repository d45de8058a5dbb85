"""What follows from a wound, or a death, besides the loss of HP."""

import pytest

from core.combat.damage import deal_damage
from core.combat.death import kill
from tests.drawn import draw, enemy, hall, shoot


@pytest.mark.parametrize(("boss", "x"), [(False, 5.8), (True, 5.5)])
def test_a_shot_knocks_a_small_enemy_back_unless_it_is_a_boss(boss, x):
    world = draw(hall(), enemies=[enemy("imp", (5.5, 4.5), hp=9, boss=boss)], chase=0)
    imp = world.enemies[0]
    shoot(world, imp)
    assert imp.hp < 9
    assert imp.at == pytest.approx((x, 4.5))


def test_of_two_killing_blows_on_one_tick_only_one_lands_and_either_may():
    survivors = set()
    for seed in range(8):
        cast = [enemy("imp", (8.5, 4.5), side="red"), enemy("imp", (9.5, 4.5))]
        world = draw(hall(), enemies=cast, seed=seed)
        one, other = world.enemies
        world.strike(one, "melee", other)
        world.strike(other, "melee", one)
        deal_damage(world)
        survivors.add((one.alive, other.alive))
    assert survivors == {(True, False), (False, True)}


@pytest.mark.parametrize(("summoner", "returns"), [(None, True), (1, False)])
def test_where_the_dead_return_the_summoned_do_not(summoner, returns):
    cast = [enemy("imp", (8.5, 4.5)), enemy("matron", (12.5, 4.5))]
    world = draw(hall(), enemies=cast, respawn=True)
    imp = world.enemies[0]
    imp.summoner = summoner
    kill(world, imp)
    assert ("respawn" in imp.timers) == returns
