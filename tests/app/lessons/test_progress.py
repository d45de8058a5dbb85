"""The lessons that have been passed are kept, and `hellcast learn` lists them."""

import json
from pathlib import Path

import pytest

from app.cli import run
from app.lessons.course import LESSONS
from app.storage.files import data_folder
from app.storage.lessons import load_passed, record_pass

FIRST_FORMAT = (Path(__file__).parents[1] / "fixtures" / "lessons-1.json").read_bytes()


def stored(data):
    path = data_folder() / "lessons.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def test_the_first_format_opens_and_is_added_to():
    stored(FIRST_FORMAT)
    assert record_pass("noise") == []
    assert load_passed() == ({"sight", "noise", "chase"}, [])


def test_the_stored_names_stay_and_an_unknown_one_is_kept():
    names = ["sight", "noise", "chase", "flinch", "routes", "priorities", "doorway", "boss"]
    assert {lesson.name for lesson in LESSONS} >= set(names)
    path = stored(FIRST_FORMAT.replace(b"chase", b"later"))
    record_pass("boss")
    assert json.loads(path.read_bytes())["passed"] == ["boss", "later", "sight"]


@pytest.mark.parametrize(
    "data",
    [
        b"",
        FIRST_FORMAT[:30],
        FIRST_FORMAT.replace(b'"chase"', b"7"),
        FIRST_FORMAT.replace(b":1,", b":2,"),
    ],
)
def test_a_damaged_or_newer_file_is_named_and_kept_and_nothing_is_lost(data):
    path = stored(data)
    (problem,) = record_pass("boss")
    assert str(path) in problem
    assert path.read_bytes() == data
    assert load_passed() == ({"boss"}, [problem])
    path.write_bytes(FIRST_FORMAT)
    assert load_passed() == ({"boss", "chase", "sight"}, [])


def test_the_list_has_a_line_for_each_lesson(capsys):
    stored(FIRST_FORMAT)
    assert run(["learn", "--list"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) == len(LESSONS)
    assert lines[:2] == ["1  Sneak past by sight (passed)", "2  Lure by noise"]


@pytest.mark.parametrize("number", ["0", "9", "-1", "one", "²"])
def test_a_lesson_that_does_not_exist_is_refused(number, capsys):
    assert run(["learn", number]) == 2
    assert "from 1 to 8" in capsys.readouterr().err
