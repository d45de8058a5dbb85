"""Each boon does what its card says, alone and with others."""

from dataclasses import replace

import pytest

from app.model.descent.outfit import kit_with_boons, with_boons
from core.base.codec import encode
from core.bot import Bot
from core.catalog.descent.boons import BOONS, partners_of
from core.history.snapshot import restore, take_snapshot, unpack_level
from core.simulation import new_world, starting_kit, step
from core.world import Bolt, Hit
from tests.drawn import drawn_level, enemy, hall, only, run, run_until, shoot, wait_for

STILL = {"imp": {"speed": 0, "pain_chance": 0}}


def holding(names, *enemies, types=STILL, **keys):
    """A hall with the player at 8.5,8.5, facing east. Each enemy is an imp's x, y and HP."""
    entries = [enemy("imp", (x, y), "aware", hp=hp) for x, y, hp in enemies]
    boons = [BOONS[name] for name in names.split()]
    picture = hall(24, 17, start=(8, 8))
    level = drawn_level(picture, enemies=entries, types=types, campaign_weapons=True, **keys)
    level = with_boons(level, boons)
    return new_world(level, kit=kit_with_boons(starting_kit(level), level, boons))


def lost(world):
    return [foe.max_hp - foe.hp for foe in world.enemies]


def hurt_player(world, damage, cause="melee"):
    world.player.cancel("immunity")
    foe = world.enemies[0]
    world.hits.append(Hit(foe, world.player, damage, cause, foe.at))
    return run(world)


def test_a_level_without_boons_has_no_perks():
    assert holding("").perks is None
    assert holding("magnum").perks is None


@pytest.mark.parametrize(
    ("names", "x", "damage"),
    [
        ("brawler", 11, 2), ("brawler", 12, 1), ("deadeye", 14, 3), ("deadeye", 12, 1),
        ("magnum", 12, 3), ("magnum brawler", 11, 6), ("ambush", 12, 3), ("defiance", 12, 1),
    ],
)  # fmt: skip
def test_a_shot_does_its_due(names, x, damage):
    world = holding(names, (x, 8.5, 50))
    run(world, fire=True)
    assert lost(world) == [damage]


def test_bonuses_add_up():
    world = holding("brawler defiance", (11, 8.5, 50))
    world.player.kit.hp = 5
    run(world, fire=True)
    assert lost(world) == [4]


def test_a_stunned_monster_is_off_guard_and_is_stunned_only_once():
    world = holding("stun ambush", (12, 8.5, 50))
    run(world, 20, fire=True)
    assert (world.enemies[0].state, lost(world)) == ("pain", [3 + 3])
    run(world, 120)
    run(world, fire=True)
    assert (world.enemies[0].state, lost(world)) == ("aware", [7])


def test_the_reaper_finishes_all_but_a_boss():
    world = holding("reaper", (12, 8.5, 2), (13, 8.5, 3), (14, 8.5, 2))
    world.enemies[2].boss = True
    run(world, fire=True)
    assert [foe.hp for foe in world.enemies] == [0, 2, 1]


def test_skewering_pellets_pass_through():
    world = holding("skewer", (10, 8.5, 50), (11, 8.5, 50))
    run(world, weapon=2, fire=True)
    assert lost(world) == [14, 14]


def test_an_arc_jumps_once_and_sets_its_victim_burning():
    world = holding("arc ember", (12, 8.5, 50), (12, 10.5, 50), (12, 12.5, 50))
    run(world, fire=True)
    assert lost(world) == [1, 1, 0]
    run(world, 300)
    assert lost(world) == [1 + 4, 1 + 4, 0]


def test_bursts_chain_in_one_tick_and_start_a_rampage():
    world = holding("bloat rampage", (10, 8.5, 1), (10, 10.5, 2), (10, 12.5, 2), (10, 15.5, 2))
    run(world, fire=True)
    assert [foe.hp for foe in world.enemies] == [0, 0, 0, 2]
    assert "berserk" in world.player.timers and world.player.kit.hp == 10


def test_kills_heal_and_a_full_count_waits_for_a_wound():
    needed = BOONS["leech"].perks.kills_to_heal
    world = holding("leech", *((10 + number, 8.5, 1) for number in range(needed)), (8.5, 12, 1))
    run(world, fire=True)
    assert (world.player.kit.hp, world.player.kills_counted) == (10, needed)
    world.player.kit.hp = 5
    shoot(world, world.enemies[-1])
    run_until(world, lambda: not world.enemies[-1].alive, fire=True)
    assert (world.player.kit.hp, world.player.kills_counted) == (6, 0)


def test_a_kill_refunds_terrifies_and_cloaks():
    world = holding("refund terror vanish", (12, 8.5, 1), (12, 11.5, 5))
    world.player.ammo.loaded = 2
    run(world, fire=True)
    assert world.player.ammo.loaded == 1 + 6
    assert world.enemies[1].state == "pain" and world.player.concealed


def test_a_refund_is_never_a_whole_rocket():
    world = holding("refund", (14, 8.5, 1), weapons=["rocket"])
    run(world, fire=True)
    assert not world.enemies[0].alive and world.player.ammo.loaded == 0


