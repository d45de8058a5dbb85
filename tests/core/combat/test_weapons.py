"""The seven weapons: their figures, and handling them."""

import pytest

from core.world import Pickup
from tests.drawn import draw, facing_one, hall, only, run, ticks_of, wait_for

# damage, cooldown ticks, magazine, reload ticks, reserve at the start, reserve cap
FIGURES = {
    "pistol": (1, 8, 10, 72, 30, 50),
    "shotgun": (3, 36, 4, 120, 8, 24),
    "chaingun": (1, 3, 30, 108, 0, 90),
    "chainsaw": (1, 6, 0, 0, 0, 0),
    "bfg": (10, 72, 1, 150, 5, 20),
    "incinerator": (1, 4, 40, 96, 0, 120),
    "rocket": (4, 54, 1, 90, 5, 30),
}
GUNS = [name for name in FIGURES if name != "chainsaw"]
FIRE_PROOF = ("caco", "baron", "archvile", "mancubus")
FLAMMABLE = ("imp", "demon", "cyber", "spectre", "revenant", "pinky")


def test_keys_1_to_7_draw_the_weapons_in_order():
    world = draw(hall(), armory=True)
    drawn = [world.player.kit.in_hand for key in range(1, 8) if run(world, weapon=key) == []]
    assert drawn == list(FIGURES)


def test_a_weapon_not_owned_cannot_be_drawn():
    world = draw(hall())
    run(world, weapon=2)
    assert world.player.kit.in_hand == "pistol"


@pytest.mark.parametrize("name", FIGURES)
def test_a_direct_hit_deals_the_weapons_damage(name):
    world, foe = facing_one("giant", 1.4, weapons=[name])
    run(world, fire=True)
    assert foe.hp == 15 - FIGURES[name][0]


@pytest.mark.parametrize("name", FIGURES)
def test_a_held_trigger_fires_once_per_cooldown(name):
    world = draw(hall(), weapons=[name])
    world.player.ammo.loaded = 5
    first, second, *_ = ticks_of(run(world, 80, fire=True), "shot")
    assert (first, second - first) == (1, FIGURES[name][1])


@pytest.mark.parametrize("name", GUNS)
def test_an_empty_magazine_reloads_by_itself_in_the_weapons_time(name):
    _, _, magazine, reload_ticks, reserve, _ = FIGURES[name]
    world = draw(hall(), weapons=[name])
    ammo = world.player.ammo
    assert (ammo.loaded, ammo.reserve) == (magazine, reserve)
    ammo.reserve = magazine + 1
    wait_for(world, "reload", command={"fire": True})
    assert world.tally.shots == magazine
    assert not only(run(world, reload_ticks - 1, fire=True), "shot")
    run(world)
    assert (ammo.loaded, ammo.reserve) == (magazine, 1)


@pytest.mark.parametrize("name", GUNS)
@pytest.mark.parametrize(("extra", "factor"), [("ammo", 1), ("backpack", 2)])
def test_reserves_stop_at_the_cap_which_a_backpack_doubles(name, extra, factor):
    world = draw(hall(), weapons=[name])
    world.pickups += [Pickup(kind, world.player.at) for kind in (extra, *["ammo"] * 50)]
    run(world)
    assert world.player.ammo.reserve == FIGURES[name][5] * factor


def test_reloading_by_hand_tops_up_from_what_is_in_reserve():
    world = draw(hall())
    assert run(world, reload=True) == []
    ammo = world.player.ammo
    ammo.loaded, ammo.reserve = 2, 3
    run(world, 73, reload=True)
    assert (ammo.loaded, ammo.reserve) == (5, 0)


def test_changing_weapon_abandons_a_reload():
    world = draw(hall(), weapons=["shotgun"])
    run(world, fire=True)
    run(world, 10, reload=True)
    assert only(run(world, 200, weapon=1, fire=True), "shot", weapon="pistol")
    assert world.player.kit.weapons["shotgun"].loaded == 3


def test_a_dry_weapon_clicks_and_gives_way_to_a_loaded_one():
    world = draw(hall(), weapons=["chaingun"])
    events = run(world, 120, fire=True)
    assert len(only(events, "shot", weapon="chaingun")) == 30
    assert only(events, "empty") and only(events, "shot", weapon="pistol")


def test_the_chainsaw_needs_no_ammunition():
    world = draw(hall(), weapons=["chainsaw"])
    assert len(only(run(world, 600, fire=True), "shot")) == 100


@pytest.mark.parametrize("kind", FIRE_PROOF + FLAMMABLE)
def test_four_demons_resist_fire_and_the_hit_says_so(kind):
    world, foe = facing_one(kind, 3, weapons=["incinerator"], hp=5)
    (hit,) = only(run(world, fire=True), "enemy_hit")
    expected = (0, True, 5) if kind in FIRE_PROOF else (1, False, 4)
    assert (hit["damage"], hit["resisted"], foe.hp) == expected


@pytest.mark.parametrize(
    ("damage_type", "weapons"),
    [
        ("ballistic", ["pistol", "shotgun", "chaingun", "rocket"]),
        ("melee", ["chainsaw"]),
        ("plasma", ["bfg"]),
        ("fire", ["incinerator"]),
    ],
)
def test_each_weapon_has_its_damage_type(damage_type, weapons):
    def is_resisted(name):
        world, _ = facing_one("imp", 1, weapons=[name], types={"imp": {"resists": [damage_type]}})
        return only(run(world, fire=True), "enemy_hit", resisted=True)

    assert [name for name in FIGURES if is_resisted(name)] == weapons
