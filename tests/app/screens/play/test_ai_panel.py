import re
from pathlib import Path

import pytest

from app.input.keymap import Keymap
from app.play.debugger import Debugger
from app.play.places import Recording
from app.play.playback import Playback
from app.screens.play.hints import WAYS_OUT, one_line, playing_panel_hints
from app.storage.recorder import Recorder
from app.storage.replays import read_replay
from app.storage.scores import load_scores
from core.ai.tasks import TASKS
from core.ai.words.names import TASK_TITLES
from core.command import IDLE, Command
from core.history.snapshot import take_snapshot
from core.simulation import new_world, step
from tests.app.piloting import playing, showing
from tests.core.menagerie import menagerie
from tests.drawn import drawn_level, enemy, hall

LARGE = (160, 45)


def three():
    foes = [enemy("caco", (10.5, 4.5)), enemy("imp", (8.5, 1.5)), enemy("stalker", (17.5, 7.5))]
    return drawn_level(hall(), enemies=foes, chase=0)


@pytest.mark.parametrize("size", [(80, 24), LARGE])
async def test_the_panel_says_why_while_the_game_runs(size):
    async with playing(three(), size) as game:
        await game.press("f3", "escape", ticks=10)
        tick = game.world.tick
        await game.wait(10)
        assert game.world.tick == tick + 10
        wanted = ["Chasing you, 9 cells away", "[aware]", "since it saw its target", "▶ 10 Chase"]
        wanted += [
            "✗ 20 Throw  waits for you within 7",
            "[#0 aware: Chase]",
            "F freeze",
            "F3 close",
        ]
        assert [text for text in wanted if text not in game.text] == []
        await game.press("f3", ticks=10)
        assert "Chas" not in game.text


async def test_every_page_is_a_key_or_a_click_away_and_holds_no_raw_name():
    async with playing(three(), debug=True) as game:
        game.app.costs._since -= 1
        pages = {
            "Senses": "It sees you, 9.0 cells away",
            "Route": "Going to a spot",
            "History": "dormant → aware",
            "Enemies": "stalker",
            "Cost": "ms a frame",
            "Tasks": "waits for you",
        }
        await game.press("t")
        for shown in pages.values():
            await game.press("enter")
            assert shown in game.text
            assert not re.search(r"_|lkp|windup|encode", game.text)
        await game.click("History")
        await game.press("backspace")
        assert pages["Route"] in game.text


async def test_tasks_that_overflow_the_page_are_turned_to_and_never_lost():
    types = {"imp": {"tasks": {key: 10 + number for number, key in enumerate(TASKS)}}}
    level = drawn_level(hall(), enemies=[enemy("imp", (15.5, 4.5))], types=types, chase=0)
    async with playing(level, debug=True) as game:
        await game.press("f")
        seen = game.text
        while "▼ more" in game.text:
            await game.press("enter")
            seen += game.text
        assert [title for title in TASK_TITLES.values() if title not in seen] == []


def test_the_key_bar_is_one_line_that_always_ends_with_help_and_close():
    hints = tuple(playing_panel_hints(Keymap("qwerty", {}), Debugger()))
    for width in range(20, 240, 7):
        (line,) = one_line(hints, width, WAYS_OUT)
        text = "".join(span.text for span in line)
        assert len(text) <= width and text.endswith("F1 help  F3 close")


def test_the_enemy_that_matters_is_the_one_after_you_not_the_nearest():
    foes = [enemy("stalker", (5.5, 1.5)), enemy("imp", (10.5, 4.5)), enemy("imp", (8.5, 7.5))]
    world = new_world(drawn_level(hall(), enemies=foes, chase=0))
    step(world, IDLE)
    assert Debugger().selection(world) == 2


def test_the_enemy_aimed_at_on_opening_is_kept_until_it_dies():
    foes = [enemy("stalker", (9.5, 4.5)), enemy("imp", (8.5, 7.5))]
    world = new_world(drawn_level(hall(), enemies=foes, chase=0))
    debugger = Debugger()
    debugger.select_on_opening(world)
    step(world, IDLE)
    assert debugger.selection(world) == 0
    world.enemies[0].hp = 0
    step(world, IDLE)
    assert debugger.selection(world) == 1


def test_the_enemy_shown_when_time_froze_is_followed_from_then_on():
    foes = [enemy("imp", (10.5, 4.5)), enemy("imp", (8.5, 7.5))]
    world = new_world(drawn_level(hall(), enemies=foes, chase=0))
    step(world, IDLE)
    debugger = Debugger()
    assert debugger.selection(world) == 1
    debugger.frozen = True
    world.enemies[1].hp = 0
    step(world, IDLE)
    assert debugger.selection(world) == 1

    before_it_came = new_world(drawn_level(hall(), enemies=foes[:1], chase=0))
    assert debugger.selection(before_it_came) == 0
    assert debugger.selection(world) == 1
    debugger.frozen = False
    step(world, IDLE)
    assert debugger.selection(world) == 1


