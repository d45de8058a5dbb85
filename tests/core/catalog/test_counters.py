"""What the catalog says of each type is true of the campaign's weapons."""

from dataclasses import replace

import pytest

from core.catalog import CATALOG
from core.catalog.counters import COUNTERS, counter_to
from tests.drawn import aim_at, facing_one, run, run_until

DISTANCES = {"chainsaw": 1.2, "shotgun": 2, "incinerator": 3}  # The rest are used from 6 cells.


def shots_taken(kind, weapon):
    """Return how many shots of a campaign weapon kill one that stands still."""
    types = {kind: {"tasks": {}}}
    distance = DISTANCES.get(weapon, 6)
    world, foe = facing_one(kind, distance, types=types, weapons=[weapon], campaign_weapons=True)
    aim_at(world, foe.at)
    run_until(world, lambda: not foe.alive, fire=True, forward=int(weapon == "chainsaw"))
    run(world)
    return world.tally.shots


def test_every_type_has_a_counter_and_every_weapon_is_one():
    assert list(COUNTERS) == list(CATALOG)
    assert len({counter.weapon for counter in COUNTERS.values()}) == 7


@pytest.mark.parametrize("kind", CATALOG)
def test_the_weapon_kills_in_as_many_shots_as_the_words_say(kind):
    counter = COUNTERS[kind]
    shots = shots_taken(kind, counter.weapon)
    promised = {"one": 1, "two": 2}.get(counter.because.split()[0])
    assert shots == promised if promised else shots <= CATALOG[kind].hp


def test_a_type_that_a_level_has_made_or_changed_has_none():
    assert counter_to(replace(CATALOG["imp"], id="mine")) is None
    assert counter_to(replace(CATALOG["imp"], resists=("ballistic",))) is None
    assert counter_to(replace(CATALOG["imp"], speed=2.0)) == COUNTERS["imp"]
