"""The timeline's strips stay legible in a fight."""

from hypothesis import given, settings
from hypothesis import strategies as st

from core.catalog import CATALOG
from core.enemy import State
from tests.drawn import facing_one
from widgets.ai.strip import EDGE, strip

IDLE = (State.DORMANT, "idle")
CHASE = (State.AWARE, "demon_chase")
STRIKE = (State.ATTACKING, "attack")
DEAD = (None, "idle")


def text_of(cells):
    return "".join(span.text for span in strip(cells, CATALOG["imp"]))


def test_tasks_that_take_turns_share_one_label():
    fight = [STRIKE, CHASE, CHASE, CHASE] * 10
    labels = text_of([IDLE] * 14 + fight + [DEAD] * 6).split(EDGE)
    assert [label.strip() for label in labels] == ["", "Stand still", "Strike, Chase", "dead"]


def test_a_long_turn_keeps_its_label_beside_a_crowded_fight():
    fight = [(State.ATTACKING, "lunge"), (State.ATTACKING, "axe"), (State.AWARE, "chase")] * 4
    assert text_of(fight + [IDLE] * 12) == f"{EDGE}Lunge, …   {EDGE}Stand still"


@settings(max_examples=40)
@given(st.lists(st.tuples(st.sampled_from([IDLE, CHASE, STRIKE, DEAD]), st.integers(1, 15))))
def test_no_name_is_ever_cut_short(runs):
    cells = [cell for cell, count in runs for _ in range(count)]
    text = text_of(cells)
    assert len(text) == len(cells)
    names = {name.strip() for name in text.replace(",", EDGE).split(EDGE)}
    assert names <= {"", "Stand still", "Chase", "Strike", "dead", "…"}


def test_a_long_turn_after_short_ones_has_its_own_name():
    _, imp = facing_one("imp", 5)
    cells = [(State.DORMANT, "idle")] * 7 + [(State.HUNTING, "demon_hunt")] * 13
    cells += [(State.DORMANT, "idle")] * 20
    assert strip(cells, imp.type)[-1].text.rstrip() == "▏Stand still"


def test_a_long_turn_is_not_labelled_with_the_short_one_before_it():
    assert text_of([IDLE] * 3 + [CHASE] * 30).rstrip() == f"{EDGE}  {EDGE}Chase"
