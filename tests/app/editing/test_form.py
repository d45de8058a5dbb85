from dataclasses import replace

import pytest

from app.editing.form import LEVEL, enter, rows_for
from core.ai.built_in import BUILT_IN
from core.catalog import CATALOG
from levels.campaign import LAST_LEVEL, campaign
from levels.editing.draft import NEW_LEVEL, Draft
from levels.editing.spots import entries_of
from levels.reading.schema import LISTS, fields_of


@pytest.fixture
def draft():
    return Draft(NEW_LEVEL, "new.toml", BUILT_IN, CATALOG)


def row_of(draft, path, key):
    return next(row for row in rows_for(draft, path) if row.key == key)


@pytest.mark.parametrize("name", LISTS)
def test_a_form_has_a_row_for_every_key_that_the_reader_knows(draft, name):
    assert {row.path[2] for row in rows_for(draft, (name, 0))} == set(fields_of(LISTS[name]))


@pytest.mark.parametrize("number", [7, LAST_LEVEL])
def test_what_a_form_shows_reads_back_as_the_same_value(number):
    draft = Draft(campaign().texts[number - 1], "", BUILT_IN, campaign().catalog(BUILT_IN))
    entries = [(name, n) for name in LISTS for n in range(len(entries_of(draft.data, name)))]
    for path in (LEVEL, *entries, *(("types", name) for name in draft.data.get("types", ()))):
        for row in rows_for(draft, path):
            value = draft.get(row.path)
            assert row.value_for(row.text_of(value)) == (value if value not in ([], "") else None)


def test_the_reader_s_complaint_comes_back_and_the_value_is_kept(draft):
    assert "20" in enter(draft, row_of(draft, LEVEL, "chase").path, 99)
    assert draft.get(("chase",)) == 99


def test_a_trigger_has_one_cause(draft):
    entry = draft.add("triggers", {"when": {"time": 5}})
    enter(draft, row_of(draft, entry, "when pickup").path, "heart")
    assert draft.get(entry) == {"when": {"pickup": "heart"}}


def test_a_type_can_give_up_the_pathfinder_of_its_base():
    types = '[types.scout]\nbase = "imp"\npathfinder = "mine"\n[types.cub]\nbase = "scout"\n'
    repertoire = replace(BUILT_IN, pathfinders={"mine": None})
    draft = Draft(NEW_LEVEL + types, "new.toml", repertoire, CATALOG)
    assert draft.level.types["cub"].pathfinder == "mine"
    row = row_of(draft, ("types", "cub"), "pathfinder")
    choice = next(choice for choice in row.choices if row.words_for(choice) == "built-in")
    assert not enter(draft, row.path, row.value_for(choice))
    assert draft.level.types["cub"].pathfinder is None
    assert row.text_of(draft.get(row.path)) == choice


@pytest.mark.parametrize("path", [LEVEL, ("weapons", "pistol"), *((name, 0) for name in LISTS)])
def test_every_row_has_a_plain_label_of_its_own_and_says_what_it_means(draft, path):
    rows = rows_for(draft, path)
    assert [row.key for row in rows if not row.about] == []
    assert len({row.label for row in rows}) == len(rows)
    for row in rows:
        assert row.label[0].isupper() and "_" not in row.label and len(row.label) <= 16
