"""What is said of a body that cannot get on, or cannot make up its mind."""

import math

from core.ai.state import set_state
from core.ai.why import why_not_moving
from core.enemy import State
from tests.drawn import draw, enemy, facing_one, run

U_SHAPE = """
    #############
    #...........#
    #....###....#
    #......#....#
    #..i...#..@.#
    #......#....#
    #....###....#
    #...........#
    #############
"""


def stuck(picture, **keys):
    world = draw(picture, god=True, **keys)
    run(world, 400)
    return why_not_moving(world, world.enemies[0])


def test_a_gap_narrower_than_its_footprint():
    picture = """
        #########
        #...#...#
        #.g...@.#
        #...#...#
        #########
    """
    reason = stuck(picture, g=enemy("giant", state="aware"))
    assert reason == "blocked by a gap of 1 at 4,2, narrower than its 1.4"


def test_another_body():
    picture = """
        ##########
        #........#
        #.g.i..@.#
        #........#
        ##########
    """
    reason = stuck(picture, g=enemy("giant", state="aware"), i="imp", chase=0)
    assert reason == "blocked by #1 imp"


def hunting(**keys):
    world = draw(U_SHAPE, i=enemy("imp", state="aware"), god=True, types={"imp": keys}, chase=2)
    nearest = 99
    for _ in range(900):
        run(world)
        nearest = min(nearest, math.dist(world.enemies[0].at, world.player.at))
    return world, nearest


def test_a_u_shaped_wall_traps_only_what_does_not_route():
    assert hunting()[1] < 1.5
    world, nearest = hunting(routes=False)
    assert nearest > 3
    reason = why_not_moving(world, world.enemies[0])
    assert reason.startswith("blocked by the wall at 7,") and reason.endswith("routes is false")


def test_a_speed_of_nothing():
    world, imp = facing_one("imp", 6, chase=0)
    run(world, 2)
    assert why_not_moving(world, imp) == "its speed is 0"


def test_rapid_flips_are_one_line_and_push_nothing_out():
    world, imp = facing_one("imp", 6, chase=0)
    run(world, 30)
    for state in (State.HUNTING, State.AWARE) * 20:
        world.tick += 2
        set_state(world, imp, state, "flicker")
    assert [(change.cause, change.flips) for change in imp.log] == [("sight", 1), ("flicker", 40)]
