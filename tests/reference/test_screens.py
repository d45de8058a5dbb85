"""Every screen at 80x24, compared with the text snapshots in `screens/`."""

from pathlib import Path

from app.model.run import new_run
from app.play.places import Catalog, Editor, Recording, Searches, Title
from app.play.playback import Playback
from app.screens.play.game import GameScreen
from app.searches.board import LevelBoard
from app.searches.race import LevelRace
from app.storage.replays import read_replay
from app.storage.saves import write_autosave
from app.storage.scores import record_score
from core.bot.rank import Summary
from core.catalog import CATALOG
from levels.campaign import LAST_LEVEL
from tests.app.piloting import playing, showing
from tests.drawn import drawn_level, enemy, level_text

REPLAY = Path(__file__).parents[1] / "app" / "fixtures" / "replay-2.replay"
CELLAR = """
    ############
    #....#.....#
    #@...D.....X
    #....#.....#
    ############
"""
ENEMIES = [enemy("imp", (4.5, 2.5), facing=180), enemy("baron", (9.5, 1.5), facing=0)]


def cellar():
    return drawn_level(CELLAR, name="The Cellar", enemies=ENEMIES, weapons=["shotgun"])


def by_the_exit():
    return drawn_level("#####\n#.@X#\n#####", name="The Last Step")


async def visit(game, snapshot, label, name):
    """Open one of a menu's choices, compare it with its snapshot, and come back."""
    await game.choose(label)
    await snapshot(game, name)
    await game.press("escape")


async def test_the_title_screen_and_its_menus(snapshot):
    run = new_run("custom", cellar())
    write_autosave(run, run.begin(cellar()))
    record_score("campaign level 3", "hard", Summary(9, 9, 1.0, 1, 2, 6000, "A"))
    Path("cellar.toml").write_text(level_text(CELLAR))
    async with showing(Title()) as game:
        await snapshot(game, "title")
        await visit(game, snapshot, "New game", "difficulty")
        await visit(game, snapshot, "Choose a level", "level_select")
        await visit(game, snapshot, "Best times", "best_times")
        await visit(game, snapshot, "Help", "help")
        await game.choose("Your levels")
        await snapshot(game, "own_levels")
        await visit(game, snapshot, "A new level", "new_level")


async def test_the_settings(snapshot):
    async with showing(Title()) as game:
        await game.choose("Settings")
        await snapshot(game, "settings")
        await visit(game, snapshot, "Picture", "settings_picture")
        await visit(game, snapshot, "Keys", "settings_keys")


async def test_playing(snapshot):
    async with playing(cellar()) as game:
        await snapshot(game, "play")
        await game.press("m")
        await snapshot(game, "map")
        await game.press("escape")
        await snapshot(game, "pause")
        await game.choose("Restart level")
        await snapshot(game, "question")


async def test_the_ai_panel_and_its_menus(snapshot):
    async with playing(cellar(), debug=True) as game:
        await game.wait(20)
        await snapshot(game, "ai_panel")
        for action, name in (("tune", "tuning"), ("layers", "layers"), ("help", "help_ai_panel")):
            game.screen.perform(action)
            if isinstance(game.screen, GameScreen):  # It has warned that this costs the score.
                game.screen.perform(action)
            await game.wait()
            await snapshot(game, name)
            await game.pilot.press("escape")


async def test_a_death(snapshot):
    level = drawn_level("###\n#@#\n###", enemies=[enemy("cyber", (1.6, 1.6), "aware")])
    async with playing(level) as game:
        await game.wait(400)
        await snapshot(game, "death")


async def test_the_end_of_the_last_level(snapshot):
    async with playing(by_the_exit(), mode="campaign", number=LAST_LEVEL) as game:
        await game.press("e")
        await game.wait(300)
        await snapshot(game, "intermission")
        await game.press("enter", "space")
        await snapshot(game, "ending")
        await game.press("enter", "enter")
        await snapshot(game, "victory")


async def test_the_catalog(snapshot):
    async with showing(Catalog(CATALOG, first="imp")) as game:
        await snapshot(game, "catalog")
        await game.press("c")
        await snapshot(game, "catalog_comparing")


async def test_a_replay(snapshot):
    async with showing(Recording(Playback(read_replay(REPLAY)))) as game:
        await snapshot(game, "replay")


async def test_the_editor_and_a_form(snapshot):
    Path("cellar.toml").write_text(level_text(CELLAR, name="The Cellar", enemies=ENEMIES))
    async with showing(Editor(Path("cellar.toml"))) as game:
        while "checking" in game.text:  # The level is checked in the background.
            await game.wait()
        await snapshot(game, "editor")
        await game.press("n")
        await snapshot(game, "editor_form")


async def test_a_search_and_a_race(snapshot):
    board = LevelBoard(cellar())
    ends = board.choose_ends(None, (9, 1))
    for name, algorithms in (("search", ["astar"]), ("search_race", ["astar", "bfs", "greedy"])):
        async with showing(Searches(LevelRace("The Cellar", board, ends, algorithms, {}))) as game:
            await game.press(".", ".", ".", ".", ".")
            await snapshot(game, name)


async def test_a_window_that_is_too_small(snapshot):
    async with playing(cellar(), (30, 8)) as game:
        await snapshot(game, "too_small")
