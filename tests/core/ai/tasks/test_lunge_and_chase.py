"""How myths take a target, follow it, and lunge."""

import pytest

from tests.drawn import draw, enemy, facing_one, only, run, run_until, shoot, ticks_of, wait_for

PILLAR = """
    .......
    .@.#s..
    .......
"""


@pytest.mark.parametrize(
    ("kind", "speed"),
    [
        ("stalker", 2.5),
        ("crab", 2.5),
        ("medusa", 2.5),
        ("minotaur", 2.5),
        ("bomb", 2),
        ("giant", 0.5),
    ],
)
def test_a_myths_speed_is_its_own_whatever_the_levels_chase(kind, speed):
    world, foe = facing_one(kind, 9, state="aware", chase=0)
    run(world, 60)
    assert 9 - world.distance_to_player(foe) == pytest.approx(speed)


@pytest.mark.parametrize("kind", ["stalker", "giant"])
@pytest.mark.parametrize(("distance", "taken"), [(3, True), (3.01, False)])
def test_a_myth_takes_its_target_inside_3_units_and_sight_alone_does_not_wake_it(
    kind, distance, taken
):
    world, foe = facing_one(kind, distance)
    run(world, 5)
    assert (foe.has_target, foe.state == "dormant") == (taken, not taken)


@pytest.mark.parametrize("kind", ["stalker", "giant"])
@pytest.mark.parametrize(("distance", "state"), [(10, "aware"), (10.01, "wander")])
def test_a_myth_keeps_its_target_inside_10_units(kind, distance, state):
    world, foe = facing_one(kind, distance, state="aware")
    run(world)
    assert foe.state == state


@pytest.mark.parametrize(("kind", "state"), [("stalker", "aware"), ("bomb", "dormant")])
def test_chase_needs_no_sight_but_direct_chase_does(kind, state):
    world = draw(PILLAR, s=kind)
    run(world)
    assert world.enemies[0].state == state


def test_direct_chase_gives_up_when_sight_is_lost_and_never_routes():
    world = draw(PILLAR, s=enemy("bomb", state="aware"))
    events = run(world, 30)
    assert only(events, "state", to="wander", cause="sight lost")
    assert not only(events, "replan")


@pytest.mark.parametrize("kind", ["medusa", "giant"])
def test_a_shot_from_inside_the_keep_range_gives_a_myth_its_target(kind):
    world, foe = facing_one(kind, 9)
    events = shoot(world, foe) + run(world, 30)
    assert only(events, "state", to="aware", cause="hit")
    assert foe.task in ("chase", "direct_chase")


def test_a_shot_from_beyond_the_keep_range_starts_a_hunt_that_ends_in_wandering():
    world, foe = facing_one("stalker", 11)
    shoot(world, foe)
    assert (foe.state, foe.lkp) == ("hunting", (8.5, 8.5))
    world.player.at = 1.5, 1.5
    wait_for(world, "state", to="wander")
    assert foe.at == pytest.approx((9.4, 8.5), abs=0.05)


def test_noise_starts_a_myths_hunt():
    world, foe = facing_one("stalker", 3.2, facing=180)
    assert only(run(world, fire=True), "state", to="hunting", cause="noise")
    assert foe.task == "hunt"


def test_a_lunge_warns_for_half_a_second_then_dashes_at_6_to_0_6_short():
    world, foe = facing_one("stalker", 3)
    world.player.start("invuln", 10)
    assert wait_for(world, "lunge")["tick"] == 31
    assert foe.at == (11.5, 8.5)
    run(world, 10)
    assert (foe.state, world.distance_to_player(foe)) == ("attacking", pytest.approx(2))
    assert wait_for(world, "state", cause="dash over")["tick"] == 55
    assert world.distance_to_player(foe) == pytest.approx(0.6)


def test_a_dash_lasts_at_most_0_4_seconds():
    world, foe = facing_one("stalker", 3)
    run(world)
    run_until(world, lambda: foe.phase == "dash", forward=-1)
    began, start = world.tick, foe.at
    assert wait_for(world, "state", cause="dash over")["tick"] - began == 24
    assert start[0] - foe.at[0] == pytest.approx(2.4)


def test_a_lunge_aims_as_the_warning_ends_and_then_does_not_turn():
    world, foe = facing_one("stalker", 2)
    run(world, 30)
    world.player.at = 10.5, 6.5
    run(world)
    world.player.at = 8.5, 8.5
    wait_for(world, "state", cause="dash over")
    assert foe.at == pytest.approx((10.5, 7.1))


@pytest.mark.parametrize(("kind", "ticks"), [("stalker", 120), ("crab", 120), ("medusa", 180)])
def test_the_lunge_cooldown_runs_from_the_end_of_the_dash_at_any_depth(kind, ticks):
    world, _ = facing_one(kind, 3, depth=12)
    world.player.start("invuln", 10)
    ended = wait_for(world, "state", cause="dash over")["tick"]
    assert wait_for(world, "state", cause="lunge warning")["tick"] - ended == ticks


def test_the_chase_resumes_after_a_lunge_at_any_distance_under_10():
    world, foe = facing_one("stalker", 3)
    wait_for(world, "lunge")
    world.player.at = 1.5, 8.5
    wait_for(world, "state", cause="dash over")
    run(world, 6)
    assert (foe.state, foe.task) == ("aware", "chase")
    assert world.distance_to_player(foe) == pytest.approx(7.6 - 0.25)


def test_a_lunge_needs_a_clear_line_for_the_whole_footprint():
    world = draw("..#..\n.@...", enemies=[enemy("stalker", (3.5, 1.0))])
    run(world)
    foe = world.enemies[0]
    assert (foe.sees, foe.task) == (True, "chase")


def test_another_enemy_blocks_a_lunge():
    world = draw("@.is", i="imp", s="stalker", chase=0)
    run(world)
    assert world.enemies[1].task == "chase"


def test_a_line_blocked_during_the_warning_calls_the_lunge_off_at_no_cooldown():
    world = draw("....\n.@.s\n..#.\n....", s="stalker")
    foe = world.enemies[0]
    run(world, 10)
    world.player.at = 1.5, 3.5
    run(world)
    assert (foe.state, foe.task) == ("aware", "chase")
    world.player.at = 1.5, 1.5
    events = run(world, 31)
    assert (ticks_of(events, "state"), ticks_of(events, "lunge")) == ([12], [42])


@pytest.mark.parametrize(
    ("kind", "reach", "damage"),
    [
        ("stalker", 0.7, [1]),
        ("crab", 0.7, [2]),
        ("medusa", 0.7, [2]),
        ("giant", 1.1, [3]),
        *((kind, 0.6, []) for kind in ("bomb", "harpy", "minotaur", "snake")),
    ],
)
def test_only_four_myths_hurt_by_contact_within_their_radius_plus_0_4(kind, reach, damage):
    world, _ = facing_one(kind, reach, state="aware")
    assert [hit["damage"] for hit in only(run(world), "player_hit")] == damage


def test_a_giant_stops_at_its_radius_plus_0_3():
    world, foe = facing_one("giant", 1.5)
    world.player.start("invuln", 10)
    run(world, 120)
    assert world.distance_to_player(foe) == pytest.approx(1.0)
