"""Doors, secret walls, switches and the exit."""

import pytest

from tests.drawn import draw, enemy, only, run, run_until

SWITCHED = """
    T@....
    ###.##
"""


def key(colour):
    return [{"type": f"{colour}_key", "at": [0.5, 0.5]}]


def press(world):
    return run(world, use=True) + run(world)


def test_using_a_door_opens_it_in_15_ticks_and_it_stays_open():
    world = draw("@D.")
    assert only(run(world, 14, use=True), "door", at=[1, 0])
    assert world.grid.walls.solid(1, 0)
    run(world)
    assert not world.grid.walls.solid(1, 0)
    press(world)
    run(world, 600)
    assert not world.grid.walls.solid(1, 0)


def test_walking_into_a_door_opens_both_its_leaves():
    world = draw("@.D.\n..D.")
    run(world, 70, forward=1)
    assert world.player.at[0] == pytest.approx(3.75)
    assert not world.grid.walls.solid(2, 1)


@pytest.mark.parametrize(("tile", "colour"), [("B", "blue"), ("R", "red"), ("Y", "yellow")])
@pytest.mark.parametrize("held", ["blue", "red", "yellow"])
def test_a_locked_door_needs_its_own_key_and_names_it(tile, colour, held):
    world = draw(f"@.{tile}.", pickups=key(held))
    messages = [event["message"] for event in only(run(world, 90, forward=1), "locked")]
    assert (world.player.at[0] > 3) == (held == colour)
    assert messages == ([] if held == colour else [f"This door needs the {colour} key"])


@pytest.mark.parametrize("kind", ["imp", "stalker"])
def test_enemies_never_open_a_door(kind):
    world = draw("@De.", e=enemy(kind, state="aware"))
    run(world, 300)
    assert world.grid.walls.solid(1, 0)
    assert world.enemies[0].at[0] >= 2.3 - 1e-6


def test_an_opened_door_lets_sight_bodies_and_shots_through():
    world = draw("@D..i", i=enemy("imp", hp=2), chase=3)
    run(world, 15, use=True)
    assert only(run(world, fire=True), "enemy_hit")
    assert only(run(world, 120), "player_hit")


def test_a_secret_wall_opens_by_use_only_and_counts_once():
    world = draw("@S.\n.S.")
    assert run(world, 30, forward=1) == []
    events = press(world) + press(world) + run(world, 60, forward=1)
    assert len(only(events, "secret")) == world.tally.secrets == 1
    assert world.player.at[0] > 2


def test_a_switch_toggles_walls_once_per_press_however_long_it_is_held():
    world = draw(SWITCHED, facing=180, switches=[{"at": [0, 0], "toggles": [[4, 0], [4, 1]]}])
    run(world, 30, use=True)
    assert world.grid.rows == ["T@..#.", "###..#"]
    run(world)
    press(world)
    assert world.grid.rows == ["T@....", "###.##"]


def test_a_cell_listed_twice_is_toggled_once():
    world = draw(SWITCHED, facing=180, switches=[{"at": [0, 0], "toggles": [[4, 1], [4, 1]]}])
    press(world)
    assert not world.grid.walls.solid(4, 1)


def test_a_wall_waits_to_rise_until_the_player_is_out_of_its_cell():
    world = draw(SWITCHED, facing=180, switches=[{"at": [0, 0], "toggles": [[1, 0]]}])
    press(world)
    run_until(world, lambda: world.grid.walls.solid(1, 0), forward=-1)
    assert 2.25 <= world.player.at[0] < 2.33


def test_a_wall_waits_to_rise_until_an_enemy_is_out_of_its_cell():
    switches = [{"at": [0, 0], "toggles": [[5, 0]]}]
    world = draw("T@...i", i="imp", facing=180, switches=switches)
    press(world)
    run_until(world, lambda: world.grid.walls.solid(5, 0))
    assert world.enemies[0].at[0] == pytest.approx(4.7, abs=0.02)


def test_a_second_press_calls_off_a_wall_that_is_waiting():
    world = draw(SWITCHED, facing=180, switches=[{"at": [0, 0], "toggles": [[1, 0]]}])
    press(world)
    press(world)
    run(world, 30, forward=-1)
    assert not world.grid.walls.solid(1, 0)


@pytest.mark.parametrize("command", [{"forward": 1}, {"use": True}])
def test_an_open_exit_is_taken_by_walking_into_it_or_using_it(command):
    world = draw("@X")
    assert only(run(world, 10, **command), "exit")
    assert world.outcome == "exit"


@pytest.mark.parametrize("colour", ["blue", "red", "yellow"])
def test_an_exit_can_wait_for_a_key(colour):
    world = draw(".@X", exit=colour, pickups=key(colour))
    assert colour in only(press(world), "locked")[0]["message"]
    run(world, 10, forward=-1)
    run(world, 30, forward=1)
    assert world.outcome == "exit"


@pytest.mark.parametrize(("rule", "shots"), [("boss", 1), ("clear", 2)])
def test_an_exit_can_wait_for_the_boss_or_for_everyone(rule, shots):
    world = draw("X@...bi", b=enemy("imp", boss=True), i="imp", exit=rule, weapons=["chaingun"])
    for _ in range(shots):
        run(world, 10, forward=-1)
        assert world.outcome == "playing"
        run(world, fire=True)
    run(world, forward=-1)
    assert world.outcome == "exit"
