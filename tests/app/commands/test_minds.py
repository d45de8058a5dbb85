"""`sim --tune`, `sim --why` and `duel`."""

import json

import pytest

from tests.app.commands.conftest import trace


def test_a_tuning_takes_effect_at_its_time_and_is_in_the_replay(hellcast, tmp_path):
    (tmp_path / "far.toml").write_text(
        'map = "@........."\n[[enemies]]\ntype = "imp"\nat = [9.5, 0.5]\nstate = "aware"'
    )
    line = "sim far.toml --seconds 2 --every 30 --tune 1:imp.speed=0 --record r"
    places = [row["enemies"][0]["x"] for row in trace(hellcast, line)]
    assert places == pytest.approx([9.5, 9.0, 8.5, 8.5, 8.5])
    assert hellcast("replay r --verify")[0] == 0


def test_why_lists_each_task_under_the_key_that_a_file_takes(hellcast):
    plain, why = (trace(hellcast, f"sim duel.toml --seconds 0.1{w}")[-1] for w in ("", " --why"))
    imp = why["enemies"][0]
    assert "tasks" not in plain["enemies"][0]
    assert (imp["task_key"], imp["side"], imp["foe"]) == ("attack", "monsters", "player")
    assert [(t["key"], t["priority"], t["status"]) for t in imp["tasks"]] == [
        ("attack", 20, "running"),
        ("demon_chase", 10, "eligible"),
        ("demon_hunt", 5, "blocked"),
        ("wander", 1, "blocked"),
    ]


def test_a_duel_counts_wins_and_takes_a_level_s_own_types(hellcast, tmp_path):
    (tmp_path / "own.toml").write_text('map = "@"\n[types.brute]\nbase = "imp"\nhp = 50')
    _, output, _ = hellcast("duel cyber brute --level own.toml --json --seeds 3")
    assert json.loads(output) == {"wins": [0, 3], "draws": 0}


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("sim 1 --tune imp.speed=0", "TIME:TYPE.KEY=VALUE"),
        ("sim 1 --tune 1:impp.speed=0", "imp"),
        ("sim 1 --tune 1:imp.speed=-1", "0"),
        ("duel imp impp --json", "impp"),
        ("duel imp imp --count 0 1 --json", "--count"),
    ],
)
def test_bad_input_is_refused_before_anything_runs(hellcast, line, said):
    code, output, errors = hellcast(line)
    assert (code, output) == (2, "") and said in errors


def test_a_duel_takes_its_place_and_its_types_from_the_ground(hellcast, tmp_path):
    ground = 'map = """\n@.............\n"""\ntypes.pet = { base = "cyber" }\n'
    (tmp_path / "ground.toml").write_text(ground)
    code, output, _ = hellcast("duel imp pet --ground ground.toml --json --seeds 2")
    assert (code, json.loads(output)) == (0, {"wins": [0, 2], "draws": 0})
    code, _, errors = hellcast("duel imp pet --ground ground.toml --count 9 9 --json")
    assert code == 2 and "there is room for" in errors
