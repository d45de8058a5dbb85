"""A what-if can be made by tuning and running again, without knowing to rewind."""

from dataclasses import replace

from tests.app.piloting import playing
from tests.drawn import drawn_level, enemy, hall


async def test_running_again_after_tuning_goes_back_by_itself_and_reports():
    level = drawn_level(hall(), enemies=[enemy("imp", (4.5, 4.5))])
    async with playing(level, debug=True) as game:
        viewer = game.screen.viewer
        full_health = game.world.player.kit.hp
        await game.wait(240)
        await game.press("f", "/")
        assert "Tune a type or rewind" in game.text and game.world.player.kit.hp < full_health
        viewer.tune(replace(game.world.types["imp"], speed=0))
        await game.press("/")
        while viewer.rerunning:
            await game.wait()
        await game.wait(30)
        assert game.world.player.kit.hp == full_health
        assert "You lost no HP, not" in game.text
