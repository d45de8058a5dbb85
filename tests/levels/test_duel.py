from itertools import combinations

import pytest

from core.catalog import CATALOG
from core.simulation import new_world
from levels.duel import MOST_A_SIDE, duel_level, fight, winner
from tests.drawn import only, run


def winners(names, counts=(1, 1)):
    return [
        winner(fight(duel_level(CATALOG, names, counts, seed), seed, "normal"))
        for seed in range(10)
    ]


def test_strength_tells_and_so_do_numbers():
    assert winners(("imp", "cyber")) == [1] * 10
    assert winners(("imp", "cyber"), (6, 1)).count(0) >= 9


def test_neither_side_has_an_edge_in_an_even_fight():
    results = winners(("imp", "imp"))
    assert min(results.count(0), results.count(1)) >= 3


@pytest.mark.parametrize("count", [1, 7, MOST_A_SIDE])
def test_everyone_has_room_and_leaves_the_onlooker_alone(count):
    world = new_world(duel_level(CATALOG, ("giant", "caco"), (count, count), 0))
    assert sum(foe.alive for foe in world.enemies) == 2 * count
    assert all(a.at != b.at for a, b in combinations(world.enemies, 2))
    events = run(world, 200)
    assert only(events, "enemy_hit") and not only(events, "player_hit")
