"""The editor under hurried keys, odd files and a machine that refuses things."""

import asyncio
import errno

import pytest

from app.play.places import Editor
from app.screens.editor import commands
from app.screens.menus.search_menu import best_matches
from app.terminal.reports import Key
from core.space import tiles
from levels.editing.draft import NEW_LEVEL
from tests.app.piloting import showing

ESCAPE, DOWN, RIGHT, DELETE = "\x1b[27u", "\x1b[B", "\x1b[C", "\x1b[3~"
SAVE = "\x13"
TWO_ENEMIES = """enemies = [
  { type = "imp", at = [3.5, 3.5] },
  { type = "imp", at = [6.5, 1.5], patrol = [[6.5, 1.5], [1.5, 1.5]] },
]
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.toml"


@pytest.fixture
def unchecked(monkeypatch):
    """Spare a test the start of the process that checks the level."""
    monkeypatch.setattr("app.editing.checker.Checker.follow", lambda checker, draft: None)


def test_no_command_has_the_key_of_another_or_of_a_map_character():
    assert {command.name for command in commands.BY_KEY.values()} == set(commands.COMMANDS)
    shared = set(commands.BY_KEY) & {*tiles.ALL.lower(), *commands.STEPS}
    assert shared == {"b"}  # It is a door on the map, and a command only on the other layers.


def test_a_search_puts_whole_words_and_their_starts_first():
    labels = ["short_torch_lamp", "stork", "torches", "short_torch", "torch", "lamp"]
    assert best_matches("Torch", labels) == [4, 3, 0, 2]
    assert best_matches("tor", labels) == [4, 2, 3, 0, 1]
    assert best_matches("lamp sh", labels) == [0]


async def test_every_list_finds_as_the_user_types(unchecked, path):
    async with showing(Editor(path)) as game:
        editor = game.screen.context
        await game.burst(f"{RIGHT}epinky\r{RIGHT}iblue key\r{RIGHT}uzz\r\x7f\x7ftorch\r")
        level = editor.draft.level
        things = [*level.enemies, *level.pickups, *level.props]
        assert [thing.type for thing in things] == ["pinky", "blue_key", "torch"]
        await game.burst(f"\tkey\r{DOWN}\rn\t\tcry\tye\r{ESCAPE}")
        assert editor.state.cursor == (4, 3)
        assert (editor.draft.level.theme, editor.draft.level.exit) == ("crypt", "yellow")


async def test_wiring_ends_when_the_entries_change_under_it(unchecked, path):
    path.write_text(NEW_LEVEL + TWO_ENEMIES)
    async with showing(Editor(path)) as game:
        editor = game.screen.context
        await game.burst(f"{RIGHT}w{DELETE}{DOWN} \r")
        (survivor,) = editor.draft.level.enemies
        assert survivor.patrol == ((6.5, 1.5), (1.5, 1.5))
        editor.file.save()
        editor.state.go((6, 1))
        await game.burst("w")
        assert editor.state.picking
        path.write_text(NEW_LEVEL + TWO_ENEMIES)
        await game.wait(60)
        assert "Took up" in game.text and not editor.state.picking


async def test_a_value_that_cannot_be_written_is_never_said_to_be_saved(unchecked, path):
    async with showing(Editor(path)) as game:
        editor = game.screen
        await game.burst(f"nCrypt\t\t\t\t[[{SAVE}{SAVE}")
        assert game.screen is not editor and "Depth:" in game.text and not path.exists()
        await game.burst(f"{ESCAPE}{SAVE}")
        assert "Saved" in game.text and 'name = "Crypt"' in path.read_text()
        await game.burst("n\tHalf typ")
        game.app.save_and_quit()
    async with showing(Editor(path)) as game:
        assert game.screen.context.draft.level.hint == "Half typ"


async def test_save_and_leave_waits_for_the_answer_about_another_program_s_change(unchecked, path):
    path.write_text(NEW_LEVEL)
    async with showing(Editor(path)) as game:
        path.write_text("map = ")
        await game.burst(f"{ESCAPE}{DOWN}{DOWN}\r")
        assert not game.app.is_leaving
        await game.choose("Save mine")
        assert game.app.is_leaving and path.read_text() == NEW_LEVEL


async def test_the_title_says_so_for_as_long_as_work_cannot_be_kept(unchecked, path, home):
    home.mkdir(exist_ok=True)
    (home / "drafts").write_text("This file is in the folder's way.")
    async with showing(Editor(path)) as game:
        await game.press("right", "~", "right", ticks=20)
        assert "not kept" in game.text
        (home / "drafts").unlink()
        await game.wait(20)
        assert "not kept" not in game.text and list((home / "drafts").iterdir())


@pytest.mark.parametrize("turns", [3, 4, 5])
async def test_quitting_while_a_form_s_lists_are_being_mounted_is_no_crash(unchecked, path, turns):
    async with showing(Editor(path)) as game:
        game.app.intercept(Key("n"))
        for _ in range(turns):
            await asyncio.sleep(0)
        game.app.save_and_quit()
    assert game.app.crash is None


async def test_editing_goes_on_where_no_process_can_be_started(path, monkeypatch):
    def refuse(*arguments, **options):
        raise OSError(errno.EMFILE, "Too many open files")

    monkeypatch.setattr("app.editing.checker.Child", refuse)
    async with showing(Editor(path)) as game:
        await game.burst(f"{RIGHT}~{SAVE}")
        assert "could not be checked" in " ".join(game.text.split()) and "@~" in path.read_text()


HOSTILE = r"""
name = "\u001b[2J"
areas = [{ name = "a\u001b]0;x\u0007", from = [1, 1], to = [7, 5] }]
enemies = [{ type = "x\u001bc[/]", at = [2.5, 3.5], tag = "t\u009b2J", "k\u001bc" = 1 }]
[types."x\u001bc[/]"]
base = "imp"
summons = "x\u001bc[/]"
[types.heir]
base = "x\u001bc[/]"
"""


async def test_no_control_character_of_a_file_reaches_the_terminal(path):
    path.write_text(NEW_LEVEL + HOSTILE)
    async with showing(Editor(path), size=(120, 50)) as game:
        editor = game.screen
        while "checking" in game.text:
            await game.wait()
        for keys in ["hh", "k", f"k{DOWN}\r\r", "ex", "ex\r", "\tx\r", "q", "\r\r\r"]:
            await game.burst(keys)
            strips = game.screen._compositor.render_strips()
            assert "".join(strip.text for strip in strips).isprintable(), keys
            while game.screen is not editor:
                await game.app.pop_screen()


@pytest.mark.parametrize("sent", ["{}", "\x1b[200~{}\x1b[201~"], ids=["typed", "pasted"])
async def test_a_form_takes_joiners_and_no_break_spaces(unchecked, path, sent):
    name = "a\u200cb\u200dc\xa0d"
    async with showing(Editor(path)) as game:
        editor = game.screen.context
        await game.burst("n" + sent.format(name) + ESCAPE)
        assert editor.draft.level.name == name
