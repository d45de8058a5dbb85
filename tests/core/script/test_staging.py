"""The keys with which a level stages a scene: `delay`, `below`, `secret` and `floods`."""

import pytest

from core.bot.rank import summarise
from core.command import IDLE
from core.history.snapshot import copy_of
from core.simulation import step
from levels.problems import BadFileError
from tests.drawn import draw, drawn_level, enemy, run

PAD = [{"name": "pad", "from": (0, 0), "to": (0, 0)}]


def ticks_of_triggers(world, count, **keys):
    fired = []
    for _ in range(count):
        fired += [world.tick for event in run(world, 1, **keys) if event["kind"] == "trigger"]
    return fired


def test_a_delayed_trigger_goes_off_once_though_its_cause_has_ended():
    world = draw("@.......", areas=PAD, triggers=[{"when": {"enter": "pad"}, "delay": 1}])
    assert ticks_of_triggers(world, 200, forward=1) == [61]


def test_a_delay_shifts_a_repeating_trigger():
    world = draw("@.", triggers=[{"when": {"time": 1}, "delay": 1, "repeat": True}])
    assert ticks_of_triggers(world, 240) == [120, 180, 240]


def test_a_save_holds_a_trigger_in_the_middle_of_its_delay():
    world = draw("@.", areas=PAD, triggers=[{"when": {"enter": "pad"}, "delay": 1}])
    run(world, 30)
    assert ticks_of_triggers(copy_of(world), 100) == [61]


def test_below_gives_a_boss_more_than_two_phases():
    world = draw(
        "@.#..",
        enemies=[enemy("imp", (3.5, 0.5), hp=100, tag="boss")],
        triggers=[{"when": {"wounded": "boss"}, "below": share} for share in (0.75, 0.25)],
    )
    for hp, fired in ((76, []), (75, [0]), (26, [0]), (25, [0, 1])):
        world.enemies[0].hp = hp
        step(world, IDLE)
        assert world.fired == fired


def test_a_secret_place_counts_beside_the_secret_walls():
    world = draw("@.S.", areas=PAD, triggers=[{"when": {"enter": "pad"}, "secret": True}])
    assert "secret" in [event["kind"] for event in run(world, 5)]
    assert (summarise(world).secrets, summarise(world).secrets_total) == (1, 2)


@pytest.mark.parametrize(
    ("keys", "message"),
    [({"below": 0.3}, "only with"), ({"secret": True, "repeat": True}, "only once")],
)
def test_keys_that_make_no_sense_together_are_refused(keys, message):
    with pytest.raises(BadFileError, match=message):
        drawn_level("@.", triggers=[{"when": {"time": 1}, **keys}])


@pytest.mark.parametrize(("floods", "after"), [(True, ".,~,."), (False, "..~..")])
def test_a_move_that_floods_turns_only_its_plain_floor_to_water(floods, after):
    world = draw(
        "@..~..",
        areas=[{"name": "ice", "from": (2, 0), "to": (4, 0)}],
        triggers=[{"when": {"time": 0}, "move": {"area": "ice", "to": 0.2, "floods": floods}}],
    )
    run(world, 2)
    assert "".join(copy_of(world).grid.tile((x, 0)) for x in range(1, 6)) == after
