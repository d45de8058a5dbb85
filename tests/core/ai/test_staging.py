"""The debugger's orders, and the trace that shows their results."""

import json

import pytest

from core.catalog import CATALOG
from core.command import Spawn
from core.history.trace import trace_line
from tests.drawn import draw, facing_one, hall, only, run, wait_for


@pytest.mark.parametrize("kind", CATALOG)
def test_any_type_can_be_spawned_at_the_crosshair(kind):
    world = draw(hall())
    assert only(run(world, stage=Spawn(kind)), "spawn", enemy=0)
    assert (world.enemies[0].type.id, world.enemies[0].home) == (kind, (7.0, 4.5))


def test_spawns_line_up_without_overlapping_until_there_is_no_room():
    world = draw("@..", chase=0)
    world.player.start("cloak", 15)
    messages = [event["message"] for event in only(run(world, 4, stage="spawn:imp"), "staged")]
    assert [foe.at[0] for foe in world.enemies] == [2.5, 1.75]
    assert messages[1:3] == ["Spawned imp #1", "No room for the imp at the crosshair"]


def test_a_burrower_is_not_spawned_in_a_doorway_where_it_could_not_dig():
    world = draw("......D..\n@.....D..\n......D..", god=True)
    world.grid.opened += [(6, 0), (6, 1), (6, 2)]
    world.grid.rebuild()
    run(world, stage="spawn:snake")
    assert wait_for(world, "emerge")["enemy"] == 0


def test_a_noise_at_the_crosshair_draws_hunters_to_it():
    world, foe = facing_one("stalker", 8)
    run(world, stage="noise")
    assert (foe.state, foe.lkp) == ("hunting", (14.0, 8.5))


def test_cloak_and_god_toggle():
    world = draw(hall())
    for expected in (True, False):
        run(world, stage="cloak")
        run(world, stage="god")
        assert (world.player.concealed, world.god) == (expected, expected)


@pytest.mark.parametrize("order", ["dance", "spawn", "spawn:nobody"])
def test_an_unknown_order_does_nothing(order):
    world = draw(hall())
    assert (run(world, stage=order), world.enemies) == ([], [])


def test_the_trace_shows_task_target_route_and_search_outcome_as_json():
    world = draw("....\n@#.s", s="stalker")
    line = json.loads(json.dumps(trace_line(world, run(world))))
    (foe,) = line["enemies"]
    assert (line["tick"], line["outcome"], line["player"]["hp"]) == (1, "playing", 10)
    assert (foe["task"], foe["target"], foe["search"]) == ("chase", "player", "found")
    assert foe["lkp"] == [0.5, 1.5] and len(foe["route"]) > 1
    assert only(line["events"], "replan", enemy=0)
