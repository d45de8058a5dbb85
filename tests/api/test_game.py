import json
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import hellcast as package
from hellcast import Command, Game, HellcastError, bearing, line_of_sight, route
from tests.app.commands.conftest import trace
from tests.drawn import enemy, hall, level_text

ROOT = Path(package.__file__).parents[1]
ROOMS = """
    ############
    #i.@..a.D.b#
    #.......#S##
    ####X####.##
    ############
"""


def python(code, folder):
    command = [sys.executable, "-c", f"import sys; sys.path.append({str(ROOT)!r}); {code}"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_it_loads_neither_textual_nor_sound_and_exposes_only_what_it_lists(tmp_path):
    loaded = python(
        "import hellcast; hellcast.Game(1).step(); print(*sys.modules)", tmp_path
    ).stdout
    assert "hellcast" in loaded.split()
    assert not any(
        name in loaded for name in ("textual", "miniaudio", "app.sound", "gymnasium", "numba")
    )
    assert {name for name in vars(package) if name[0] != "_"} - {"gym"} == set(package.__all__)


def test_the_commands_that_draw_nothing_do_not_import_numba(tmp_path):
    code = (
        "import app.commands.check, app.commands.sim, app.commands.trial; from app.cli import run; "
        "run(['sim', '1', '--bot', '--seconds', '0.1']); print(*sys.modules)"
    )
    loaded = python(code, tmp_path).stdout.split()
    assert "app.commands.trial" in loaded
    assert "numba" not in loaded


@pytest.mark.parametrize("name", ["core.py", "app.py"])
def test_a_file_that_shadows_ours_is_named(tmp_path, name):
    (tmp_path / name).write_text("")
    errors = python("import hellcast", tmp_path).stderr
    assert name in errors and "rename it" in errors


def test_it_gives_what_sim_prints_and_its_replay_traces_the_same(hellcast):
    game, lines = Game(2, seed=7, difficulty="hard"), []
    for _ in range(90):
        events = game.step(Command(forward=1, fire=True))
        lines.append(game.state())
        assert lines[-1]["events"] == events
    game.save_replay("run")
    sim = trace(
        hellcast, "sim 2 --seed 7 --difficulty hard --seconds 1.5 --do 0-9:forward --do 0-9:fire"
    )
    assert sim[1:] == json.loads(json.dumps(lines))
    assert trace(hellcast, "replay run --trace") == sim
    assert [line["tick"] for line in trace(hellcast, "replay run --trace --every 40")] == [
        0,
        40,
        80,
        90,
    ]


def test_a_copy_goes_its_own_way_and_the_same_way_if_told_to():
    game = Game(3)
    for _ in range(60):
        game.step(Command(forward=1))
    before, twins = game.state(), [game.copy(), game.copy()]
    assert twins[0].state() == before and twins[0].observe() == game.observe()
    for _ in range(120):
        twins[0].step(Command(turn=1, fire=True))
    assert game.state() == before
    assert all(
        game.step(Command(forward=1)) == twins[1].step(Command(forward=1)) for _ in range(200)
    )


def test_it_draws_square_pixels_at_any_size():
    game = Game(1)
    wide, odd = game.render(320, 200), game.render(7, 85)
    assert (wide.shape, wide.dtype, odd.shape) == ((200, 320, 3), np.uint8, (85, 7, 3))
    assert wide.std() > 10


def test_a_game_that_has_drawn_can_be_pickled_and_draws_again():
    game = Game(1)
    game.step(Command(fire=True))
    picture = game.render(32, 20)
    twin = pickle.loads(pickle.dumps(game))
    assert twin.state() == game.state()
    assert np.array_equal(twin.render(32, 20), picture)


def test_an_observation_holds_only_what_the_player_knows(file):
    cast = {
        "a": "imp",
        "b": "baron",
        "i": "demon",
        "pickups": [{"type": "cloak", "at": (9.5, 3.5)}],
    }
    seen = Game(file("l.toml", level_text(ROOMS, **cast))).observe()
    assert [(e["type"], e["distance"], e["bearing"]) for e in seen["enemies"]] == [("imp", 3, 0)]
    assert seen["map"][1:3] == ("#.......D???", "#.......#???")
    assert not any(word in json.dumps(seen) for word in ("baron", "demon", "cloak"))
    assert bearing(seen, (3.5, 2.5)) == 90
    assert line_of_sight(seen, (7.5, 2.5)) and not line_of_sight(seen, (10.5, 1.5))
    assert line_of_sight(seen, np.array([7.5, 2.5]), start=np.array([1.5, 1.5]))
    assert route(seen, "X") == [(4.5, 1.5), (4.5, 2.5), (4.5, 3.5)]
    assert route(seen, (1.2, 1.9)) == [(2.5, 1.5), (1.5, 1.5)] and route(seen, (9.5, 3.5)) == []


def test_a_secret_looks_like_wall(file):
    assert Game(file("l.toml", level_text("####\n#@S#\n####"))).observe()["map"][1] == "#.#?"


def test_no_command_outruns_a_keyboard(file):
    games = [
        Game(file("l.toml", level_text(hall(), enemies=[enemy("imp", (18.5, 1.5))])))
        for _ in range(2)
    ]
    games[0].step(Command(forward=1, turn=-1))
    games[1].step(Command(forward=np.float32(500), turn=-(10**9)))
    assert games[0].state() == games[1].state()


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Game(99), HellcastError, "from 1 to"),
        (lambda: Game("missing.toml"), HellcastError, "check the name"),
        (lambda: Game(1.5), TypeError, "campaign number"),
        (lambda: Game(1, difficulty="hrad"), HellcastError, 'did you mean "hard"'),
        (lambda: Game(1, seed="7"), TypeError, "whole number"),
        (lambda: Game(1, mods="missing.py"), HellcastError, "missing.py"),
        (lambda: Game(1).step("forward"), TypeError, "Command"),
        (lambda: Game(1).render(0, 5), HellcastError, "width"),
        (lambda: Game(1).save_replay("no/such/folder"), HellcastError, "no such folder"),
        (lambda: Command(turn=float("nan")), ValueError, "from -1 to 1"),
        (lambda: Command(turn="left"), TypeError, "from -1 to 1"),
        (lambda: Command(fire="no"), TypeError, "True or False"),
        (lambda: Command(weapon=9), ValueError, "1 to 7"),
    ],
)
def test_a_bad_argument_names_its_cure(call, error, words):
    with pytest.raises(error, match=words):
        call()
