"""Each boss has to be learned. `python -m tools.bosses` tries more weapons and places."""

import pytest

from core.bot import Bot
from core.play.goals import bosses_are_dead
from core.script.triggers import has_passed_checkpoint
from core.simulation import step
from levels.campaign import campaign_level
from tools.bosses import HABITS, fight, start_of_fight


@pytest.mark.parametrize("number", [10, 14, 15, 20], ids="level{:02}".format)
def test_reading_the_warnings_wins_and_every_blind_habit_loses(played_level):
    start = start_of_fight(played_level)
    assert has_passed_checkpoint(start)
    for habit, feet in HABITS.items():
        assert fight(start, feet).world.outcome == "dead", habit

    reading = fight(start, None)
    assert bosses_are_dead(reading.world)
    assert 40 <= reading.seconds <= 150

    world = reading.world
    world.god = True
    bot = Bot()
    last_tick = world.tick + 60 * 60
    while world.outcome == "playing" and world.tick < last_tick:
        step(world, bot.command(world))
    assert world.outcome == "exit"


@pytest.mark.parametrize("number", [10, 14, 15, 20], ids="level{:02}".format)
def test_the_arena_changes_twice_as_the_boss_is_wounded(number):
    triggers = campaign_level(number).triggers
    changes = [one for one in triggers if one.when.wounded and (one.move or one.open or one.close)]
    assert len({one.below for one in changes}) >= 2
