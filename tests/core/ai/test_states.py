"""A demon's states, and the sight, noise and pain that move it between them."""

import math

import pytest

from core.ai.tasks.wander import Stroll
from core.catalog import CATALOG
from core.enemy import State
from core.play.spawning import bring_in, new_enemy
from tests.drawn import draw, enemy, facing_one, hall, only, run, run_until, ticks_of, wait_for

CORNER = """
    #########
    #@.....i#
    #.#######
    #.#######
    #.#######
    #.#######
    #.#######
    #########
"""
FLINCHES = {"imp": {"pain_chance": 1, "hp": 99}}


def changes(events):
    return [(e["from"], e["to"], e["cause"]) for e in only(events, "state")]


def hearers(world):
    """Fire from under the cloak, so that only the noise can wake anyone."""
    world.player.start("cloak", 15)
    heard = only(run(world, fire=True), "state", cause="noise")
    return [world.enemies[event["enemy"]].at for event in heard]


def test_an_enemy_built_without_a_state_is_aware():
    world = draw(hall())
    assert bring_in(world, new_enemy(world, CATALOG["imp"], (5.5, 4.5))).state == "aware"


def test_a_dormant_demon_stands_still():
    world, foe = facing_one("imp", 13)
    assert (run(world, 130), foe.at) == ([], (21.5, 8.5))


def test_a_wanderer_picks_a_point_2_units_away_every_2_seconds():
    world, foe = facing_one("imp", 18, state="wander", chase=0.5)
    picks = {}
    for _ in range(300):
        start = foe.at
        run(world)
        picks.setdefault(
            foe.recall(Stroll).to,
            (world.tick, pytest.approx(math.dist(start, foe.recall(Stroll).to))),
        )
    assert list(picks.values()) == [(1, 2), (121, 2), (241, 2)]
    assert foe.walked == pytest.approx(2.5)


@pytest.mark.parametrize("state", ["dormant", "wander", "hunting"])
def test_sight_makes_a_demon_aware_whichever_way_it_faces(state):
    world, foe = facing_one("imp", 5)
    foe.state, foe.facing = State(state), 0.0
    assert changes(run(world)) == [(state, "aware", "sight")]


@pytest.mark.parametrize(("distance", "state"), [(12, "aware"), (12.01, "dormant")])
def test_sight_reaches_12_units(distance, state):
    world, foe = facing_one("imp", distance)
    run(world)
    assert foe.state == state


@pytest.mark.parametrize("tile", "#1DBRYSTX")
def test_walls_and_shut_doors_block_sight(tile):
    assert run(draw(f"@.{tile}.i", i="imp"), 5) == []


def test_sight_does_not_slip_between_blocks_that_touch_at_a_corner():
    assert run(draw("@#\n#i", i="imp"), 5) == []


def test_the_lkp_follows_the_player_in_sight_and_freezes_when_sight_is_lost():
    world = draw(CORNER, i="imp", facing=90, chase=0)
    foe = world.enemies[0]
    for _ in range(3):
        run(world, forward=1)
        assert foe.lkp == world.player.at
    events = run_until(world, lambda: foe.state != "aware", forward=1)
    frozen = foe.lkp
    run(world, 20, forward=1)
    assert changes(events) == [("aware", "hunting", "sight lost")]
    assert foe.lkp == frozen != world.player.at


def test_a_hunter_goes_dormant_within_0_9_of_the_lkp():
    world = draw(CORNER, i="imp", chase=3)
    run(world)
    world.player.at = 1.5, 6.5
    wait_for(world, "state", to="dormant")
    assert 0.85 - 1e-9 <= math.dist(world.enemies[0].at, (1.5, 1.5)) <= 0.9 + 1e-9


def test_a_hunter_with_no_route_to_the_lkp_goes_dormant():
    world = draw("@.D.i", i=enemy("imp", state="aware"))
    assert wait_for(world, "state", to="dormant")["cause"] == "no route"


