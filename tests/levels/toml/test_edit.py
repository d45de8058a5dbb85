"""An edit changes what it is asked to, and leaves every other character alone."""

import copy
import difflib

import pytest
import tomli
from hypothesis import given, settings
from hypothesis import strategies as st

from core.ai.built_in import BUILT_IN
from core.catalog import CATALOG
from levels.editing.draft import Draft

SECTIONS = """\
# A cellar. [[enemies]] = "not syntax"
name   = "Cellar # one"   # kept
map = \"""
    #######
    #@..d.#
    #.....X
    #######
    \"""

[[enemies]]  # first
type = "imp"
at = [3.5, 1.5]

[[pickups]]
type = 'heart'
at   = [[2.5, 2.5], [3.5, 2.5]]  # two

# second
[[enemies]]
type = "caco"
count = 2

[types.ember]
base = "caco"
when.attack = { hp_below = 0.5 }
"""
INLINE = """\
map = ["#######", "#@..d.#", "#.....X", "#######"]
name = "Cellar # one"
enemies = [
  { type = "imp", at = [3.5, 1.5] },  # first
  # second
  { type = "caco", count = 2 }
]
pickups = [{ type = 'heart', at = [[2.5, 2.5], [3.5, 2.5]] }]
types.ember.base = "caco"
types.ember.when.attack.hp_below = 0.5"""
FORMS = {
    "sections": SECTIONS,
    "inline": INLINE,
    "crlf": SECTIONS.replace("\n", "\r\n"),
    "inline crlf": INLINE.replace("\n", "\r\n"),
}
every_form = pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)


def draft_of(text):
    return Draft(text, "cellar.toml", BUILT_IN, CATALOG)


def changed_lines(before, after):
    lines = difflib.ndiff(before.splitlines(), after.splitlines())
    return [line for line in lines if line[0] in "+-"]


@every_form
def test_a_painted_cell_is_the_only_character_that_changes(text):
    draft = draft_of(text)
    draft.paint([((2, 1), "~")])
    assert draft.text == text.replace("#@..d.#", "#@~.D.#" if '["#' in text else "#@~.d.#")


@every_form
def test_a_changed_value_is_the_only_one(text):
    draft = draft_of(text)
    draft.put(("enemies", 1, "count"), 7)
    assert draft.text == text.replace("count = 2", "count = 7")


def test_a_new_entry_follows_its_kind_and_nothing_is_reordered():
    draft = draft_of(SECTIONS)
    draft.add("pickups", {"type": "ammo", "at": [1.5, 2.5]})
    added = '\n[[pickups]]\ntype = "ammo"\nat = [1.5, 2.5]\n'
    assert draft.text == SECTIONS.replace("# two\n", "# two\n" + added)
    draft.put(("pickups", 1), None)
    assert draft.text == SECTIONS


def test_a_grown_map_keeps_its_indent():
    draft = draft_of(SECTIONS)
    draft.paint([((1, 4), ".")])
    assert changed_lines(SECTIONS, draft.text) == ["+     #.#####"]


PATHS = [
    ("name",), ("par",), ("player", "facing"), ("enemies", 0, "hp"), ("enemies", 0, "at"),
    ("enemies", 1, "count"), ("pickups", 0, "at"), ("types", "ember", "speed"),
    ("types", "ember", "when", "attack", "hp_below"), ("types", "spark", "base"),
]  # fmt: skip
VALUES = [None, 3, 0.25, True, 'a "b" # ] \\ é', [1.5, 2.5], [[1, 2], [3, 4]]]


def without_empty_tables(value):
    if isinstance(value, dict):
        pairs = ((key, without_empty_tables(item)) for key, item in value.items())
        return {key: item for key, item in pairs if item != {}}
    return [without_empty_tables(item) for item in value] if isinstance(value, list) else value


