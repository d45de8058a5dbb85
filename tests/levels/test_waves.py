"""What `check` says of triggers that bring back the enemies for whom the exit waits."""

import pytest

from core.combat.death import kill
from core.play.goals import exit_obstacle
from levels.problems import BadFileError
from levels.reader import review_level
from levels.toml.document import parse_document
from tests.drawn import draw, enemy, level_text, run

CORRIDOR = """
    ############
    #@.........X
    ############
"""
FIRST_WAVE = {"when": {"time": 1}, "spawn": "a"}


def waiting(tag, x=4.5, kind="imp", **keys):
    return enemy(kind, (x, 1.5), tag=tag, waiting=True, **keys)


def again(tag, **when):
    return {"when": when, "spawn": tag, "repeat": True}


def said(**keys):
    try:
        _, warnings = review_level(parse_document(level_text(CORRIDOR, **keys), "f"))
    except BadFileError as error:
        return f"refused {error}"
    return "\n".join(warnings)


ENDLESS = {
    "itself": ("clear", [waiting("a")], [again("a", dead="a")]),
    "each other": (
        "clear",
        [waiting("a"), waiting("b", 6.5)],
        [again("b", dead="a"), again("a", dead="b")],
    ),
    "a boss": ("boss", [waiting("a", boss=True)], [again("a", dead="a")]),
    "dead when wounded": ("clear", [waiting("a")], [again("a", wounded="a")]),
    "on every tick": ("clear", [waiting("a")], [again("a", time=0.01)]),
}
WINNABLE = {
    "an open exit": ("open", [waiting("a")], [again("a", dead="a")]),
    "two waves": ("clear", [waiting("a")], [again("a", dead="a") | {"repeat": False}]),
    "a chain": ("clear", [waiting("a"), waiting("b", 6.5)], [again("b", dead="a")]),
    "a boss's guards": (
        "boss",
        [waiting("a"), enemy("baron", (8.5, 1.5), boss=True)],
        [again("a", dead="a")],
    ),
    "a guard left alive": (
        "boss",
        [waiting("a", boss=True), waiting("a", 6.5)],
        [again("a", dead="a")],
    ),
    "a child left alive": ("boss", [waiting("a", kind="crab", boss=True)], [again("a", dead="a")]),
    "wounded, then killed": ("clear", [waiting("a", kind="baron")], [again("a", wounded="a")]),
    "a long lull": ("clear", [waiting("a")], [again("a", time=20)]),
}


def keys_of(case):
    exit_rule, enemies, triggers = case
    return {"exit": exit_rule, "enemies": enemies, "triggers": [FIRST_WAVE, *triggers]}


@pytest.mark.parametrize("name", ENDLESS)
def test_waves_that_never_end_are_refused_once_and_the_trigger_is_named(name):
    text = said(**keys_of(ENDLESS[name]))
    assert text.startswith("refused") and text.count("the exit") == 1
    assert "the exit never opens" in text
    assert "triggers[1].repeat" in text or "triggers[2].repeat" in text


@pytest.mark.parametrize("name", ENDLESS)
def test_in_play_their_exit_really_never_opens(name):
    world = draw(CORRIDOR, chase=0, god=True, **keys_of(ENDLESS[name]))
    for _ in range(200):
        for foe in world.enemies:
            if foe.alive:
                kill(world, foe)
        run(world)
        assert exit_obstacle(world)
    assert world.tally.kills > len(world.enemies)


@pytest.mark.parametrize("name", WINNABLE)
def test_waves_that_can_be_outlasted_pass(name):
    assert said(**keys_of(WINNABLE[name])) == ""


def test_waves_with_hardly_a_lull_are_a_warning():
    text = said(**keys_of(("clear", [waiting("a")], [again("a", time=0.5)])))
    assert "warning" in text and "hardly opens" in text and not text.startswith("refused")


@pytest.mark.parametrize(("closed", "refused"), [([], False), ([(7, 1)], True)])
def test_a_wave_that_comes_back_behind_a_wall_seals_the_exit(closed, refused):
    text = said(
        exit="clear",
        areas=[{"name": "porch", "from": (9, 1), "to": (10, 1)}],
        enemies=[waiting("a")],
        triggers=[FIRST_WAVE, again("a", enter="porch") | {"close": closed}],
    )
    assert ("no way back" in text) if refused else (text == "")
