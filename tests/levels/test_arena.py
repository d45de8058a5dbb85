from dataclasses import replace

import pytest

from core.ballistics.sight import in_players_sight
from core.catalog import CATALOG
from core.catalog.counters import counter_to
from core.catalog.themes import THEMES
from core.play.goals import exit_obstacle
from core.simulation import new_world
from levels.arena import arena_for
from tests.drawn import bot_run


@pytest.mark.parametrize("kind", CATALOG.values(), ids=CATALOG)
def test_the_enemy_starts_in_view_under_sky_and_beating_it_opens_the_exit(kind):
    level = arena_for(kind)
    world = new_world(level)
    enemy = world.enemies[0]
    assert enemy.type == kind and in_players_sight(world, enemy) and exit_obstacle(world)
    assert enemy.at[1] == world.player.at[1] and THEMES[level.theme].ceiling is None
    assert bot_run(level, god=True).outcome == "exit"


def test_the_ground_follows_what_a_type_does_and_not_its_name():
    disguised = [replace(kind, id="imp", name="imp") for kind in CATALOG.values()]
    grounds = [arena_for(kind).rows for kind in disguised]
    assert grounds == [arena_for(kind).rows for kind in CATALOG.values()]
    assert len(set(grounds)) == 6


@pytest.mark.parametrize("base", ["imp", "caco", "giant", "sleipnir", "snake"])
@pytest.mark.parametrize("radius", [1.5, 3.0])
def test_a_huge_type_of_ones_own_has_room(base, radius):
    kind = replace(CATALOG[base], id="whale", radius=radius)
    level = arena_for(kind)
    world = new_world(level)
    assert level.types["whale"] == kind and "".join(level.rows).count("@") == 1
    assert world.grid.walls.fits(world.enemies[0].at, radius)


def test_a_type_that_resists_bullets_can_still_be_beaten():
    kind = replace(CATALOG["demon"], id="tank", resists=("ballistic", "fire"))
    assert set(arena_for(kind).weapons) == {"chainsaw", "bfg"}
    assert bot_run(arena_for(kind), god=True).outcome == "exit"


def test_depth_sharpens_a_demon():
    shallow, deep = (arena_for(CATALOG["imp"], depth) for depth in (1, 9))
    assert deep.depth == 9 and deep.chase > shallow.chase


def test_the_player_has_the_weapon_that_the_catalog_recommends():
    for kind in CATALOG.values():
        assert counter_to(kind).weapon in ("pistol", *arena_for(kind).weapons[-1:]), kind.id