async def test_an_enemy_is_selected_by_key_crosshair_roster_or_map():
    async with playing(three(), LARGE, debug=True) as game:
        debugger = game.screen.debugger
        await game.press("t")
        assert debugger.selected == 0
        await game.press("tab")
        assert debugger.selected == 1
        await game.click("stalker")
        assert debugger.selected == 2
        await game.insist("m")
        viewport = game.screen.panels.viewport
        await game.pilot.click(viewport, game.screen.panels.map_views[viewport].cell((10.5, 4.5)))
        assert debugger.selected == 0


async def test_the_map_takes_the_screen_and_its_layers_toggle():
    async with playing(three(), debug=True, mode="practice") as game:
        await game.press("m", "m", ticks=10)
        await game.wait(10)
        assert game.screen.panels.viewport.size.width == 80
        assert "it sees" in game.text and "noise" not in game.screen.panels.map_legend.text
        layers = game.screen.debugger.layers
        await game.click("▓")
        await game.press("o")
        await game.choose("noise")
        assert not {"sight", "noise"} & layers


async def test_time_freezes_steps_slows_and_rewinds():
    async with playing(three(), debug=True, mode="practice") as game:
        await game.wait(189)
        ticks = []
        for key in ("f", ".", ",", "[", "]", "[", "-", "f"):
            await game.press(key, ticks=20)
            ticks.append(game.world.tick)
        assert ticks == [200, 201, 200, 140, 200, 140, 140, 150]
        assert game.screen.viewer.feed.timeline.end == 150
        await game.click("━")
        assert game.world.tick < 150


async def test_watching_freezes_on_the_tick_of_a_change():
    async with playing(drawn_level(hall(), enemies=[enemy("imp", (4.5, 4.5))]), debug=True) as game:
        await game.press("b", ticks=600)
        imp = game.world.enemies[0]
        assert (imp.state, imp.state_since) == ("attacking", game.world.tick)
        assert "aware → attacking: its target" in game.text


async def test_staging():
    async with playing(drawn_level(hall()), debug=True) as game:
        await game.insist("g")
        await game.choose("Minotaur")
        await game.press("h", "v", "y")
        world = game.world
        assert (world.enemies[0].type.id, world.enemies[0].at) == (
            "minotaur",
            pytest.approx((7, 4.5), abs=0.3),
        )
        assert (world.noise is not None, world.player.concealed, world.god) == (True, True, True)


@pytest.mark.parametrize("keys", [["h"], [",", "f"]])
async def test_a_staged_or_rewound_run_sets_no_score(keys):
    async with playing(drawn_level("####\n#@X#\n####"), debug=True) as game:
        await game.insist(keys[0])
        await game.press(*keys[1:], "e")
        await game.wait()
        await game.press("x")  # Any key hurries the tally.
        assert "had help" in game.text
    assert load_scores()[0].levels == {}


async def test_opening_the_panel_never_changes_the_game():
    level = menagerie(0).level
    async with playing(level, LARGE, god=True) as game:
        await game.press("f3", "tab", "m", "tab", "t", "m", "m", "f3", ticks=30)
        untouched = new_world(level, god=True)
        while untouched.tick < game.world.tick:
            step(untouched, IDLE)
        assert take_snapshot(game.world) == take_snapshot(untouched)


async def test_a_replay_pauses_seeks_speeds_up_and_has_the_panel(tmp_path):
    world = new_world(three(), god=True)
    recorder = Recorder(tmp_path / "r", world)
    for _ in range(700):
        step(world, Command(turn=0.1))
        recorder.record(Command(turn=0.1))
    recorder.close()
    async with showing(Recording(Playback(read_replay(tmp_path / "r")))) as game:
        ticks = []
        for key in ("space", "right", "left", "up", "space"):
            await game.press(key, ticks=10)
            ticks.append(game.world.tick)
        assert ticks == [11, 311, 11, 11, 31]
        await game.press("f3")
        await game.press("escape", ticks=999)
        await game.wait(10)
        assert "End of the recording" in game.text
        assert "Chasing you" in game.text
        assert game.world == world


async def test_the_selection_goes_to_whoever_wakes_until_the_user_chooses():
    foes = [enemy("stalker", (5.5, 1.5)), enemy("imp", (15.5, 4.5))]
    async with playing(drawn_level(hall(), enemies=foes, chase=0), debug=True) as game:
        assert game.screen.debugger.selected == 0
        game.world.player.at = (9.5, 4.5)
        await game.wait(10)
        assert game.screen.debugger.selected == 1
        await game.press("tab", ticks=10)
        assert game.screen.debugger.selected == 0


async def test_a_replay_s_help_lists_only_keys_that_work_there():
    golden = Path(__file__).parents[3] / "golden" / "secret.replay"
    async with showing(Recording(Playback(read_replay(golden)))) as game:
        await game.press("f1")
        pages = game.text
        await game.choose("Keys for the AI panel")
        pages += game.text
    assert all(shown in pages for shown in ("5 s back", "one tick back"))
    assert not any(absent in pages for absent in ("spawn", "god", "reload", "quick save"))
