"""The side panel's card, which has only the rows that the window leaves it."""

from dataclasses import replace

import pytest

from core.catalog import CATALOG
from core.simulation import new_world
from levels.arena import arena_for
from widgets.catalog.sheet import card
from widgets.catalog.stats import Conditions

FIRST = "Keep off its track, and step between its shards."
SECOND = "When it rears, back out of the ring or get behind a stone."


@pytest.mark.parametrize(
    ("rows", "bars", "advice"),
    [(12, 4, f"{FIRST} {SECOND}"), (10, 2, f"{FIRST} {SECOND}"), (9, 4, FIRST), (6, 3, "")],
)
def test_advice_is_never_cut_inside_a_sentence(rows, bars, advice):
    kind = replace(CATALOG["demon"], advice=f"{FIRST} {SECOND}")
    world = new_world(arena_for(kind))
    conditions = Conditions(world.difficulty, 1, 1.0, world.arsenal)
    lines = card(kind, CATALOG.values(), conditions, "pistol", 26, rows)
    texts = ["".join(span.text for span in line) for line in lines]
    assert len(texts) <= rows
    assert texts[bars + 2].startswith("to kill")
    assert " ".join(texts[bars + 3 :]) == advice
