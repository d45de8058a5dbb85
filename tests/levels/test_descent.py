"""The levels of one whole run, which has every plot in it."""

import hashlib
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from core.bot import Bot
from core.bot.rank import count_secrets
from core.catalog import CATALOG
from core.catalog.weapons import WEAPONS
from core.geometry import cell_of, centre_of
from core.level_difficulty import is_there_on
from core.level_ground import build_ground
from core.play.reach import reachable_cells
from core.simulation import new_world, step
from core.space import tiles
from levels.descent import LAST_DEPTH, descent_level, descent_text, places
from levels.descent.patches import bounds, box, broad, cells_of, patch_of, pieces, rectangles
from levels.reader import review_level
from levels.toml.document import parse_document
from tests.drawn import bot_run, run
from tools.bosses import HABITS, fight, start_of_fight

SEED = 1
DEPTHS = range(1, LAST_DEPTH + 1)
each_depth = pytest.mark.parametrize("depth", DEPTHS)


@cache
def text_at(depth):
    return descent_text(SEED, depth)


@cache
def reviewed(depth):
    return review_level(parse_document(text_at(depth), "level"))


def level_at(depth):
    return reviewed(depth)[0]


def test_a_seed_gives_the_same_levels_everywhere():
    # A day's run is the same for everyone only while this holds.
    digest = hashlib.sha256("".join(map(text_at, DEPTHS)).encode()).hexdigest()
    assert digest[:16] == "59298a621d068210"
    assert descent_level(SEED, 1) == level_at(1)
    assert descent_text(-SEED, 1) != text_at(1)


def test_a_try_that_leaves_no_cell_to_choose_is_followed_by_another():
    # One of this level's tries puts the whole of a doorway's landing out of reach.
    assert descent_level(3011, 8).depth == 8


def test_no_name_promises_a_sky_that_the_level_may_not_have():
    of_the_sky = {"moonlit", "sunlit", "starlit", "midnight", "twilight", "stormy", "buried"}
    for layer, _ in places._LAYERS:
        for place in layer:
            assert of_the_sky.isdisjoint(place.adjectives.lower().split())


@pytest.mark.parametrize("depth", [0, LAST_DEPTH + 1])
def test_a_depth_that_is_not_there_is_refused(depth):
    with pytest.raises(ValueError, match="depths are 1 to 10"):
        descent_level(SEED, depth)


@each_depth
def test_it_passes_a_strict_check(depth):
    assert reviewed(depth)[1] == []


@each_depth
def test_it_is_packed_with_uneven_ground_and_has_a_secret(depth):
    level = level_at(depth)
    floor = level.cells(tiles.OPEN + tiles.PIT)
    heights = Counter(level.floors[y][x] for x, y in floor)
    assert len(floor) > 0.45 * (len(level.rows) - 2) * (len(level.rows[0]) - 2)
    assert max(heights.values()) < 0.75 * len(floor)
    assert level.cells(tiles.WINDOW)
    assert level.cells(tiles.SLANT)
    assert count_secrets(level) in (1, 2)
    assert level.moves
    assert not level.respawn


@each_depth
def test_harder_difficulties_have_more_enemies_and_fewer_supplies(depth):
    level = level_at(depth)
    names = ("easy", "normal", "hard")
    enemies = [sum(is_there_on(one, name) for one in level.enemies) for name in names]
    supplies = [sum(is_there_on(one, name) for one in level.pickups) for name in names]
    assert enemies[0] < enemies[1] < enemies[2]
    assert supplies[0] > supplies[1] > supplies[2]


@each_depth
def test_monsters_start_with_room_overhead_and_nobody_sees_the_start(depth):
    world = new_world(level_at(depth), difficulty="nightmare")
    run(world, 10)
    for enemy in (enemy for enemy in world.enemies if enemy.alive):
        x, y = cell_of(enemy.at)
        assert enemy.top <= world.ground.ceilings[y][x]
        assert not enemy.has_target


@pytest.mark.parametrize("depth", DEPTHS[:-1])
def test_the_ambush_is_in_sight_from_where_it_is_set_off(depth):
    level = level_at(depth)
    ground = build_ground(level)
    (area,) = (one.when.enter for one in level.triggers if one.move)
    trapdoor = level.cells_in("trapdoor")
    (move,) = level.moves
    landings = [centre_of(cell) for cell in level.cells_in(area) if cell not in trapdoor]
    assert any(
        ground.sees(eye, ground.floor_at(eye), centre_of(cell), max(move.to, ground.floor_at(cell)))
        for eye in landings
        for cell in trapdoor
    )


def test_every_weapon_is_handed_out_once_and_needs_no_secret():
    owned = {"pistol"}
    for level in map(level_at, DEPTHS):
        assert {"pistol", *level.weapons} == owned
        for pickup in (one for one in level.pickups if one.type in WEAPONS):
            assert pickup.type not in owned
            assert cell_of(pickup.at) in reachable_cells(level, secrets=False)
            owned.add(pickup.type)
    assert owned == set(WEAPONS)


def test_each_level_has_its_own_name_and_the_families_mix_with_depth():
    assert len({level_at(depth).name for depth in DEPTHS}) == LAST_DEPTH
    first, late = (
        {CATALOG[group.type].family for group in level_at(depth).enemies if not group.on}
        for depth in (1, LAST_DEPTH - 1)
    )
    assert first < late == {"demon", "myth", "legion"}


def test_the_bot_finishes_a_level_in_about_a_minute():
    world = bot_run(level_at(2))
    assert world.outcome == "exit"
    assert 40 * 60 < world.tick < 80 * 60


def test_the_last_boss_changes_the_arena_and_kills_a_player_who_stands_still():
    level = level_at(LAST_DEPTH)
    (boss,) = (group for group in level.enemies if group.boss)
    assert boss.type not in CATALOG
    assert len({one.below for one in level.triggers if one.when.wounded and one.move}) == 2

    # Starting in the arena, with nobody asleep behind, saves playing the approach.
    inside = next(one.at for one in level.pickups if cell_of(one.at) in level.cells_in("arena"))
    awaited = tuple(group for group in level.enemies if group.waiting)
    start = start_of_fight(replace(level, entry=inside, enemies=awaited))
    assert fight(start, HABITS["standing still"]).world.outcome == "dead"

    reading = fight(start, None)
    assert reading.is_won
    world, bot = reading.world, Bot()
    while world.outcome == "playing" and world.tick < 200 * 60:
        step(world, bot.command(world))
    assert world.outcome == "exit"


def test_patches_behave_as_sets_of_cells():
    room_and_tail = box(10, 20, 4, 3) | box(14, 21, 5, 1)
    assert bounds(room_and_tail) == (10, 20, 9, 3)
    assert broad(room_and_tail, 2) == box(10, 20, 4, 3)
    assert list(rectangles(room_and_tail)) == [((10, 20), (13, 22)), ((14, 21), (18, 21))]
    assert [cells_of(one) for one in pieces(patch_of([(6, 6), (5, 5)]))] == [[(5, 5)], [(6, 6)]]
