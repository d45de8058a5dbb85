import math

import pytest

from app.play.places import Title
from app.screens.menus.title import TitleScreen
from app.screens.play.game import GameScreen
from app.storage.saves import find_saves
from app.storage.scores import load_scores
from app.storage.settings_file import load_settings
from core.combat.death import kill
from levels.campaign import LAST_LEVEL, campaign, campaign_level
from tests.app.piloting import playing, showing
from tests.drawn import drawn_level, enemy, hall
from widgets.display.display import Display

BY_THE_EXIT = "#####\n#.@X#\n#####"


async def test_keys_move_and_fire_and_the_bar_keeps_count():
    async with playing(drawn_level(hall(), enemies=[enemy("imp", (9.5, 4.5))])) as game:
        await game.press("space")
        await game.wait(20)
        await game.press("w", ticks=20)
        assert not game.world.enemies[0].alive
        assert game.world.player.at[0] > 1.5
        for text in ("♥♥♥♥♥", "pistol 39 (9 loaded)", "WASD move", "Esc menu"):
            assert text in game.text


@pytest.mark.parametrize(("size", "panel"), [((99, 30), False), ((100, 30), True)])
async def test_the_side_panel_folds_into_a_bar_under_100_columns(size, panel):
    async with playing(campaign_level(1), size, mode="campaign") as game:
        panels = game.screen.panels
        assert (bool(panels.hp_panel.size.area), bool(panels.hp_bar.size.area)) == (
            panel,
            not panel,
        )
        assert all(text in game.text for text in ("Level 1", "HP 10", "W S: walk"))


async def test_a_screenshot_shows_the_cells_that_the_terminal_was_sent():
    async with playing(campaign_level(2)) as game:
        viewport = game.screen.panels.viewport
        strip = viewport.render_lines(viewport.size.region)[5]
        colours = [s.style.bgcolor.triplet.hex for s in strip for _ in s.text]
        assert colours == [f"#{colour:06x}" for colour in Display().fit(viewport.frame).bg[5]]
        assert all(colour in game.app.export_screenshot() for colour in colours[::20])


async def test_the_games_speed_does_not_depend_on_the_frame_rate():
    async with playing(drawn_level(hall())) as game:
        game.app.change_settings(fps=5)
        start = game.world.tick
        for ticks in [1] * 30 + [6] * 5:
            game.app.beat(ticks)
        assert game.world.tick == start + 60


@pytest.mark.parametrize("key", ["escape", "p", "f1", "f2"])
async def test_menus_stop_time_and_escape_returns(key):
    async with playing(drawn_level(hall())) as game:
        world, tick = game.world, game.world.tick
        await game.press(key, ticks=30)
        assert world.tick == tick
        await game.press("escape")
        assert world.tick == tick + 1


async def test_the_card_describes_the_enemy_under_the_crosshair():
    async with playing(
        drawn_level(hall(), enemies=[enemy("baron", (9.5, 4.5))]), (160, 45)
    ) as game:
        assert all(text in game.screen.panels.card.text for text in ("baron", "fire", "pistol 4"))


async def test_pickups_and_locked_doors_speak():
    level = drawn_level("#####\n#@B.#\n#####", pickups=[{"type": "armor", "at": [1.5, 1.5]}])
    async with playing(level) as game:
        await game.press("e")
        assert "needs the blue key" in game.text
        assert "Armour" in game.text


async def test_a_levels_name_is_never_markup():
    async with playing(drawn_level(BY_THE_EXIT, name="[/bold][@click=x]\x1b[31m")) as game:
        assert "[/bold][@click=x]\\x1b[31m" in game.text
        await game.press("e", "space")
        assert "[/bold]" in game.text and "Rank" in game.text


async def test_dying_names_the_killer_and_a_retry_restores_the_kit():
    level = drawn_level(
        hall(3, 3, (1, 1)), enemies=[enemy("cyber", (1.6, 1.6), "aware")], weapons=["shotgun"]
    )
    async with playing(level) as game:
        game.world.player.ammo.loaded = 1
        await game.wait(400)
        assert "Killed by the cyberdemon" in game.text
        await game.pilot.press("enter")
        assert (game.world.player.kit.hp, game.world.player.ammo.loaded) == (10, 4)


async def test_an_exit_shows_the_summary_keeps_a_score_and_carries_the_kit_on():
    async with playing(drawn_level(BY_THE_EXIT, weapons=["bfg"]), mode="campaign") as game:
        game.world.player.kit.hp = 7
        await game.press("e", "space")
        assert all(text in game.text for text in ("Kills", "No shots", "Secrets", "Time", "Rank"))
        await game.choose("Next level")
        kit = game.world.player.kit
        assert (game.world.level.name, kit.hp, kit.in_hand) == (campaign_level(2).name, 7, "bfg")
    assert load_scores()[0].levels["campaign 1"]["normal"].rank == "S"
    assert find_saves()[0][0].run.number == 2


