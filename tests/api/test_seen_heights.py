"""What an agent knows of heights."""

import pytest

from app.scripting.observation import Observer
from core.history.trace import trace_line
from hellcast import bearing, line_of_sight, route
from tests.drawn import draw, ramp, run


def observe(world):
    return Observer().observe(world)


def test_an_observation_and_the_trace_give_heights():
    world = ramp("22.a")
    seen = observe(world)
    assert seen["floors"][1] == ".22.a."
    assert seen["player"]["z"] == trace_line(world, [])["player"]["z"] == 0.4


@pytest.mark.parametrize(("floors", "sees"), [("..3..", True), ("..4..", False)])
def test_cover_hides_an_enemy_and_a_point(floors, sees):
    seen = observe(ramp(floors, "@...i", i="imp"))
    assert bool(seen["enemies"]) is sees
    assert line_of_sight(seen, (5.5, 1.5)) is sees


@pytest.mark.parametrize(("floors", "found"), [("..24", True), ("a...", True), ("..33", False)])
def test_a_route_climbs_stairs_and_drops_but_scales_no_ledge(floors, found):
    assert bool(route(observe(ramp(floors)), "X")) is found


def test_a_route_keeps_out_of_an_opening_that_is_too_low():
    world = ramp("33..", areas=[{"from": [3, 1], "to": [4, 1], "height": 1.2}])
    assert route(observe(world), "X") == []


def test_an_agent_that_follows_its_route_rides_a_lift_to_the_exit():
    world = draw(
        "#######\n#@....#\n#.....X\n#######",
        floors=".\n....aa\n...aaa",
        lifts=[{"at": [[3, 1]], "to": 2}],
    )
    observer = Observer()
    while world.outcome == "playing" and world.tick < 600:
        seen = observer.observe(world)
        run(world, forward=1, turn=max(-1, min(1, bearing(seen, route(seen, "X")[0]) / 4)))
    assert world.outcome == "exit"
