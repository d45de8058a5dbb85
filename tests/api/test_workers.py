"""The processes behind trials and agents end quietly and wholly, however they are told to."""

import _thread
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest

from app.cli import run
from app.commands.signals import on_ending_signal
from app.scripting.child import Child, ChildGoneError
from app.trials import scheduler
from app.trials.job import INTERRUPTED
from hellcast import HellcastError, trial
from tests.app.commands.conftest import trace

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it needs fork or signals")

TOLD_AGAIN_WHILE_ENDING = """
import signal
from app.scripting.child import serve

def answer(_):
    try:
        signal.raise_signal(signal.SIGTERM)
        print("played on")
    finally:
        signal.raise_signal(signal.SIGTERM)
        print("ended its agent")

def main():
    serve(answer)
"""

CTRL_C_WHILE_IMPORTING = """
import signal
signal.raise_signal(signal.SIGINT)
from app.scripting.child import serve

def main():
    serve(lambda number: number + 1)
"""


# This agent's child connects to the test, and never ends by itself. Its death closes the socket.
LEAVES_A_CHILD = """
import atexit, subprocess, sys, time
atexit.register(lambda: open("tidied", "w").close())
stay = (
    "import signal, socket, time; signal.signal(signal.SIGTERM, signal.SIG_IGN); "
    "line = socket.create_connection(('127.0.0.1', {port})); time.sleep(600)"
)
subprocess.Popen([sys.executable, "-S", "-c", stay])
time.sleep(600)
"""


def heed_hang_ups():
    """Tests that are run under nohup would pass on that they ignore SIGHUP."""
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.fixture
def corridor(file):
    return file("l.toml", 'map = "@.X"')


def test_ctrl_c_is_left_to_the_parent_while_a_child_starts(tmp_path, capfd):
    (tmp_path / "starting.py").write_text(CTRL_C_WHILE_IMPORTING)
    with closing(Child("starting", path=[str(tmp_path)])) as child:
        assert child.ask(1) == 2
    assert capfd.readouterr().err == ""


def test_a_child_told_twice_to_end_still_cleans_up(tmp_path, capfd):
    (tmp_path / "ending.py").write_text(TOLD_AGAIN_WHILE_ENDING)
    with closing(Child("ending", path=[str(tmp_path)])) as child, pytest.raises(ChildGoneError):
        child.ask(1)
    assert capfd.readouterr().err.splitlines() == ["ended its agent"]


def test_an_agent_ends_as_a_program_does_even_after_running_out_of_time(
    file, hellcast, corridor, monkeypatch
):
    monkeypatch.setattr(tempfile, "tempdir", "no/such/folder")  # It needs no temporary file.
    agent = """
        import atexit, sys
        from app.scripting import clock
        log = open("log.txt", "w")
        log.write(repr(sys.argv))
        atexit.register(lambda: log.write(" bye"))
        clock.TURN_SECONDS = 0.1
        def act(seen):
            while True: pass
        """
    code, _, errors = hellcast(f"sim l.toml --agent {file('a.py', agent)}")
    assert (code, errors) == (2, "hellcast: a.py:8: the agent did not return within 0.1 s\n")
    assert Path("log.txt").read_text() == "['a.py'] bye"


@posix_only
def test_an_agent_with_a_pool_that_is_stuck_in_c_loses_its_run_at_that_line(file, corridor):
    agent = """
        import itertools, multiprocessing
        from app.scripting import clock
        pool = multiprocessing.get_context("fork").Pool(1)
        def act(seen):
            clock._watchdog.set_kill_timer(0.1); max(itertools.count())
        """
    (lost,) = trial(corridor, agent=file("é.py", agent), seeds=1)["runs"]
    assert lost["error"] == "é.py:5: the agent did not return within 3 s"


@pytest.mark.parametrize(
    "ending",
    [pytest.param("SIGHUP", marks=posix_only), pytest.param("SIGTERM", marks=posix_only), "kill"],
)
def test_nothing_that_an_agent_started_outlives_the_trial(file, corridor, ending):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(120)
        file("a.py", LEAVES_A_CHILD.format(port=server.getsockname()[1]))
        arguments = ["trial", corridor, "--agent", "a.py", "--seeds", "1", "--json"]
        with subprocess.Popen(
            [sys.executable, "-m", "hellcast", *arguments],
            stdout=subprocess.PIPE,
            preexec_fn=heed_hang_ups if ending == "SIGHUP" else None,
        ) as command:
            line, _ = server.accept()
            if ending == "kill":
                command.kill()
            else:
                command.send_signal(signal.Signals[ending])
                assert json.loads(command.communicate()[0])["runs"] == []
                assert command.returncode == 128 + signal.Signals[ending]
    with line, suppress(ConnectionResetError):
        line.settimeout(120)
        assert line.recv(1) == b""
    assert sys.platform == "win32" or Path("tidied").exists()


