"""The searching that all enemies share."""

from core.navigation.planner import NODES_PER_TICK, request_route, serve_requests
from tests.drawn import draw, enemy, hall


def test_those_that_wait_for_a_route_are_served_in_the_order_that_they_asked():
    world = draw(hall(), enemies=[enemy("stalker", (15.5, y + 0.5)) for y in (1, 4, 7)])
    world.search_credit = 0
    for number in (1, 2, 0):
        world.enemies[number].journey.goal = (3.5, 4.5)
        request_route(world, world.enemies[number])
    world.events.clear()
    serve_requests(world)
    assert [event["enemy"] for event in world.events] == [1, 2, 0]


def test_unused_credit_is_not_saved_up_for_one_slow_tick():
    world = draw(hall())
    for _ in range(3):
        serve_requests(world)
    assert world.search_credit == NODES_PER_TICK
