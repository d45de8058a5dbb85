"""A practice fight starts when the player is ready, and ends with a word."""

from app.play.places import Catalog
from core.catalog import CATALOG
from core.combat.damage import kill
from tests.app.piloting import showing


async def test_a_practice_fight_waits_for_a_key_and_says_when_it_is_won():
    async with showing(Catalog(CATALOG, "normal")) as game:
        await game.press("enter")
        await game.wait(600)
        assert game.world.tick == 0
        assert "Move or fire to begin" in game.text and "Lead it round" in game.text
        await game.press("s", ticks=5)
        assert game.world.tick == 5 and "You won" not in game.text
        kill(game.world, game.world.enemies[0])
        await game.wait(30)
        assert "You won!" in game.text and "Won, with 10 HP left" in game.text
        await game.press("escape")
        await game.choose("Fight again")
        await game.wait(30)
        assert game.world.tick == 0
