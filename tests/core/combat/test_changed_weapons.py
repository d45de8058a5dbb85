"""What each key of a `[weapons.NAME]` table does in play."""

import pytest

from core.history.snapshot import copy_of
from tests.arming import START, empty, facing
from tests.drawn import enemy, only, run, ticks_of

FAN = "damage = 1; pellets = 9; spread = 10"
HARMFUL = "splash_damage = 6; splash_radius = 3; hurts_user = true"


def damages(events):
    return [(hit["enemy"], hit["damage"]) for hit in only(events, "enemy_hit")]


def test_the_times_and_the_magazine_are_the_levels():
    world = facing([3], "pistol", "damage = 4; cooldown = 0.5; magazine = 2; reload = 1")
    events = run(world, 100, fire=True)
    assert ticks_of(events, "shot") == [1, 31, 91]
    assert damages(events) == [(0, 4)] * 3


@pytest.mark.parametrize("weapon, missiles", [("pistol", False), ("rocket", True)])
@pytest.mark.parametrize("reach, is_hit", [(10, False), (20, True)])
def test_reach_limits_bullets_and_missiles(weapon, missiles, reach, is_hit):
    world = facing([18], weapon, f"reach = {reach}", missiles=missiles)
    assert bool(damages(run(world, 1, fire=True) + run(world, 90))) == is_hit


@pytest.mark.parametrize("distance, pellets", [(2, 9), (3.5, 7), (5, 5), (10, 3), (11.9, 1)])
def test_fewer_pellets_land_from_further_off_and_they_make_one_hit(distance, pellets):
    world = facing([distance], "shotgun", FAN)
    assert damages(run(world, fire=True)) == [(0, pellets)]
    assert (world.tally.shots, world.tally.hits, world.player.ammo.loaded) == (1, 1, 3)


def test_the_pellets_that_a_kill_does_not_need_fly_on():
    world = facing([1.5, 2.5], "shotgun", FAN, hp=6)
    assert damages(run(world, fire=True)) == [(0, 6), (1, 3)]


def test_an_enemy_that_resists_pellets_stops_them_all():
    types = {"imp": {"resists": ["ballistic"]}}
    world = facing([1.5, 2.5], "shotgun", FAN, hp=1, types=types)
    assert damages(run(world, fire=True)) == [(0, 0)]


def test_each_pellet_is_aimed_up_at_what_is_on_its_own_column():
    floors = "\n".join(["." * 12 + "6" * 8] * 17)
    enemies = [enemy("imp", (13.5, 8.5 + aside), hp=50) for aside in (-0.8, 0.8)]
    world = facing([], "shotgun", FAN, floors=floors, enemies=enemies)
    assert sorted(damages(run(world, fire=True))) == [(0, 3), (1, 3)]


@pytest.mark.parametrize(
    "weapon, figures, flinches",
    [("shotgun", FAN, False), ("chaingun", "", True), ("chaingun", "stagger = 0", False)],
)
def test_pellets_never_roll_for_pain(weapon, figures, flinches):
    world = facing([2], weapon, figures, types={"imp": {"pain_chance": 1.0}})
    run(world, fire=True)
    assert (world.enemies[0].state == "pain") == flinches


def test_a_lone_shot_strays_within_its_spread():
    world = facing([], "incinerator", "spread = 6", missiles=True)
    run(world, 24, fire=True)
    angles = {missile.angle for missile in world.missiles}
    assert len(angles) == 6 and all(abs(angle) <= 0.105 for angle in angles)


@pytest.mark.parametrize(
    "figures, distance, pushed",
    [("", 2, 0.3), ("knockback = 0", 2, 0), (FAN + "; knockback = 0.9", 10, 0.3)],
)
def test_knockback_goes_by_the_share_of_the_shot_that_lands(figures, distance, pushed):
    world = facing([distance], "shotgun", figures)
    run(world, fire=True)
    assert world.enemies[0].at[0] - START[0] == pytest.approx(distance + pushed)


@pytest.mark.parametrize("missiles", [False, True])
def test_a_piercing_flame_wounds_each_enemy_in_line_once(missiles):
    world = facing([1.5, 2.5, 3.5], "incinerator", "pierces = true", missiles=missiles)
    events = run(world, fire=True) + run(world, 12)
    world = copy_of(world)  # A flame in flight must remember whom it has passed.
    assert damages(events + run(world, 30)) == [(0, 1), (1, 1), (2, 1)]
    assert world.tally.hits == 1


def test_a_pistol_can_be_made_not_to_pierce_or_to_burst():
    assert damages(run(facing([4, 5], "pistol", "pierces = false"), fire=True)) == [(0, 1)]
    bursting = facing([4, 5], "pistol", "pierces = false; splash_damage = 2; splash_radius = 2")
    assert damages(run(bursting, fire=True)) == [(0, 1), (1, 2)]


@pytest.mark.parametrize("distance, lost", [(1, 4), (2, 2), (3, 0), (5, 0)])
def test_a_blast_hurts_its_user_the_more_the_nearer(distance, lost):
    world = facing([distance], "rocket", HARMFUL)
    hits = only(run(world, fire=True), "player_hit", cause="rocket", enemy=None)
    assert sum(hit["damage"] for hit in hits) == lost == 10 - world.player.kit.hp


def test_berserk_does_not_double_that_harm_and_armour_stops_it():
    world = facing([2], "rocket", HARMFUL)
    world.player.start("berserk", 5)
    armoured = copy_of(world)
    armoured.player.kit.armor = 1
    run(world, fire=True)
    run(armoured, fire=True)
    assert (world.player.kit.hp, armoured.player.kit.hp) == (8, 10)


def test_the_last_round_draws_the_next_best_with_no_click():
    world = facing([], "shotgun", "auto_switch = true; cooldown = 0.5", armory=True)
    empty(world, "shotgun")
    world.player.ammo.loaded = 1
    events = run(world, 31, fire=True)
    shots = [(shot["tick"], shot["weapon"]) for shot in only(events, "shot")]
    assert shots == [(1, "shotgun"), (31, "chaingun")] and not only(events, "empty")


def test_an_empty_weapon_that_is_drawn_on_purpose_stays_until_it_is_fired():
    world = facing([], "shotgun", "auto_switch = true", armory=True)
    empty(world, "pistol", "shotgun", "chaingun", "incinerator")
    run(world, 30)
    assert world.player.kit.in_hand == "shotgun"
    run(world, fire=True)
    assert world.player.kit.in_hand == "chainsaw"  # It comes before the rocket and the BFG.


def test_a_weapon_with_no_magazine_fires_for_ever_and_needs_no_rescue():
    world = facing([], "pistol", "magazine = 0")
    events = run(world, 160, fire=True)
    assert len(only(events, "shot")) == 20 and not world.pickups
