import gzip

import pytest

from app.cli import run as hellcast
from app.model.run import new_run
from app.play.session import Session
from app.storage import recorder, replays
from app.storage.files import StorageError
from app.storage.recorder import Recorder
from app.storage.replays import read_replay
from core.command import Command
from core.play import movement
from levels.campaign import campaign_level
from tests.core.menagerie import commands, menagerie


def recording(path, ticks=600):
    world = menagerie(4)
    session = Session(new_run("practice", world.level), world, path)
    for command in commands(4, ticks):
        session.play(command)
    return session


def test_a_replay_follows_rewinds_staging_and_new_levels(tmp_path, capsys):
    session = recording(tmp_path / "r", 300)
    session.timeline.seek(100)
    session.play(Command(stage="spawn:imp"))
    session.enter(session.run, session.run.begin(campaign_level(1)))
    for _ in range(50):
        session.play(Command(forward=1))
    session.close()
    timeline = read_replay(tmp_path / "r").timeline
    timeline.seek(timeline.end)
    assert (timeline.end, timeline.world) == (351, session.world)
    assert hellcast(["replay", str(tmp_path / "r"), "--verify"]) == 0
    assert "matches" in capsys.readouterr().out


def test_other_rules_resynchronise_at_each_snapshot_and_say_so(tmp_path, monkeypatch, capsys):
    session = recording(tmp_path / "r")
    session.close()
    monkeypatch.setattr(movement, "STRAFE_SPEED", 2.9)
    timeline = read_replay(tmp_path / "r").timeline
    while timeline.position < timeline.end:
        timeline.follow()
    assert timeline.world == session.world
    assert hellcast(["replay", str(tmp_path / "r"), "--verify"]) == 1
    assert "resynchronised" in capsys.readouterr().out


def test_a_recording_cut_short_plays_up_to_the_cut(tmp_path):
    session = recording(tmp_path / "r")
    unfinished = (tmp_path / "r").read_bytes()
    session.close()
    ends = []
    for length in (len(unfinished), len(unfinished) - 500):
        (tmp_path / "cut").write_bytes(unfinished[:length])
        replay = read_replay(tmp_path / "cut")
        assert replay.cut_short
        assert hellcast(["replay", str(tmp_path / "cut"), "--verify"]) == 0
        ends.append(replay.timeline.end)
    assert 0 < ends[1] < ends[0] == 600


def test_recording_never_overwrites_something_else(tmp_path):
    (tmp_path / "level.toml").write_text("map = 1")
    with pytest.raises(StorageError, match="has been kept"):
        Recorder(tmp_path / "level.toml", menagerie(0))
    assert (tmp_path / "level.toml").read_text() == "map = 1"


def test_a_replay_that_unpacks_too_large_is_refused(tmp_path):
    with gzip.open(tmp_path / "r", "wb", compresslevel=1) as file:
        for _ in range(130):
            file.write(bytes(2**20))
    with pytest.raises(StorageError, match="limit of 128 MB"):
        read_replay(tmp_path / "r")


def test_an_older_replay_survives_a_recording_that_cannot_start(tmp_path, monkeypatch):
    recording(tmp_path / "r", 50).close()

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(StorageError, match="No space"):
        Recorder(tmp_path / "r", menagerie(0))
    assert read_replay(tmp_path / "r").timeline.end == 50


def test_a_cut_before_the_first_tick_still_verifies(tmp_path):
    session = recording(tmp_path / "r", 0)
    session.enter(session.run, session.run.begin(campaign_level(1)))
    session.play(Command(forward=1))
    session.close()
    assert hellcast(["replay", str(tmp_path / "r"), "--verify"]) == 0


def test_a_second_game_cannot_record_over_one_that_is_being_recorded(tmp_path):
    first = recording(tmp_path / "r", 40)
    with pytest.raises(StorageError, match=r"Another game|Could not write"):
        Recorder(tmp_path / "r", menagerie(0))
    first.close()
    assert read_replay(tmp_path / "r").timeline.end == 40


@pytest.mark.parametrize("limit", ["MAX_LINES", "MAX_UNPACKED_BYTES"])
def test_a_recording_stops_before_it_outgrows_the_reader(tmp_path, monkeypatch, limit):
    for module in (recorder, replays):
        monkeypatch.setattr(module, limit, 12 if limit == "MAX_LINES" else 70_000)
    monkeypatch.setattr(recorder, "_SLACK_BYTES", 0)
    session = recording(tmp_path / "r", 800)
    assert "size limit" in session.problems[0]
    replay = read_replay(tmp_path / "r")
    assert (0 < replay.timeline.end < 800, replay.cut_short) == (True, False)


@pytest.mark.parametrize(("lines", "fault"), [(8_000_000, "250,000 lines"), (200_000, "malformed")])
def test_a_flood_of_tiny_records_is_refused(tmp_path, lines, fault):
    recording(tmp_path / "r", 5).close()
    flood = gzip.decompress((tmp_path / "r").read_bytes()) + b'{"snapshot":0}\n' * lines
    (tmp_path / "r").write_bytes(gzip.compress(flood, 1))
    with pytest.raises(StorageError, match=fault):
        read_replay(tmp_path / "r")
