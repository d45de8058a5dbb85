"""The file stays the user's."""

import pytest

from app.editing.level_file import LevelFile
from core.ai.built_in import BUILT_IN
from levels.editing.draft import NEW_LEVEL
from levels.problems import BadFileError

TEXT = "# café\n" + NEW_LEVEL


@pytest.fixture
def path(tmp_path):
    (tmp_path / "a.toml").write_bytes(TEXT.encode())
    return tmp_path / "a.toml"


def edited(path):
    file = LevelFile(path, BUILT_IN)
    file.draft.paint([((3, 3), "~")])
    return file


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_save_keeps_the_encoding_and_the_line_endings(path, encoding, newline):
    text = TEXT.replace("\n", newline)
    path.write_bytes(text.encode(encoding))
    assert edited(path).save()
    assert path.read_bytes() == text.replace("@.", "@~").encode(encoding)


def test_another_program_s_change_is_never_overwritten_unasked(path):
    file = edited(path)
    path.write_text(theirs := "par = 5\n" + NEW_LEVEL)
    assert not file.save()
    assert path.read_text() == theirs
    assert file.save(overwrite=True) and "@~" in path.read_text("utf-8")


def test_another_program_s_change_is_followed_if_nothing_is_lost(path):
    file = LevelFile(path, BUILT_IN)
    path.write_text("par = 5\n" + NEW_LEVEL)
    assert "Took up" in file.look() and file.draft.level.par == 5


def test_unsaved_work_comes_back_and_can_be_undone(path):
    edited(path).keep()
    file = LevelFile(path, BUILT_IN)
    assert "back" in file.recover() and "@~" in file.draft.text
    assert file.save() and not file.store.path.exists()
    assert file.draft.undo() and file.draft.text == TEXT


def test_unsaved_work_does_not_hide_a_change_made_meanwhile(path):
    edited(path).keep()
    path.write_text("par = 5\n" + NEW_LEVEL)
    file = LevelFile(path, BUILT_IN)
    file.recover()
    assert not file.save()


def test_a_level_with_faults_opens_and_saves_with_them(path):
    path.write_text(faulty := NEW_LEVEL + 'colour = 3\n[[enemies]]\ntype = "impp"\n')
    assert edited(path).save()
    assert path.read_text() == faulty.replace("@.", "@~")


def test_what_is_not_toml_gets_its_error(path):
    path.write_text("map = \n")
    with pytest.raises(BadFileError, match=r"a\.toml:1"):
        LevelFile(path, BUILT_IN)
