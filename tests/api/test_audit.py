"""Telling a fair recording from another."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from app.storage.recorder import Recorder, write_replay
from core.command import IDLE, Command
from core.history.snapshot import copy_of
from core.simulation import new_world, step
from levels.campaign import campaign_level
from tests.drawn import drawn_level


def assists(hellcast, more=""):
    verdict = json.loads(hellcast(f"replay r --verify --json {more}")[1])
    assert verdict["matches"]
    return verdict["assists"]


@pytest.mark.parametrize(
    ("flags", "found"),
    [
        ("", []),
        ("--endless --seed -5", []),
        ("--god --armory", ["god", "armory"]),
        ("--tune 0.1:imp.speed=0", ["tune"]),
    ],
)
def test_flags_are_named(hellcast, flags, found):
    hellcast(f"sim 2 --seconds 0.3 --record r {flags}")
    assert assists(hellcast) == found


@pytest.mark.parametrize(
    "edit",
    [
        lambda world: setattr(world.player.kit, "hp", 99),
        lambda world: setattr(world.enemies[0], "speed", 0.0),
        lambda world: world.player.keys.append("red"),
        lambda world: step(world, IDLE),
    ],
)
def test_an_edited_start_is_told(hellcast, edit):
    edit(world := new_world(campaign_level(1)))
    write_replay(Path("r"), world, [IDLE] * 5)
    assert assists(hellcast) == ["edited-start"]


def test_a_level_other_than_the_one_named_is_told(hellcast):
    write_replay(Path("r"), new_world(replace(campaign_level(4), enemies=())), [IDLE])
    assert assists(hellcast) == ["other-level"]
    hellcast("sim duel.toml --seconds 0.1 --record r")
    assert (assists(hellcast, "--level duel.toml"), assists(hellcast, "--level 1")) == (
        [],
        ["other-level"],
    )


def test_going_on_to_the_next_level_is_fair_and_going_back_is_not(hellcast):
    world = new_world(drawn_level("###\n#@X\n###"))
    recorder = Recorder(Path("r"), world)
    step(world, leave := Command(use=True))
    recorder.record(leave)
    recorder.cut_to(world := new_world(campaign_level(2), kit=world.player.kit))
    for _ in range(2):
        step(world, IDLE)
        recorder.record(IDLE)
    recorder.checkpoint()
    assert assists(hellcast) == []
    recorder.cut_to(world := copy_of(world))
    step(world, IDLE)
    recorder.record(IDLE)
    recorder.close()
    assert assists(hellcast) == ["rewind"]


def test_the_seed_of_a_first_release_recording_is_found(hellcast):
    fixture = Path(__file__).parents[1] / "app" / "fixtures" / "replay-1.replay"
    verdict = json.loads(hellcast(f"replay {fixture} --verify --json")[1])
    assert verdict["seed"] == 7 and "edited-start" not in verdict["assists"]


@pytest.mark.parametrize(
    ("name", "released_fingerprint"),
    [("replay-1-campaign", "2520aefad57caf33"), ("replay-2-campaign", "acb450fc6047180a")],
)
def test_a_run_on_an_earlier_release_s_campaign_level_is_fair(hellcast, name, released_fingerprint):
    fixture = Path(__file__).parents[1] / "app" / "fixtures" / f"{name}.replay"
    Path("r").write_bytes(fixture.read_bytes())
    assert json.loads(hellcast("replay r --json")[1])["fingerprint"] == released_fingerprint
    assert assists(hellcast) == []
    assert assists(hellcast, "--level 3") == []
    assert assists(hellcast, "--level 4") == ["other-level"]
