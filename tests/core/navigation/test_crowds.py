"""Bodies in each other's way: sidesteps, queues, jams and giving way."""

import math
from itertools import pairwise

import pytest

from core.enemy import State
from core.geometry import ahead, bearing
from tests.drawn import draw, enemy, hall, only, run, run_until, ticks_of, wait_for

ROCK = {"rock": {"base": "imp", "tasks": {"idle": 1}, "traits": []}}
DOORWAYS = {
    "in the middle": "ee.#......\nee.#......\n.........@\nee.#......",
    "near a corner": "e.e#......\n.e........\ne..#.....@\n.ee#......",
    "long": "eee.......\n.e.##.....\n..e##....@\n..e##.....",
}


def untouchable(world):
    world.player.start("invuln", 100)
    return world


def first_sidestep(*rocks):
    """In degrees from the way to the player, for a demon among rocks at these offsets."""
    foes = [enemy("imp", (9.5, 4.5)), *(enemy("rock", (9.5 + x, 4.5 + y)) for x, y in rocks)]
    world = draw(hall(start=(15, 4)), enemies=foes, types=ROCK)
    run(world)
    return round(math.degrees(bearing((9.5, 4.5), world.enemies[0].at)))


@pytest.mark.parametrize(
    ("rocks", "turn"),
    [
        ([(0.61, -0.595)], 45),
        ([(0.61, 0.595)], -45),
        ([(0.6, 0)], 90),
        ([(0.6, 0), (0, 0.6)], -90),
        ([(0.6, 0), (0.595, 0.61), (0.595, -0.61)], 135),
        ([(0.6, 0), (0, 0.6), (0.595, -0.61)], -135),
    ],
)
def test_a_blocked_demon_tries_45_90_then_135_degrees(rocks, turn):
    assert first_sidestep(*rocks) == turn


def test_a_demon_that_makes_no_progress_for_half_a_second_asks_the_router():
    world = draw(
        hall(),
        enemies=[
            enemy("imp", (8.1, 4.5)),
            *(enemy("rock", (7.5, 3.9 + n * 0.6)) for n in range(3)),
        ],
        types=ROCK,
    )
    assert ticks_of(run(world, 40), "replan") == [31]
    assert wait_for(world, "player_hit")["enemy"] == 0


@pytest.mark.parametrize("kind", ["imp", "caco", "stalker"])
def test_a_crowd_round_a_still_player_does_not_shudder(kind):
    world = untouchable(
        draw(hall(13, 13, (6, 6)), chase=2, enemies=[enemy(kind, state="aware", count=10)])
    )
    run(world, 400)
    tracks = [[foe.at] for foe in world.enemies]
    for _ in range(180):
        run(world)
        for foe, track in zip(world.enemies, tracks, strict=True):
            track += [foe.at] * (foe.at != track[-1])
    for track in tracks:
        headings = [bearing(*leg) for leg in pairwise(track)]
        assert sum(math.cos(b - a) < -0.5 for a, b in pairwise(headings)) <= 10


def test_a_chaser_goes_round_other_bodies():
    world = draw(
        "...r...\n@..r..s\n.......", r="rock", s=enemy("stalker", state="aware"), types=ROCK
    )
    assert wait_for(world, "player_hit", limit=240)["enemy"] == 2


def test_a_chaser_takes_another_way_when_a_body_plugs_the_short_one():
    world = draw(
        "@..r..s\n.#####.\n.#####.\n.......",
        r="rock",
        s=enemy("stalker", state="aware"),
        types=ROCK,
    )
    assert wait_for(world, "player_hit", limit=360)["enemy"] == 1


def test_outside_a_ring_of_bodies_it_stands_at_an_approach_position_which_is_no_jam():
    ring = [enemy("rock", ahead((6.5, 6.5), turn * math.tau / 8, 1)) for turn in range(8)]
    chasers = [enemy("stalker", (x, 1.5), "aware") for x in (5.5, 7.5)]
    world = draw(hall(13, 13, (6, 6)), enemies=chasers + ring, types=ROCK)
    run(world, 200)
    spots = [foe.at for foe in world.enemies]
    assert not only(run(world, 120), "yield")
    assert spots == [foe.at for foe in world.enemies]
    for foe in world.enemies[:2]:
        assert foe.journey.outcome == "approach"
        assert world.distance_to_player(foe) < 2.3


@pytest.mark.parametrize("doorway", DOORWAYS)
@pytest.mark.parametrize("kind", ["stalker", "minotaur", "imp"])
def test_six_chasers_all_get_through_one_doorway(kind, doorway):
    world = untouchable(draw(DOORWAYS[doorway], e=enemy(kind, state="aware"), chase=2))
    run_until(world, lambda: all(foe.at[0] > 5 for foe in world.enemies), limit=1500)
    assert len(world.enemies) == 6


def head_on():
    picture = """
        @#####....
        #.........
        #.####....
    """
    world = draw(picture, enemies=[enemy("stalker", (x, 1.5)) for x in (3.5, 4.11)])
    world.player.start("cloak", 100)
    for foe, goal in zip(world.enemies, [(9.5, 1.5), (1.5, 2.5)], strict=True):
        foe.state, foe.lkp = State.HUNTING, goal
    return world, *world.enemies


def test_after_half_a_second_head_on_the_higher_id_backs_off_0_65_then_replans():
    world, _, junior = head_on()
    event = wait_for(world, "yield")
    assert (event["enemy"], event["to"], event["tick"]) == (1, 0, 31)
    start = junior.at
    run(world, 20)
    assert math.dist(start, junior.at) == pytest.approx(0.65)
    assert wait_for(world, "replan", enemy=1)["tick"] <= 31 + 54


def test_two_that_meet_head_on_in_a_corridor_both_get_where_they_were_going():
    world, *_ = head_on()
    events = run_until(world, lambda: all(f.state != "hunting" for f in world.enemies), limit=1500)
    assert len(only(events, "state", cause="nobody there")) == 2


def test_searching_is_spread_over_ticks_and_everyone_gets_a_turn():
    rows = [row[:3] + "#" + row[4:] for row in hall(12, 12, (2, 6)).split("\n")]
    foes = [
        enemy("stalker", (x + 0.5, y + 0.5), "aware") for x in range(4, 9) for y in range(2, 10)
    ]
    replans = only(run(draw("\n".join(rows), enemies=foes), 20), "replan")
    assert {event["enemy"] for event in replans} == set(range(40))
    assert max(len(only(replans, "replan", tick=tick)) for tick in range(21)) <= 5
