from dataclasses import replace

import pytest

from core.command import Retype
from tests.drawn import facing_one, run


@pytest.mark.parametrize(
    ("hp", "type_hp", "expected"),
    [(3, 20, (6, 20)), (10, 5, (5, 5)), (1, 2, (1, 2))],
    ids=["wounded", "whole", "never killed"],
)
def test_tuning_a_type_s_hp_keeps_an_enemy_s_wounds_in_proportion(hp, type_hp, expected):
    world, imp = facing_one("imp", 5, types={"imp": {"hp": 10}})
    imp.hp = hp
    run(world, stage=Retype((replace(imp.type, hp=type_hp),)))
    assert (imp.hp, imp.max_hp) == expected
