"""What a sound level file means."""

import pytest

from core.base.codec import encode
from core.catalog import CATALOG
from core.history.snapshot import unpack_level
from core.level import EnemyGroup, PlacedPickup, Switch
from core.simulation import new_world
from levels.reader import parse_level
from tests.drawn import draw, enemy, facing_one, only, run, wait_for
from tests.levels.sample import SAMPLE, edited


def test_every_key_is_read():
    level = parse_level(SAMPLE)
    assert (level.name, level.depth, level.chase, level.respawn) == ("Café cellar", 2, 1.5, True)
    assert (level.exit, level.theme, level.facing, level.start) == ("blue", "crypt", 90, (1.5, 1.5))
    assert level.rows == ("##T#######", "#@..#....X", "#...D....#", "##########")
    assert level.enemies == (
        EnemyGroup("imp", count=2, max_alive=1),
        EnemyGroup("cinder", at=(7.5, 1.5), state="aware", hp=7, boss=True),
    )
    assert level.pickups == (PlacedPickup("blue_key", (2.5, 2.5)),)
    assert level.switches == (Switch((2, 0), ((4, 1),)),)


def test_only_the_map_is_required():
    level = parse_level('map = "@"')
    assert (level.depth, level.chase, level.respawn, level.facing) == (1, 1, False, 0)
    assert (level.exit, level.theme, level.enemies) == ("open", "stone", ())


def test_an_empty_name_is_no_name():
    assert parse_level(edited("Café cellar", " ")).name == "Untitled"


def test_the_pistol_is_always_owned_and_the_last_weapon_listed_is_in_hand_loaded():
    player = new_world(parse_level(SAMPLE)).player
    assert list(player.kit.weapons) == ["pistol", "shotgun", "chaingun"]
    assert (player.kit.in_hand, player.ammo.loaded) == ("chaingun", 30)


def test_ids_follow_the_files_order_and_aware_starts_with_the_player_as_target():
    foes = new_world(parse_level(SAMPLE)).enemies
    assert [(foe.id, foe.type.id) for foe in foes] == [(0, "imp"), (1, "imp"), (2, "cinder")]
    assert (foes[2].hp, foes[2].has_target, foes[2].lkp) == (7, True, (1.5, 1.5))


def test_anything_outside_the_drawn_rows_is_wall():
    world = draw("@.")
    run(world, 60, forward=1, strafe=1)
    assert world.player.at == (1.75, 0.75)


def test_one_pickup_entry_may_list_many_places():
    level = parse_level(edited("at = [2.5, 2.5]", "at = [[2.5, 2.5], [3.5, 2.5]]"))
    assert [pickup.at for pickup in level.pickups] == [(2.5, 2.5), (3.5, 2.5)]


def test_an_own_type_takes_what_it_does_not_say_from_its_base():
    world, foe = facing_one("cinder", 5, types={"cinder": {"base": "baron", "bolt_speed": 4.5}})
    assert wait_for(world, "bolt")["tick"] == 49
    assert (foe.type.name, foe.hp, world.bolts[0].speed) == ("cinder", 4, 4.5)


def test_a_type_may_build_on_one_defined_after_it():
    types = {"son": {"base": "father", "hp": 9}, "father": {"base": "imp", "damage": 4}}
    _, foe = facing_one("son", 5, types=types)
    assert (foe.hp, foe.damage) == (9, 4)


def test_changing_a_catalog_type_holds_for_that_level_only():
    assert facing_one("imp", 5, types={"imp": {"hp": 6}})[1].hp == 6
    assert facing_one("imp", 5)[1].hp == CATALOG["imp"].hp == 1


def test_tasks_and_traits_compose_into_a_new_kind_of_enemy():
    row = {"base": "stalker", "tasks": {"axe": 9, "chase": 5}, "traits": ["split"], "hp": 1}
    world = draw("@..w", w=enemy("woodsman"), types={"woodsman": row})
    assert wait_for(world, "player_hit")["cause"] == "axe"
    assert only(run(world, fire=True), "split")


@pytest.mark.parametrize("text", [SAMPLE, 'map = "@"'])
def test_a_level_that_reads_can_be_packed_and_unpacked(text):
    level = parse_level(text)
    assert unpack_level(encode(level)) == level
