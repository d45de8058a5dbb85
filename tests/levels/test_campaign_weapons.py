"""Each of the campaign's weapons is the best at something, as the manual says."""

import pytest

from app.model.choosing import choose_level
from core.catalog import CATALOG
from core.catalog.arsenal import arsenal_with
from core.catalog.weapons import WEAPONS
from core.play.pickups import LOOT
from core.simulation import starting_kit
from levels.arena import arena_for
from levels.campaign import campaign, campaign_level
from levels.editing.draft import NEW_LEVEL
from levels.endless import endless_level
from levels.reader import parse_level
from levels.reading.weapons import AS_IN_CAMPAIGN, campaign_weapons
from tests.arming import armed, facing
from tests.drawn import aim_at, enemy, only, run
from tools.firing_range import CROWD, QUEUE, ROOM, lone, seconds_to_kill

ARSENAL = arsenal_with(campaign_weapons())
EVERYDAY = [name for name in WEAPONS if name != "bfg"]
DOORWAY = """
    ##############
    #...#........#
    #.@..d.d.d.d.#
    #...#.d.d.d..#
    ##############
"""


def quickest(targets):
    return min(EVERYDAY, key=lambda name: seconds_to_kill(name, targets))


def fight(world, ticks):
    """Hold the trigger at the nearest enemy, and return how often the player was hit."""
    events = []
    while world.tick < ticks and (living := [one for one in world.enemies if one.alive]):
        aim_at(world, min(living, key=world.distance_to_player).at)
        events += run(world, fire=True)
    return len(only(events, "player_hit"))


def hp_in(weapon, rounds):
    return rounds * weapon.damage * max(1, weapon.pellets)


@pytest.mark.parametrize(
    "targets, best",
    [(lone(2), "shotgun"), (lone(10), "chaingun"), (CROWD, "rocket"), (QUEUE, "incinerator")],
)
def test_each_is_the_quickest_at_something(targets, best):
    assert quickest(targets) == best


@pytest.mark.parametrize("hp", [10, 15, 50])
def test_the_shotgun_beats_the_chaingun_at_two_cells_and_loses_at_ten(hp):
    assert seconds_to_kill("shotgun", lone(2, hp)) < seconds_to_kill("chaingun", lone(2, hp))
    assert seconds_to_kill("chaingun", lone(10, hp)) < seconds_to_kill("shotgun", lone(10, hp))


def test_the_pistol_is_the_slowest():
    assert max(WEAPONS, key=lambda name: seconds_to_kill(name, lone(1.5))) == "pistol"


def test_one_shot_of_the_bfg_ends_a_room_of_the_toughest_ordinary_enemies():
    assert ROOM.hp == CATALOG["giant"].hp
    assert seconds_to_kill("bfg", ROOM) < ARSENAL["bfg"].cooldown
    assert (ARSENAL["bfg"].reserve_cap, ARSENAL["bfg"].loot) == (2, 0)


@pytest.mark.parametrize("distance, hp_left", [(1.5, 6), (4, 10)])
def test_the_rocket_hurts_only_a_careless_user(distance, hp_left):
    world = facing([distance], "rocket", campaign_weapons=True, missiles=True)
    run(world, 30, fire=True)
    assert world.player.kit.hp == hp_left


@pytest.mark.parametrize("weapon, holds", [("incinerator", True), ("chaingun", False)])
def test_the_incinerator_holds_a_doorway(weapon, holds):
    demon = enemy("demon", state="aware", hp=10)
    keys = {"campaign_weapons": True, "missiles": True, "chase": 2, "weapons": [weapon]}
    world = armed(DOORWAY, d=demon, **keys)
    assert (fight(world, 360) == 0) == holds
    assert not holds or not any(one.alive for one in world.enemies)


@pytest.mark.parametrize("weapon, staggers", [("chainsaw", True), ("chaingun", False)])
def test_what_the_chainsaw_bites_cannot_strike_back(weapon, staggers):
    enemies = [enemy("demon", (9.7, 8.5), "aware", hp=30)]
    world = facing([], weapon, campaign_weapons=True, chase=2, enemies=enemies)
    assert (fight(world, 300) == 0) == staggers
    assert not world.enemies[0].alive and not ARSENAL["chainsaw"].magazine


def test_the_dead_drop_too_little_to_keep_any_weapon_fed():
    """So even against enemies of 2 HP, with nothing wasted, a favourite weapon runs dry."""
    shares = sum(weapon.loot for weapon in ARSENAL.values())
    for weapon in ARSENAL.values():
        boxes_a_kill = campaign_level(1).loot_chance / len(LOOT) * weapon.loot / shares
        assert boxes_a_kill * hp_in(weapon, weapon.box) < 2


def test_a_held_trigger_empties_any_weapon_but_the_pistol_and_it_then_gives_way():
    for name in ("shotgun", "chaingun", "bfg", "incinerator", "rocket"):
        world = facing([], name, campaign_weapons=True, missiles=True)
        run(world, 12 * 60, fire=True)
        assert world.player.kit.in_hand == "pistol", name


def test_a_start_on_any_level_gives_each_weapon_loaded_and_with_a_reserve():
    kit = starting_kit(campaign_level(20))
    assert kit.weapons.keys() == WEAPONS.keys()
    for name, ammo in kit.weapons.items():
        assert ammo.loaded == ARSENAL[name].magazine
        assert ammo.reserve >= ammo.loaded / 2


def test_arenas_and_new_levels_share_the_figures_and_endless_mode_does_not():
    assert arena_for(CATALOG["imp"]).arsenal() == parse_level(NEW_LEVEL).arsenal() == ARSENAL
    assert campaign_level(1).arsenal() == ARSENAL != WEAPONS
    assert endless_level(0, 1).arsenal() == WEAPONS


def test_a_copy_of_a_campaign_level_keeps_its_weapons(tmp_path):
    lacking = [text[:80] for text in campaign().texts if f"\n{AS_IN_CAMPAIGN} = true" not in text]
    assert not lacking, f"give each campaign level the line {AS_IN_CAMPAIGN} = true"
    (tmp_path / "mine.toml").write_text(campaign().texts[-1], "utf-8")
    _, _, level = choose_level(str(tmp_path / "mine.toml"))
    assert level.arsenal() == ARSENAL
