import math

import pytest

from core.catalog import CATALOG
from core.catalog.themes import THEMES
from core.catalog.weapons import WEAPONS
from core.geometry import SIDES, cell_of, centre_of, toward
from core.play.reach import reachable_cells, spawn_cells_of
from core.simulation import new_world
from core.space import tiles
from levels.campaign import LAST_LEVEL, campaign_level
from levels.endless.roster import WALL_HEIGHT
from tests.drawn import bot_run

LEVELS = {number: campaign_level(number) for number in range(1, LAST_LEVEL + 1)}
each_level = pytest.mark.parametrize("number", LEVELS)


def test_each_level_has_its_own_name_theme_and_hint():
    for feature in ("name", "theme", "hint"):
        assert len({getattr(level, feature) for level in LEVELS.values()}) == LAST_LEVEL
    assert max(len(level.hint) for level in LEVELS.values()) <= 70


def test_exits_respawning_and_depth_follow_the_campaign():
    special = {4: "blue", 5: "red", 7: "yellow", 10: "boss", 14: "boss", 15: "boss"}
    for number, level in LEVELS.items():
        assert level.exit == special.get(number, "clear" if number > 10 else "open")
        assert (level.depth, level.respawn) == (number, number <= 10)


@pytest.mark.parametrize("kind", CATALOG.values(), ids=CATALOG)
def test_a_type_first_appears_on_its_debut(kind):
    seen = (n for n, level in LEVELS.items() if any(g.type == kind.id for g in level.enemies))
    assert next(seen) == kind.debut


def test_level_ten_is_one_cyberdemon_of_50_hp_and_two_imps_in_turn():
    level = LEVELS[10]
    rows = [(g.type, g.count, g.hp, g.max_alive, g.boss) for g in level.enemies]
    assert rows == [("cyber", 1, 50, None, True), ("imp", 2, None, 1, False)]
    assert level.chase == 1.6


@each_level
def test_a_cold_start_has_the_earlier_weapons_and_the_new_one_needs_no_secret(number):
    level = LEVELS[number]
    assert set(level.weapons) == {name for name, w in WEAPONS.items() if 0 < w.found_on < number}
    open_ground = reachable_cells(level, secrets=False)
    found = {p.type for p in level.pickups if p.type in WEAPONS and cell_of(p.at) in open_ground}
    assert found == {name for name, weapon in WEAPONS.items() if weapon.found_on == number}


@each_level
def test_all_floor_can_be_reached_and_every_door_has_jambs(number):
    level = LEVELS[number]
    assert set(level.cells(tiles.OPEN)) <= reachable_cells(level, secrets=True)
    for x, y in level.cells(tiles.DOORS + tiles.SECRET):
        east, south, west, north = (level.rows[y + dy][x + dx] in tiles.OPEN for dx, dy in SIDES)
        assert east == west != north == south, (x, y)


@each_level
def test_a_secret_has_a_prop_before_it_and_a_reward_behind(number):
    level = LEVELS[number]
    open_ground = reachable_cells(level, secrets=False)
    props = [prop.at for prop in level.props if cell_of(prop.at) in open_ground]
    assert level.cells(tiles.SECRET)
    for cell in level.cells(tiles.SECRET):
        assert any(math.dist(centre_of(cell), at) <= 2 for at in props), cell
    assert any(cell_of(pickup.at) not in open_ground for pickup in level.pickups)


@each_level
def test_anything_taller_than_the_walls_has_sky_overhead(number):
    level = LEVELS[number]
    tallest = max(CATALOG[group.type].lift + CATALOG[group.type].height for group in level.enemies)
    assert tallest <= WALL_HEIGHT or THEMES[level.theme].ceiling is None


def test_a_quake_reaches_every_spot_from_which_sleipnir_can_be_shot():
    world = new_world(LEVELS[14])
    sleipnir, walls = world.enemies[0], world.grid.walls
    legs = zip(sleipnir.circuit, [*sleipnir.circuit[1:], sleipnir.circuit[0]], strict=True)
    track = [toward(start, end, step / 2) for start, end in legs for step in range(20)]
    for spot in map(centre_of, spawn_cells_of(world)):
        in_view = [math.dist(spot, at) for at in track if walls.clear_line(spot, at)]
        assert min(in_view, default=0) <= sleipnir.type.range, spot


@each_level
def test_the_bot_finishes_without_a_secret_and_with_the_new_weapon(number):
    world = bot_run(LEVELS[number], god=True)
    assert (world.outcome, world.tally.secrets) == ("exit", 0)
    due = {name for name, weapon in WEAPONS.items() if weapon.found_on <= number}
    assert set(world.player.kit.weapons) == due
