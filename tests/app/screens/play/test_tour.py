"""The AI panel's tour comes once, holds time still, and swallows no key but its own."""

from app.play.tour import STOPS, has_been_seen
from app.screens.menus.glossary import SECTIONS
from app.terminal.reports import Key
from core.ai.words.names import TASK_TITLES
from tests.app.piloting import playing
from tests.drawn import drawn_level, enemy, hall


def one_imp():
    return drawn_level(hall(), enemies=[enemy("imp", (10.5, 4.5))])


async def test_the_tour_freezes_time_shows_each_part_whole_and_comes_only_once():
    async with playing(one_imp()) as game:
        await game.wait(10)
        tick = game.world.tick
        await game.press("f3", ticks=10)
        game.app.intercept(Key("w", kind="repeat"))
        for stop in STOPS:
            await game.wait()
            card = game.screen.tour.card
            assert stop.title in card.text and game.world.tick == tick
            assert game.screen.panels.viewport.region.contains_region(card.region)
            await game.press("enter", ticks=10)
        # The imp is on its way, so time waits until it is asked to run.
        assert game.world.tick == tick and not card.display and "F: play on" in game.text
        await game.press("f", ticks=10)
        assert game.world.tick == tick + 10
    async with playing(one_imp()) as game:
        await game.press("f3")
        assert not game.screen.tour.is_touring


async def test_time_runs_on_after_the_tour_when_no_enemy_is_after_anyone():
    blind = drawn_level(hall(), enemies=[enemy("imp", (10.5, 4.5))], types={"imp": {"sight": 1}})
    async with playing(blind) as game:
        await game.press("f3", *["enter"] * len(STOPS))
        assert not game.screen.tour.is_touring and not game.screen.debugger.frozen


async def test_another_key_ends_the_tour_and_does_its_usual_job():
    async with playing(one_imp()) as game:
        start = game.world.player.at
        await game.press("f3", "w", ticks=10)
        assert not game.screen.tour.is_touring and game.world.player.at != start
        await game.press("f1", "enter")
        assert game.screen.tour.is_touring
        await game.press("f")
        assert not game.screen.tour.is_touring and game.screen.debugger.frozen


async def test_debug_never_shows_the_tour_and_help_explains_every_term():
    async with playing(one_imp(), debug=True) as game:
        await game.press("f3", "f3")
        assert not game.screen.tour.is_touring and not has_been_seen()
        await game.press("f1")
        await game.choose("words mean")
        seen = ""
        for _ in range(7):
            assert "Esc back" in "".join(game.lines)
            seen += "".join(game.lines)
            await game.press("right")
        terms = [term for section in SECTIONS.values() for term in section]
        assert [term for term in [*terms, *TASK_TITLES.values()] if term not in seen] == []
