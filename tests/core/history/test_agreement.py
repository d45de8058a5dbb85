"""Rounding, wording and effects are no difference. Anything that the rules read is."""

import math

import pytest

from core.history.agreement import difference
from core.history.snapshot import restore, take_snapshot
from tests.drawn import facing_one, run


@pytest.fixture
def twins():
    world, _ = facing_one("minotaur", 2.5, god=True)
    run(world, 50, fire=True)
    return world, restore(world.level, take_snapshot(world))


def test_rounding_wording_and_effects_are_the_same_game(twins):
    world, twin = twins
    foe = twin.enemies[0]
    foe.at = foe.at[0] + 1.4e-14, foe.at[1]
    foe.facing += math.tau - 1e-14
    foe.log[0].cause = "in other words"
    twin.effects.clear()
    assert world != twin
    assert difference(world, twin) is None


@pytest.mark.parametrize(
    ("change", "where"),
    [
        (lambda w: setattr(w.player, "at", (w.player.at[0] + 1e-4, w.player.at[1])), "player.at.0"),
        (lambda w: w.rng.bits(), "rng.state"),
        (lambda w: w.enemies[0].start("pain", 1), "enemies.0.timers.pain"),
        (lambda w: w.enemies.clear(), "enemies.0"),
    ],
)
def test_a_real_difference_is_named(twins, change, where):
    world, twin = twins
    change(twin)
    assert difference(world, twin) == where
