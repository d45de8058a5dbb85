"""Packs, and a level whose file changes as it is played."""

import shutil

from app.model.choosing import read_own_level
from app.play.places import Title
from app.play.watch import LevelWatch
from app.storage.scores import load_scores
from core.ai.built_in import BUILT_IN
from tests.app.piloting import playing, showing
from tests.drawn import hall, level_text

MANIFEST = """
name = "Cellars"
author = "[b]me"
levels = ["one.toml", "two.toml"]
ending = "All is quiet."
episodes = [{ name = "Upper", last = 1, ending = "A stair leads down." }, { name = "Lower" }]
"""


async def leave_level(game):
    while game.screen.__class__.__name__ == "GameScreen":
        await game.press("w", "e", ticks=10)


async def test_a_pack_carries_the_kit_saves_scores_and_ends(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (pack := tmp_path / "cellars").mkdir()
    (pack / "pack.toml").write_text(MANIFEST)
    (pack / "one.toml").write_text(level_text("###\n#@X\n###", weapons=["rocket"]))
    (pack / "two.toml").write_text(level_text("####\n#@.X\n####"))
    async with showing(Title()) as game:
        for label in ("Your levels", "cellars", "Normal"):
            await game.choose(label)
        game.world.player.kit.hp = 7
        await leave_level(game)
        await game.choose("Next level")
        assert "A stair leads down." in game.text
        await game.press("space")
        assert "Next: Lower" in "".join(game.lines)
        await game.choose("Go on")
        game.app.save_and_quit()
    shutil.rmtree(pack)
    async with showing(Title()) as game:
        await game.choose("Continue")
        kit = game.world.player.kit
        assert (game.world.level.name, kit.hp, "rocket" in kit.weapons) == ("two", 7, True)
        await leave_level(game)
        await game.choose("Go on")
        assert "All is quiet." in game.text
        await game.choose("Go on")
        await game.press("enter")  # This skips the roll call.
        assert "Levels    2" in game.text and "by [b]me" in game.text
    assert [name[:14] for name in load_scores()[0].levels] == ["Cellars 1: one", "Cellars 2: two"]


async def test_a_saved_change_reloads_on_one_key_and_a_faulty_one_is_only_told(tmp_path):
    (path := tmp_path / "room.toml").write_text(level_text(hall()))
    async with playing(read_own_level(path, BUILT_IN)) as game:
        game.screen.session.watch = LevelWatch(path, BUILT_IN)
        world = game.world
        world.player.at = 9.25, 3.5
        for text, said in (
            ("map = ", "room.toml: not valid"),
            (level_text(hall(30)), "F6: reload"),
        ):
            path.write_text(text)
            for _ in range(3):
                await game.wait(30)
            assert said in game.text and game.world is world
        await game.press("f6")
        assert (len(game.world.level.rows[0]), game.world.player.at) == (30, (9.25, 3.5))
        assert not game.screen.session.is_scored


async def test_a_restart_takes_the_changed_file(tmp_path):
    (path := tmp_path / "room.toml").write_text(level_text(hall()))
    level = read_own_level(path, BUILT_IN)
    async with playing(level) as game:
        game.screen.session.watch = LevelWatch(path, BUILT_IN)
        path.write_text(level_text(hall(30)))
        game.screen.session.retry()
        assert len(game.world.level.rows[0]) == 30


async def test_a_nameless_pack_is_listed_by_its_title_and_keeps_its_key(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pack = tmp_path / "Mr. Big"
    pack.mkdir()
    (pack / "pack.toml").write_text('levels = ["one.toml"]')
    (pack / "one.toml").write_text(level_text("###\n#@X\n###"))
    async with showing(Title()) as game:
        for label in ("Your levels", "Mr. Big", "Normal"):
            await game.choose(label)
        await leave_level(game)
    async with showing(Title()) as game:
        await game.choose("Best times")
        assert any("Mr. Big 1: one" in line for line in game.lines)
    (key,) = load_scores()[0].levels
    assert key.startswith("Mr 1: one")
