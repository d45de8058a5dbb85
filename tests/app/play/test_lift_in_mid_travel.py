"""A lift that is on its way goes on just the same after a save, a rewind, or in a replay."""

import pytest

from app.model.run import new_run
from app.play.session import Session
from app.storage.replays import read_replay
from core.command import Command
from tests.drawn import drawn_level

MID_TRAVEL = 60  # By this tick, the player has walked onto the lift and is a part of the way up.


@pytest.fixture
def session(home, tmp_path):
    lifts = [{"at": [(2, 1)], "to": 3}]
    level = drawn_level("########\n#@.....X\n########", floors=".\n...ffff", lifts=lifts)
    run = new_run("custom", level)
    session = Session(run, run.begin(level), tmp_path / "ride.replay")
    yield session
    session.close()


def walk(session, ticks):
    """Walk east. Returns the player's place and the lift's floor after each tick."""
    seen = []
    for _ in range(ticks):
        session.play(Command(forward=1))
        seen.append(where(session.world))
    return seen


def where(world):
    return world.player.at, world.player.z, world.ground.floor_at((2, 1))


def test_a_quick_save_holds_it(session):
    *_, saved = walk(session, MID_TRAVEL)
    assert 0 < saved[1] == saved[2] < 3
    assert session.quick_save()
    rest = walk(session, 200)
    session.load(session.find_quick_save())
    assert where(session.world) == saved
    assert walk(session, 200) == rest
    assert session.world.outcome == "exit"


def test_a_rewind_and_the_replay_of_that_rewind_hold_it(session, tmp_path):
    seen = walk(session, 130)
    session.seek(MID_TRAVEL)
    assert where(session.world) == seen[MID_TRAVEL - 1]
    assert walk(session, 130 - MID_TRAVEL) == seen[MID_TRAVEL:]
    session.close()

    timeline = read_replay(tmp_path / "ride.replay").timeline
    replayed = []
    while timeline.position < timeline.end:
        timeline.follow()
        replayed.append(where(timeline.world))
    assert timeline.drifted_at == {}
    assert replayed[130:] == seen[MID_TRAVEL:]
    timeline.seek(MID_TRAVEL)
    assert where(timeline.world) == seen[MID_TRAVEL - 1]
