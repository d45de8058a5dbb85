"""The large map hides the view, but not the harm that comes to the player."""

import pytest

from core.player import LOW_HP
from tests.app.piloting import playing
from tests.drawn import drawn_level, enemy, hall


@pytest.mark.parametrize("debug", [False, True])
async def test_a_hit_and_low_health_show_over_the_map_and_leave_no_stain(debug):
    async with playing(drawn_level(hall()), debug=debug, mode="practice") as game:
        await game.press("m", ticks=10)
        viewport = game.screen.panels.viewport
        clean = viewport.frame.pixels.copy()
        player = game.world.player
        player.hurt_at, player.hurt_from, player.kit.hp = game.world.tick, 0.0, LOW_HP
        await game.wait()
        # The hit came from the east, which is the map's right.
        assert all(sign in game.text for sign in ("YOU ARE HIT", "LOW HEALTH", "▶▶"))
        assert (viewport.frame.pixels != clean).any()
        player.kit.hp = 10
        await game.wait(70)
        assert "YOU ARE HIT" not in game.text and (viewport.frame.pixels == clean).all()


async def test_a_death_puts_the_map_away():
    level = drawn_level("#####\n#@i.X\n#####", i=enemy("imp", state="aware"))
    async with playing(level) as game:
        await game.press("m")
        game.world.player.kit.hp = 1
        while game.world.outcome == "playing" and game.world.tick < 600:
            await game.wait(30)
        assert (game.world.outcome, game.screen.viewer.map_size) == ("dead", 0)
