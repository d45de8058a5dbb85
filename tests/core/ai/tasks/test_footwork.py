"""Flee, keep_distance, strafe, take_cover, flank and patrol."""

import math

import pytest

from core.ai.why import explain
from core.geometry import bearing, turn_between
from tests.drawn import draw, enemy, hall, only, run, run_until, wait_for

DEMON = {"attack": 20, "demon_chase": 10, "demon_hunt": 5, "wander": 1}
PILLAR = """
    ##############
    #............#
    #........##..#
    #.@...c..##..#
    #............#
    #............#
    ##############
"""


def cast(picture, task, priority=30, base="caco", when=None, **keys):
    kind = {"tasks": DEMON | {task: priority}, "when": when and {task: when}, "speed": 1.0}
    world = draw(picture, god=True, chase=3, types={base: kind}, **{"c": base} | keys)
    return world, world.enemies[0]


def reason(world, foe, key):
    return next(verdict.reason for verdict in explain(world, foe) if verdict.key == key)


def test_flee_goes_out_of_sight_once_hurt_and_stays_there():
    world, caco = cast(PILLAR, "flee", when={"hp_below": 0.5})
    run(world, 5)
    assert caco.task == "attack"
    caco.hp = 1
    events = run(world, 400)
    assert (caco.task, caco.phase, caco.sees) == ("flee", "hiding", False)
    assert not only(events, "bolt")


def test_flee_when_cornered_lets_the_next_task_run():
    world, caco = cast("#######\n#@...c#\n#######", "flee")
    wait_for(world, "bolt", limit=60)
    assert reason(world, caco, "flee") == "cornered"


def test_keep_distance_backs_off_facing_you_and_then_fights():
    world, caco = cast(hall().replace("@..", "@.c"), "keep_distance", when={"closer_than": 6})
    for _ in range(40):
        run(world)
        assert abs(turn_between(caco.facing, math.pi)) < 1e-6
    wait_for(world, "bolt")
    assert world.distance_to_player(caco) == pytest.approx(6, abs=0.1)


def test_keep_distance_against_a_wall_fights():
    world, caco = cast("#####\n#@.c#\n#####", "keep_distance")
    wait_for(world, "bolt", limit=60)
    assert reason(world, caco, "keep_distance") == "no room behind"


@pytest.mark.parametrize("priority", [15, 30])
def test_strafe_circles_between_attacks(priority):
    world, caco = cast(hall(20, 17, (8, 8)).replace("@.....", "@....c"), "strafe", priority)
    world.player.start("immunity", 99)
    wait_for(world, "bolt")
    wait_for(world, "bolt", limit=110)
    assert world.distance_to_player(caco) == pytest.approx(5, abs=0.01)
    assert abs(bearing(world.player.at, caco.at)) > 0.5


def test_take_cover_hides_for_the_cooldown_and_comes_back():
    kind = {"tasks": DEMON | {"take_cover": 15}, "speed": 1.0, "cooldown": 4}
    world = draw(PILLAR, c="caco", god=True, chase=3, types={"caco": kind})
    caco = world.enemies[0]
    wait_for(world, "bolt")
    run_until(world, lambda: not caco.sees, limit=200)
    assert caco.task == "take_cover"
    wait_for(world, "bolt", limit=500)


@pytest.mark.parametrize(("priority", "spread_out"), [(15, True), (2, False)])
def test_flank_comes_from_a_side_that_no_ally_uses(priority, spread_out):
    pack = [enemy("demon", (x, 8.5)) for x in (16.5, 17.5, 18.5)]
    world, _ = cast(hall(20, 17, (8, 8)), "flank", priority, "demon", enemies=pack)
    world.player.start("immunity", 99)
    sides = {}
    for _ in range(500):
        run(world)
        near = (demon for demon in world.enemies if world.distance_to_player(demon) < 2.5)
        sides = {demon.id: bearing(world.player.at, demon.at) for demon in near} | sides
    assert len(sides) == 3
    assert (max(map(abs, sides.values())) > 1.2) == spread_out


def test_flank_alone_has_nothing_to_do():
    world, demon = cast(PILLAR, "flank", base="demon")
    run(world, 5)
    assert (demon.task, reason(world, demon, "flank")) == (
        "demon_chase",
        "no ally is after its target",
    )


def test_patrol_walks_its_own_waypoints_round_walls_until_it_sees_you():
    picture = """
        ############
        #..........#
        #.c..#.....#
        #....#.....#
        ############
        #@.........#
        ############
    """
    points = [(8.5, 3.5), (2.5, 3.5), (2.5, 1.5)]
    world, imp = cast(picture, "patrol", 2, "imp", c=enemy("imp", state=None, patrol=points))
    for point in points * 2:
        run_until(world, lambda point=point: math.dist(imp.at, point) < 0.35, limit=300)
    world.player.at = (4.5, 1.5)
    run(world, 2)
    assert imp.task == "demon_chase"
