from core.play.pickups import MAX_DROPS, drop_loot
from core.world import Pickup
from tests.drawn import draw, hall


def test_too_much_loot_loses_the_oldest_drop_and_nothing_that_the_level_placed():
    world = draw(hall(), pickups=[{"type": "heart", "at": (15.5, 1.5)}])
    placed = list(world.pickups)
    old = [Pickup("ammo", (5 + number / 10, 2.5), dropped=True) for number in range(MAX_DROPS)]
    world.pickups += old
    while world.pickups[-1] is old[-1]:  # Only some deaths drop anything.
        drop_loot(world, (9.5, 6.5))
    assert world.pickups[:-1] == placed + old[1:]
    assert world.pickups[-1].at == (9.5, 6.5)
