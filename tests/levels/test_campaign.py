"""What every level of the campaign must have. `-k level07` tries one level."""

from dataclasses import replace

import pytest

from app.cli import run as run_command
from core.ai.built_in import BUILT_IN
from core.bot.rank import count_secrets
from core.catalog import CATALOG
from core.catalog.weapons import WEAPONS
from core.geometry import SIDES, cell_of
from core.level_difficulty import is_there_on
from core.play.reach import reachable_cells
from core.player import MAX_HP
from core.simulation import new_world
from core.space import tiles
from levels import campaign as campaign_package
from levels.campaign import LAST_LEVEL, campaign, campaign_level
from levels.packs.pack import review_pack
from tests.drawn import bot_run, run

LEVELS = {number: campaign_level(number) for number in range(1, LAST_LEVEL + 1)}
EPISODES = (range(1, 11), range(11, 16), range(16, 21))
BOSS_LEVELS = (10, 14, 15, 20)


def each_of(numbers):
    return pytest.mark.parametrize("number", numbers, ids="level{:02}".format)


def types_on(level, difficulty):
    return [group.type for group in level.enemies if is_there_on(group, difficulty)]


def test_each_level_has_its_own_name_theme_and_hint():
    for feature in ("name", "theme", "hint"):
        assert len({getattr(level, feature) for level in LEVELS.values()}) == LAST_LEVEL


def test_at_most_two_levels_of_an_episode_ask_for_every_enemy_to_be_killed():
    assert [one.last for one in campaign().about.episodes] == [one[-1] for one in EPISODES]
    for episode in EPISODES:
        assert sum(LEVELS[number].exit == "clear" for number in episode) <= 2


@pytest.mark.parametrize("kind", CATALOG.values(), ids=CATALOG)
def test_a_type_is_first_met_on_its_debut_on_normal(kind):
    met_on = (number for number, level in LEVELS.items() if kind.id in types_on(level, "normal"))
    assert next(met_on) == kind.debut


@each_of([10])
def test_the_throne_has_one_cyberdemon_of_50_hp_and_one_living_imp_at_a_time(number):
    groups = LEVELS[number].enemies
    assert [(one.count, one.hp, one.boss) for one in groups if one.type == "cyber"] == [
        (1, 50, True)
    ]
    assert [one.max_alive for one in groups if one.type == "imp"] == [1]


@each_of(LEVELS)
def test_it_has_its_place_in_the_campaign(number):
    level = LEVELS[number]
    assert (level.depth, level.respawn) == (number, number in EPISODES[0])
    assert (level.exit == "boss") == (number in BOSS_LEVELS)
    assert any(trigger.rest for trigger in level.triggers) == level.respawn
    assert 0 < len(level.hint) <= 70
    assert level.arsenal() == LEVELS[1].arsenal()
    for name in set(types_on(level, "normal")) & CATALOG.keys():
        assert CATALOG[name].debut <= number, name


def test_the_pack_s_own_tables_have_nothing_to_mend():
    assert review_pack(replace(campaign(), texts=()), BUILT_IN) == ([], [])


@each_of(LEVELS)
@pytest.mark.usefixtures("played_level")
def test_it_passes_a_strict_check(number):
    path = f"{campaign_package.__path__[0]}/{number:02}.toml"
    assert run_command(["check", "--strict", path]) == 0


@each_of(LEVELS)
def test_a_cold_start_has_the_earlier_weapons_and_the_new_one_needs_no_secret(number):
    level = LEVELS[number]
    assert set(level.weapons) == {name for name, w in WEAPONS.items() if 0 < w.found_on < number}
    open_ground = reachable_cells(level, secrets=False)
    found = {p.type for p in level.pickups if p.type in WEAPONS and cell_of(p.at) in open_ground}
    assert found == {name for name, weapon in WEAPONS.items() if weapon.found_on == number}


@each_of(LEVELS)
def test_every_pickup_can_be_reached_and_every_door_has_jambs(number):
    level = LEVELS[number]
    assert {cell_of(one.at) for one in level.pickups} <= reachable_cells(level, secrets=True)
    for x, y in level.cells(tiles.DOORS + tiles.SECRET):
        around = [level.rows[y + dy][x + dx] in tiles.WALLS + level.rows[y][x] for dx, dy in SIDES]
        assert around in ([True, False] * 2, [False, True] * 2), (x, y)


@each_of(LEVELS)
def test_it_has_heights_secrets_and_a_set_piece(number):
    level = LEVELS[number]
    assert len(set("".join(level.floors))) >= 6
    assert len({area.light for area in level.areas} - {None}) >= 3
    assert count_secrets(level) >= 2
    assert any(trigger.move or trigger.open for trigger in level.triggers)


@each_of(LEVELS)
def test_harder_difficulties_have_more_enemies_and_fewer_supplies(number):
    level = LEVELS[number]
    difficulties = ("easy", "normal", "hard")
    enemies = [len(types_on(level, name)) for name in difficulties]
    supplies = [sum(is_there_on(one, name) for one in level.pickups) for name in difficulties]
    assert enemies[0] < enemies[1] < enemies[2]
    assert supplies[0] > supplies[1] > supplies[2]


@each_of(LEVELS)
def test_everything_starts_with_room_overhead_and_the_player_has_time_to_look(number):
    world = new_world(LEVELS[number], difficulty="nightmare")
    for enemy in (enemy for enemy in world.enemies if enemy.alive):
        x, y = cell_of(enemy.at)
        assert enemy.top <= world.ground.ceilings[y][x], (enemy.type_id, enemy.at)
    run(world, 180)
    assert world.player.kit.hp == MAX_HP
    assert not any(enemy.alive and enemy.has_target for enemy in world.enemies)


@each_of([number for number, level in LEVELS.items() if level.cells(tiles.LIQUID)])
@pytest.mark.parametrize("sprint", [False, True], ids=["walking", "sprinting"])
def test_going_straight_on_from_the_start_leads_into_no_harmful_liquid(number, sprint):
    world = new_world(replace(LEVELS[number], enemies=(), triggers=()))
    run(world, 180, forward=1, sprint=sprint)
    assert world.player.walked > 0
    assert world.player.soaked == 0


@each_of([number for number in LEVELS if number not in BOSS_LEVELS])
def test_the_bot_finishes_without_a_secret_and_with_the_new_weapon(number, played_level):
    world = bot_run(played_level, difficulty="easy")
    assert (world.outcome, world.tally.found_secrets) == ("exit", [])
    due = {name for name, weapon in WEAPONS.items() if weapon.found_on <= number}
    assert set(world.player.kit.weapons) == due
