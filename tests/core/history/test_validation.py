"""A stored world whose parts do not fit together is refused, and the part is named."""

import pytest

from core.base.codec import DataError
from core.history.snapshot import restore, take_snapshot
from tests.drawn import draw, enemy, hall


@pytest.mark.parametrize(
    ("field", "value", "subject"),
    [
        ("foe", 0, "an enemy's foe"),
        ("foe", 2, "an enemy's foe"),
        ("id", 1, "an enemy"),
        ("hp", 2, "an enemy"),
        ("task", "burrow", "an enemy's task"),
        ("group", 2, "an enemy's group"),
        ("type_id", "nobody", "an enemy's type"),
        ("home", (20.0, 4.5), "an enemy's position"),
        ("lkp", (-4.5, 4.5), "an enemy's route"),
    ],
)
def test_an_enemy_that_cannot_be(field, value, subject):
    world = draw(hall(), enemies=[enemy("imp", (8.5, 4.5)), enemy("imp", (9.5, 4.5))])
    setattr(world.enemies[0], field, value)
    with pytest.raises(DataError, match=f"something is wrong with {subject}$"):
        restore(world.level, take_snapshot(world))
