"""Each action describes itself truly, since the checks and the bot rely on the description."""

from dataclasses import fields

import pytest

from core.script.actions import perform
from core.trigger import ACTIONS, Action, Cause, Change, FloorMove, Trigger
from tests.drawn import draw, enemy, run

ROOM = """
    ########
    #@..#..#
    #......#
    ########
"""
OTHER_KEYS = ("when", "message", "repeat", "delay", "below")
EXAMPLES = {
    "rest": True,
    "open": [(4, 1)],
    "close": [(4, 2)],
    "spawn": "late",
    "wake": "late",
    "teleport": (2.5, 2.5),
    "move": {"area": "dais", "to": 0.4, "seconds": 0.5},
    "secret": True,
    "checkpoint": True,
}


def test_every_action_is_a_field_of_a_trigger_and_is_carried_out():
    assert {one.name for one in fields(Trigger)} == {*OTHER_KEYS, *ACTIONS}
    for kind in ACTIONS.values():
        assert perform.dispatch(kind) is not perform.dispatch(Action)


@pytest.mark.parametrize("key", ACTIONS)
def test_an_action_changes_just_what_it_says_it_will(key):
    world = draw(
        ROOM,
        chase=0,
        areas=[{"name": "dais", "from": (5, 2), "to": (5, 2)}],
        enemies=[enemy("imp", (6.5, 1.5), tag="late", waiting=True)],
        triggers=[{"when": {"time": 0}, key: EXAMPLES[key]}],
    )
    cells = [(x, y) for x in range(8) for y in range(4)]
    was_shut = {cell for cell in cells if world.grid.player_walls.solid(*cell)}
    run(world, 40)
    is_shut = {cell for cell in cells if world.grid.player_walls.solid(*cell)}
    trigger = world.level.triggers[0]
    dais = world.ground.floor_at((5, 2))
    assert trigger.change() == Change(
        opens=tuple(was_shut - is_shut),
        shuts=tuple(is_shut - was_shut),
        spawns=tuple(world.tag_of(one) for one in world.enemies if one.alive),
        destination=None if world.player.at == world.level.start else world.player.at,
        moves=(FloorMove("dais", dais, 0.5),) if dais else (),
    )
    assert was_shut ^ is_shut <= set(trigger.named_cells())


def test_a_trigger_gathers_what_all_its_actions_name():
    trigger = Trigger(Cause(time=1), "a", "b", ((1, 1),), ((2, 2),), (3.5, 4.5))
    assert trigger.named_cells() == [(1, 1), (2, 2), (3, 4)]
    assert trigger.named_tags() == ["a", "b"]
    assert trigger.change() == Change(((1, 1),), ((2, 2),), ("a",), (3.5, 4.5))
