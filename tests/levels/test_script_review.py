"""What `check` says of areas, tags and triggers."""

import pytest

from levels.problems import BadFileError
from levels.reader import review_level
from levels.toml.document import parse_document
from tests.core.bot.test_places import LEVELS
from tests.drawn import enemy, level_text

ROOMS = """
    ###########
    #.@.....#.X
    ###.#######
    ###.#######
    ###########
"""
AREAS = [
    {"name": "hall", "from": (5, 1), "to": (7, 1)},
    {"name": "nook", "from": (3, 3), "to": (3, 3)},
]
OPENS = {"when": {"enter": "hall"}, "open": [(8, 1)]}
LATE = enemy("imp", (6.5, 1.5), tag="late", waiting=True)


def said(picture=ROOMS, **keys):
    try:
        return "\n".join(review_level(parse_document(level_text(picture, **keys), "f"))[1])
    except BadFileError as error:
        return f"refused {error}"


@pytest.mark.parametrize("name", LEVELS)
def test_what_the_bot_can_finish_passes(name):
    assert said(LEVELS[name][0], **LEVELS[name][1]) == ""


@pytest.mark.parametrize("tile", "=_")
def test_a_grate_or_a_pit_bars_the_way(tile):
    assert "cannot be reached" in said(f"######\n#@.{tile}.X\n######")


def test_so_does_a_solid_prop():
    props = [{"type": "column", "at": (3.5, 1.5), "solid": True}]
    assert "cannot be reached" in said("######\n#@...X\n######", props=props)


def test_a_way_that_only_one_order_of_triggers_leaves_open_is_found():
    triggers = [
        {"when": {"enter": "nook"}, "open": [(8, 1)]},
        {"when": {"enter": "hall"}, "close": [(4, 1)]},
    ]
    assert said(areas=AREAS, triggers=triggers) == ""
    key = {"pickups": [{"type": "red_key", "at": (7.5, 1.5)}], "exit": "red"}
    triggers[0]["close"] = [(4, 1)]
    assert "whatever order" in said(areas=AREAS, triggers=triggers, **key)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"triggers": [OPENS | {"teleport": (1.5, 1.5), "repeat": True}]}, "whatever order"),
        ({"triggers": [OPENS], "enemies": [LATE], "exit": "clear"}, "never comes"),
        (
            {
                "triggers": [OPENS | {"when": {"dead": "x"}}],
                "enemies": [enemy("imp", (9.5, 1.5), tag="x")],
            },
            "cannot be reached",
        ),
        ({"triggers": [OPENS | {"when": {"enter": "hal"}}]}, 'did you mean "hall"'),
        ({"triggers": [OPENS | {"spawn": "late"}]}, 'tag = "late"'),
        ({"triggers": [OPENS | {"when": {}}]}, "just one cause"),
        ({"triggers": [OPENS | {"when": {"time": 1, "enter": "hall"}}]}, "just one cause"),
        ({"triggers": [OPENS | {"when": {"switch": (0, 0)}}]}, "no switch at [0, 0]"),
        ({"triggers": [OPENS | {"open": [(80, 1)]}]}, "off the map"),
        ({"triggers": [OPENS | {"teleport": (0.5, 0.5)}]}, "does not fit"),
        ({"triggers": [OPENS | {"close": [(10, 1)]}]}, "a switch or an exit"),
        ({"areas": [{"from": (0, 0), "to": (11, 1)}]}, "off the map"),
        ({"areas": [{"from": (0, 0)}]}, '"to" is missing'),
        ({"areas": [AREAS[0] | {"height": 0.5}]}, "from 1.2 to 16"),
        ({"areas": [AREAS[0] | {"theme": "cript"}]}, '"crypt"'),
        ({"enemies": [{"type": "imp", "count": 4, "in": "hall"}]}, "no room"),
        ({"enemies": [{"type": "imp", "at": (5.5, 1.5), "in": "hall"}]}, "remove one"),
        ({"props": [{"type": "keg", "at": (2.5, 1.5)}]}, "on the start"),
        ({"areas": [AREAS[0]] * 257}, "limit of 256"),
    ],
)
def test_a_fault_is_refused_with_its_cause(keys, words):
    text = said(**{"areas": AREAS} | keys)
    assert text.startswith("refused") and words in text


@pytest.mark.parametrize(
    ("trigger", "keys", "words"),
    [
        ({"when": {"time": 1}}, {}, "does nothing"),
        ({"when": {"pickup": "cloak"}, "message": "x"}, {}, "never go off"),
        ({"when": {"time": 1}, "open": [(1, 1)]}, {}, "already floor"),
        ({"when": {"time": 1}, "close": [(0, 0)]}, {}, "already shut"),
        ({"when": {"enter": "nook"}, "teleport": (3.5, 3.5)}, {}, "leads back"),
        (
            {"when": {"time": 1}, "spawn": "late"},
            {"enemies": [LATE | {"waiting": False}]},
            "waiting = true",
        ),
        ({"when": {"time": 1}, "message": "x"}, {"enemies": [LATE]}, "never comes"),
        (OPENS, {"areas": [*AREAS, {"from": (0, 0), "to": (5, 0)}]}, "all wall"),
    ],
)
def test_a_futility_is_a_warning(trigger, keys, words):
    text = said(**{"areas": AREAS, "triggers": [OPENS, trigger]} | keys)
    assert "warning" in text and words in text and not text.startswith("refused")