def test_hunters_queued_behind_sleepers_go_dormant_too():
    world = draw("@..iiiiii", i=enemy("imp", state="aware"), chase=3)
    world.player.start("cloak", 15)
    run(world, 600)
    assert {foe.state for foe in world.enemies} == {"dormant"}


def test_noise_floods_three_four_connected_steps():
    picture = """
        @..ii
        ..ii.
        ..i..
        i....
        i....
    """
    world = draw(picture, i="imp", facing=180, chase=0)
    assert hearers(world) == [(3.5, 0.5), (2.5, 1.5), (0.5, 3.5)]


def test_noise_goes_round_a_corner_but_not_through_a_wall():
    world = draw("@#i\n.i#", i="imp", facing=180, chase=0)
    assert hearers(world) == [(1.5, 1.5)]


@pytest.mark.parametrize("opened", [False, True])
def test_a_door_stops_noise_open_or_shut(opened):
    world = draw("@Di", i="imp")
    world.player.start("cloak", 15)
    run(world, 20, use=opened)
    assert world.grid.walls.solid(1, 0) != opened
    assert hearers(world) == []


@pytest.mark.parametrize("state", ["dormant", "wander", "hunting"])
def test_noise_sends_a_demon_to_the_shots_origin(state):
    world, foe = facing_one("imp", 3, facing=180)
    foe.state, foe.lkp = State(state), (20.0, 3.0)
    hearers(world)
    assert (foe.state, foe.lkp) == ("hunting", (8.5, 8.5))


def test_an_aware_demon_ignores_noise():
    world, _ = facing_one("imp", 3, state="aware", facing=180)
    assert changes(run(world, fire=True)) == []


@pytest.mark.parametrize("weapon", ["pistol", "incinerator"])
def test_a_hit_makes_a_demon_aware_resisted_or_not(weapon):
    world, foe = facing_one("baron", 3.9, weapons=[weapon])
    world.player.start("cloak", 15)
    assert changes(run(world, fire=True)) == [("dormant", "aware", "hit")]
    assert foe.lkp == world.player.at


def test_pain_roots_a_demon_for_0_3_seconds():
    world, foe = facing_one("imp", 5, weapons=["chaingun"], types=FLINCHES)
    run(world, fire=True)
    spot = foe.at
    run(world, 17)
    assert (foe.state, foe.at) == ("pain", spot)
    assert changes(run(world)) == [("pain", "aware", "pain over")]


@pytest.mark.parametrize(("pain_chance", "strikes"), [(1, []), (0, [25])])
def test_only_pain_cancels_a_windup(pain_chance, strikes):
    types = {"imp": {"pain_chance": pain_chance, "hp": 9}}
    world, _ = facing_one("imp", 1, weapons=["chaingun"], types=types, chase=0)
    events = run(world, 10) + run(world, fire=True) + run(world, 20)
    assert ticks_of(events, "strike") == strikes


@pytest.mark.parametrize(
    ("weapon", "state"),
    [
        *((name, "pain") for name in ("chaingun", "chainsaw", "incinerator")),
        *((name, "attacking") for name in ("pistol", "shotgun", "rocket", "bfg")),
    ],
)
def test_only_single_target_shots_roll_pain(weapon, state):
    world, foe = facing_one("imp", 1.2, weapons=[weapon], types=FLINCHES)
    run(world, fire=True)
    assert foe.state == state


def test_of_those_that_wake_together_only_the_nearest_cries():
    world = draw("a...@.b..c", a="imp", b="demon", c="caco")
    assert only(run(world, 30), "wake") == [{"kind": "wake", "enemy": 1, "tick": 1}]


def test_an_enemy_killed_as_it_wakes_leaves_the_cry_to_the_living():
    world = draw("a...@.b", a="imp", b="imp")
    assert [event["enemy"] for event in only(run(world, fire=True), "wake")] == [0]
