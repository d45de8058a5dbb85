"""What each pickup gives, what kills drop, and the box that rescues an empty-handed player."""

from collections import Counter

import pytest

from core.world import Pickup
from tests.drawn import draw, enemy, facing_one, hall, only, run, wait_for


def take(world, kind, count=1):
    world.pickups += [Pickup(kind, world.player.at) for _ in range(count)]
    return run(world)


def test_walking_over_a_pickup_takes_it():
    world = draw("@...", pickups=[{"type": "red_key", "at": [2.5, 0.5]}])
    assert only(run(world, 30, forward=1), "pickup", type="red_key")
    assert (world.player.keys, world.pickups) == (["red"], [])


def test_a_pickup_is_not_taken_through_a_corner():
    world = draw("@#\n#.", pickups=[{"type": "cloak", "at": [1.1, 1.1]}], facing=45)
    assert run(world, 30, forward=1) == []


def test_a_heart_heals_2_up_to_10_and_is_left_lying_at_full_health():
    world = draw(hall())
    world.player.kit.hp = 7
    take(world, "heart")
    assert world.player.kit.hp == 9
    take(world, "heart", 2)
    assert (world.player.kit.hp, len(world.pickups)) == (10, 1)


def test_armour_stops_at_5_and_shards_go_on_to_10():
    world = draw(hall())
    take(world, "armor", 4)
    assert world.player.kit.armor == 5
    take(world, "shard")
    assert world.player.kit.armor == 6
    take(world, "shard", 9)
    assert world.player.kit.armor == 10


def test_a_soulsphere_gives_hp_past_the_cap_which_fades_back():
    world = draw(hall())
    take(world, "soulsphere")
    assert world.player.kit.hp == 16
    run(world, 300)
    assert world.player.kit.hp == 15
    run(world, 2000)
    assert world.player.kit.hp == 10


@pytest.mark.parametrize(("wait", "damage"), [(1078, 6), (1079, 3)])
def test_berserk_doubles_damage_for_18_seconds(wait, damage):
    world, _ = facing_one("giant", 6, weapons=["shotgun"])
    take(world, "berserk")
    run(world, wait)
    assert only(run(world, fire=True), "enemy_hit", damage=damage)


def test_invulnerability_lasts_10_seconds():
    world, _ = facing_one("imp", 0.6)
    take(world, "invuln")
    assert wait_for(world, "player_hit")["tick"] == 1 + 600


@pytest.mark.parametrize(
    "name", ["shotgun", "chaingun", "chainsaw", "bfg", "incinerator", "rocket"]
)
def test_a_new_weapon_comes_to_hand_ready_to_fire(name):
    world = draw(hall())
    take(world, name)
    assert only(run(world, fire=True), "shot", weapon=name)


def test_a_weapon_already_owned_gives_ammunition_and_stays_holstered():
    world = draw(hall(), weapons=["shotgun", "pistol"])
    take(world, "shotgun")
    assert (world.player.kit.in_hand, world.player.kit.weapons["shotgun"].reserve) == ("pistol", 16)


def test_a_quarter_of_kills_drop_a_heart_a_shard_or_ammunition():
    drops = Counter()
    row = [enemy("imp", (4.5 + number * 0.4, 4.5)) for number in range(20)]
    for seed in range(40):
        world = draw(hall(), enemies=row, seed=seed)
        run(world, fire=True)
        assert world.tally.kills == 20
        drops.update(pickup.type for pickup in world.pickups)
    assert drops.keys() == {"heart", "shard", "ammo"}
    assert drops.total() / 800 == pytest.approx(0.25, abs=0.03)


def test_a_player_with_no_ammunition_at_all_gets_one_box():
    world = draw(hall())
    world.player.ammo.loaded, world.player.ammo.reserve = 1, 0
    assert run(world, 10) == []
    assert len(only(run(world, 60, fire=True), "rescue")) == 1
    assert only(run(world, 120, forward=1, fire=True), "shot")


def test_the_box_turns_up_once_even_when_the_line_of_fire_grazes_a_wall():
    world = draw(".##.\n@...")
    world.player.at = 0.5, 1.0
    world.player.ammo.loaded = world.player.ammo.reserve = 0
    assert len(only(run(world, 30), "rescue")) == 1
