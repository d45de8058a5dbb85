"""Names and messages keep their joiners and no-break spaces, and their levels keep their scores."""

import pytest

from app.model.choosing import read_own_level
from app.model.fingerprints import fingerprint
from app.model.run import Run, new_run
from core.ai.built_in import BUILT_IN
from core.base.codec import decode, encode
from core.catalog import CATALOG
from core.history.snapshot import unpack_level
from levels.editing.draft import Draft
from levels.packs.pack import read_pack
from levels.reader import parse_level

LEVEL = """\
name = "WORDS"
hint = "Mind WORDS"
map = ["#######", "#@....X", "#######"]
enemies = [{ type = "ember", at = [4.5, 1.5] }]
areas = [{ name = "WORDS", from = [1, 1], to = [2, 1] }]
triggers = [{ when.time = 1, message = "Hear WORDS" }]
"""
TYPE = '[types.ember]\nbase = "imp"\nname = "WORDS imp"\nadvice = "Flee WORDS"\n'
MANIFEST = 'name = "WORDS pack"\nlevels = ["one.toml"]\nending = "Bye WORDS"\n'

# Each is what a file says, what is shown, and the fingerprint and score key of release c9784a2.
CASES = {
    "no-break spaces": (
        "Vault\xa07\u202f!",
        "Vault\xa07\u202f!",
        "a60e4a2b95259b92",
        "Vault 7 ! de6b8c91",
    ),
    "Persian": ("می\u200cرود", "می\u200cرود", "3babd11bd99d208f", "میرود eff93c4c"),
    "emoji": ("👩\u200d🚀", "👩\u200d🚀", "40caef870924ccfc", "👩🚀 ca804422"),
    "a mark of direction": (
        "שלום\u200f!",
        "שלום\u200f!",
        "485e27b35f9271c4",
        "שלום\\u200f! 826f3fad",
    ),
    "a wide space": ("東\u3000西", "東\u3000西", "0dbadc30eda0d1a5", "東 西 df3997da"),
    "escapes": ("a\\u200cb\\u00a0c", "a\u200cb\xa0c", "50a279ed17634ea9", "a\\u200cb c d15a54e5"),
    "strays": ("a\u200b\ufeffb \\t c", "ab c", "1393f35d3df160b2", "ab c dde574ca"),
}
every_case = pytest.mark.parametrize(
    ("written", "shown", "released_fingerprint", "released_key"), CASES.values(), ids=CASES
)


def write(path, text, words=""):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text.replace("WORDS", words), encoding="utf-8")
    return path


@every_case
def test_a_level_keeps_its_text_and_its_identity(
    written, shown, released_fingerprint, released_key
):
    fresh = parse_level((LEVEL + TYPE).replace("WORDS", written))
    for level in (fresh, unpack_level(encode(fresh))):
        ember = level.types["ember"]
        assert (level.name, level.hint) == (shown, f"Mind {shown}")
        assert level.triggers[0].message == f"Hear {shown}"
        assert (ember.name, ember.advice) == (f"{shown} imp", f"Flee {shown}")
        assert fingerprint(level) == released_fingerprint
        assert new_run("custom", level).score_key(level) == released_key


@every_case
def test_so_does_a_pack(tmp_path, written, shown, released_fingerprint, released_key):
    write(tmp_path / "pack.toml", MANIFEST + TYPE, written)
    alone = write(tmp_path / "one.toml", LEVEL, written)
    pack = read_pack(tmp_path)
    fresh = new_run("pack", pack.level(1), pack=pack)
    released_name = released_key.rpartition(" ")[0]
    for run in (fresh, decode(Run, encode(fresh))):
        level = run.pack.level(1)
        assert run.pack.is_sound and run.pack.about.ending == f"Bye {shown}"
        assert run.title(level) == f"{shown} pack 1: {shown}"
        assert fingerprint(level) == released_fingerprint
        assert run.score_key(level) == f"{released_name} pack 1: {released_key}"
    assert fingerprint(read_own_level(alone, BUILT_IN)) == released_fingerprint


def test_a_level_named_after_its_file_keeps_its_key(tmp_path):
    path = write(tmp_path / "می\u200cرود\xa07.toml", 'map = "#@.X"')
    level = read_own_level(path, BUILT_IN)
    assert level.name == "می\u200cرود\xa07"
    assert new_run("custom", level).score_key(level) == "می\\u200cرود\\xa07 432b02b5"


def test_they_are_still_ignored_in_syntax_keys_maps_and_the_names_of_things():
    text = (
        'na\u200cme\xa0=\xa0"a\u200cb"\n"the\u200dme" = "cr\u200cypt"\n'
        'map = """\n\xa0#@\u200d.X\xa0\n"""\n[player]\nweapons = ["\u200cshotgun\xa0"]'
    )
    level = parse_level(text)
    assert (level.name, level.theme, level.rows) == ("a\u200cb", "crypt", ("#@.X",))
    assert level.weapons == ("shotgun",)


@pytest.mark.parametrize("line", ['name = "\u200c""ab"""', 'name = "a\\\u200cu0062"'])
def test_a_file_that_is_toml_only_without_them_is_still_read(line):
    assert parse_level(f'{line}\nmap = "#@.X"').name == "ab"


def test_the_editor_offers_a_name_as_it_was_typed():
    draft = Draft('name = "a\u200cb\xa0c"\nmap = "#@.X"', "my.toml", BUILT_IN, CATALOG)
    draft.put(("name",), draft.get(("name",)) + "!")
    assert draft.level.name == "a\u200cb\xa0c!"