def test_a_turned_monster_kills_its_friend_and_then_turns_back():
    world = holding("turncoat", (14, 8.5, 9), (14, 10.5, 3), types={})
    turned, friend = world.enemies
    run(world, 20, fire=True)
    assert turned.foe == friend.id and turned.hp == 9
    run_until(world, lambda: not friend.alive)
    run(world, 2)
    assert turned.foe is None and "turned" not in turned.timers


def test_a_lone_monster_is_shot_rather_than_turned():
    world = holding("turncoat", (12, 8.5, 9))
    run(world, fire=True)
    assert lost(world) == [1]


def test_thorns_and_a_callus():
    world = holding("thorns callus", (20, 8.5, 50))
    hurt_player(world, 3)
    hurt_player(world, 1)
    assert world.player.kit.hp == 10 - 2 - 1
    assert lost(world) == [2 * BOONS["thorns"].perks.thorn_damage]


def test_a_reprieve_comes_once():
    world = holding("reprieve", (20, 8.5, 50))
    assert only(hurt_player(world, 10), "perk", perk="reprieve_seconds")
    assert world.player.kit.hp == 10 and world.player.immune
    world.player.cancel("invuln")
    hurt_player(world, 10)
    assert world.outcome == "dead"


def test_a_ward_grows_one_point():
    world = holding("ward")
    grown = wait_for(world, "perk", limit=2000)
    assert grown["tick"] == 60 * BOONS["ward"].perks.ward_seconds
    assert world.player.kit.armor == 1 and not run(world, 2) and "ward" not in world.player.timers


def test_a_shot_parries_only_the_bolts_near_it():
    world = holding("parry", (20, 14.5, 50))
    world.bolts = [Bolt((12, y), 0.0, 0.1, 1, 0, 100) for y in (9.0, 12.0)]
    run(world, fire=True)
    assert [bolt.at[1] for bolt in world.bolts] == [12.0]
    assert lost(world) == [3]


def test_a_halo_scorches_only_what_is_near():
    world = holding("halo", (8.5, 10.5, 50), (8.5, 14.5, 50))
    run(world, 90)
    assert lost(world) == [4, 0]


def test_the_fleet_go_further_and_never_tire():
    world = holding("fleet")
    run(world, 30, forward=1, sprint=True)
    assert world.player.at[0] - 8.5 == pytest.approx(4.5 * 1.6 * 1.25 / 2)
    assert world.player.stamina == 100


def test_the_fleet_dodge_only_on_the_move():
    world = holding("fleet", (20, 2.5, 50))
    world.god = True
    assert all(only(hurt_player(world, 1), "player_hit") for _ in range(12))
    landed = 0
    for _ in range(40):
        run(world, strafe=0.1)
        landed += len(only(hurt_player(world, 1), "player_hit"))
    assert 12 < landed < 28


def test_a_keg_that_is_set_down_blocks_nobody_waits_for_a_monster_and_spares_the_player():
    world = holding("sapper", (20, 8.5, 50))
    for _ in range(2):
        run(world, use=True)
        run(world)
    assert [keg.at for keg in world.kegs] == [(11.5, 8.5)]
    run(world, 50, forward=1)
    assert world.player.at[0] > 12 and world.kegs
    world.crowd.remove(world.enemies[0])
    world.enemies[0].at = (11.5, 9.8)
    world.crowd.add(world.enemies[0])
    wait_for(world, "explode")
    assert (lost(world), world.player.kit.hp) == ([12], 10)


def test_the_use_key_opens_a_door_rather_than_set_down_a_keg():
    level = with_boons(drawn_level("#####\n#@D.X\n#####"), [BOONS["sapper"]])
    world = new_world(level)
    assert only(run(world, use=True), "door") and not world.kegs


def test_the_order_of_boons_does_not_matter():
    one = holding("fury dragon drums magnum cracker").arsenal
    assert one == holding("cracker magnum drums dragon fury").arsenal
    pistol = one["pistol"]
    assert (pistol.damage, pistol.splash_damage, pistol.cooldown, pistol.magazine) == (
        3,
        2,
        0.15,
        24,
    )


def test_every_boon_does_something_and_its_partners_name_it_too():
    assert len(BOONS) >= 24
    plain = holding("").level
    for boon in BOONS.values():
        assert with_boons(plain, [boon]) != plain
        assert all(boon in partners_of(partner) for partner in partners_of(boon))


def test_all_the_boons_at_once_survive_a_save_and_the_bot_uses_its_kegs():
    crowd = [(11.5 + 2 * (n % 5), 4.5 + 4 * (n // 5), 60) for n in range(10)]
    world = holding(" ".join(BOONS), *crowd, types={}, missiles=True)
    level = unpack_level(encode(world.level))
    assert replace(level, types={}) == replace(world.level, types={})
    bot = Bot(1)
    twin = None
    for tick in range(240):
        command = bot.command(world)
        step(world, command)
        if twin:
            step(twin, command)
        if tick % 60 == 59:
            assert twin is None or take_snapshot(twin) == take_snapshot(world)
            twin = restore(level, take_snapshot(world))
    assert "keg_seconds" in world.perks_used
