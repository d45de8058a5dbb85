"""The processes behind trials and agents end quietly, however they are told to."""

import subprocess
import sys
from contextlib import closing
from pathlib import Path

from app.scripting.child import Child

TOLD_AGAIN_WHILE_ENDING = """
import signal
from app.trials import job

def serve(answer):
    try:
        signal.raise_signal(signal.SIGTERM)
        print("played on")
    finally:
        signal.raise_signal(signal.SIGTERM)
        print("ended its agent")

job.serve = serve
job.main()
"""

CTRL_C_WHILE_IMPORTING = """
import signal
signal.raise_signal(signal.SIGINT)
from app.scripting.child import serve

def main():
    serve(lambda number: number + 1)
"""


def test_a_worker_told_twice_to_end_still_cleans_up():
    command = [sys.executable, "-c", TOLD_AGAIN_WHILE_ENDING]
    done = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert (done.stdout, done.stderr, done.returncode) == ("ended its agent\n", "", 0)


def test_ctrl_c_is_left_to_the_parent_while_a_child_starts(tmp_path, monkeypatch, capfd):
    (tmp_path / "starting.py").write_text(CTRL_C_WHILE_IMPORTING)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with closing(Child("starting")) as child:
        assert child.ask(1) == 2
    assert capfd.readouterr().err == ""
