"""The `fov` setting, followed from the settings file to the picture on the screen."""

import math

import numpy as np
import pytest

from app.storage.settings_file import settings_path
from tests.app.piloting import playing
from tests.drawn import drawn_level, enemy, hall

DEPTH, OFFSET = 6.0, 2.5  # The enemy stands this far ahead of the player, and this far right.


@pytest.mark.parametrize("fov", [60, 110])
async def test_the_stored_field_of_view_decides_where_an_enemy_is_drawn(fov, home, sample_art):
    home.mkdir()
    settings_path().write_text(f"fov = {fov}\n")
    imp = enemy("imp", (1.5 + DEPTH, 4.5 + OFFSET), facing=0)
    async with playing(drawn_level(hall(), enemies=[imp]), (78, 24)) as game:
        viewport = game.screen.panels.viewport
        with_enemy = viewport.frame.pixels.copy()
        game.world.enemies[0].at = (1.5, 1.5)  # This is out of sight, beside the player.
        await game.wait()
        changed = (with_enemy != viewport.frame.pixels).any(axis=0)
        # The setting is the angle across a view of 16 by 9, and a cell is twice as tall as wide.
        assert viewport.size.width / (2 * viewport.size.height) == pytest.approx(16 / 9, rel=0.01)

    middle = (np.flatnonzero(changed).mean() + 0.5) / len(changed)
    expected = 0.5 + 0.5 * (OFFSET / DEPTH) / math.tan(math.radians(fov / 2))
    assert middle == pytest.approx(expected, abs=0.02)
