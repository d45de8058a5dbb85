"""Going back in a timeline, and playing on from there."""

from core.command import IDLE, Command
from core.history.snapshot import take_snapshot
from core.history.timeline import Chapter, Timeline
from tests.drawn import draw, hall

WALK = Command(forward=1)


def played(*commands):
    timeline = Timeline.starting_from(draw(hall()))
    for command in commands:
        timeline.play(command)
    return timeline


def test_playing_on_from_the_past_forgets_the_marks_of_the_old_future():
    timeline = played(*[IDLE] * 5, Command(fire=True), IDLE)
    assert timeline.chapters[0].marks == {(5, "shot", None)}
    timeline.seek(5)
    timeline.play(IDLE)
    assert timeline.chapters[0].marks == set()


def test_playing_on_a_branch_leaves_the_original_alone():
    timeline = played(*[WALK] * 10)
    timeline.seek(4)
    before = take_snapshot(timeline.world)
    branch = timeline.branch()
    branch.play(Command(fire=True))
    assert (branch.end, timeline.end) == (5, 10)
    assert timeline.future() == [WALK] * 6
    assert timeline.chapters[0].marks == set()
    assert take_snapshot(timeline.world) == before


def test_the_future_runs_across_chapters_but_stops_at_a_cut():
    timeline = played(*[WALK] * 130)
    other = draw(hall())
    cut = Chapter(130, other.level, take_snapshot(other), cut=True, commands=[IDLE] * 5)
    timeline.chapters.append(cut)
    timeline.seek(100)
    assert timeline.future() == [WALK] * 30
