import math
from dataclasses import replace
from itertools import chain

import pytest

from core.base.codec import encode
from core.catalog import CATALOG
from core.catalog.themes import THEMES
from core.catalog.weapons import WEAPONS
from core.geometry import SIDES, cell_of
from core.history.snapshot import unpack_level
from core.play.reach import reachable_cells
from core.simulation import new_world
from core.space import tiles
from levels.checking.layout import Entries, check_layout
from levels.checking.review import review
from levels.endless import endless_level
from levels.endless.roster import CAST, WALL_HEIGHT
from levels.reading.schema import LISTS
from tests.drawn import bot_run


@pytest.fixture(scope="module")
def sample():
    extremes = [endless_level(-1, 100_000), endless_level(2**80, 999)]
    return [endless_level(seed, seed % 20 + 1) for seed in range(100)] + extremes


def total_hp(level):
    return sum(group.count * (group.hp or CATALOG[group.type].hp) for group in level.enemies)


def test_seed_and_depth_decide_the_level():
    assert endless_level(5, 3) == endless_level(5, 3)
    assert len({endless_level(seed, depth).rows for seed in range(4) for depth in (1, 2, 3)}) == 12


def test_depth_counts_from_one():
    with pytest.raises(ValueError, match="from 1"):
        endless_level(0, 0)


def test_every_level_passes_the_checks_that_a_level_file_does(sample):
    for level in sample:
        entries = Entries(None, **{n: [((), thing) for thing in getattr(level, n)] for n in LISTS})
        assert not list(chain(check_layout(level, entries), review(level, entries, sound=True)))


def test_every_level_survives_a_save(sample):
    for level in sample[-12:]:
        assert unpack_level(encode(level)) == level


def test_all_floor_is_connected_and_the_exit_needs_the_key_but_no_secret(sample):
    for level in sample:
        (exit_cell,) = level.cells(tiles.EXIT)
        assert set(level.cells(tiles.OPEN)) <= reachable_cells(level, secrets=True)
        open_ground = reachable_cells(level, secrets=False)
        assert exit_cell in open_ground
        assert all(cell_of(group.at) in open_ground for group in level.enemies if group.at)
        assert exit_cell not in reachable_cells(replace(level, pickups=()), secrets=True)


def test_every_door_has_jambs(sample):
    for level in sample:
        for x, y in level.cells(tiles.DOORS + tiles.SECRET):
            east, south, west, north = (level.rows[y + b][x + a] in tiles.OPEN for a, b in SIDES)
            assert east == west != north == south


def test_levels_vary(sample):
    assert len({level.theme for level in sample}) >= 12
    assert {level.exit for level in sample} == {"open", "clear", "boss"}
    assert any(level.switches for level in sample)
    assert all(level.cells(tiles.SECRET) for level in sample)
    assert {group.type for level in sample for group in level.enemies} == {kind.id for kind in CAST}


def test_myths_join_the_demons_from_the_second_depth(sample):
    for level in sample:
        families = {CATALOG[group.type].family for group in level.enemies}
        assert families >= {"demon", "myth"} if level.depth > 1 else families == {"demon"}


def test_anything_taller_than_the_walls_has_sky_overhead(sample):
    for level in sample:
        tallest = max(CATALOG[g.type].lift + CATALOG[g.type].height for g in level.enemies)
        assert tallest <= WALL_HEIGHT or THEMES[level.theme].ceiling is None


def test_deeper_levels_hold_more_and_faster_enemies():
    levels = [endless_level(1, depth) for depth in (1, 6, 12, 24)]
    assert sorted(levels, key=total_hp) == sorted(levels, key=lambda level: level.chase) == levels


def test_each_weapon_lies_on_its_depth_and_is_in_every_later_loadout():
    for name, weapon in WEAPONS.items():
        if not weapon.found_on:
            continue
        level = endless_level(9, weapon.found_on)
        assert name in {pickup.type for pickup in level.pickups} and name not in level.weapons
        assert name in endless_level(9, weapon.found_on + 1).weapons


def test_nothing_starts_on_top_of_the_player(sample):
    for level in sample[:20]:
        world = new_world(level, difficulty="nightmare")
        assert all(
            e.waiting or (e.alive and math.dist(e.at, level.start) >= 3) for e in world.enemies
        )


@pytest.mark.parametrize("depth", [1, 3, 5, 10])
def test_the_bot_finishes(depth):
    assert bot_run(endless_level(depth, depth), god=True).outcome == "exit"
