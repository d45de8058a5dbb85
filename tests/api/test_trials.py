import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from app.model.run import new_run
from app.play.places import Game
from app.play.session import Session
from app.scripting.agent import Agent
from app.scripting.source import read_source
from app.trials.report import wilson_interval
from hellcast import trial
from tests.app.commands.conftest import trace
from tests.app.piloting import showing
from tests.drawn import drawn_level, enemy, hall, level_text

GAUNTLET = level_text(
    "##########\n#@.......X\n##########", enemies=[enemy("baron", (6.5, 1.5), hp=12)]
)
WALK = "from hellcast import Command\ndef act(seen):\n    {}\n    return Command(forward=1)\n"


def test_results_are_those_of_sim_however_they_are_spread(file, hellcast):
    how = {
        "seeds": 3,
        "difficulty": ["easy", "hard"],
        "first_seed": np.int64(5),
        "seconds": np.float32(20),
    }
    found = trial(file("l.toml", GAUNTLET), jobs=2, **how)
    with ThreadPoolExecutor(1) as executor:
        assert trial("l.toml", executor=executor, **how) == found
    line = "sim l.toml --bot --skill human --seed 6 --difficulty hard --seconds 20 --every 9999"
    last, run = trace(hellcast, line)[-1], found["runs"][4]
    assert (run["seed"], run["outcome"], run["seconds"]) == (
        6,
        last["outcome"],
        round(last["t"], 3),
    )
    assert sum(damage for *_, damage in found["hurt_at"]) == sum(r["damage"] for r in found["runs"])
    assert [(row["difficulty"], row["runs"]) for row in found["summary"]] == [
        ("easy", 3),
        ("hard", 3),
    ]


def test_it_prints_a_table_and_a_heat_map_and_keeps_the_losses(file, hellcast):
    file("l.toml", GAUNTLET), file("a.py", WALK.format("pass"))
    code, output, _ = hellcast("trial l.toml --seeds 2 --agent a.py --keep lost")
    assert code == 0 and all(
        words in output for words in ("0 of 2", "0 to 66 %", "baron 100 %", "9 ")
    )
    verdict = json.loads(hellcast("replay lost/normal-1.replay --verify --json")[1])
    assert (verdict["outcome"], verdict["assists"], verdict["seed"]) == ("dead", [], 1)


def test_the_interval_is_wilson_s():
    assert wilson_interval(45, 50) == [0.786, 0.957]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("1 / 0", "a.py:4: ZeroDivisionError"),
        ("return 'left'", "a.py:3: TypeError: act returned 'left'"),
        ("return Command(turn=1e999)", "a.py:4: ValueError"),
        ("__import__('os')._exit(3)", "a.py: the agent ended its process"),
        ("__import__('time').sleep(99)", "a.py:4: the agent did not return"),
    ],
)
def test_a_failing_agent_loses_only_that_run(file, body, words):
    unlucky = "unlucky = __import__('random').random() > 0.5  # on seed 0, and not on seed 1\n"
    agent = file("a.py", unlucky + WALK.format(f"if unlucky: {body}"))
    lost, won = trial(file("l.toml", level_text("####\n#@.X\n####")), agent=agent, seeds=2)["runs"]
    assert (lost["outcome"], won["outcome"]) == ("error", "exit") and words in lost["error"]


def test_each_run_starts_the_agent_afresh_and_its_prints_spoil_nothing(file, hellcast):
    agent = file(
        "a.py",
        "calls = []\n"
        + WALK.format("print('hi'); calls.append(1); assert len(calls) == seen['tick'] + 1"),
    )
    level = file("l.toml", level_text("####\n#@.X\n####"))
    assert trial(level, agent=agent, seeds=2, jobs=1)["summary"][0]["wins"] == 2
    assert trace(hellcast, "sim l.toml --agent a.py")[-1]["outcome"] == "exit"


async def test_in_play_an_agent_plays_and_its_fault_pauses_the_game(file):
    level = drawn_level(hall())
    session = Session.starting(new_run("custom", level), level)
    session.agent = Agent(
        read_source(file("a.py", WALK.format("assert seen['tick'] < 30"))), 0, quiet=True
    )
    async with showing(Game(session, debug=True)) as game:
        await game.wait(30)
        await game.wait(10)
        assert "a.py:3: AssertionError" in game.text
    assert session.world.player.at[0] > 3.5


@pytest.mark.skipif(sys.platform != "linux", reason="it looks in /proc")
def test_ctrl_c_prints_what_is_done_and_leaves_no_process(file, tmp_path):
    (
        file("l.toml", level_text("####\n#@.X\n####")),
        file("a.py", WALK.format("open('began', 'a').write('.')")),
    )
    command = [
        sys.executable,
        "-m",
        "hellcast",
        "trial",
        "l.toml",
        "--seeds",
        "999",
        "--agent",
        "a.py",
        "--json",
    ]
    process = subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        start_new_session=True,
        # A shell's background job would pass on that it ignores Ctrl+C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    began, deadline = Path("began"), time.monotonic() + 60
    while not (began.exists() and began.stat().st_size > 80) and time.monotonic() < deadline:
        time.sleep(0.05)
    os.killpg(process.pid, signal.SIGINT)
    assert 0 < len(json.loads(process.communicate()[0])["runs"]) < 999 and process.returncode == 130
    with pytest.raises(ProcessLookupError):
        while time.monotonic() < deadline:  # an orphan that has ended is listed until init reaps it
            os.killpg(process.pid, 0)
            time.sleep(0.05)
