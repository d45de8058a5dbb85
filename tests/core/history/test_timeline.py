import pytest

from core.command import IDLE, Command
from core.history.snapshot import take_snapshot
from core.history.timeline import Timeline
from tests.core.menagerie import commands, menagerie
from tests.drawn import draw, enemy, hall


@pytest.mark.parametrize("back_to", [0, 1, 119, 120, 121, 333])
def test_rewinding_and_playing_the_same_commands_gives_the_same_world(back_to):
    timeline, script = Timeline.starting_from(menagerie(2)), commands(2, 400)
    for command in script:
        timeline.play(command)
    first_time = take_snapshot(timeline.world)
    timeline.seek(back_to)
    assert timeline.world.tick == back_to
    for command in script[back_to:]:
        timeline.play(command)
    assert take_snapshot(timeline.world) == first_time
    assert timeline.end == 400


def test_going_forward_again_repeats_what_happened_until_something_new_is_done():
    timeline = Timeline.starting_from(draw(hall(60)))
    for _ in range(300):
        timeline.play(Command(forward=1))
    reached = timeline.world.player.at
    timeline.seek(10)
    timeline.seek(999)
    assert (timeline.world.player.at, timeline.drifted_at) == (reached, {})
    timeline.seek(10)
    timeline.play(IDLE)
    assert timeline.end == 11


def test_history_covers_a_minute_and_does_not_grow():
    timeline = Timeline.starting_from(draw(hall()))
    for _ in range(60 * 200):
        timeline.play(IDLE)
    assert 60 * 60 <= timeline.end - timeline.start <= 60 * 93
    timeline.seek(0)
    assert timeline.world.tick == timeline.start


def test_an_enemy_that_has_yet_to_arrive_is_not_charted_as_dead():
    pair = enemy("imp", count=2, max_alive=1)
    timeline = Timeline.starting_from(draw(hall(), enemies=[pair]))
    timeline.play(IDLE)
    assert list(timeline.chapters[0].activities) == [0]
