"""Tuning a type in the panel, and comparing the futures."""

from pathlib import Path

from app.play.places import Catalog, Recording
from app.play.playback import Playback
from app.storage.replays import read_replay
from core.catalog import CATALOG
from levels.reader import parse_level
from tests.app.piloting import playing, showing
from tests.drawn import drawn_level, enemy, hall


def charge(mode="practice", size=(80, 24)):
    level = drawn_level(hall(), enemies=[enemy("imp", (4.5, 4.5), "aware")])
    return playing(level, size, debug=True, mode=mode)


async def set_key(game, label, text):
    await game.press("u")
    await game.choose(label)
    await game.press(*text, "enter", "escape")


async def test_a_change_acts_at_once_forfeits_the_score_and_can_be_undone():
    async with charge("custom") as game:
        await game.insist("u")
        await game.choose("Speed")
        await game.press("0", "enter", "escape")
        at = game.world.enemies[0].at
        await game.wait(30)
        assert game.world.enemies[0].at == at and not game.screen.viewer.feed.is_scored
        await game.press("z", ticks=30)
        assert game.world.enemies[0].at != at and not game.world.tuned


async def test_a_value_past_a_file_s_bounds_is_refused_in_place():
    async with charge("custom") as game:
        viewer = game.screen.viewer
        await game.insist("u")
        await game.choose("Speed")
        await game.press("9", "9", "enter")
        assert "20" in game.text and not viewer.world.tuned and viewer.feed.is_scored


async def test_a_task_and_a_condition_can_be_added_and_stepped():
    async with charge() as game:
        viewer = game.screen.viewer
        await game.press("u")
        for label in ("Add a task", "Run away", "Add a condition", "Run away", "Health below"):
            await game.choose(label)
        await game.press("right")
        kind = viewer.world.types["imp"]
        assert (kind.task_order[0], kind.when["flee"].hp_below) == ("flee", 0.55)


async def test_a_change_outlasts_a_rewind_to_before_it():
    async with charge() as game:
        await game.wait(60)
        await set_key(game, "Speed", "0")
        await game.press("[", "f", ticks=5)
        assert game.world.tick < 60 and game.world.enemies[0].speed == 0


async def test_the_same_inputs_run_again_and_both_futures_are_shown():
    async with charge() as game:
        await game.wait(200)
        end, lost = game.world.tick, game.world.tally.damage_taken
        await game.press("[", "[", "[")
        await set_key(game, "Speed", "0")
        await game.press("/", "m", ticks=10)
        await game.wait(10)
        assert game.world.tick == end and lost
        wanted = [f"You lost no HP, not {lost}.", "imp #0 moves differently", "path before"]
        assert [text for text in wanted if text not in game.text] == []


async def test_a_replay_can_be_tuned_and_undoing_it_returns_to_the_recording():
    golden = Path(__file__).parents[3] / "golden" / "secret.replay"
    async with showing(Recording(Playback(read_replay(golden)))) as game:
        await game.press("f3", ticks=10)
        await set_key(game, "Speed", "0")
        await game.wait(30)
        assert game.world.tuned
        await game.press("z")
        assert "Back to the recording" in game.screen.messages.texts and not game.world.tuned


async def test_the_tuned_type_is_kept_as_a_table_that_a_level_takes(home):
    async with charge() as game:
        await set_key(game, "Sight", "20")
        await game.press("ctrl+s")
    (path,) = home.rglob("imp*.toml")
    assert parse_level('map = "@"\n' + path.read_text()).types["imp"].sight == 20


async def test_a_click_on_an_enemy_s_strip_goes_to_that_moment():
    async with charge(size=(160, 45)) as game:
        await game.wait(300)
        await game.wait(10)
        strip = game.screen.query_one("TimeBar")
        column = strip.text.split("\n")[1].index("Strike") - 1
        await game.pilot.click(strip, (column + 1, 1))
        assert game.world.enemies[0].task == "attack" and game.screen.debugger.frozen


async def test_the_catalog_marks_what_differs_and_sets_the_two_on_each_other():
    async with showing(Catalog(CATALOG)) as game:
        await game.press("c")
        assert "▲" in game.text
        await game.press("v", ticks=10)
        assert game.screen.viewer.debugging
        assert {(e.type_id, e.foe is None) for e in game.world.enemies} == {
            ("imp", False),
            ("soldier", False),
        }


async def test_a_figure_shows_its_unit_first_value_and_key_and_del_resets_it():
    async with charge() as game:
        viewer = game.screen.viewer
        await game.press("u", "tab", "down", "right")
        assert viewer.world.types["imp"].pain_chance == 0.4
        wanted = ["Flinch chance", "‹ 40 ›   %", "was 35", "First value: 35 %", "pain_chance = 0.4"]
        shown = game.text + game.screen.options.highlighted_option.prompt.plain
        assert [text for text in wanted if text not in shown] == []
        await game.press("delete")
        assert not viewer.world.tuned


async def test_tasks_are_reordered_and_traits_are_ticked_in_lists():
    async with charge() as game:
        viewer = game.screen.viewer
        await game.press("u")
        for label in ("Reorder", "Stroll", "First of all", "Traits", "Flies"):
            await game.choose(label)
        kind = viewer.world.types["imp"]
        assert kind.task_order[:2] == ("wander", "attack") and "flies" in kind.traits
