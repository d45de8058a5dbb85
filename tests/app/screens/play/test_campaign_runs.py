"""What leads a player into the campaign, through it, and back to it."""

import shutil
from dataclasses import replace

from app.model.run import new_run
from app.model.score_keys import campaign_key
from app.play.places import Title
from app.storage.saves import write_autosave
from app.storage.scores import load_scores, record_score
from core.bot.rank import Summary
from levels.campaign import campaign_level
from tests.app.piloting import playing, showing
from tests.app.storage.test_released_formats import FIXTURES
from tests.drawn import drawn_level, hall


def rows(game):
    return [option.prompt.plain for option in game.screen.options.options]


async def test_the_level_select_shows_medals_and_best_times_and_starts_the_level():
    key = campaign_key(1, campaign_level(1))
    record_score(key, "easy", Summary(9, 9, 1.0, 1, 2, 60, "B"), medals=("time",))
    record_score(key, "hard", Summary(9, 9, 1.0, 0, 2, 90_000, "A"), medals=("unhurt",))
    async with showing(Title()) as game:
        await game.choose("Choose a level")
        assert len(rows(game)) == 20
        assert " ".join(rows(game)[0].split()) == "1 The Gatehouse ◔ · · ♥ 25:00"
        shown = " ".join(game.text.split())
        assert "easy 0:01 rank B ◔ · · · hard 25:00 rank A · · · ♥" in shown
        await game.press("down")
        assert "Not finished yet" in game.text
        await game.choose("The Hive")
        await game.choose("Easy")
        assert (game.screen.session.run.number, game.world.difficulty_name) == (17, "easy")


async def test_old_scores_are_kept_apart_and_marked(home):
    home.mkdir()
    shutil.copy(FIXTURES / "scores-1.json", home / "scores.json")
    record_score(campaign_key(3, campaign_level(3)), "hard", Summary(9, 9, 1.0, 0, 2, 9000, "C"))
    async with showing(Title()) as game:
        await game.choose("Best times")
        listed = {" ".join(row.split()) for row in rows(game)}
    assert "campaign 3 (earlier map), hard 1:12 A · · · ·" in listed
    assert "campaign level 3, hard 2:30 C · · · ·" in listed


async def test_a_save_on_an_earlier_map_finishes_it_and_goes_on_to_today_s_next():
    earlier = drawn_level(hall(), name="As it was")
    run = new_run("campaign", earlier, number=15)
    write_autosave(run, run.begin(earlier))
    async with showing(Title()) as game:
        await game.choose("Continue")
        assert game.world.level.rows == earlier.rows
        await game.press("w")
        game.world.outcome = "exit"
        for _ in range(4):  # The tally and the ending are each hurried, and then left.
            if game.app.screen_stack[1].world.level.name == earlier.name:
                await game.wait()
                await game.press("enter")
        assert game.world.level == campaign_level(16)
    assert list(load_scores()[0].levels) == ["campaign 15"]


async def test_a_setting_hides_the_compass():
    async with playing(drawn_level("@....X")) as game:
        assert "★" in game.text
        environment = game.app.environment
        environment.settings = replace(environment.settings, compass=False)
        await game.press("left")
        assert "★" not in game.text


async def test_level_1_names_the_ai_panel_after_the_first_kill_until_it_has_been_opened():
    async with playing(campaign_level(1), (160, 45), mode="campaign") as game:
        game.world.tally.kills = 1
        await game.wait(10)
        assert "F3: see what the monsters are thinking" in game.text
        await game.press("f3", "f3", ticks=10)
        assert "are thinking" not in game.text
