"""Whatever a user has named, a screen shows the name as text and obeys nothing in it.

The level reader spells control characters out. These tests put them in behind its back, because
saves, replays, mods and file names bring text that it never sees.
"""

from dataclasses import replace

import pytest

from app.play.places import Catalog, Title
from app.screens.menus.menu import Choice, Menu
from app.storage.scores import record_score
from core.bot.rank import Summary
from core.catalog import CATALOG
from tests.app.piloting import playing, showing
from tests.drawn import drawn_level, enemy, hall, level_text
from widgets.base.text_panel import paragraph

MARKUP = "[/b]"
# This is ASCII throughout, with a command to the terminal, a bell and a new line.
NAME = f"{MARKUP}\x1b[2J\a\n[@click=x]"


def assert_shown_as_text(game):
    assert all(line.isprintable() for line in game.lines)
    assert any(MARKUP in line for line in game.lines)


async def test_every_part_of_a_menu():
    async with showing(Title(), graphics="glyphs") as game:
        menu = Menu(NAME, [Choice(NAME, print, NAME + "\x9b2J")], body=paragraph(NAME, 44))
        game.app.environment.notices.append(NAME)
        game.app.push_screen(menu)
        await game.wait()
        assert_shown_as_text(game)
        assert "".join(game.lines).count(MARKUP) == 5


async def test_a_file_and_a_best_time(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    try:
        (tmp_path / "[b]\x1b[2J.toml").write_text(level_text(hall()))
    except OSError:
        pytest.skip("this system allows no such name")
    record_score(NAME, "normal", Summary(9, 9, 1.0, 1, 2, 6000, "A"))
    async with showing(Title(), graphics="glyphs") as game:
        await game.choose("Best times")
        assert_shown_as_text(game)
        await game.press("escape")
        await game.choose("Your levels")
        assert any("[b]\\x1b[2J.toml" in line for line in game.lines)


async def test_a_type_in_the_catalog():
    kind = replace(CATALOG["imp"], name=NAME, advice=NAME)
    async with showing(Catalog({"imp": kind}), (100, 50), graphics="glyphs") as game:
        assert_shown_as_text(game)
        assert "".join(game.lines).count(MARKUP) == 3


async def test_a_level_its_type_and_a_fault_in_play():
    level = drawn_level(
        hall(), enemies=[enemy("ember", (5.5, 4.5))], types={"ember": {"base": "imp"}}
    )
    ember = replace(level.types["ember"], name=NAME, advice=NAME)
    level = replace(level, name=NAME, hint=NAME, types={**level.types, "ember": ember})
    async with playing(level, (100, 30), mode="practice") as game:
        screen = game.screen
        assert_shown_as_text(game)
        screen.perform("ai-panel")
        await game.wait()
        assert_shown_as_text(game)

        screen.perform("tune")
        await game.wait()
        assert_shown_as_text(game)
        game.screen.leave()

        screen.viewer.halt(NAME)
        await game.wait()
        await game.wait()
        assert game.screen is not screen
        assert_shown_as_text(game)
