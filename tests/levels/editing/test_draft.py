import random

import pytest

from core.ai.built_in import BUILT_IN
from core.catalog import CATALOG
from levels.editing import draft as draft_module
from levels.editing.draft import NEW_LEVEL, Draft, EditError

THINGS = 'enemies = [{ type = "imp", at = [2.5, 1.5] }]\n'
STRAY = "areas = [{ from = [1, 1], to = [6, 4] }]\n"
TEXTS = [
    NEW_LEVEL + THINGS,
    THINGS + 'Map = ["#####", "#@.d#", "#####"]  # rows\n',
    "\ufeff" + "map = '''#####\r\n  #@.d\r\n  #####'''\r\n" + STRAY.replace("\n", "\r\n"),
    '# map = "#@.X"\n"map" = "#@.X"\n' + STRAY,
]


def draft_of(text):
    return Draft(text, "a.toml", BUILT_IN, CATALOG)


@pytest.mark.parametrize("text", TEXTS)
def test_after_any_painting_a_draft_is_what_its_text_reads_as(text):
    dice = random.Random(1)
    draft = draft_of(text)
    for _ in range(25):
        if dice.random() < 0.2:
            draft.undo()
        else:
            draft.paint([((dice.randrange(8), dice.randrange(6)), dice.choice(".#@D~"))])
        fresh = draft_of(draft.text)
        assert (draft.level, draft.data) == (fresh.level, fresh.data)
        assert {f.message for f in draft.faults} == {f.message for f in fresh.faults}


@pytest.mark.parametrize("text", TEXTS)
def test_painting_and_its_undo_do_not_read_the_things_again(text):
    draft = draft_of(text)
    spots = draft.spots
    draft.paint([((2, 0), "1")])
    assert draft.level.rows[0][2] == "1"
    assert draft.undo() and draft.text == text
    assert draft.spots is spots


def test_a_step_that_is_refused_half_way_changes_nothing():
    draft = draft_of(NEW_LEVEL)
    with pytest.raises(EditError, match="1 MB"), draft.one_step():
        draft.paint([((1, 1), "~")])
        draft.put(("hint",), "x" * 2**20)
    assert draft.text == NEW_LEVEL and not draft.undo()


def test_the_history_of_painting_has_its_limit(monkeypatch):
    monkeypatch.setattr(draft_module, "MOST_UNDO_STEPS", 3)
    draft = draft_of(NEW_LEVEL)
    for x in range(1, 7):
        draft.paint([((x, 1), "~")])
    assert [draft.undo() for _ in range(4)] == [True, True, True, False]
