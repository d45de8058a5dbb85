"""No key costs the score before it has said so."""

from app.input.keymap import PANEL_ACTIONS
from app.play.fair_play import HELPS
from tests.app.piloting import playing
from tests.drawn import drawn_level, enemy, hall

LEVEL = drawn_level(hall(), enemies=[enemy("imp", (17.5, 7.5))], chase=0)


async def test_no_first_press_or_click_costs_the_score():
    async with playing(LEVEL, (160, 45), debug=True) as game:
        screen = game.screen
        for action in (*PANEL_ACTIONS, "map", "seek 3"):
            screen.messages.clear()
            screen.perform(action)
            screen.advance(1, 0)
            assert screen.session.is_scored and game.screen is screen, action
            is_warned = any("again to go on" in text for text in screen.messages.texts)
            assert is_warned == (action.split()[0] in HELPS), action


async def test_only_a_fresh_press_of_the_same_key_answers_the_warning():
    async with playing(LEVEL, debug=True) as game:
        session = game.screen.session
        await game.press("[", "m")
        assert "Press M again" in " ".join(game.screen.messages.texts)
        game.screen.messages.age(10)
        await game.press("m", "m")  # These come as quickly as a held key repeats.
        await game.wait(60)
        assert session.is_scored
        await game.press("m")
        assert not session.is_scored and game.screen.viewer.map_size == 1

        # The map and the slow time must not cost the next attempt its score as well.
        await game.press("-", "escape")
        await game.choose("Restart level")
        await game.choose("Restart")
        await game.wait(5)
        assert session.is_scored and not game.screen.has_class("-map")


async def test_a_quick_second_tap_answers_the_warning():
    async with playing(LEVEL, debug=True) as game:
        await game.press("[", ticks=9)
        assert game.screen.session.is_scored
        await game.press("[")
        assert game.screen.debugger.frozen and not game.screen.session.is_scored
        assert "You used an aid, so this attempt sets no score" in game.screen.messages.texts
