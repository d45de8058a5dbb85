"""The title screen, the settings and the help."""

import re

from app.play.places import Title
from app.screens.menus.settings import ABOUT, ABOUT_ROWS, GENERAL_ROWS, PICTURE_ROWS
from app.screens.menus.signs import SIGNS
from core.base.text import wrap
from tests.app.piloting import playing, showing
from tests.drawn import drawn_level, hall


def highlighted(game):
    return game.screen.options.highlighted_option.prompt.plain


async def test_the_title_s_highlight_stays_on_the_row_that_was_left():
    async with showing(Title(), graphics="glyphs") as game:
        for label in ("The Descent", "Lessons"):
            await game.choose(label)
            await game.press("escape")
            assert highlighted(game) == label


def test_every_setting_has_a_description_that_fits():
    assert {row.label for row in GENERAL_ROWS + PICTURE_ROWS} <= ABOUT.keys()
    assert [label for label, about in ABOUT.items() if len(wrap(about, 46)) > ABOUT_ROWS] == []


async def test_the_description_follows_the_highlight():
    async with showing(Title(), graphics="glyphs") as game:
        await game.choose("Settings")
        assert "silences the music" in game.text
        await game.press("up", "up")
        assert "your own key" in game.text
        assert "silences the music" not in game.text


async def test_in_ascii_no_hint_draws_an_arrow_as_another_key():
    async with playing(drawn_level(hall())) as game:
        game.app.change_settings(graphics="ascii")
        await game.wait(10)
        assert "JL turn" in game.text
        assert "Esc menu" in game.text
        await game.press("escape")
        assert "Arrows move" in game.text
        for label in ("Settings", "Enemy catalog", "Help"):
            await game.choose(label)
            assert "Left" in game.text or "Arrows choose" in game.text
            assert set(game.text).isdisjoint("←↑↓→")
            await game.press("escape")


async def test_the_help_gives_each_action_its_own_entry_and_explains_every_sign():
    async with playing(drawn_level(hall())) as game:
        await game.press("f1")
        assert re.search("turn left +← or J ", game.text)
        assert re.search("save and quit +Ctrl.Q or Ctrl.C", game.text)
        await game.choose("signs")
        pages = "".join(game.lines)
        await game.press("right")
        pages += "".join(game.lines)
        await game.pilot.resize_terminal(100, 45)
        await game.wait()
        assert "Next page" in pages
        assert "Next page" not in "".join(game.lines)
    meanings = [meaning for signs in SIGNS.values() for _, meaning in signs]
    assert [meaning for meaning in meanings if meaning not in pages] == []