async def test_the_last_exit_is_a_victory():
    async with playing(drawn_level(BY_THE_EXIT), mode="campaign", number=LAST_LEVEL) as game:
        await game.press("e", "space", "enter", "x")
        assert campaign().about.ending in " ".join(game.text.split())
        await game.press("enter")
        first_monster = game.text
        await game.press("space")
        assert "first seen in" in first_monster and game.text != first_monster
        await game.press("enter")
        await game.choose("Title screen")
        assert isinstance(game.screen, TitleScreen)


async def test_quick_load_returns_to_the_quick_save():
    async with playing(drawn_level(hall())) as game:
        await game.press("f5", "space", ticks=20)
        assert game.world.player.ammo.loaded < 10
        await game.pilot.press("f9")
        assert game.world.player.ammo.loaded == 10


async def test_a_new_game_by_mouse_can_be_left_and_continued():
    async with showing(Title()) as game:
        await game.pilot.click(game.screen.options, (3, 0))
        await game.wait()
        await game.pilot.click(game.screen.options, (3, 2))
        await game.wait(45)
        assert game.world.difficulty_name == "hard"
        tick = game.world.tick
        await game.press("escape")
        await game.choose("Title screen")
        await game.choose("Continue")
        assert isinstance(game.screen, GameScreen)
        await game.wait(60)
        assert (game.world.tick, "Move or fire to play on" in game.text) == (tick, True)
        await game.press("w")
        assert game.world.tick == tick + 1


@pytest.mark.parametrize("label", ["New game", "Best times", "Settings", "Help"])
async def test_menus_fit_80_by_24(label):
    async with showing(Title()) as game:
        await game.choose(label)
        box, hints = (game.screen.query_one(name).region for name in ("#box", "#menu-hints"))
        assert game.screen.region.contains_region(box)
        assert box.contains_region(hints)
        assert game.screen.options.max_scroll_y == 0


async def test_settings_and_keys_take_effect_and_are_kept():
    async with playing(drawn_level(hall())) as game:
        await game.press("escape")
        await game.choose("Settings")
        await game.choose("Picture")
        await game.press("down", "down", "left", "escape")
        await game.choose("Keys")
        await game.choose("fire")
        await game.press("z", "escape", "escape", "escape", "z")
        assert game.world.player.ammo.loaded == 9
        assert game.app.terminal_display.ascii
    settings, problems = load_settings()
    assert (settings.graphics, settings.keys, problems) == ("ascii", {"fire": ("z",)}, [])


async def test_a_walk_key_held_through_the_exit_does_not_scroll_the_summary():
    async with playing(drawn_level(BY_THE_EXIT), mode="campaign") as game:
        await game.press(*"wwwww", ticks=2)
        await game.wait(40)  # as long as a keyboard may wait before it repeats
        await game.press("w")
        assert game.screen.options.highlighted == 0
        await game.press("s")
        assert game.screen.options.highlighted == 1


async def test_no_binding_breaks_the_menus():
    keys = {"forward": ("enter",), "quit": ("q",)}
    async with showing(Title(), keys=keys) as game:
        await game.press("q", "enter", "enter")
        assert isinstance(game.screen, GameScreen)


async def test_q_turns_about():
    async with playing(drawn_level(hall())) as game:
        await game.press("q", ticks=40)
        assert game.world.player.angle == pytest.approx(math.pi, abs=0.01)


async def test_a_second_key_can_be_added_without_losing_the_first():
    async with playing(drawn_level(hall())) as game:
        await game.press("escape")
        await game.choose("Settings")
        await game.choose("Keys")
        await game.press("+", "8")
        assert game.app.environment.keymap.keys["forward"] == ["w", "up", "8"]


async def test_the_returning_dead_are_explained_once():
    level = drawn_level(hall(), enemies=[enemy("imp", (5.5, 4.5))], respawn=True)
    async with playing(level, difficulty="nightmare") as game:
        told = []
        for _ in range(2):
            game.screen.messages.clear()
            kill(game.world, game.world.enemies[0])
            while not game.world.enemies[0].alive:
                await game.wait(30)
            told.append(any("dead return" in text for text in game.screen.messages.texts))
        assert told == [True, False]


@pytest.mark.parametrize(("size", "large"), [((160, 45), True), ((120, 30), False)])
async def test_a_tall_window_has_the_face_and_large_figures(size, large):
    async with playing(drawn_level(hall()), size) as game:
        assert (game.screen.panels.face.fits(), "█ █" in game.text) == (large, large)
