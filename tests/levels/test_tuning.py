from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.ballistics.aim import in_line
from core.catalog import CATALOG
from core.catalog.enemy_type import When
from core.command import Retype
from levels.reader import parse_level
from levels.tuning import TuningError, tuned, type_table
from tests.drawn import facing_one, run

IMP = CATALOG["imp"]
CHANGES = [
    ("speed", "0"), ("hp", "7"), ("view", "90.5"), ("routes", "false"), ("attack", "ranged"),
    ("summons", "demon"), ("traits", '["flies"]'), ("tasks.flee", "50"), ("tasks.wander", ""),
    ("volley", "4"), ("name", '"a \\"b\\" é"'), ("family", "myth"),
]  # fmt: skip


def test_a_dotted_key_changes_only_its_part():
    kind = tuned(IMP, "tasks.flee", "50", CATALOG)
    kind = tuned(kind, "when.flee.hp_below", "0.5", CATALOG)
    kind = tuned(kind, "when.flee.sees", "true", CATALOG)
    assert kind == replace(
        IMP, tasks=IMP.tasks | {"flee": 50}, when={"flee": When(hp_below=0.5, sees=True)}
    )
    assert tuned(kind, "when.flee.sees", "", CATALOG).when == {"flee": When(hp_below=0.5)}
    assert tuned(kind, "tasks.flee", "", CATALOG) == IMP


@pytest.mark.parametrize(
    ("key", "text", "said"),
    [
        ("speed", "21", "20"),
        ("speed", "nan", "number"),
        ("speed", "", "needs a value"),
        ("sped", "1", "speed"),
        ("hp", "0", "1"),
        ("tasks.fly", "3", "flee"),
        ("when.attack.hp_below", "50", "1"),
        ("summons", "impp", "imp"),
        ("hp.more", "2", "no part"),
        ("hp", "[", "as in a file"),
    ],
)
def test_what_a_file_would_refuse_is_refused(key, text, said):
    with pytest.raises(TuningError, match=said):
        tuned(IMP, key, text, CATALOG)


@settings(max_examples=40)
@given(st.sampled_from(list(CATALOG)), st.lists(st.sampled_from(CHANGES), max_size=5))
def test_a_kept_table_reads_back_as_the_same_type(name, changes):
    kind = tuned(tuned(CATALOG[name], "tasks.snipe", "60", CATALOG), "when.snipe.sees", "true", ())
    for key, text in changes:
        kind = tuned(kind, key, text, CATALOG)
    assert parse_level('map = "@"\n' + type_table(kind)).types[name] == kind


def test_a_change_reaches_enemies_already_there_and_keeps_their_share_of_hp():
    world, baron = facing_one("baron", 10)
    baron.hp = 2
    run(world, stage=Retype((replace(baron.type, hp=8, speed=0.0),)))
    at = baron.at
    run(world, 60)
    assert (baron.hp, baron.max_hp, baron.at) == (4, 8, at)


def test_an_enemy_whose_radius_was_changed_stops_no_shot_once_it_is_dead():
    world, foe = facing_one("imp", 3)
    run(world, stage=Retype((replace(IMP, radius=0.4),)))
    run(world, fire=True)
    assert not foe.alive
    assert in_line(world, 10) == []
