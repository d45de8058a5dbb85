"""A mod that never returns is a fault with its line, wherever it is run."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from app.model.run import new_run
from app.play import places
from app.play.session import Session
from app.scripting import clock
from app.scripting.mods import load_mods
from app.scripting.source import read_source
from app.terminal import modes
from hellcast import Game, HellcastError, trial
from levels.reader import read_level
from tests.app.piloting import showing

LEVEL = """
    map = "@........"
    enemies = [{ type = "imp", at = [5.5, 0.5], count = 1 }]
    types.imp.tasks = { odd = 1 }
    """
MOD = """
import itertools, time
from app.scripting import clock
from hellcast import Task
clock.TURN_SECONDS = {seconds}
class Odd(Task):
    name = "odd"
    def run(self, me):
        {body}
"""
SPIN = "while True: pass"
# This brings the last resort forward, to spare the test its six seconds. The lock keeps the
# watchdog from putting it off again.
STUCK_IN_C = "w = clock._watchdog; w.lock.acquire(); w.set_kill_timer(0.1); max(itertools.count())"
FAULT = "m.py:8: the mod did not return within 0.1 s (in the task odd)"


@pytest.fixture
def mod(file, monkeypatch):
    monkeypatch.setattr(clock, "TURN_SECONDS", clock.TURN_SECONDS)  # The mod will change it.
    file("l.toml", LEVEL)
    return lambda body, seconds=0.1: file("m.py", MOD.format(body=body, seconds=seconds))


def test_a_game_raises_each_time_and_can_go_on(mod):
    game = Game("l.toml", mods=[mod("while me.time < 0.04: pass")])
    for _ in range(2):
        with pytest.raises(HellcastError) as caught:
            game.step()
        assert str(caught.value) == FAULT
    clock.TURN_SECONDS = 60
    game.step()
    assert game.state()["tick"] == 3


def test_a_bare_except_does_not_swallow_the_interruption(mod):
    body = "while True:\n            try: time.sleep(0.01)\n            except: pass"
    with pytest.raises(HellcastError, match=r"m.py:[89]: the mod did not return"):
        Game("l.toml", mods=[mod(body)]).step()


def test_loading_has_a_limit_too(file, monkeypatch):
    monkeypatch.setattr(clock, "LOAD_SECONDS", 0.1)
    with pytest.raises(HellcastError, match=r"m.py:\d: the mod did not finish loading"):
        Game(1, mods=[file("m.py", SPIN)])


def test_commands_end_with_the_fault(mod, hellcast):
    assert hellcast(f"sim l.toml --record r --mod {mod('pass', seconds=60)}")[0] == 0
    mod(SPIN)
    duel = "duel imp demon --level l.toml --json"
    for line in ("sim l.toml", duel, "replay r --verify", "replay r --trace"):
        code, _, errors = hellcast(f"{line} --mod m.py")
        assert (code, errors) == (2, f"hellcast: {FAULT}\n")


async def test_play_pauses_once_and_goes_on_without_the_task(mod):
    repertoire = load_mods([read_source(mod(f"open('calls', 'a').write('.')\n        {SPIN}"))])
    level = read_level(Path("l.toml"), repertoire)
    session = Session.starting(new_run("custom", level), level, repertoire)
    async with showing(places.Game(session)) as game:
        assert "the mod did not return" in game.text
        await game.choose("Look round")
        await game.press("f", ticks=20)
        assert game.world.tick > 20
    assert Path("calls").read_text() == "."


def test_a_trial_on_threads_loses_that_run_even_if_the_mod_is_stuck_in_c(mod):
    with ThreadPoolExecutor(1) as executor:
        found = trial("l.toml", mods=[mod(STUCK_IN_C, seconds=3)], seeds=1, executor=executor)
    assert found["runs"][0]["error"] == "m.py:8: the mod did not return within 3 s"


def test_a_command_whose_mod_is_stuck_in_c_ends_with_the_stack(mod):
    path = mod(STUCK_IN_C, seconds=3)
    command = [sys.executable, "-m", "hellcast", "sim", "l.toml", "--mod", path]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.returncode != 0
    assert 'File "m.py", line 8 in run' in done.stderr


def test_play_restores_the_terminal_before_it_dies_of_a_mod_that_is_stuck_in_c(mod):
    termios = pytest.importorskip("termios")
    from tests.app.running import hellcast

    with hellcast("play", "--level", "l.toml", "--mod", mod(STUCK_IN_C, seconds=3)) as game:
        assert game.finish() != 0
        local_modes = termios.tcgetattr(game.child.slave)[3]
    assert local_modes & termios.ECHO
    assert local_modes & termios.ICANON
    _, left, afterwards = game.output.partition(modes.STOP_REPORTS + modes.LEAVE)
    assert left
    assert b'File "m.py", line 8 in run' in afterwards
    assert b"hellcast: a mod is stuck" in afterwards
