"""An enemy does not change its foe lightly."""

import pytest

from core.ai.foes import provoke
from tests.drawn import draw, enemy, hall, run

WATCHER = {"watcher": {"base": "imp", "tasks": {"demon_chase": 10}}}  # It never attacks.


@pytest.mark.parametrize(("nearer_by", "foe"), [(1.4, 1), (1.6, None)])
def test_a_new_foe_must_be_clearly_nearer(nearer_by, foe):
    cast = [enemy("watcher", (10.5, 4.5), side="red"), enemy("watcher", (15.5, 4.5))]
    world = draw(hall(), enemies=cast, chase=0, types=WATCHER)
    run(world, 2)
    assert world.enemies[0].foe == 1
    world.player.at = (5.5 + nearer_by, 4.5)
    run(world, 2)
    assert world.enemies[0].foe == foe


def test_a_feud_is_fought_out_however_near_the_player_comes():
    cast = [enemy("watcher", (3.5, 4.5)), enemy("watcher", (12.5, 4.5))]
    world = draw(hall(), enemies=cast, chase=0, types=WATCHER)
    provoke(world, *world.enemies)
    run(world, 300)
    assert "grudge" not in world.enemies[0].timers
    assert world.enemies[0].foe == 1
