import math

from core.bot import compass
from core.bot.guide import MAX_TEXT, Objective, next_goal, objective
from core.bot.routes import RouteFinder
from core.simulation import new_world
from levels.campaign import LAST_LEVEL, campaign_level
from tests.drawn import draw, enemy, run, run_until


def key(colour, x, y):
    return {"type": f"{colour}_key", "at": (x + 0.5, y + 0.5)}


def test_an_open_exit_is_the_goal_even_behind_a_door():
    found = objective(draw("#######\n#@.D..X\n#######"))
    assert (found.text, found.at) == ("Reach the exit", (6.5, 1.5))


def test_the_compass_follows_the_way_and_not_the_straight_line():
    world = draw("""
        #####
        #@#.X
        #.#.#
        #...#
        #####
    """)
    assert objective(world).via == (1.5, 3.5)


def test_the_compass_points_at_an_exit_that_is_one_step_away():
    assert objective(draw("###\n#@X\n###")).via == (2.5, 1.5)


def test_a_locked_door_sends_you_for_its_key_and_then_on():
    world = draw("#######\n#..@B.X\n#######", pickups=[key("blue", 1, 1)], facing=180)
    assert (objective(world).text, objective(world).at) == ("Find the blue key", (1.5, 1.5))
    run(world, 30, forward=1)
    assert objective(world).text == "Reach the exit"


def test_a_key_behind_another_lock_waits_for_that_one():
    keys = [key("yellow", 1, 1), key("red", 4, 1)]
    world = draw("########\n#.R@...X\n########", pickups=keys, exit="yellow")
    assert objective(world).text == "Find the red key"


def test_a_key_that_the_way_out_does_not_need_is_ignored():
    world = draw("#######\n#.B@..X\n#######", pickups=[key("blue", 4, 1)])
    assert objective(world).text == "Reach the exit"


def test_a_switch_is_the_goal_until_it_has_opened_the_way():
    switches = [{"at": (0, 1), "toggles": [(3, 1)]}]
    world = draw("######\nT@.#.X\n######", switches=switches, facing=180)
    assert (objective(world).text, objective(world).at) == ("Press the switch", (0.5, 1.5))
    run(world, use=True)
    assert objective(world).text == "Reach the exit"


def test_a_switch_that_shut_the_way_has_to_be_pressed_again():
    switches = [{"at": (0, 1), "toggles": [(3, 1)]}]
    world = draw("######\nT@...X\n######", switches=switches, facing=180)
    run(world, 2, use=True)
    assert objective(world).text == "Press the switch again"


def test_a_secret_is_not_given_away_while_there_is_a_longer_way():
    world = draw("""
        #####
        #@S.X
        #.#.#
        #...#
        #####
    """)
    assert (objective(world).text, objective(world).via) == ("Reach the exit", (1.5, 3.5))


def test_a_secret_is_pointed_out_when_it_is_the_only_way():
    found = objective(draw("######\n#@.S.X\n######"))
    assert (found.text, found.at) == ("Find the secret wall", (3.5, 1.5))


def test_a_switch_counts_even_when_its_wall_is_behind_a_secret():
    world = draw("#######\nT@.S.#X\n#######", switches=[{"at": (0, 1), "toggles": [(5, 1)]}])
    assert objective(world).text == "Press the switch"


def test_clearing_a_level_leads_to_the_enemy_that_is_nearest_on_foot():
    world = draw(
        """
        #######
        #i#@.i#
        #.#.###
        #.....X
        #######
        """,
        i="imp",
        exit="clear",
    )
    assert (objective(world).text, objective(world).at) == ("Kill them all: 2 left", (5.5, 1.5))


def test_a_boss_with_a_long_name_still_fits_the_line():
    types = {"the_unspeakable_thing_from_below": {"base": "imp"}}
    boss = enemy("the_unspeakable_thing_from_below", boss=True)
    world = draw("#######\n#@i..bX\n#######", i="imp", b=boss, exit="boss", types=types)
    assert (objective(world).text, objective(world).at) == ("Kill the boss", (5.5, 1.5))


def test_a_sandbox_points_nowhere():
    assert objective(draw("####\n#@.#\n####")) == Objective("No exit: look around")


def test_every_campaign_level_starts_with_a_short_goal_and_a_near_waypoint():
    for number in range(1, LAST_LEVEL + 1):
        world = new_world(campaign_level(number))
        found = objective(world)
        assert len(found.text) <= MAX_TEXT and "secret" not in found.text
        assert 0 < math.dist(world.player.at, found.via) <= 7


def test_the_compass_follows_its_route_and_searches_again_only_when_it_must(monkeypatch):
    key = {"type": "blue_key", "at": (7.5, 2.5)}
    world = draw("############\n#@.......###\n#........B.X\n############", pickups=[key])
    searches = []
    monkeypatch.setattr(compass, "next_goal", lambda *a: searches.append(1) or next_goal(*a))
    needle = compass.Compass()
    for at, searched in (((1.5, 1.5), 1), ((3.5, 1.5), 1), ((1.5, 2.5), 2)):
        world.player.at = at
        assert needle.objective(world) == objective(world)
        assert len(searches) == searched
    world.player.keys.append("blue")
    assert needle.objective(world).text == "Reach the exit"


def behind_a_trigger(picture, **keys):
    """Return a world whose wall at 6,1 opens when the player steps on 4,1."""
    areas = [{"name": "plate", "from": (4, 1), "to": (4, 1)}]
    triggers = [{"when": {"enter": "plate"}, "open": [(6, 1)]}]
    return draw(picture, areas=areas, triggers=triggers, **keys)


def test_a_waypoint_is_not_taken_for_the_key_that_it_leads_to():
    picture = "#########\n#@....#.X\n#########"
    found = objective(behind_a_trigger(picture, exit="red", pickups=[key("red", 7, 1)]))
    assert (found.text, found.is_waypoint) == ("Find the red key", True)
    assert (found.at, found.beyond) == ((4.5, 1.5), (7.5, 1.5))


def test_a_key_in_hand_makes_its_door_the_goal_and_the_bot_s_route_is_the_same():
    world = behind_a_trigger("#########\n#@.B..#.X\n#########", pickups=[key("blue", 1, 1)])
    run(world)
    found = objective(world)
    assert (found.text, found.at, found.steps) == ("Open the blue door", (3.5, 1.5), 2)
    assert not found.is_waypoint and next_goal(world, RouteFinder(world)).at == (4.5, 1.5)
    run_until(world, lambda: world.grid.sliding, forward=1)
    assert (objective(world).text, objective(world).is_waypoint) == ("Find a way to the exit", True)
