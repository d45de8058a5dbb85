import math
from dataclasses import replace

import pytest

from core.catalog import CATALOG
from core.catalog.weapons import WEAPON_ORDER, WEAPONS
from core.command import Command
from core.geometry import SIDES, bearing, cell_of, centre_of, toward
from core.play.reach import reachable_cells
from core.script.arrivals import queue_arrivals
from core.simulation import new_world, starting_kit, step
from core.space import tiles
from levels.campaign import LAST_LEVEL, campaign, campaign_level
from tests.drawn import bot_run, run, run_until

LEVELS = {number: campaign_level(number) for number in range(1, LAST_LEVEL + 1)}
each_level = pytest.mark.parametrize("number", LEVELS)
BOSS_LEVELS = (10, 14, 15, 20)


def test_each_level_has_its_own_name_theme_and_hint():
    for feature in ("name", "theme", "hint"):
        assert len({getattr(level, feature) for level in LEVELS.values()}) == LAST_LEVEL
    assert max(len(level.hint) for level in LEVELS.values()) <= 70


def test_episodes_exits_respawning_and_depth_follow_the_campaign():
    assert [episode.last for episode in campaign().about.episodes] == [10, 15, LAST_LEVEL]
    special = {4: "blue", 5: "red", 7: "yellow"} | dict.fromkeys(BOSS_LEVELS, "boss")
    for number, level in LEVELS.items():
        assert level.exit == special.get(number, "clear" if number > 10 else "open")
        assert (level.depth, level.respawn) == (number, number <= 10)


@pytest.mark.parametrize("kind", CATALOG.values(), ids=CATALOG)
def test_a_type_first_appears_on_its_debut(kind):
    seen = (n for n, level in LEVELS.items() if any(g.type == kind.id for g in level.enemies))
    assert next(seen) == kind.debut


def test_level_ten_has_one_cyberdemon_of_50_hp_and_two_imps_in_turn():
    rows = [(g.type, g.count, g.hp, g.max_alive, g.boss) for g in LEVELS[10].enemies]
    fixed = [row for row in rows if row[0] in ("cyber", "imp")]
    assert fixed == [("cyber", 1, 50, None, True), ("imp", 2, None, 1, False)]


@each_level
def test_a_cold_start_has_the_earlier_weapons_and_the_new_one_needs_no_secret(number):
    level = LEVELS[number]
    assert set(level.weapons) == {name for name, w in WEAPONS.items() if 0 < w.found_on < number}
    open_ground = reachable_cells(level, secrets=False)
    found = {p.type for p in level.pickups if p.type in WEAPONS and cell_of(p.at) in open_ground}
    assert found == {name for name, weapon in WEAPONS.items() if weapon.found_on == number}


@each_level
def test_every_pickup_can_be_reached_and_every_door_has_jambs(number):
    level = LEVELS[number]
    assert {cell_of(one.at) for one in level.pickups} <= reachable_cells(level, secrets=True)
    for x, y in level.cells(tiles.DOORS + tiles.SECRET):
        around = [level.rows[y + dy][x + dx] in tiles.WALLS + level.rows[y][x] for dx, dy in SIDES]
        assert around in ([True, False] * 2, [False, True] * 2), (x, y)


@each_level
def test_secrets_have_a_prop_before_them_and_a_reward_behind(number):
    level = LEVELS[number]
    open_ground = reachable_cells(level, secrets=False)
    props = [prop.at for prop in level.props if cell_of(prop.at) in open_ground]
    assert len(level.cells(tiles.SECRET)) >= 2
    for at in map(centre_of, level.cells(tiles.SECRET)):
        assert any(math.dist(at, prop) <= 2 for prop in props), at
        hidden = (one.at for one in level.pickups if cell_of(one.at) not in open_ground)
        assert any(math.dist(at, pickup) <= 3 for pickup in hidden), at


@each_level
def test_a_level_varies_its_height_and_light_has_a_set_piece_and_mixes_its_enemies(number):
    level = LEVELS[number]
    assert len({area.height for area in level.areas} - {None}) >= 4
    assert len({area.light for area in level.areas} - {None}) >= 4
    assert any(trigger.spawn for trigger in level.triggers)
    attacks = {level.types[group.type].attack for group in level.enemies}
    assert attacks == ({"melee", "ranged"} if number >= 3 else {"melee"})


@each_level
def test_everything_starts_with_room_overhead_and_leaves_the_player_alone(number):
    world = new_world(LEVELS[number], difficulty="nightmare")
    for enemy in (enemy for enemy in world.enemies if enemy.alive):
        x, y = map(int, enemy.at)
        assert enemy.top <= world.ground.ceilings[y][x], enemy.type_id
    run(world, 180)
    assert not any(enemy.alive and enemy.has_target for enemy in world.enemies)


def boss_fight(number, weapon="pistol"):
    """The boss has just come in, and the player faces it from six cells off, fully armed."""
    level = LEVELS[number]
    boss = next(group for group in level.enemies if group.boss)
    ground, floor = level.grid().barriers, map(centre_of, level.cells(tiles.FLOOR))
    spots = (at for at in floor if ground.can_slide(at, boss.at, 0.3))
    entry = min(spots, key=lambda at: abs(math.dist(at, boss.at) - 6))
    level = replace(level, entry=entry, facing=math.degrees(bearing(entry, boss.at)))
    world = new_world(level, kit=replace(starting_kit(level, armory=True), in_hand=weapon))
    place = next(enemy.id for enemy in world.enemies if enemy.boss)
    queue_arrivals(world, [world.enemies[place]])
    run_until(world, lambda: world.enemies[place].alive)
    return world, world.enemies[place]


@pytest.mark.parametrize("forward", [0, 1])
@pytest.mark.parametrize("number", BOSS_LEVELS)
def test_no_boss_falls_to_a_held_trigger(number, forward):
    for weapon in WEAPON_ORDER:
        world, boss = boss_fight(number, weapon)
        while world.outcome == "playing" and world.tick < 20 * 60:
            step(world, Command(fire=True, forward=forward))
        assert boss.alive, weapon


@pytest.mark.parametrize("number", BOSS_LEVELS)
def test_a_boss_makes_an_entrance_and_the_fight_changes_at_half_health(number):
    world, boss = boss_fight(number)
    triggers, tag = world.level.triggers, world.tag_of(boss)
    assert any(trigger.spawn == tag and trigger.message for trigger in triggers)
    boss.hp = boss.max_hp // 2
    assert {"trigger", "spawn"} <= {event["kind"] for event in run(world, 60)}


def test_a_quake_reaches_every_spot_in_sleipnir_s_paddock():
    world, sleipnir = boss_fight(14)
    legs = zip(sleipnir.circuit, [*sleipnir.circuit[1:], sleipnir.circuit[0]], strict=True)
    track = [toward(start, end, step / 2) for start, end in legs for step in range(20)]
    for spot in map(centre_of, world.level.cells(tiles.FLOOR)):
        if max(abs(spot[axis] - sleipnir.home[axis]) for axis in (0, 1)) <= 7:
            in_view = [at for at in track if world.grid.walls.clear_line(spot, at)]
            assert min(math.dist(spot, at) for at in in_view) <= sleipnir.type.range, spot


@each_level
def test_the_bot_finishes_without_a_secret_and_with_the_new_weapon(number):
    world = bot_run(LEVELS[number], difficulty="easy")
    assert (world.outcome, world.tally.secrets) == ("exit", 0)
    due = {name for name, weapon in WEAPONS.items() if weapon.found_on <= number}
    assert set(world.player.kit.weapons) == due
