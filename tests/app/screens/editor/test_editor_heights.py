from app.editing.form import enter
from app.editing.preview import Preview
from app.play.places import Editor
from app.screens.editor.help import BRUSHES
from levels.reader import parse_level, read_level
from tests.app.piloting import showing
from tests.app.screens.editor.test_editor import go
from tests.levels.editing.test_draft import draft_of
from tests.levels.editing.test_layers import TERRACE


async def test_a_ledge_a_stair_a_lift_and_a_zone_are_made_shown_played_and_saved(tmp_path):
    path = tmp_path / "terrace.toml"
    async with showing(Editor(path)) as game:
        editor = game.screen
        go(editor, 6, 1)
        await game.press("f2", "v")
        go(editor, 7, 5)
        await game.press("+", "+", "-", "6")
        assert "floor, height 1.2" in game.text
        go(editor, 4, 5)
        await game.press("v", "right", "right", ">")
        assert "Too short to climb" in game.text
        await game.press("left", ">")
        go(editor, 5, 1)
        await game.press("<", "escape")
        go(editor, 7, 2)
        await game.press("f2", "a", "escape", "down", "space", "down", "space", "f2")
        go(editor, 1, 1)
        await game.press("/")
        go(editor, 7, 3)
        glyphs = editor._map_view.frame((30, 9)).glyph
        assert ["".join(map(chr, glyphs[y])).rstrip() for y in (1, 2, 5)] == [
            "##//. . . .↕: : ##",
            "##. . . . .│: :a##",
            "##. . . ▤▤──▤▤: ##",
        ]
        go(editor, 6, 3)
        await game.press("%", "f2", "right")
        assert "".join(map(chr, editor._map_view.frame((30, 9)).glyph[3, 10:15])) == ".│%66"
        preview = Preview(editor.context.state)
        preview.frame(editor.environment.renderer, editor._view.raster)
        assert preview._world.player.z == 1.2
        await game.press("f5")
        assert game.world.player.z == 1.2
        await game.wait(60)
        await game.press("f5")
        assert game.screen is editor
        await game.press("ctrl+s", "f1")
        assert "a lift of the selection" in game.text and "uses the tool" in game.text
    level = read_level(path)
    assert level.floors[5] == "....2466."
    assert [(lift.at, lift.to) for lift in level.lifts] == [(((5, 1),), 1.2)]
    assert level.cells_in("area1") == [(7, 2), (7, 3), (7, 4)]


async def test_a_stair_on_level_ground_asks_how_high_it_goes(tmp_path):
    async with showing(Editor(tmp_path / "stair.toml")) as game:
        draft = game.screen.context.draft
        await game.press("v", "right", "right", ">", "3", "enter")
        assert "Too short to climb" in game.text
        await game.press("backspace", *"0.6", "enter")
        assert draft.level.floors[3] == "...23...."


def test_an_area_changes_between_a_zone_and_corners():
    draft = draft_of(TERRACE)
    assert not enter(draft, ("areas", 0, "to"), [8, 2])
    assert len(parse_level(draft.text).cells_in("top")) == 6
    assert not enter(draft, ("areas", 0, "zone"), "a")
    assert len(parse_level(draft.text).cells_in("top")) == 3


def test_a_move_comes_and_goes_with_its_area():
    draft = draft_of(TERRACE)
    enter(draft, ("triggers", 0, "move", "area"), None)
    assert parse_level(draft.text).moves == []
    enter(draft, ("triggers", 0, "move", "area"), "top")
    assert [(move.area, move.to) for move in parse_level(draft.text).moves] == [("top", 0)]


async def test_the_help_names_every_brush_and_a_click_names_its_own(tmp_path):
    async with showing(Editor(tmp_path / "new.toml")) as game:
        game.screen.perform("brush %")
        await game.wait()
        assert "The brush is %: window" in game.text
        await game.press("f1")
        await game.choose("What each map character is")
        assert "% window" in game.text and "/ slanted wall" in game.text
        assert all(f" {brush} " in game.text for brush in BRUSHES)
