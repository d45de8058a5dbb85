import pytest

from tests.app.piloting import playing
from tests.drawn import drawn_level, enemy, hall


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
async def test_the_panel_does_not_call_a_waiting_enemy_dead(size):
    level = drawn_level(
        hall(),
        enemies=[enemy("imp", (15.5, 4.5), waiting=True, tag="ambush")],
        triggers=[{"when": {"time": 60}, "spawn": "ambush"}],
    )
    async with playing(level, size, debug=True) as game:
        await game.press("tab", ticks=10)
        assert "Not here yet" in game.text
        assert "dead" not in game.text
