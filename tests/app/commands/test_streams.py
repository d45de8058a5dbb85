"""The real command, with streams and names that are not what it hopes for."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from app.storage.replays import read_replay


@pytest.fixture(autouse=True)
def levels(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path.cwd()))
    monkeypatch.chdir(tmp_path)
    for name, picture in (("ok", "@.X"), ("地獄", "@.X"), ("bad", "@#X")):
        (tmp_path / f"{name}.toml").write_text(f'map = "{picture}"')


def hellcast(*arguments, **how):
    how = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **how}
    done = subprocess.run([sys.executable, "-m", "app", *arguments], **how)
    assert b"Traceback" not in done.stderr
    return done


def to_nobody(*arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        return hellcast(*arguments, stdout=pipe)


def test_a_closed_pipe_changes_no_result():
    assert to_nobody("check", "ok.toml", "bad.toml").returncode == 2
    assert to_nobody("sim", "1", "--seconds", "1", "--record", "r").returncode == 0
    assert read_replay(Path("r")).timeline.end == 60


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork and links")
def test_a_closed_stdout_and_a_link_to_itself_are_no_crash():
    assert hellcast("check", "ok.toml", preexec_fn=lambda: os.close(1)).returncode == 0
    Path("loop").symlink_to("loop")
    done = hellcast("sim", "1", "--record", "loop")
    assert (done.returncode, b"Could not write" in done.stderr) == (2, True)


def test_a_name_that_the_code_page_lacks_is_spelt_out(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert hellcast("check", "地獄.toml").stdout.startswith(rb"\u5730\u7344.toml: ok")


@pytest.mark.parametrize("arguments", [["check"], ["sim", "1"], ["replay", "--verify"], []])
def test_an_escape_code_in_an_argument_stays_text(arguments):
    done = hellcast(*arguments, "\x1b[2J")
    assert (done.returncode, b"\x1b" in done.stdout + done.stderr) == (2, False)
