import pytest

from core.catalog.weapons import WEAPONS
from core.play.pickups import drop_loot
from core.render.scene import looks
from core.world import Pickup
from tests.arming import empty, facing
from tests.drawn import only, run

FED = [name for name, weapon in WEAPONS.items() if weapon.magazine]


def take(world, kind):
    """Put a pickup under the player, and return how much each reserve grew."""
    before = {name: ammo.reserve for name, ammo in world.player.kit.weapons.items()}
    world.pickups.append(Pickup(kind, world.player.at))
    run(world)
    grown = {name: world.player.kit.weapons[name].reserve - before[name] for name in before}
    return {name: rounds for name, rounds in grown.items() if rounds}


@pytest.mark.parametrize("name", FED)
def test_a_box_feeds_its_own_weapon_alone_and_a_crate_feeds_all(name):
    world = facing([], name, "box = 3", weapons=list(WEAPONS))
    assert take(world, f"{name}_ammo") == {name: 3}
    assert take(world, "ammo").keys() == set(FED)


def test_a_box_waits_for_its_weapon_and_for_room():
    world = facing([], "pistol", "reserve_start = 48")
    assert take(world, "shotgun_ammo") == {}
    assert take(world, "pistol_ammo") == {"pistol": 2}
    assert take(world, "pistol_ammo") == {}
    assert [pickup.type for pickup in world.pickups] == ["shotgun_ammo", "pistol_ammo"]


def test_rounds_brought_from_a_level_with_a_higher_cap_are_kept():
    world = facing([], "shotgun", "reserve_cap = 10")
    world.player.ammo.reserve = 20
    assert take(world, "shotgun") == {}


def test_a_weapon_that_is_found_comes_with_the_levels_figures():
    world = facing([], "chaingun", "magazine = 7; reserve_start = 9", weapons=[])
    take(world, "chaingun")
    assert (world.player.ammo.loaded, world.player.ammo.reserve) == (7, 9)


def test_every_kind_of_ammunition_has_a_sprite_and_a_glyph_of_its_own():
    kinds = ["ammo", *(f"{name}_ammo" for name in FED)]
    for kind in kinds:
        look = looks.PICKUPS[kind]
        others = [other for name, other in looks.PICKUPS.items() if name != kind]
        assert all(other.sprite != look.sprite and other.glyph != look.glyph for other in others)


@pytest.mark.parametrize(
    "weapons, boxes",
    [([], {"pistol_ammo"}), (list(WEAPONS), {"pistol_ammo", "shotgun_ammo", "chaingun_ammo"})],
)
def test_in_the_campaign_the_dead_drop_common_rounds_for_weapons_that_are_owned(weapons, boxes):
    world = facing([], "pistol", campaign_weapons=True, weapons=weapons)
    for _ in range(240):
        drop_loot(world, (20.5, 8.5))
    assert {pickup.type for pickup in world.pickups} == {"heart", "shard", *boxes}


def test_a_clip_comes_to_the_rescue_before_the_rare_weapons_are_spent():
    world = facing([], "rocket", campaign_weapons=True, weapons=["bfg", "shotgun", "rocket"])
    empty(world, "pistol")
    assert not only(run(world, 5), "rescue")
    empty(world, "shotgun")
    assert len(only(run(world, 5), "rescue")) == 1
    assert [pickup.type for pickup in world.pickups] == ["pistol_ammo"]
    run(world, 30, forward=1)
    assert world.player.kit.weapons["pistol"].reserve == 12 and not world.pickups


def test_a_crate_comes_instead_while_an_enemy_resists_bullets():
    types = {"imp": {"resists": ["ballistic"]}}
    world = facing([15], "incinerator", campaign_weapons=True, types=types)
    empty(world, "pistol", "incinerator")
    run(world, 5)
    assert [pickup.type for pickup in world.pickups] == ["ammo"]
