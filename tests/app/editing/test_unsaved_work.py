"""Whatever the editor says is kept or saved, is."""

import hashlib
import json
import os
import sys

import pytest

from app.editing.level_file import LevelFile
from app.storage.files import StorageError
from core.ai.built_in import BUILT_IN
from levels.editing.draft import NEW_LEVEL, EditError
from levels.problems import BadFileError
from levels.reader import read_level
from levels.toml.document import MAX_BYTES

COMES_BACK = "Your changes come back"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "a.toml").write_text(NEW_LEVEL)
    return tmp_path / "a.toml"


@pytest.fixture
def drafts(home):
    home.mkdir(exist_ok=True)
    return home / "drafts"


def opened(path):
    file = LevelFile(path, BUILT_IN)
    file.news = file.recover()
    return file


def edited(path, tile="~"):
    file = opened(path)
    file.draft.paint([((3, 3), tile)])
    return file


def tile_of(file):
    return file.draft.level.rows[3][3]


def store_as_first_released(drafts, path, text, suffix=".json", version=1):
    """Write a draft under the name and in the format that earlier releases used."""
    drafts.mkdir(exist_ok=True)
    name = hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:16]
    base = hashlib.sha256(path.read_bytes()).hexdigest()
    record = {"format": "hellcast-draft", "version": version, "path": str(path)}
    (drafts / (name + suffix)).write_text(json.dumps(record | {"text": text, "base": base}))
    return drafts / (name + suffix)


@pytest.mark.parametrize("suffix", [".json", ".2.json"])
def test_a_draft_of_an_earlier_release_comes_back(path, drafts, suffix):
    store_as_first_released(drafts, path, NEW_LEVEL.replace("@.", "@~"), suffix)
    file = opened(path)
    assert tile_of(file) == "~" and not file.is_stale
    assert file.save() and not list(drafts.iterdir())


def test_a_failed_write_is_tried_again(path, drafts):
    file = edited(path)
    drafts.write_text("This file is in the folder's way.")
    with pytest.raises(StorageError):
        file.keep()
    drafts.unlink()
    assert COMES_BACK in file.close()
    assert tile_of(opened(path)) == "~"


def test_work_that_cannot_be_kept_is_written_beside_the_level(path, drafts):
    drafts.write_text("This file is in the folder's way.")
    path.with_name("a.unsaved-1.toml").write_text("mine")
    message = edited(path).close()
    assert COMES_BACK not in message and message.endswith("a.unsaved-2.toml")
    assert read_level(path.with_name("a.unsaved-2.toml")).rows[3][3] == "~"
    assert path.with_name("a.unsaved-1.toml").read_text() == "mine"


def test_work_that_can_be_written_nowhere_is_said_to_be_lost(path, drafts):
    drafts.write_text("This file is in the folder's way.")
    assert edited(drafts / "a.toml").close().endswith("are lost")


def test_a_draft_that_has_been_removed_is_written_again(path):
    file = edited(path)
    file.keep()
    file.store.path.unlink()
    assert COMES_BACK in file.close()
    assert tile_of(opened(path)) == "~"


@pytest.mark.parametrize("leave", [LevelFile.discard, LevelFile.save, LevelFile.close])
@pytest.mark.parametrize("first_has_left", [False, True])
def test_a_second_editor_does_not_take_the_first_one_s_work_away(path, leave, first_has_left):
    second = opened(path)
    first = edited(path)
    first.keep()
    if first_has_left:
        first.close()
    second.draft.paint([((3, 3), "=")])
    second.keep()
    leave(second)
    if not first_has_left:
        assert COMES_BACK in first.close()
    third = opened(path)
    assert first.draft.text in [third.draft.text, *(work.text for work in third.other_work())]


def test_an_editor_keeps_its_work_when_another_takes_it_up_and_throws_it_away(path):
    first = edited(path)
    first.keep()
    opened(path).discard()
    assert COMES_BACK in first.close()
    assert tile_of(opened(path)) == "~"


def test_switching_between_two_editors_work_loses_neither(path):
    editors = [edited(path, "~"), edited(path, "=")]
    for file in editors:
        file.close()
    file = opened(path)
    assert "more unsaved work" in file.news
    seen = [tile_of(file)]
    for _ in range(2):
        (other,) = file.other_work()
        file.take_up(other)
        seen.append(tile_of(file))
    assert "".join(seen) in ("~=~", "=~=")


@pytest.mark.parametrize("text, version", [("map = ", 1), (NEW_LEVEL, 99), (None, 1)])
def test_an_unreadable_draft_is_left_alone_and_hides_no_other(path, drafts, text, version):
    bad = store_as_first_released(drafts, path, text, version=version)
    before = bad.read_bytes()
    file = edited(path)
    assert bad.name in file.news
    assert COMES_BACK in file.close()
    assert tile_of(opened(path)) == "~"
    assert bad.read_bytes() == before


def test_a_level_that_no_longer_opens_says_that_its_work_is_waiting(path):
    edited(path).close()
    path.write_text("map = ")
    with pytest.raises(BadFileError, match="unsaved work comes back once"):
        opened(path)
    path.unlink()
    file = opened(path)
    assert tile_of(file) == "~" and file.save()


def test_a_saved_level_that_is_removed_counts_as_unsaved(path):
    file = edited(path)
    file.save()
    path.unlink()
    assert COMES_BACK in file.close()
    assert tile_of(opened(path)) == "~"


@pytest.mark.parametrize("encoding, filler", [("utf-16", "x"), ("utf-8", "é")])
def test_the_size_limit_counts_the_bytes_of_the_file(path, encoding, filler):
    room = MAX_BYTES - len((NEW_LEVEL + "#\n").encode(encoding))
    path.write_bytes((NEW_LEVEL + "#" + filler * (room // 2 - 2) + "\n").encode(encoding))
    file = edited(path)
    with pytest.raises(EditError, match="1 MB"):
        file.draft.put(("name",), "One word too many")
    assert file.save() and read_level(path).rows[3][3] == "~"


def test_a_draft_that_is_too_big_comes_back_and_is_saved_once_it_fits(path, drafts):
    path.write_text(NEW_LEVEL, "utf-16")
    text = "\ufeff" + NEW_LEVEL + f'extra = "{"x" * 600_000}"\n'
    store_as_first_released(drafts, path, text)
    file = opened(path)
    assert file.draft.text == text
    with pytest.raises(StorageError, match="1 MB"):
        file.save()
    assert read_level(path) and file.has_changes
    file.draft.put(("extra",), None)
    assert file.save()


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux allows such names.")
def test_work_is_kept_in_a_folder_whose_name_is_not_utf_8(tmp_path):
    path = tmp_path / os.fsdecode(b"caf\xe9") / os.fsdecode(b"\xe9.toml")
    assert COMES_BACK in edited(path).close()
    assert opened(path).save() and read_level(path).rows[3][3] == "~"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such pipes.")
def test_what_is_not_an_ordinary_file_is_refused(tmp_path):
    os.mkfifo(tmp_path / "pipe.toml")
    with pytest.raises(BadFileError, match="name a level file"):
        opened(tmp_path / "pipe.toml")
