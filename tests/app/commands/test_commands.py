import json

import pytest

from tests.app.commands.conftest import trace


def test_a_trace_starts_at_tick_0_and_every_gathers_the_events_between(hellcast):
    full, sparse = (trace(hellcast, f"sim duel.toml --seconds 1 --every {n}") for n in (1, 25))
    assert [line["tick"] for line in full] == list(range(61))
    assert [line["tick"] for line in sparse] == [0, 25, 50, 60]
    assert [e for line in sparse for e in line["events"]] == [
        e for line in full for e in line["events"]
    ]
    assert {
        "id",
        "type",
        "x",
        "y",
        "radius",
        "hp",
        "max_hp",
        "alive",
        "state",
        "task",
        "lkp",
        "route",
    } <= full[0]["enemies"][0].keys()


def test_a_script_acts_for_one_tick_or_a_span(hellcast):
    lines = trace(hellcast, "sim duel.toml --seconds 2 --do 0.1:fire --do 0.5-1.5:forward")
    assert [
        line["tick"] for line in lines for event in line["events"] if event["kind"] == "shot"
    ] == [7]
    assert lines[-1]["player"]["x"] == pytest.approx(6.0)


def test_god_reports_hits_but_keeps_hp(hellcast):
    last = trace(hellcast, "sim duel.toml --god --seconds 1 --every 99")[-1]
    assert last["player"]["hp"] == 10
    assert [event["damage"] for event in last["events"] if event["kind"] == "player_hit"] == [1]


def test_the_seed_and_the_difficulty_decide_the_game(hellcast):
    one, again, other, hard = (
        trace(hellcast, f"sim 1 --endless --seconds 0.5 {flags}")
        for flags in ("--seed 1", "--seed 1", "--seed 2", "--difficulty hard")
    )
    assert one == again != other
    assert len(hard[0]["enemies"]) > len(one[0]["enemies"])


def test_the_bots_trace_ends_at_the_exit_and_its_recording_verifies(hellcast):
    assert (
        trace(hellcast, "sim find_the_way --bot --seconds 400 --every 9999 --record r")[-1][
            "outcome"
        ]
        == "exit"
    )
    assert hellcast("replay r --verify")[0] == 0


def test_the_catalog_as_json(hellcast):
    rows = json.loads(hellcast("catalog --json")[1])
    caco = next(row for row in rows if row["id"] == "caco")
    wanted = {
        "name": "cacodemon",
        "family": "demon",
        "debut": 3,
        "resists": ["fire"],
        "bolt_speed": 2.5,
        "pain_chance": 0.25,
    }
    assert (len(rows), rows[0]["bolt_speed"]) == (31, None)
    assert caco["counter"]["weapon"] == "chaingun"
    assert wanted.items() <= caco.items()


def test_check_play_and_sim_refuse_a_broken_level_in_the_same_words(hellcast):
    code, _, said = hellcast("check duel.toml broken.toml")
    note, _, words = said.partition("\n")
    assert note.startswith("duel.toml:1: note: map: it has no exit")
    assert (code, len(words.splitlines())) == (2, 2)
    assert hellcast("sim broken.toml") == hellcast("play --level broken.toml") == (2, "", words)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("sim 21", "from 1 to 20"),
        ("sim nowhere.toml", "nowhere.toml"),
        ("sim 1 --do 1:fier", 'did you mean "fire"'),
        ("sim 1 --do fire", "START:ACTION"),
        ("sim 1 --do 2-1:fire", "ends before"),
        ("sim 1 --seconds nan", "--seconds"),
        ("sim 1 --every 0", "--every"),
        ("sim 1 --record no/such/folder", "no such folder"),
        ("catalog impp --json", 'did you mean "imp"'),
        ("replay duel.toml --verify", "not a Hellcast replay"),
        ("play --wad duel.toml", "not a WAD"),
        ("play", "needs a terminal"),
        ("play --bot", "needs a terminal"),
        ("play --bot --agent mine.py", "cannot both play"),
        ("catalog", "needs a terminal"),
        ("", "needs a terminal"),
    ],
)
def test_bad_input_exits_2_with_one_line(hellcast, line, said):
    code, output, errors = hellcast(line)
    assert (code, output, len(errors.splitlines())) == (2, "", 1)
    assert said in errors


def test_help_and_version(hellcast):
    assert all(
        name in hellcast("--help")[1]
        for name in ("play", "catalog", "sim", "replay", "check", "doctor")
    )
    assert hellcast("--version")[1].startswith("hellcast 1.")


def test_at_starts_there_or_says_why_not(hellcast):
    player = trace(hellcast, "sim duel.toml --at 9,2.25 --seconds 0.1")[0]["player"]
    assert (player["x"], player["y"]) == (9, 2.25)
    code, _, errors = hellcast("sim duel.toml --at 0.5,0.5")
    assert code == 2 and "does not fit at 0.5,0.5" in errors
