import zipfile

import pytest

from core.ai.built_in import BUILT_IN
from levels.campaign import campaign
from levels.packs.pack import read_pack, review_pack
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


def test_the_campaign_is_a_pack_with_nothing_to_mend():
    assert review_pack(campaign(), BUILT_IN) == ([], [])
