"""Fetching the art where only uv knows the package index. uv and pip are both stood in for."""

import subprocess
import sys
from pathlib import Path

import pytest

from app.art import fetch
from app.art.wad import WadError


class Installers:
    """pip has no index here. uv has one, unless it is told to use one named "empty"."""

    def __init__(self):
        self.commands = []

    def run(self, command, **_):
        self.commands.append(command)
        if command[0] != "uv" or "empty" in command:
            return subprocess.CompletedProcess(command, 1, "", "Looking...\nnothing was found\n")
        requirement = Path(command[command.index("-r") + 1]).read_text()
        assert "--require-hashes" in command
        assert "--hash=sha256:" in requirement
        package = Path(command[command.index("--target") + 1], "vizdoom")
        package.mkdir()
        (package / "freedoom2.wad").write_bytes(b"IWAD")
        return subprocess.CompletedProcess(command, 0, "", "")


@pytest.fixture
def installers(tmp_path, monkeypatch):
    """Pretend to be an environment that uv has made in `tmp_path`."""
    library = tmp_path / "msgspec-1.dist-info"
    library.mkdir()
    (library / "METADATA").write_text("Name: msgspec\nVersion: 1\n")
    (library / "INSTALLER").write_text("uv")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.setenv("UV", "uv")
    monkeypatch.delenv("UV_DEFAULT_INDEX", raising=False)
    installers = Installers()
    monkeypatch.setattr(subprocess, "run", installers.run)
    return installers


def write_receipt(folder, options):
    (folder / "uv-receipt.toml").write_text(f"[tool.options]\n{options}\n")


def test_where_uv_installed_the_game_uv_fetches_the_art(installers):
    assert fetch.fetch_freedoom() == b"IWAD"
    assert len(installers.commands) == 1


def test_where_pip_installed_the_game_uv_is_left_alone(installers, tmp_path):
    (tmp_path / "msgspec-1.dist-info" / "INSTALLER").write_text("pip\n")
    with pytest.raises(WadError, match=r"\(pip: nothing was found\).* set PIP_INDEX_URL"):
        fetch.fetch_freedoom()
    assert [command[0] for command in installers.commands] == [sys.executable]


@pytest.mark.parametrize(
    ("saved", "repeated"),
    [
        ('index = [{ name = "own", url = "file:///a", default = true }]', "index own=file:///a"),
        ('index = [{ url = "file:///a", default = false }]', " --index file:///a"),
        ('index-url = "file:///a"', "--index-url file:///a"),
        ('extra-index-url = ["file:///a"]', "--extra-index-url file:///a"),
        ('no-index = true\nfind-links = ["file:///a"]', "--find-links file:///a --no-index"),
    ],
)
def test_an_index_given_to_uv_tool_install_is_used_again(installers, tmp_path, saved, repeated):
    write_receipt(tmp_path, saved)
    fetch.fetch_freedoom()
    assert repeated in " ".join(installers.commands[0])


def test_a_failure_names_a_cure_that_overrides_the_receipt(installers, tmp_path, monkeypatch):
    write_receipt(tmp_path, 'index = [{ url = "empty", default = true }]')
    with pytest.raises(WadError, match=r"uv: nothing was found; pip: .* set UV_DEFAULT_INDEX"):
        fetch.fetch_freedoom()
    monkeypatch.setenv("UV_DEFAULT_INDEX", "file:///b")
    assert fetch.fetch_freedoom() == b"IWAD"
