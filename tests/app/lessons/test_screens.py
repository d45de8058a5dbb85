"""Lessons are played with keys, from the title screen to their end."""

from app.lessons.course import LESSONS
from app.play.places import Lessons, Title
from app.storage.files import data_folder
from app.storage.lessons import load_passed
from tests.app.piloting import showing


async def run_until_it_stops(player, key):
    await player.press(key)
    for _ in range(10):
        if player.screen.attempt.status == "running":
            await player.wait(120)
    await player.wait(10)


async def test_the_title_screen_leads_to_a_lesson_and_back():
    async with showing(Title()) as player:
        await player.choose("Lessons")
        await player.choose("Break a chase")
        await player.wait(10)
        assert "Lesson 3: Break a chase, step 1 of 6" in player.text
        await player.press("escape")
        await player.choose("All lessons")
        await player.press("escape")
        assert type(player.screen).__name__ == "TitleScreen"


async def test_a_coward_is_made_with_keys_and_only_the_pass_is_stored():
    async with showing(Lessons(6)) as player:
        await run_until_it_stops(player, "enter")
        await player.press("enter", "enter", "u", ticks=20)
        assert "Raise Run away" in player.text
        await player.press("right", "escape", ticks=10)
        assert "Run away is 15, and must be over 20" in player.text
        await player.press("u", "right", "right", "escape")
        await run_until_it_stops(player, "enter")
        assert "Lesson 6 passed" in player.text
        await player.press("enter")
        assert player.screen.attempt.lesson is LESSONS[6]
    assert load_passed() == ({"priorities"}, [])
    assert [path.name for path in data_folder().iterdir()] == ["lessons.json"]


async def test_a_step_names_the_players_key_waits_for_it_and_can_be_tried_again():
    async with showing(Lessons(7), keys={"back": ["9"]}, graphics="ascii") as player:
        assert "with 9 past" in " ".join(player.text.split())
        await player.press("v", "y", "enter", ticks=200)
        assert (player.world.tick, player.world.god) == (1, False)
        await run_until_it_stops(player, "e")
        assert "They reached you" in player.text
        await player.press("enter", ticks=10)
        assert "step 1 of 5" in player.text
        assert (player.world.tick, player.world.player.kit.hp) == (1, 10)


async def test_the_tour_can_be_taken_in_a_lesson_without_moving_it_on():
    async with showing(Lessons(1)) as player:
        await player.press("f1")
        await player.choose("tour")
        await player.press("enter", "escape", ticks=20)
        assert "step 1 of 7" in player.text
        assert player.world.tick == 1
        assert player.screen.panels.parts["summary"].has_class("-lit")


async def test_the_rest_of_a_long_page_is_reached_without_the_mouse():
    async with showing(Lessons(2)) as player:
        await player.wait(10)
        assert "▼ more" in player.text and "Backspace page" in player.text
        await player.press("backspace", ticks=10)
        assert "Limits" in player.text and "step 1 of" in player.text
