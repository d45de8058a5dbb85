"""What a what-if says came out differently."""

from dataclasses import replace

import pytest

from core.command import IDLE, Retype
from core.history.differences import differences
from core.history.futures import Futures
from tests.drawn import facing_one, run


def what_if(ticks, hp, **changes):
    """Compare standing before an imp with standing before one that has these changes."""
    world, imp = facing_one("imp", 3)
    world.player.kit.hp = hp
    futures = Futures(world, 0, [IDLE] * ticks)
    futures.advance(world, run(world, stage=Retype((replace(imp.type, **changes),))))
    for _ in range(ticks):
        futures.advance(world, run(world) if world.outcome == "playing" else [])
    return futures


def test_an_earlier_death_comes_first_with_both_times():
    futures = what_if(400, hp=3, damage=3)
    now, then = futures.after.tick / 60, futures.before.tick / 60
    assert now < then < 400 / 60
    assert differences(futures)[0] == f"you died at {now:.1f} s, not {then:.1f} s"


@pytest.mark.parametrize(
    ("ticks", "hp", "changes", "start"),
    [
        (300, 1, {"speed": 0}, "you were still alive at"),
        (200, 10, {"damage": 10}, "you died at"),
        (200, 10, {"speed": 0}, "you lost no HP, not"),
        (30, 10, {"speed": 0}, "imp #0 ended up"),
    ],
)
def test_the_weightiest_difference_comes_first(ticks, hp, changes, start):
    assert differences(what_if(ticks, hp, **changes))[0].startswith(start)


def test_a_change_that_never_matters_makes_no_difference():
    assert differences(what_if(200, hp=10, shout=1)) == []


def test_a_death_is_named_and_many_are_counted():
    futures = what_if(1, hp=10)
    futures.before.deaths = {"imp #0": 60}
    assert differences(futures) == ["imp #0 lived, but before it died at 1.0 s"]
    futures.after.deaths = {"imp #0": 120}
    assert differences(futures) == ["imp #0 died at 2.0 s, not 1.0 s"]
    futures.after.deaths |= {"imp #1": 1, "imp #2": 2}
    futures.before.kills, futures.after.kills = 1, 3
    assert differences(futures) == ["3 enemies died, not 1"]
