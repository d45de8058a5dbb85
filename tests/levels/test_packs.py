import os
import sys
import zipfile
from pathlib import Path

import pytest

from app.model.run import Run, new_run
from app.storage.own_levels import own_levels
from core.ai.built_in import BUILT_IN
from core.base.codec import decode, encode
from levels.packs.pack import catalog_beside, read_pack, review_pack
from levels.problems import BadFileError
from tests.drawn import level_text

MANIFEST = 'name = "Cellars"\nlevels = ["one.toml", "deep/é.toml"]\n[types.ember]\nbase = "caco"\n'
LEVEL = level_text("######\n#@..eX\n######", e="ember")
FILES = {"pack.toml": MANIFEST, "one.toml": LEVEL, "deep/é.toml": LEVEL}


def folder(tmp_path, files=FILES):
    for name, text in files.items():
        (path := tmp_path / "pack" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
    return tmp_path / "pack"


def zipped(tmp_path, files=FILES, top=""):
    with zipfile.ZipFile(tmp_path / "pack.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(top + name, text)
        archive.writestr(f"__MACOSX/{top}._pack.toml", b"\0\5\26\7")
    return tmp_path / "pack.zip"


@pytest.mark.parametrize("make", [folder, zipped, lambda path: zipped(path, top="My pack/")])
def test_a_pack_s_types_serve_all_its_levels(tmp_path, make):
    pack = read_pack(make(tmp_path))
    assert [pack.level(n).name for n in (1, 2)] == ["one", "é"]
    assert pack.level(2).types["ember"].sprite == "HEAD"
    assert review_pack(pack, BUILT_IN) == ([], [])


@pytest.mark.parametrize("make", [folder, zipped])
@pytest.mark.parametrize(
    "name", ["../one.toml", "/etc/passwd", "C:/one.toml", "a/../../b", "..\\b"]
)
def test_no_name_leads_outside(tmp_path, make, name):
    with pytest.raises(BadFileError, match="outside the pack"):
        read_pack(make(tmp_path, {"pack.toml": f"levels = ['{name}']"}))


def test_no_link_leads_outside(tmp_path):
    (tmp_path / "secret").write_text(LEVEL)
    pack = folder(tmp_path, {"pack.toml": "levels = ['one.toml']"})
    (pack / "one.toml").symlink_to(tmp_path / "secret")
    with pytest.raises(BadFileError, match="outside the pack"):
        read_pack(pack)


@pytest.mark.parametrize(
    "more, said",
    [
        (lambda: {"one.toml": " " * (2**20 + 1)}, "1 MB"),
        (lambda: {"filler": " " * 65 * 2**20}, "64 MB"),
        (lambda: {str(n): "" for n in range(2001)}, "2000 files"),
        (lambda: {"pack.toml": "levels = ['none.toml']"}, "not in the zip"),
        (lambda: {"pack.toml": "format = 2"}, "newer"),
        (lambda: {"pack.toml": "levels = []"}, "from 1 to 200"),
    ],
)
def test_a_zip_past_a_limit_or_with_a_fault_is_refused(tmp_path, more, said):
    with pytest.raises(BadFileError, match=said):
        read_pack(zipped(tmp_path, FILES | more()))


def test_a_zip_that_is_cut_short_says_so(tmp_path):
    path = zipped(tmp_path)
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(BadFileError, match="cut short"):
        read_pack(path)


def test_a_review_names_each_faulty_level(tmp_path):
    files = FILES | {"one.toml": LEVEL.replace("X", "#"), "deep/é.toml": LEVEL + "par = 0"}
    first, second = review_pack(read_pack(folder(tmp_path, files)), BUILT_IN)[0]
    assert "one.toml" in first and "no exit" in first and "é.toml" in second


only_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's file names")


@pytest.mark.parametrize("make", [folder, zipped])
@pytest.mark.parametrize(
    ("listed", "stored"),
    [
        ("maps/one.toml", "Maps/One.toml"),
        ("Maps\\One.TOML", "maps/one.toml"),
        ("é.toml", "e\u0301.toml"),
        ("a\u200cb\xa0c.toml", "a\u200cb\xa0c.toml"),
        ("a\xa0b.toml", "a b.toml"),
        ("a  b.toml", "a  b.toml"),
        ("one.toml", "one.toml"),
    ],
)
@pytest.mark.parametrize("top", ["", "Inner/"])
def test_names_match_alike_zipped_and_unzipped(tmp_path, monkeypatch, make, listed, stored, top):
    path = make(tmp_path, {f"{top}Pack.toml": f"levels = ['{listed}']", top + stored: LEVEL})
    assert read_pack(path).texts == (LEVEL,)
    monkeypatch.chdir(tmp_path)
    assert own_levels() == [Path(path.name)]


@only_linux
@pytest.mark.parametrize("make", [folder, zipped])
def test_an_exact_name_is_preferred(tmp_path, make):
    files = {"pack.toml": "levels = ['a.toml', 'A.toml']", "a.toml": "# 1", "A.toml": "# 2"}
    assert read_pack(make(tmp_path, files)).texts == ("# 1", "# 2")


@only_linux
def test_a_name_that_could_mean_two_files_is_refused(tmp_path):
    files = {"pack.toml": "levels = ['ab.toml']", "Ab.toml": LEVEL, "aB.toml": LEVEL}
    with pytest.raises(BadFileError, match=r'could mean "Ab\.toml" or "aB\.toml"'):
        read_pack(folder(tmp_path, files))


@pytest.mark.parametrize("levels", ["['one.toml']", "'./ONE.toml'"])
def test_a_level_played_alone_finds_its_pack_s_types(tmp_path, levels):
    manifest = f"levels = {levels}\n[types.ember]\nbase = 'caco'"
    pack = folder(tmp_path, {"Pack.toml": manifest, "One.toml": LEVEL})
    assert "ember" in catalog_beside(pack / "One.toml", BUILT_IN)
    assert "ember" not in catalog_beside(pack / "two.toml", BUILT_IN)


def test_your_levels_lists_a_large_zip_and_no_zip_that_is_not_a_pack(tmp_path, monkeypatch):
    with zipfile.ZipFile(zipped(tmp_path), "a", zipfile.ZIP_STORED) as archive:
        archive.writestr("cover.png", bytes(5 * 2**20))
    with zipfile.ZipFile(tmp_path / "photos.zip", "w") as archive:
        archive.writestr("one.png", "")
    (tmp_path / "broken.zip").write_text("PK")
    monkeypatch.chdir(tmp_path)
    assert own_levels() == [Path("pack.zip")]


UNNAMED = {"pack.toml": "levels = ['one.toml']", "one.toml": 'map = "#@.X"'}


@pytest.mark.parametrize(
    ("typed", "released_name"), [("../Dr. Doom", "Dr"), (".", ""), ("pack.toml", "")]
)
def test_a_pack_is_titled_after_its_folder_and_keeps_its_scores(
    tmp_path, monkeypatch, typed, released_name
):
    monkeypatch.chdir(folder(tmp_path, UNNAMED).rename(tmp_path / "Dr. Doom"))
    pack = read_pack(Path(typed))
    level = pack.level(1)
    assert pack.about.name == "Dr. Doom"
    assert new_run("pack", level, pack=pack).score_key(level) == f"{released_name} 1: one 432b02b5"


def test_a_zip_is_titled_without_its_suffix(tmp_path):
    path = zipped(tmp_path, UNNAMED).rename(tmp_path / "Dr. Doom.zip")
    assert read_pack(path).about.name == "Dr. Doom"


def zipped_in_code_page(tmp_path, name, code_page):
    """The zip has no UTF-8 flag, since zipfile saw only an ASCII name of the same length."""
    stored = name.encode(code_page)
    stand_in = "Q" * len(stored)
    path = zipped(tmp_path, {"pack.toml": f"levels = ['{name}']", stand_in: LEVEL})
    path.write_bytes(path.read_bytes().replace(stand_in.encode(), stored))
    return path


@pytest.mark.parametrize(("name", "page"), [("ад.toml", "cp866"), ("地獄.toml", "shift_jis")])
def test_a_zip_with_names_in_a_code_page_says_so(tmp_path, name, page):
    with pytest.raises(BadFileError, match="Windows code page, not UTF-8"):
        read_pack(zipped_in_code_page(tmp_path, name, page))


@pytest.mark.parametrize("page", ["utf-8", "cp437"])
def test_a_zip_needs_no_flag_for_utf_8_or_for_its_own_code_page(tmp_path, page):
    assert read_pack(zipped_in_code_page(tmp_path, "é.toml", page)).texts == (LEVEL,)


@only_linux
def test_a_folder_with_names_in_a_code_page_says_so(tmp_path):
    stored = os.fsdecode("ад.toml".encode("cp866"))
    with pytest.raises(BadFileError, match="code page, not UTF-8"):
        read_pack(folder(tmp_path, {"pack.toml": "levels = ['ад.toml']", stored: LEVEL}))


@only_linux
def test_a_pack_in_a_folder_whose_name_is_not_utf_8_can_be_saved(tmp_path):
    pack = read_pack(folder(tmp_path, UNNAMED).rename(tmp_path / os.fsdecode(b"caf\xe9")))
    run = new_run("pack", pack.level(1), pack=pack)
    assert decode(Run, encode(run)).pack == pack
    assert pack.is_sound


@pytest.mark.parametrize("listed", ["loop", "loop/one.toml"])
def test_a_loop_of_links_is_named(tmp_path, listed):
    pack = folder(tmp_path, {"pack.toml": f"levels = ['{listed}']"})
    (pack / "loop").symlink_to("loop")
    with pytest.raises(BadFileError, match="loop of links"):
        read_pack(pack)


def test_a_name_too_long_for_the_disk_is_refused(tmp_path):
    with pytest.raises(BadFileError, match="check the"):
        read_pack(folder(tmp_path, {"pack.toml": f"levels = ['{'n' * 290}']"}))
