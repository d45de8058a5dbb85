from dataclasses import replace

import pytest

from app.play.places import Editor, Title
from app.terminal.reports import Key, Mouse
from levels.editing.draft import NEW_LEVEL
from levels.reader import read_level, review_level
from levels.toml.document import read_document
from tests.app.piloting import showing
from tests.drawn import bot_run


@pytest.fixture
def path(tmp_path):
    return tmp_path / "cellar.toml"


def go(editor, x, y):
    editor.context.state.go((x, y))


async def checked(game, editor):
    while editor.context.checker.result.revision != editor.context.state.draft.revision:
        await game.wait()
    await game.wait()


async def fill_in(game, key, *keys):
    next(f for f in game.screen.fields if f.row.key == key).widget.entry.focus()
    await game.wait()
    await game.press(*keys)


async def test_the_manual_s_three_rooms_are_made_played_and_saved(path, home):
    async with showing(Editor(path)) as game:
        editor = game.screen
        for corner, other in (((8, 0), (16, 6)), ((0, 6), (8, 10))):
            go(editor, *corner)
            await game.press("v")
            go(editor, *other)
            await game.press("o")
        for cell, tile in (((8, 3), "d"), ((16, 3), "x"), ((4, 6), "s")):
            go(editor, *cell)
            await game.press(tile)
        go(editor, 10, 1)
        await game.press("e", "enter", "enter")
        await fill_in(game, "tag", *"guard")
        await fill_in(game, "waiting", "space", "escape")
        go(editor, 14, 5)
        await game.press("i")
        await game.choose("blue_key")
        await game.press("g", "enter", "down", "enter", "escape", "n")
        await fill_in(game, "exit", "enter", "down", "enter", "escape")
        await game.press("f5")
        assert game.world.player.at == (14.5, 5.5)
        await game.wait(60)
        assert game.world.enemies[0].alive
        await game.press("f5", "ctrl+z", "ctrl+y", "ctrl+s")
        assert game.screen is editor and editor.context.state.cursor == (14, 5)
    level, warnings = review_level(read_document(path))
    assert (level.exit, level.triggers[0].spawn, warnings) == ("blue", "guard", [])
    assert bot_run(level).outcome == "exit"
    assert not (home / "saves").exists() and not (home / "scores.json").exists()


async def test_a_problem_is_listed_as_it_is_drawn_and_choosing_it_goes_there(path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(path.parent / "missing"))  # Checking needs none.
    async with showing(Editor(path)) as game:
        editor = game.screen
        go(editor, 5, 1)
        await game.press("e", "enter", "#", "down", "down")
        await checked(game, editor)
        assert "1 problem" in game.text
        assert "could not be checked" not in game.text
        await game.click("! ")
        assert editor.context.state.cursor == (5, 1)
        await game.press("f5")
        assert game.screen is editor and "First mend this" in game.text


async def test_the_mouse_draws_with_the_chosen_tool_and_a_drag_is_one_step(path):
    async with showing(Editor(path)) as game:
        await game.click("~")
        for kind, x, y in (("down", 8, 2), ("move", 12, 2), ("up", 12, 3)):
            game.app.intercept(Mouse(kind, x, y, 1))
        draft = game.screen.context.state.draft
        assert draft.level.rows[1:3] == ("#...~~~.#", "#.....~.#")
        await game.press("ctrl+z")
        assert draft.text == NEW_LEVEL


async def test_a_switch_is_wired_on_the_map(path):
    async with showing(Editor(path)) as game:
        go(game.screen, 4, 0)
        await game.press("t", "w", "down", "down", "space", "right", "space", "enter")
        (switch,) = game.screen.context.state.draft.level.switches
        assert (switch.at, switch.toggles) == ((4, 0), ((4, 2), (5, 2)))


async def test_a_designed_enemy_is_fought_at_once(path):
    async with showing(Editor(path)) as game:
        await game.press("k", "enter")
        await game.choose("cacodemon")
        await game.press(*"ember", "enter", "9", "f5")
        assert {(e.type.id, e.hp, e.type.sprite) for e in game.world.enemies} == {
            ("ember", 9, "HEAD")
        }


@pytest.mark.parametrize("presses, legend", [(1, "Reach"), (2, "Senses of"), (3, "Footprint of")])
async def test_each_overlay_explains_itself(path, presses, legend):
    async with showing(Editor(path)) as game:
        await game.press("right", "right", "right", "e", "enter", *"h" * presses)
        assert legend in game.text


async def test_a_heat_map_fills_in_while_editing_goes_on(path):
    async with showing(Editor(path)) as game:
        await game.press(*"hhhh")
        while not game.screen.context.overlay.trial.done:
            await game.press("right")
        await game.wait()
        assert "the bot won" in game.text
        game.screen.close()


async def test_the_title_screen_makes_a_level_and_then_lists_it(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with showing(Title()) as game:
        await game.choose("Level editor")
        await game.press("enter", *"den", "enter", "right", "~", "escape")
        await game.choose("Save and leave")
        await game.press("escape")
        await game.choose("Your levels")
        await game.choose("den.toml")
        await game.choose("Normal")
        assert game.world.level == replace(read_level(home / "levels" / "den.toml"), name="den")
        assert "@~" in game.world.level.rows[3]


async def test_quitting_before_a_form_has_opened_keeps_the_draft(path):
    async with showing(Editor(path)) as game:
        editor = game.screen
        await game.press("d")
        game.app.intercept(Key("n"))
        assert game.screen is not editor and not game.screen.ready
        game.app.save_and_quit()
    async with showing(Editor(path)) as game:
        assert game.screen.context.state.draft.text == editor.context.state.draft.text != NEW_LEVEL


async def test_the_designer_picks_tasks_and_conditions_from_lists(path):
    async with showing(Editor(path)) as game:
        draft = game.screen.context.draft
        await game.press("k", "enter", "enter", *"ember", "enter", "up", "enter")
        for label in ("Add a task", "Run away", "Add a condition", "Run away", "Health below"):
            await game.choose(label)
        await game.press("escape")
        written = draft.get(("types", "ember"))
        assert (written["tasks"]["flee"], written["when"]) == (25, {"flee": {"hp_below": 0.5}})
        await game.press("enter", "delete", "escape")
        assert "flee" not in draft.text and not draft.faults


async def test_with_the_cursor_on_a_wall_f5_plays_from_the_start(path):
    async with showing(Editor(path), graphics="glyphs") as game:
        editor = game.screen
        go(editor, 0, 0)
        await game.press("f5")
        assert game.world.player.at == editor.context.draft.level.start
        await game.wait(60)
        await game.press("f5")
        assert "F5 played from the start" in game.text
