"""Keys that arrive in one read do what they would have done one at a time."""

from textual.messages import TerminalSupportsSynchronizedOutput

from app.play.places import Catalog, Editor, Title
from app.runtime.environment import Environment
from app.screens.router import HellcastApp
from app.terminal.driver import GameDriver
from app.terminal.reports import Key, Reply
from core.catalog import CATALOG
from levels.editing.draft import NEW_LEVEL
from levels.reader import parse_level
from tests.app.piloting import playing, showing

ESCAPE, DOWN = "\x1b[27u", "\x1b[B"


async def test_a_form_takes_each_value_in_its_own_row(tmp_path):
    async with showing(Editor(tmp_path / "a.toml")) as game:
        editor = game.screen
        await game.burst(f"nCryptt\x7f\tFind the key\r{ESCAPE}{DOWN}~")
        level = editor.context.file.draft.level
        assert (level.name, level.hint, level.rows[4]) == ("Crypt", "Find the key", "#.~.....#")


async def test_a_prompt_takes_its_answer_and_the_next_screen_takes_the_rest(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "new.toml").write_text(NEW_LEVEL)
    async with showing(Title()) as game:
        await game.choose("Level editor")
        await game.burst(f"new level\rden\r{DOWN}~")
        file = game.screen.context.file
        assert (file.path.name, file.draft.level.rows[4]) == ("den.toml", "#.~.....#")


async def test_the_catalog_s_search_ends_at_its_enter():
    async with showing(Catalog(CATALOG)) as game:
        await game.burst("/cacodemon\rd")
        assert game.screen.search.value == "cacodemon"
        assert game.screen.conditions.difficulty.name != "normal"


async def test_no_key_is_held_back_in_play():
    async with playing(parse_level(NEW_LEVEL)) as game:
        queue = GameDriver(game.app).input
        queue.put([Key("w"), Key("é", text="é"), Key("left")])
        assert queue.is_idle


async def test_a_key_typed_before_the_first_screen_is_dropped():
    driver = GameDriver(HellcastApp(Environment({"sound": False}), Title()))
    forwarded = []
    driver.process_message = forwarded.append
    driver.input.put([Key("enter"), Reply("sync")])
    assert [type(message) for message in forwarded] == [TerminalSupportsSynchronizedOutput]
