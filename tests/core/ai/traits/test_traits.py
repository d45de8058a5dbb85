"""Splitting, Medusa's recovery, and the bomb's fuse."""

import pytest

from core.play.goals import exit_obstacle
from tests.drawn import draw, enemy, facing_one, only, run, shoot, ticks_of, wait_for


def fell(world, foe):
    foe.hp = 1
    return shoot(world, foe)


@pytest.mark.parametrize(
    ("kind", "hp", "child_hp"), [("crab", 4, 3), ("medusa", 8, 6), ("crab", 1, 1), ("crab", 5, 3)]
)
def test_children_have_three_quarters_of_the_hp_half_the_damage_and_a_smaller_size(
    kind, hp, child_hp
):
    world, parent = facing_one(kind, 5, hp=hp)
    assert only(fell(world, parent), "split", enemy=0, children=[1, 2])
    for child in world.enemies[1:]:
        assert (child.hp, child.max_hp, child.damage) == (child_hp, child_hp, 1)
        assert (child.radius, child.top) == pytest.approx((0.25, parent.top / 1.2))


def test_children_go_on_clear_ground_beside_the_parent():
    world, parent = facing_one("crab", 5)
    fell(world, parent)
    first, second = world.enemies[1:]
    assert abs(first.at[1] - second.at[1]) >= 0.5
    assert first.at == pytest.approx(parent.at, abs=0.5)


def test_children_with_no_room_start_on_the_parents_spot_and_walk_apart():
    world = draw("@.c", c="crab", types={"crab": {"radius": 0.5}}, god=True)
    parent = world.enemies[0]
    world.player.at = 1.7, 0.5
    fell(world, parent)
    assert [child.at for child in world.enemies[1:]] == [parent.at] * 2
    world.player.at = 0.3, 0.5
    run(world, 200)
    assert abs(world.enemies[1].at[0] - world.enemies[2].at[0]) >= 0.83


def test_children_and_stalkers_do_not_split():
    world, stalker = facing_one("stalker", 5)
    assert not only(fell(world, stalker), "split")
    world, parent = facing_one("crab", 5)
    fell(world, parent)
    run(world, 8)
    events = fell(world, world.enemies[1])
    assert only(events, "enemy_died", enemy=1)
    assert not only(events, "split")


def test_a_splitter_killed_last_keeps_the_exit_shut_until_its_children_die():
    world = draw("X@.......c", c="crab", exit="clear")
    fell(world, world.enemies[0])
    assert exit_obstacle(world) == "Kill them all: 2 left"
    run(world, 60, fire=True)
    assert exit_obstacle(world) is None


def test_a_splitter_that_keeps_returning_reuses_its_dead_childrens_places():
    world = draw("@......c", c="crab", respawn=True, god=True, armory=True, weapons=["chaingun"])
    for _ in range(3):
        while any(foe.alive for foe in world.enemies):
            run(world, fire=True)
        wait_for(world, "respawn", enemy=0)
    assert len(world.enemies) == 3


def test_medusas_touch_hurts_at_most_once_in_one_and_a_half_seconds():
    world = draw("@m", m="medusa")
    first, second, third = ticks_of(run(world, 240), "player_hit")
    assert (second - first, third - second) == (90, 90)


@pytest.mark.parametrize("weapon", ["pistol", "shotgun", "chaingun", "incinerator", "rocket"])
def test_any_wound_stops_medusa_for_0_35_seconds_without_knockback(weapon):
    world, medusa = facing_one("medusa", 3.9, weapons=[weapon])
    shoot(world, medusa)
    run(world, 20)
    assert (medusa.state, medusa.at) == ("pain", (12.4, 8.5))
    run(world)
    assert medusa.state == "aware"


def test_a_second_wound_restarts_her_recovery():
    world, medusa = facing_one("medusa", 6)
    events = shoot(world, medusa) + run(world, 9) + shoot(world, medusa) + run(world, 30)
    assert ticks_of(events, "state", cause="pain over") == [11 + 21]


@pytest.mark.parametrize(("wait", "phase"), [(10, "warn"), (35, "dash")])
def test_recovery_cancels_a_lunge_and_restarts_its_3_second_cooldown(wait, phase):
    world, medusa = facing_one("medusa", 3)
    world.player.start("invuln", 10)
    run(world, wait)
    assert medusa.phase == phase
    shoot(world, medusa)
    spot = medusa.at
    assert not only(run(world, 20), "lunge")
    assert medusa.at == spot
    assert wait_for(world, "state", cause="lunge warning")["tick"] == wait + 1 + 180


def test_a_recovering_medusa_neither_hurts_nor_pushes():
    world, medusa = facing_one("medusa", 0.65)
    events = shoot(world, medusa) + run(world, 21)
    assert ticks_of(events, "player_hit") == [22]
    assert world.player.at == (8.5, 8.5)


def test_her_children_recover_the_same_way():
    world, medusa = facing_one("medusa", 8)
    fell(world, medusa)
    run(world, 8)
    events = shoot(world, world.enemies[1]) + run(world, 30)
    assert ticks_of(events, "state", enemy=1) == [10, 31]


def test_contact_lights_a_2_second_fuse_and_the_bomb_dies_in_its_blast():
    world, bomb = facing_one("bomb", 1.5)
    lit = wait_for(world, "fuse")["tick"]
    assert world.distance_to_player(bomb) == pytest.approx(0.65, abs=0.034)
    hit = wait_for(world, "player_hit")
    assert (hit["tick"] - lit, hit["damage"], hit["cause"]) == (120, 3, "blast")
    assert not bomb.alive


def test_a_lit_bomb_keeps_chasing():
    world, bomb = facing_one("bomb", 0.6)
    run(world)
    run(world, 60, forward=-1)
    assert bomb.warning
    assert bomb.walked == pytest.approx(2, abs=0.05)


@pytest.mark.parametrize(
    ("at", "hurt"), [((0.5, 2.0), True), ((0.5, 2.01), False), ((1.5, 1.3), False)]
)
def test_the_blast_reaches_1_5_with_no_wall_between(at, hurt):
    world = draw("b#\n@.\n..", b="bomb", types={"bomb": {"speed": 0}})
    world.player.at = 0.5, 1.1
    run(world)
    world.player.at = at
    events = run(world, 120)
    assert only(events, "explode")
    assert bool(only(events, "player_hit")) == hurt


def test_killing_a_lit_bomb_defuses_it():
    world = draw("@..", enemies=[enemy("bomb", (1.1, 0.5))])
    events = run(world, 100) + run(world, fire=True) + run(world, 100)
    assert only(events, "fuse") and only(events, "enemy_died")
    assert not only(events, "explode") and not only(events, "player_hit")
