"""The Descent's screens, at 80x24."""

from dataclasses import replace

import pytest

from app.descent.words import healing_now, who_is_cursed
from app.play.places import Game, Title
from app.screens.descent.choosing import ChoosingScreen
from app.screens.descent.game import DescentScreen
from app.screens.descent.lore import all_boons_and_curses
from app.screens.descent.summary import BestRuns, RunSummary, ShareMenu
from app.screens.menus.menu import Choice, do_nothing
from app.storage.descent_table import Result, record_result
from core.catalog.descent.boons import BOONS
from core.catalog.descent.course import Course, Step, Way
from core.catalog.descent.curses import CURSES
from core.catalog.descent.rewards import REWARDS
from core.simulation import new_world
from tests.app.descent.short_runs import begin, die, first_offer, reach_exit, short_level
from tests.app.piloting import playing, showing
from tests.drawn import drawn_level
from widgets.base.text_panel import width_of
from widgets.descent.emblems import emblem
from widgets.hud.boons import boon_line


def labels(player):
    return [option.prompt.plain for option in player.screen.options.options]


async def test_continuing_choosing_dying_and_reviewing():
    saved = begin()
    reach_exit(saved)
    saved.close()
    step = first_offer(saved.course)
    async with showing(Title(), graphics="glyphs") as player:
        await player.choose("Continue")
        await player.wait(90)
        assert isinstance(player.screen, ChoosingScreen) and "Depth 1 cleared" in player.text
        await player.press("enter", "2", ticks=30)
        assert f"Curse: {CURSES[step.way.curse].name}" in player.text
        assert "go down" in "".join(player.lines)
        await player.press("enter")
        session = player.screen.session
        assert session.course.steps == (step,)
        await player.press("f9", ticks=12)
        assert "no quick load" in player.text
        assert BOONS[step.boon].name in player.screen.panels.boon_bar.text

        die(session)
        await player.wait(100)
        assert isinstance(player.screen, RunSummary) and "Killed by the cyberdemon" in player.text
        await player.choose("See why you died")
        assert player.screen.viewer.selected == 1
        await player.press("escape")
        await player.choose("Leave")
        await player.choose("Best runs")
        assert "died on depth 2" in labels(player)[0]


async def test_giving_up_asks_first_and_a_new_run_follows():
    session = begin()
    async with showing(Game(session), graphics="glyphs") as player:
        await player.press("escape")
        assert not [label for label in labels(player) if "Quick" in label or "Restart" in label]
        await player.choose("Give up this run")
        assert session.result is None
        await player.choose("Give up")
        await player.wait()
        assert "Your first run" in player.text and "Your best run" not in player.text
        await player.choose("New run")
        assert isinstance(player.screen, DescentScreen) and player.screen.session is not session
        player.screen.close()


async def test_death_in_endless_mode_offers_a_new_run():
    async with playing(short_level(0, 3), mode="endless", number=3) as player:
        session = player.screen.session
        die(session)
        await player.wait(100)
        assert labels(player)[:2] == ["New run, on new levels", "Go back to the start of depth 3"]
        await player.press("enter")
        assert (session.run.number, session.world.outcome) == (1, "playing")


@pytest.mark.parametrize("count", [1, 12])
def test_what_is_held_fits_one_line(count):
    steps = tuple(Step(name, Way("gravecallers", "plates")) for name in list(BOONS)[:count])
    world = new_world(replace(short_level(0, 1), course=Course(0, steps=steps)))
    line = boon_line(world, 78)
    assert width_of(line) <= 78
    assert all(step.boon.capitalize()[:3] in "".join(span.text for span in line) for step in steps)


def test_every_boon_has_an_emblem_of_its_own():
    drawn = {tuple(line[0].text for line in emblem(name, 0)) for name in BOONS}
    assert len(drawn) == len(BOONS)
    assert {(len(rows), len(row)) for rows in drawn for row in rows} == {(4, 9)}


def test_each_row_of_boons_and_curses_says_something_of_its_own():
    menu = all_boons_and_curses(None)
    notes = {choice.note for choice in menu.choices()}
    assert len(notes) == len(BOONS) + len(CURSES)
    assert max(map(len, notes)) <= menu.NARROWEST - len("| Gravecallers    |") - 2


@pytest.mark.parametrize(
    ("curse", "words"),
    [
        ("keen_ears", "Cursed: every monster"),
        ("pack_hunters", "Cursed: demon"),
        ("spite", "Cursed: all but demon"),
    ],
)
def test_a_way_says_in_full_who_is_cursed(curse, words):
    level = drawn_level("@...abc", a="demon", b="caco", c="baron")
    assert who_is_cursed(CURSES[curse], level, "normal") == words


async def test_a_run_s_screens_fit_the_smallest_window():
    steps = tuple(Step(name, Way("gravecallers", "plates")) for name in list(BOONS)[:9])
    course = Course(123456789, steps=steps)
    figures = {"ticks": 54_000, "kills": 412, "date": "2031-04-17", "replay": "run-1.replay"}
    won = Result(id=1, course=course, difficulty="nightmare", outcome="won", **figures)
    record_result(won)
    session = begin()
    async with showing(Title(), size=(40, 12), graphics="glyphs") as player:
        for screen, words in (
            (RunSummary(won, None, [Choice("New run", do_nothing)]), "15:00, 412 kills"),
            (BestRuns(None), "1  won  15:00  412 kills"),
            (ShareMenu(won, None), "[##########] won"),
            (all_boons_and_curses(None), "pierce every monster"),
            (ChoosingScreen(session, do_nothing, do_nothing), "Choose a boon (1 of 3)"),
        ):
            await player.app.push_screen(screen)
            await player.wait()
            shown = "\n".join(player.lines)
            assert words in shown and " move  " in shown and "╯" in shown
    session.close()


@pytest.mark.parametrize(
    ("reward", "hp", "words"),
    [
        ("feast", 10, "You have all your HP already."),
        ("rations", 14, "You have all your HP already."),
        ("feast", 3, "It heals 7 HP now."),
        ("bandages", 9, "It heals 1 HP now."),
        ("bandages", 6, ""),
        ("plates", 10, ""),
    ],
)
def test_a_way_says_when_its_healing_would_be_wasted(reward, hp, words):
    assert healing_now(REWARDS[reward], hp) == words
