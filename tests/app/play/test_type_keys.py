"""The words, units and steps of an enemy type's keys."""

from dataclasses import fields, replace
from typing import get_args

import pytest

from app.play.knobs import figure_knob, reordered
from app.play.type_keys import CONDITIONS, GROUPS, GUIDES, NEW_CONDITIONS, TUNED_GROUPS
from core.catalog import CATALOG
from core.catalog.enemy_type import TraitKey, When
from core.catalog.weapons import DamageType
from levels.reading.own_types import TYPE_KEYS
from levels.tuning import TuningError

IMP = CATALOG["imp"]


def test_every_key_of_a_type_has_one_row():
    keys = [key for group in GROUPS.values() for key in group]
    assert sorted(keys) == sorted(["base", *TYPE_KEYS])


def test_every_condition_trait_and_kind_of_damage_has_words():
    assert set(CONDITIONS) == set(NEW_CONDITIONS) == {field.name for field in fields(When)}
    assert set(GUIDES["traits"].words) == set(get_args(TraitKey))
    assert set(GUIDES["resists"].words) == set(get_args(DamageType))


def test_every_tuned_number_has_a_step():
    keys = [key for group in TUNED_GROUPS.values() for key in group]
    knobs = [figure_knob(IMP, IMP, key) for key in keys]
    assert [knob.key for knob in knobs if knob.is_number and not knob.guide.step] == []


@pytest.mark.parametrize(
    ("key", "typed", "number"),
    [("pain_chance", "35", 0.35), ("pain_chance", " 7 % ", 0.07), ("sight", "3 cells", 3)],
)
def test_a_number_is_typed_in_the_unit_that_is_shown(key, typed, number):
    assert GUIDES[key].number_from(typed, TYPE_KEYS[key]) == number


@pytest.mark.parametrize("typed", ["101", "-1", "nan", "true", "[", "half", "9" * 400])
def test_a_refusal_gives_the_range_in_the_unit_that_is_shown(typed):
    with pytest.raises(TuningError, match="from 0 to 100 %"):
        GUIDES["pain_chance"].number_from(typed, TYPE_KEYS["pain_chance"])


@pytest.mark.parametrize("numbers", [(20, 10, 5), (1, 1, 1), (1000, 1000, 1000)])
@pytest.mark.parametrize("place", range(3))
def test_a_task_moves_to_the_chosen_place_even_among_equals(numbers, place):
    kind = replace(IMP, tasks=dict(zip(("attack", "flee", "wander"), numbers, strict=True)))
    moved = replace(kind, tasks=reordered(kind, "wander", place))
    assert moved.task_order.index("wander") == place
    assert all(1 <= priority <= 1000 for priority in moved.tasks.values())
