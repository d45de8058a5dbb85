import math
from itertools import combinations

import pytest

from core.bot.guide import objective
from core.combat.death import kill
from core.history.snapshot import copy_of
from core.play.goals import exit_obstacle
from tests.drawn import draw, enemy, hall, only, run, run_until, ticks_of, wait_for

NAVE = {"name": "nave", "from": (5, 1), "to": (12, 7)}


def staged(*triggers, picture=None, areas=(NAVE,), **keys):
    return draw(picture or hall(), areas=areas, triggers=triggers, **{"chase": 0} | keys)


def guards(count=3, **keys):
    return {"type": "imp", "count": count, "in": "nave", "tag": "guards", **keys}


def test_entering_announces_an_ambush_which_then_arrives_in_its_area():
    trigger = {"when": {"enter": "Nave"}, "spawn": "guards", "message": "A trap"}
    world = staged(trigger, enemies=[guards(waiting=True)])
    assert [foe.alive for foe in world.enemies] == [False] * 3
    fired = wait_for(world, "trigger", command={"forward": 1}, message="A trap")
    marked = {one.at for one in world.incoming}
    assert ticks_of(run(world, 40), "spawn") == [fired["tick"] + 30] * 3
    assert {foe.at for foe in world.enemies} == marked
    assert all(5 < foe.at[0] < 13 and foe.has_target for foe in world.enemies)


@pytest.mark.parametrize(("repeat", "times"), [(False, 1), (True, 2)])
def test_a_trigger_fires_once_unless_it_repeats(repeat, times):
    world = staged({"when": {"enter": "nave"}, "message": "hi", "repeat": repeat})
    events = [e for way in (1, -1, 1) for e in run(world, 70, forward=way)]
    assert len(only(events, "trigger")) == times


def test_time_pickup_and_switch():
    causes = [{"time": 0.5}, {"pickup": "blue_key"}, {"switch": (4, 1)}]
    world = staged(
        *({"when": when, "message": "x"} for when in causes),
        picture="#####\n#@..T\n#####",
        areas=(),
        pickups=[{"type": "blue_key", "at": (3.5, 1.5)}],
    )
    events = run(world, 40) + run(world, 40, forward=1) + run(world, use=True)
    assert [event["trigger"] for event in only(events, "trigger")] == [0, 1, 2]
    assert ticks_of(events, "trigger")[0] == 30


def test_wounded_and_dead_wait_for_the_whole_tag_children_included():
    causes = [{"wounded": "guards"}, {"dead": "guards"}]
    world = staged(*({"when": c, "message": "x"} for c in causes), enemies=[guards(2, type="crab")])
    fired = []
    while living := [foe for foe in world.enemies if foe.alive]:
        kill(world, living[0])
        fired += [(len(living), event["trigger"]) for event in only(run(world), "trigger")]
    assert fired == [(4, 0), (1, 1)]


def test_a_repeating_wave_brings_its_dead_back_and_the_list_does_not_grow():
    waves = [
        {"when": {"time": 0}, "spawn": "guards"},
        {"when": {"dead": "guards"}, "spawn": "guards", "repeat": True},
    ]
    world = staged(*waves, enemies=[guards(waiting=True)], exit="clear")
    for _ in range(3):
        assert exit_obstacle(world) == "Kill them all: 3 left"
        assert len(only(run(world, 40), "spawn")) == len(world.enemies) == 3
        for foe in world.enemies:
            kill(world, foe)
        run(world)


def test_a_boss_that_has_not_come_is_not_dead():
    trigger = {"when": {"enter": "nave"}, "spawn": "guards"}
    picture = hall().replace("#\n", "X\n", 2)
    world = staged(
        trigger, picture=picture, enemies=[guards(1, waiting=True, boss=True)], exit="boss"
    )
    assert exit_obstacle(world) and objective(world).text == "Find the boss"


def test_no_arrival_lands_in_a_body_even_one_that_steps_onto_its_mark():
    cast = [enemy("giant", [(8.5, 4.5)] * 3, None, tag="guards", waiting=True)]
    world = staged({"when": {"time": 0}, "spawn": "guards"}, enemies=cast, god=True)
    run(world, 10)
    world.player.at = (8.5, 4.5)
    for _ in range(3):
        arrived = world.enemies[wait_for(world, "spawn")["enemy"]]
        assert math.dist(arrived.at, world.player.at) >= 1
        if all(foe.alive for foe in world.enemies):
            break
    for one, other in combinations(world.enemies, 2):
        assert max(abs(a - b) for a, b in zip(one.at, other.at, strict=True)) >= 1.4 - 1e-6