@every_form
@settings(max_examples=40)
@given(st.lists(st.tuples(st.sampled_from(PATHS), st.sampled_from(VALUES)), max_size=6))
def test_any_edits_read_back_as_made_and_undo_to_the_same_text(text, edits):
    draft = draft_of(text)
    wanted = copy.deepcopy(draft.data)
    for path, value in edits:
        draft.put(path, value)
        table = wanted
        for key in path[:-1]:
            table = table[key] if isinstance(key, int) else table.setdefault(key, {})
        table.pop(path[-1], None)
        table |= {} if value is None else {path[-1]: value}
    assert without_empty_tables(tomli.loads(draft.text)) == without_empty_tables(wanted)
    assert "# first" in draft.text and "# second" in draft.text
    assert draft.text.count("\r") == draft.text.count("\n") * ("\r" in text)
    while draft.undo():
        pass
    assert draft.text == text


ROOM = 'map = ["#######", "#@....X", "#######"]\n'
AREA = {"from": [3, 1], "to": [4, 1]}
TRIGGER = {"when": {"time": 2}, "message": "two"}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("written", "name", "entry"),
    [
        ("[[Areas]]\nfrom = [1, 1]\nto = [2, 1]  # mine\n", "areas", AREA),
        ("[[ 'AREAS' ]]\nfrom = [1, 1]\nto = [2, 1]  # mine", "areas", AREA),
        ("[[Are\u200bas]]\nfrom = [1, 1]\nto = [2, 1]  # mine\n", "areas", AREA),
        ("[Areas]\nfrom = [1, 1]\nto = [2, 1]  # mine\n", "areas", AREA),
        ("Areas = { from = [1, 1], to = [2, 1] }  # mine\n", "areas", AREA),
        ("areas.from = [1, 1]  # mine\nareas.to = [2, 1]", "areas", AREA),
        ("Areas.from = [1, 1]  # mine\npar = 9\nAreas . to = [\n2, 1]\n[player]\n", "areas", AREA),
        ("[Triggers.when]  # mine\ntime = 1\n", "triggers", TRIGGER),
        ('Triggers.message = "one"  # mine\n[Triggers.when]\ntime = 1\n', "triggers", TRIGGER),
        ('[triggers]\nmessage = "one"  # mine\n[triggers.when]\ntime = 1\n', "triggers", TRIGGER),
        ('[triggers.when]\ntime = 1\n[triggers]\nmessage = "one"  # mine\n', "triggers", TRIGGER),
    ],
)
def test_an_entry_joins_its_list_however_that_is_written(written, name, entry, newline):
    draft = draft_of((ROOM + written).replace("\n", newline))
    before = copy.deepcopy(draft.data)
    first = draft.get((name, 0))
    draft.add(name, entry)
    assert draft.data == before | {name: [first, entry]}
    assert not draft.faults and "# mine" in draft.text
    assert draft.text.count(newline) == draft.text.count("\n")


@pytest.mark.parametrize(
    "written",
    [
        '[Types.Red-Imp]\nbase = "imp"\n[Types.Red-Imp.When.Attack]\nsees = true\n',
        '[Types."Red Imp"]\nbase = "imp"\nWhen.Attack.sees = true\n',
        'Types.Red_Imp.base = "imp"\nTypes.Red_Imp.When.attack = { sees = true }\n',
        'Types = { Red_Imp.base = "imp", Red_Imp.When.Attack.sees = true }\n',
    ],
)
def test_a_new_key_goes_under_the_spelling_that_the_file_uses(written):
    draft = draft_of(ROOM + written)
    draft.put(("types", "spark"), {"base": "caco"})
    draft.put(("types", "red_imp", "hp"), 9)
    draft.put(("types", "red_imp", "when", "attack", "hp_below"), 0.5)
    draft.put(("types", "red_imp", "when", "idle", "sees"), False)
    assert not draft.faults
    assert draft.data["types"] == {
        "spark": {"base": "caco"},
        "red_imp": {
            "base": "imp",
            "hp": 9,
            "when": {"attack": {"sees": True, "hp_below": 0.5}, "idle": {"sees": False}},
        },
    }
