"""The player's status, on one line and in the side panel."""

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
