import errno
import gzip
import json
import os
import subprocess
import sys
from dataclasses import replace

import pytest

from app.model.run import new_run
from app.storage.files import StorageError
from app.storage.saves import find_saves, read_save, write_autosave, write_quick_save, write_save
from app.storage.scores import load_scores, record_score
from core.bot.rank import Summary
from core.simulation import step
from tests.core.menagerie import commands, menagerie
from tests.drawn import draw, hall


def saved_game(ticks=0, slot="quick"):
    world = menagerie(5)
    for command in commands(5, ticks):
        step(world, command)
    return write_save(slot, new_run("custom", world.level), world), world


def test_a_loaded_game_goes_on_exactly_as_it_would_have():
    _, world = saved_game(333)
    (save,), problems = find_saves()
    assert (save.world, problems) == (world, [])
    assert all(step(save.world, command) == step(world, command) for command in commands(6, 200))
    assert save.world == world


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (b"", "cut short"),
        (b"not a save", "damaged"),
        (gzip.compress(b'{"format":"hellcast-save","version":99}'), "newer Hellcast"),
        (gzip.compress(b'{"format":"hellcast-save","version":1}'), "cannot be opened"),
        (gzip.compress(b'{"a":' + b"[" * 100_000), "not valid JSON"),
        (gzip.compress(b" " * 17 * 2**20), "over the limit"),
        (gzip.compress(b"[" + b"[]," * 2_000_000), "over the size limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_save_is_named_and_kept_and_saving_goes_on_beside_it(home, content, fault):
    path = home / "saves" / "quick.save"
    path.parent.mkdir(parents=True)
    path.write_bytes(content)
    (told,), world = saved_game(5)
    assert str(path) in told
    assert fault in told
    assert path.read_bytes() == content
    assert find_saves()[0][0].world == world


@pytest.mark.parametrize(("call", "code"), [("fsync", errno.ENOSPC), ("open", errno.EROFS)])
def test_a_failed_write_says_why_and_leaves_the_old_save(home, monkeypatch, call, code):
    _, old = saved_game(5)

    def fail(*_, **__):
        raise OSError(code, os.strerror(code))

    with monkeypatch.context() as patch:
        patch.setattr(os, call, fail)
        with pytest.raises(StorageError, match=os.strerror(code)):
            saved_game(9)
    assert [read_save(path).world for path in (home / "saves").iterdir()] == [old]


SAVER = """
import os, sys
from tests.app.storage.test_saves import saved_game
saved_game(1)
def stall(_):
    print("writing", flush=True)
    sys.stdin.read()
os.fsync = stall
saved_game(2)
"""


def test_a_kill_during_a_save_leaves_a_whole_one_and_another_game_can_save_meanwhile():
    with subprocess.Popen(
        [sys.executable, "-c", SAVER], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as game:
        assert game.stdout.readline().strip() == b"writing"
        assert find_saves()[0][0].world.tick == 1
        saved_game(3)
        game.kill()
    saves, problems = find_saves()
    assert ([save.world.tick for save in saves], problems) == ([3], [])


def result(ticks, rank):
    return Summary(1, 1, 1.0, 0, 0, ticks, rank)


def test_the_best_time_and_the_best_rank_are_kept_apart_per_difficulty():
    for difficulty, summary in (
        ("easy", result(50, "C")),
        ("easy", result(90, "A")),
        ("hard", result(9, "D")),
    ):
        record_score("campaign 1", difficulty, summary)
    bests = load_scores()[0].levels["campaign 1"]
    assert {name: (best.ticks, best.rank) for name, best in bests.items()} == {
        "easy": (50, "A"),
        "hard": (9, "D"),
    }


def test_scores_from_a_newer_version_are_kept(home):
    home.mkdir()
    newer = json.dumps({"format": "hellcast-scores", "version": 9})
    (home / "scores.json").write_text(newer)
    assert "newer" in record_score("campaign 1", "easy", result(5, "S"))[1][0]
    assert (home / "scores.json").read_text() == newer
    assert "campaign 1" in load_scores()[0].levels


def test_new_runs_and_old_quick_saves_never_cost_the_furthest_autosave():
    world = draw(hall())
    earned = new_run("campaign", world.level)
    for number in (1, 11, 12, 2):  # the last as if from an old quick save
        write_autosave(replace(earned, number=number), world)
    for _ in range(10):
        write_autosave(new_run("campaign", world.level, number=15), world)
    assert sorted(save.run.number for save in find_saves()[0]) == [2, 12] + [15] * 8


def test_scores_kept_beside_a_damaged_file_outlive_it(home):
    home.mkdir()
    (home / "scores.json").write_text("{")
    record_score("campaign 1", "easy", result(5, "S"))
    (home / "scores.json").unlink()
    assert load_scores()[0].levels["campaign 1"]["easy"].ticks == 5


def test_trying_level_files_costs_no_other_game_its_autosave():
    campaign, other = new_run("campaign", draw(hall()).level), draw(hall(), name="Other")
    write_autosave(replace(new_run("campaign", other.level), number=9), other)
    write_autosave(campaign, other)
    write_autosave(new_run("custom", other.level), other)
    for _ in range(12):
        write_autosave(new_run("custom", other.level), draw(hall(), name="Mine"))
    kept = sorted(save.run.title(save.world.level) for save in find_saves()[0])
    assert kept == ["Level 1: Other", "Level 9: Other", *["Mine"] * 8, "Other"]


def test_going_back_keeps_the_autosave_that_went_further():
    world = draw(hall())
    run = new_run("custom", world.level)
    for world.tick in (100, 900, 50, 60):
        write_autosave(run, world)
    assert sorted(save.world.tick for save in find_saves()[0]) == [60, 900]


def test_a_quick_save_replaces_only_its_own_game_s():
    world = draw(hall())
    one, other = new_run("campaign", world.level), new_run("custom", world.level)
    for world.tick, run in enumerate((one, other, one, one)):
        write_quick_save(run, world)
    assert sorted(save.world.tick for save in find_saves("quick")[0]) == [1, 3]
