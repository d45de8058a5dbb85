"""The bot, and so the compass, on every kind of ground."""

import pytest

from tests.core.bot.test_bot import watch
from tests.drawn import draw, enemy, only

PADS = [{"name": n, "from": (x, 1), "to": (x, 1)} for n, x in (("a", 3), ("b", 6))]
LEVELS = {
    "round liquid": ("#########\n#@.~~~..X\n#..~~~..#\n#.......#\n#########", {}),
    "round a pit and a post": (
        "#########\n#@._....X\n#.._....#\n#.......#\n#########",
        {"props": [{"type": "column", "at": (6.5, 1.5), "solid": True}]},
    ),
    "a keg in the way": (
        "##########\n#@.......X\n##########",
        {"props": [{"type": "keg", "at": (5.5, 1.5)}]},
    ),
    "teleporters": (
        "##########\n#@..#....X\n##########",
        {
            "areas": PADS,
            "triggers": [
                {"when": {"enter": "a"}, "teleport": (6.5, 1.5), "repeat": True},
                {"when": {"enter": "b"}, "teleport": (3.5, 1.5), "repeat": True},
            ],
        },
    ),
    "a cage to clear": (
        "###########\n#......=.i#\n#.####.####\n#@#X#.....#\n###########",
        {
            "i": enemy("imp", tag="caged"),
            "triggers": [{"when": {"dead": "caged"}, "open": [(4, 3)]}],
        },
    ),
    "a wave to call": (
        "#########\nX@......#\n#########",
        {
            "exit": "clear",
            "areas": PADS,
            "enemies": [enemy("imp", (2.5, 1.5), None, tag="late", waiting=True)],
            "triggers": [{"when": {"enter": "b"}, "spawn": "late"}],
        },
    ),
    "a switch with a trigger": (
        "###T#####\n#@...=..X\n#########",
        {"triggers": [{"when": {"switch": (3, 0)}, "open": [(5, 1)]}]},
    ),
}


@pytest.mark.parametrize("name", LEVELS)
def test_it_finds_the_way_out_unhurt(name):
    picture, keys = LEVELS[name]
    world = draw(picture, **keys)
    _, events = watch(world, 30)
    assert world.outcome == "exit" and not only(events, "player_hit")


def test_it_wades_where_there_is_no_other_way():
    world = draw("#########\n#@.~~~..X\n#########")
    watch(world, 10)
    assert world.outcome == "exit"
