"""Advice never gives a figure that is untrue of the enemy in front of the player."""

from dataclasses import replace

import pytest

from app.screens.play.endings import death_text
from core.catalog import CATALOG
from core.catalog.advice import CLAIMS, true_advice
from levels.campaign import campaign_level
from tests.drawn import facing_one
from widgets.catalog.sheet import sheet
from widgets.catalog.stats import Conditions


def words_of(lines):
    return " ".join("".join(span.text for span in line) for line in lines)


@pytest.mark.parametrize("claim", CLAIMS, ids=lambda claim: claim.words)
def test_each_claim_is_made_by_one_type(claim):
    kinds = [*CATALOG.values(), campaign_level(15).types["hatchling"]]
    assert sum(claim.words in kind.advice for kind in kinds) == 1


@pytest.mark.parametrize(("difficulty", "is_enough"), [("normal", True), ("hard", False)])
def test_one_bullet_is_promised_only_where_it_is_enough(difficulty, is_enough):
    world, imp = facing_one("imp", 3, difficulty=difficulty)
    conditions = Conditions(world.difficulty, 1, 1.0, world.arsenal)
    page = sheet(imp.type, CATALOG.values(), conditions, world.repertoire.tasks, 60)
    for text in words_of(death_text(world, imp)), words_of(page):
        assert ("One bullet is enough" in text) == is_enough
        assert ("It has 2 HP here" in text) != is_enough


def test_advice_follows_a_figure_that_a_level_has_changed():
    arsenal = campaign_level(1).arsenal()
    for name in ("sentry", "matron", "overmind", "harpy", "soldier"):
        assert true_advice(CATALOG[name], 1, arsenal) == CATALOG[name].advice
    assert "within 9 steps" in true_advice(replace(CATALOG["sentry"], shout=9), 1, arsenal)
