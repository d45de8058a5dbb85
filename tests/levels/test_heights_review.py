"""What `check` says about levels with heights."""

from pathlib import Path

import pytest

from core.play.reach import spawn_cells
from tests.drawn import bot_run, drawn_level, enemy, level_text
from tests.random_quests import checked


def corridor(floors, row=None, **keys):
    """What `check` says of a corridor along y = 1, from x = 1, with an exit at its east end."""
    row = row or "@".ljust(len(floors), ".")
    wall = "#" * (len(floors) + 2)
    return checked(level_text(f"{wall}\n#{row}X\n{wall}", floors=f".\n.{floors}", **keys))[1]


def area(name, x, **keys):
    return {"name": name, "from": (x, 1), "to": (x, 1), **keys}


def key_at(x):
    return {"exit": "blue", "pickups": [{"type": "blue_key", "at": (x, 1.5)}]}


@pytest.mark.parametrize("floors", ["..2468", "zz6...", "642.24"])
def test_stairs_and_drops_lead_to_the_exit(floors):
    assert corridor(floors) == []


def test_a_ledge_before_the_exit_is_named_with_its_cure():
    assert corridor("...666") == [
        "the exit at [7, 1] cannot be reached; the ledge from [3, 1] to [4, 1] is 1.2 high, "
        "so add stairs that rise 0.4 at a time, or a lift that goes up"
    ]


def test_a_low_opening_is_named_with_its_cure():
    assert corridor("33....", areas=[area(None, 3, height=1.2)]) == [
        "the exit at [7, 1] cannot be reached; the opening from [2, 1] to [3, 1] is only 0.6 high, "
        "so raise the ceiling to 0.8 above the higher floor"
    ]
    assert corridor("22....", areas=[area(None, 3, height=1.2)]) == []


def test_a_window_is_no_way_through():
    (message,) = corridor("22....", "@.%...")
    assert "cannot be reached; join it to the start" in message


@pytest.mark.parametrize(
    ("floors", "to", "is_a_way"),
    [
        ("...666", 1.2, True),  # It is ridden up.
        ("...666", 0.6, False),
        ("..9...", 0, True),  # It bars the way until it is called down.
        ("66.666", 1.2, True),  # It is called up to bridge a gap.
        ("..6666", 0, False),  # It stays down for as long as it is ridden.
    ],
)
def test_a_lift_is_a_way_only_where_it_can_carry_the_player(floors, to, is_a_way):
    said = corridor(floors, lifts=[{"at": [(3, 1)], "to": to}])
    assert (said == []) == is_a_way
    assert is_a_way or "cannot be reached" in said[0]


@pytest.mark.parametrize(("speed", "is_a_way"), [(1.5, True), (8, False)])
def test_the_player_can_run_off_a_lift_under_a_low_ceiling_unless_it_is_too_fast(speed, is_a_way):
    lifts = [{"at": [(3, 1)], "to": 2.4, "speed": speed}]
    said = corridor("cc....", lifts=lifts, areas=[area(None, 4, height=1.6)])
    assert (said == []) == is_a_way


@pytest.mark.parametrize(("plate", "is_a_way"), [(2, True), (6, False)])
def test_a_bridge_is_a_way_if_its_trigger_can_be_set_off(plate, is_a_way):
    trigger = {"when": {"enter": "plate"}, "move": {"area": "bridge", "to": 1.2}}
    said = corridor("666.66", areas=[area("plate", plate), area("bridge", 4)], triggers=[trigger])
    assert (said == []) == is_a_way


def test_a_move_that_cuts_the_way_is_warned_of():
    trigger = {"when": {"enter": "plate"}, "move": {"area": "bridge", "to": 2}}
    said = corridor(
        "......", "..@...", areas=[area("plate", 1), area("bridge", 5)], triggers=[trigger]
    )
    assert said == [
        "warning: this can leave the player where the exit can no longer be reached; "
        "add another way, or a trigger that moves the floor back"
    ]


@pytest.mark.parametrize(("last", "is_in_reach"), [("3", True), ("4", False)])
def test_an_exit_is_in_reach_over_a_ledge_of_three_notches(last, is_in_reach):
    assert (corridor("....." + last) == []) == is_in_reach


@pytest.mark.parametrize(
    ("first", "x", "is_in_reach"), [("3", 1.8, True), ("3", 1.5, False), ("4", 1.8, False)]
)
def test_a_key_is_in_reach_at_the_edge_of_a_low_ledge(first, x, is_in_reach):
    said = corridor(first + ".....", "..@...", **key_at(x))
    assert (said == []) == is_in_reach
    assert is_in_reach or "blue_key cannot be reached" in said[0]


def test_a_dead_end_gets_one_warning_that_names_the_fall_and_a_cure():
    assert corridor(".4.8cc", "....@.") == [
        "warning: after the fall from [5, 1] to [4, 1], the exit can no longer be reached; "
        "add stairs or a lift back up, or fence the edge with a grate or a window"
    ]


def test_a_lift_that_sinks_into_a_dead_end_is_warned_of():
    (message,) = corridor("..6666", "....@.", lifts=[{"at": [(3, 1)], "to": 0}])
    assert message.startswith("warning: after a ride on the lift at [3, 1], the exit can no longer")


def test_a_fall_that_leaves_the_key_behind_names_the_key():
    (message,) = corridor("666...", ".@....", **key_at(1.5))
    assert "the fall from [3, 1] to [4, 1] without the blue key, the exit" in message


def test_a_fall_that_is_a_dead_end_only_until_a_floor_has_moved_says_so():
    trigger = {"when": {"enter": "plate"}, "move": {"area": "gate", "to": 0}}
    areas = [area("plate", 1), area("gate", 5)]
    (message,) = corridor("666.9.", ".@....", areas=areas, triggers=[trigger])
    assert "the fall from [3, 1] to [4, 1] before a floor has moved, the exit" in message


def test_the_example_level_is_faultless_and_the_bot_wins_it():
    level, said = checked((Path(__file__).parents[2] / "examples/heights.toml").read_text("utf-8"))
    assert said == []
    assert bot_run(level).outcome == "exit"


def test_a_key_in_a_dead_end_is_refused():
    (message,) = corridor("..6666", "....@.", **key_at(1.5))
    assert message.startswith("the exit at [7, 1] cannot be reached, in whatever order")


@pytest.mark.parametrize(("first", "is_hidden"), [("4", False), ("k", True)])
def test_an_enemy_that_must_die_is_warned_of_if_the_ground_hides_it(first, is_hidden):
    said = corridor(first * 3 + "...", "i...@.", i=enemy("imp"), exit="clear")
    assert [message[:42] for message in said] == is_hidden * [
        "warning: the imp at [1.5, 1.5] has to die,"
    ]


def test_enemies_are_placed_at_random_only_where_the_player_can_go():
    level = drawn_level("########\n#..@...X\n########", floors=".\n.99..2.")
    assert spawn_cells(level) == [(x, 1) for x in range(3, 7)]
