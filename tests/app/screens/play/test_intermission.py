"""The picture that follows a level."""

import numpy as np
import pytest

from core.bot.rank import RANKS
from core.catalog.themes import THEMES
from core.render.image.lettering import lettering
from core.render.posters.landmarks import LANDMARKS, SIDE, landmark_dots
from core.space.grid import flood
from tests.app.piloting import playing
from tests.drawn import drawn_level

STEP = "#####\n#.@X#\n#####"


async def test_it_counts_up_until_a_key_hurries_it_and_then_a_ghost_races():
    async with playing(drawn_level(STEP)) as game:
        game.world.tally.damage_taken = 3
        await game.press("e")
        await game.wait(40)
        assert game.text.count("new medal") == 1
        assert "Rank" not in game.text

        await game.press("enter")
        assert game.text.count("new medal") == 1
        assert game.text.count("none here") == 2  # It has no enemies and no secrets.
        assert all(said in game.text for said in ("3 HP lost", "lose none", "Rank S"))

        game.app.change_settings(ghost=True)
        await game.choose("Play this level again")
        assert "ghost" in game.text.lower()
        await game.press("e", "x")
        assert game.text.count("won again") == 1
        assert game.text.count("new medal") == 1


@pytest.mark.parametrize("look", [{"cells": "sextant"}, {"graphics": "ascii", "colors": "none"}])
async def test_the_tally_can_be_read_in_a_window_of_any_size(look):
    async with playing(drawn_level(STEP), mode="campaign", number=12) as game:
        game.app.change_settings(**look)
        await game.press("e", "x")
        assert all(f"{number}" in game.text for number in range(11, 16))
        for size in ((40, 12), (47, 23), (140, 40)):
            await game.pilot.resize_terminal(*size)
            await game.wait()
            await game.wait()
            assert "\n".join(game.lines).count("new medal") == 2


def test_every_theme_has_a_landmark():
    assert LANDMARKS.keys() == THEMES.keys()
    assert {landmark_dots(theme, 1, 1.0).shape for theme in THEMES} == {(SIDE, SIDE)}


async def test_a_run_that_had_help_shows_its_par_and_says_why_no_medal_shines():
    async with playing(drawn_level(STEP, par=180)) as game:
        game.app.change_settings(graphics="ascii")
        game.screen.session.forfeit_score()
        await game.press("e", "x")
        assert all(said in game.text for said in ("0:00 of 3:00", "goal met", "No medals"))
        assert "╔" not in game.text
        left = game.screen.box.region.x
        assert {line[left - 1] for line in game.lines[-7:]} == {" "}


@pytest.mark.parametrize("rank", RANKS)
def test_a_rank_s_letter_is_all_of_one_piece(rank):
    dots = {(int(x), int(y)) for y, x in np.argwhere(lettering(rank, bold=True))}
    assert set(flood(min(dots), dots.__contains__)) == dots
