"""The player's status, on one line and in the side panel."""

from app.play.watched_bot import WatchedBot
from core.bot import PERFECT
from core.render.image import colours
from tests.app.piloting import playing
from tests.drawn import drawn_level, hall
from widgets.base.text_panel import TextPanel
from widgets.hud.vitals import large_text


async def test_a_weapon_has_the_same_figure_wherever_it_is_shown():
    async with playing(drawn_level(hall(), weapons=["chaingun"])) as game:
        ammo = game.world.player.ammo
        ammo.loaded, ammo.reserve = 26, 80
        game.screen.redraw()
        game.screen.draw()
        assert "chaingun 106 (26 loaded)" in game.text
        assert "3 chain 106" in game.text

        panels = game.screen.panels
        goal = "Find the yellow key, and then its own door"
        panels.hp_bar.show(game.world, "", goal)
        assert f"chain 106  {goal}" in panels.hp_bar.text

        await game.pilot.resize_terminal(120, 40)
        await game.wait(10)
        assert panels.figures.text.endswith(TextPanel(large_text("106", colours.AMBER)).text)
        assert " 106" in panels.hp_panel.text
        assert "╌ 26" in panels.hp_panel.text


async def test_a_game_that_the_bot_plays_says_so_and_offers_no_keys_to_fight_with():
    async with playing(drawn_level(hall())) as game:
        panels = game.screen.panels
        assert "bot" not in panels.hp_bar.text and "fire" in panels.key_bar.text
        game.screen.session.agent = WatchedBot(1, PERFECT)
        await game.wait(10)
        assert "  bot  " in panels.hp_bar.text
        assert "fire" not in panels.key_bar.text and "quit" in panels.key_bar.text