@posix_only
def test_only_the_first_of_several_signals_is_acted_on():
    heard = []
    with on_ending_signal(heard.append):
        signal.raise_signal(signal.SIGTERM)
        signal.raise_signal(signal.SIGTERM)
    assert heard == [signal.SIGTERM]
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL


def test_a_file_that_starts_a_trial_of_itself_is_told_of_the_main_guard(file, corridor):
    agent = file("a.py", "import hellcast\nhellcast.trial('l.toml', agent=__file__, seeds=1)")
    (lost,) = trial(corridor, agent=agent, seeds=1)["runs"]
    assert lost["error"].startswith("a.py:2: HellcastError")
    assert "__main__" in lost["error"]
    with pytest.raises(HellcastError, match="__main__"):
        trial(corridor, mods=[agent])


def test_trials_may_nest_only_so_deep(monkeypatch):
    monkeypatch.setattr("app.scripting.child.depth", lambda: 4)
    with pytest.raises(HellcastError, match="without end"):
        trial(1)


class CountingExecutor(Executor):
    """It finishes its first job at once, by failing, and begins no other."""

    def __init__(self):
        self.futures = []

    def submit(self, *_):
        self.futures.append(Future())
        if len(self.futures) == 1:
            self.futures[0].set_exception(OSError("the cluster is down"))
        return self.futures[-1]


def test_jobs_are_made_as_they_are_needed_and_the_rest_are_cancelled(corridor):
    executor = CountingExecutor()
    with pytest.raises(OSError, match="cluster"):
        trial(corridor, seeds=100_000, difficulty=["easy", "hard"], executor=executor)
    assert len(executor.futures) == scheduler.MOST_SUBMITTED
    assert all(future.cancelled() for future in executor.futures[1:])


def test_ctrl_c_needs_no_wake_up_and_stops_a_job_that_an_executor_is_running(
    file, corridor, tmp_path, monkeypatch
):
    """As on Windows, `interrupt_main` marks Ctrl+C as pending but breaks into no wait."""
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    agent = file("a.py", "import time\nopen('began', 'w').close()\ntime.sleep(600)")
    futures = []

    class Recording(ThreadPoolExecutor):
        def submit(self, *arguments):
            futures.append(super().submit(*arguments))
            return futures[-1]

    def press_ctrl_c():
        while not Path("began").exists():
            time.sleep(0.05)
        _thread.interrupt_main()

    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=press_ctrl_c, daemon=True).start()
    with Recording(1) as executor, pytest.raises(KeyboardInterrupt):
        trial(corridor, agent=agent, seeds=2, executor=executor)
    signal.signal(signal.SIGINT, usual)
    assert futures[0].result() == INTERRUPTED
    assert futures[1].cancelled()
    assert not list(tmp_path.glob("hellcast-stop-*"))


@posix_only
def test_a_strange_file_name_reaches_the_terminal_as_text(file, corridor, capfd):
    agent = file("\x1b[2J.py", "import os, warnings\nwarnings.warn('look')\nos._exit(0)")
    assert run(["trial", corridor, "--seeds", "1", "--agent", agent]) == 0
    output, errors = capfd.readouterr()
    assert r"1 lost to \x1b[2J.py: the agent ended its process" in output
    assert r"\x1b[2J.py:2: UserWarning" in errors
    with pytest.raises(HellcastError, match=r"^\\x1b: No such file"):
        trial(corridor, agent="\x1b")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_an_agent_whose_name_is_not_utf_8_plays(file, hellcast, corridor):
    text = "from hellcast import Command\ndef act(seen): return Command(forward=1)"
    agent = file(os.fsdecode(b"caf\xe9.py"), text)
    assert trace(hellcast, f"sim l.toml --agent {agent}")[-1]["outcome"] == "exit"