def test_max_alive_feeds_a_wave_in():
    world = staged(
        {"when": {"time": 0}, "spawn": "guards"}, enemies=[guards(4, waiting=True, max_alive=2)]
    )
    assert len(only(run(world, 200), "spawn")) == 2
    kill(world, world.enemies[0])
    assert len(only(run(world, 200), "spawn")) == 1


def test_wake_sets_sleepers_on_the_player():
    cast = [enemy("imp", (18.5, 1.5), tag="guards")]
    world = staged({"when": {"time": 1}, "wake": "guards"}, enemies=cast)
    run(world, 59)
    assert world.enemies[0].state == "dormant"
    run(world, 2)
    assert (world.enemies[0].state, world.enemies[0].lkp) == ("hunting", world.player.at)


@pytest.mark.parametrize("tile", "#2=_RS")
def test_open_clears_a_way_and_close_puts_back_what_was_there(tile):
    world = staged(
        {"when": {"time": 0}, "open": (2, 1)},
        {"when": {"time": 1}, "close": [(2, 1)]},
        picture=f"#####\n#@{tile}.#\n#####",
        areas=(),
    )
    run(world, 30)
    assert not world.grid.player_walls.solid(2, 1)
    run(world, 32)
    assert world.grid.player_walls.solid(2, 1) and world.grid.tile((2, 1)) == tile


def test_no_wall_closes_on_anyone():
    cells = [(1, 4), (9, 4)]
    world = staged({"when": {"time": 0}, "close": cells}, enemies=[enemy("imp", (9.5, 4.5))])
    run(world, 30)
    assert all(map(world.grid.is_floor, cells))
    run(world, 30, forward=1)
    assert [world.grid.is_floor(cell) for cell in cells] == [False, True]


PADS = [{"name": n, "from": (x, 4), "to": (x, 4)} for n, x in (("a", 3), ("b", 15))]
BOTH_WAYS = [
    {"when": {"enter": name}, "teleport": (x, 4.5), "repeat": True}
    for name, x in (("a", 15.5), ("b", 3.5))
]


def test_two_teleporters_that_face_each_other_pass_the_player_once():
    world = staged(*BOTH_WAYS, areas=PADS)
    assert wait_for(world, "teleport", command={"forward": 1})["at"] == [15.5, 4.5]
    assert not only(run(world, 100) + run(world, 20, forward=1), "teleport")
    assert wait_for(world, "teleport", command={"forward": -1})["at"] == [3.5, 4.5]


def test_a_teleport_steps_aside_for_a_body():
    world = staged(*BOTH_WAYS, areas=PADS, enemies=[enemy("giant", (15.5, 4.5))])
    wait_for(world, "teleport", command={"forward": 1})
    assert 0.95 <= math.dist(world.player.at, world.enemies[0].at) < 2


def test_a_game_saved_at_any_tick_goes_on_the_same():
    world = staged(
        {"when": {"enter": "nave"}, "spawn": "guards", "close": [(4, 4)]},
        enemies=[guards(waiting=True)],
        props=[{"type": "keg", "at": [(15.5, 4.5), (16.5, 5.5)]}],
        missiles=True,
        weapons=["rocket"],
        chase=1,
    )
    for _ in range(150):
        twin = copy_of(world)
        assert run(twin, forward=0.8, fire=True) == run(world, forward=0.8, fire=True)
        assert twin == world
    run_until(world, lambda: not world.kegs, fire=True)


@pytest.mark.parametrize(
    ("seconds", "fires_on"),
    [(0, [1, 2, 3, 4]), (0.01, [1, 2, 3, 4]), (0.02, [2, 4]), (0.05, [3])],
)
def test_a_repeating_timer_fires_at_each_multiple_however_short_it_is(seconds, fires_on):
    world = staged({"when": {"time": seconds}, "message": "x", "repeat": True})
    assert ticks_of(run(world, 4), "trigger") == fires_on


def test_a_repeating_trigger_fires_for_pickups_taken_on_one_tick_after_another():
    world = staged(
        {"when": {"pickup": "shard"}, "message": "x", "repeat": True},
        picture="#####\n#@..#\n#####",
        areas=(),
        pickups=[{"type": "shard", "at": [(2.5, 1.5), (2.575, 1.5)]}],
    )
    events = run(world, 20, forward=1)
    first, second = ticks_of(events, "pickup")
    assert second == first + 1
    assert ticks_of(events, "trigger") == [first, second]
