"""Compiling once, storing the code, and doing without numba."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

from app import compiler
from app.compiler import store
from app.compiler.groups import KERNEL_MODULES
from core.render.compiled import HELPERS, KERNELS
from core.render.image.frame import Raster
from core.render.kernels.finish import apply_curve
from core.render.paint import textured
from core.render.renderer import Renderer
from tests.app.running import hellcast
from tests.reference.art import SampleArt
from tests.reference.test_views import grate, ground, sky, sprites

HELPER = """
from core.render.compiled import helper

@helper
def gain() -> int:
    return {}
"""
KERNEL = """
from core.render.compiled import Int1, kernel
from tiny_helper import gain

@kernel
def amplify(values: Int1) -> int:
    return values[0] * gain()
"""
# It prints how many kernels it had to compile, the kernel's result, and whether that was stored.
PROGRAM = """
import contextlib, numpy, tiny_kernel
from app import compiler

compiled = []
def progress(count):
    return contextlib.nullcontext(lambda: compiled.append(1))

compiler.KERNEL_MODULES["tiny"] = ("tiny_helper", "tiny_kernel")
compiler.load(["tiny"], progress)
print(len(compiled), tiny_kernel.amplify.machine_code(numpy.int32([7])), compiler.is_stored())
"""
WITHOUT_NUMBA = "import sys; sys.modules['numba'] = None; from app.cli import main; main()"


@pytest.fixture
def start_tiny(tmp_path, monkeypatch):
    """Starts a program whose only kernel is a small one, with an empty cache."""
    (tmp_path / "tiny_helper.py").write_text(HELPER.format(2))
    (tmp_path / "tiny_kernel.py").write_text(KERNEL)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    return lambda: subprocess.Popen([sys.executable, "-c", PROGRAM], stdout=subprocess.PIPE)


def output_of(process):
    return process.communicate()[0].decode().strip()


def test_code_is_compiled_once_and_again_when_damaged_or_when_a_helper_changes(
    start_tiny, tmp_path, monkeypatch
):
    at_once = [start_tiny(), start_tiny()]
    assert {output_of(process)[2:] for process in at_once} == {"14 True"}
    monkeypatch.setenv("HELLCAST_HOME", str(tmp_path / "another home"))
    assert output_of(start_tiny()) == "0 14 True"

    (stored,) = (tmp_path / "cache").rglob("*.nbc")
    stored.write_bytes(stored.read_bytes()[:100])
    assert output_of(start_tiny()) == "1 14 True"

    (tmp_path / "tiny_helper.py").write_text(HELPER.format(3))
    assert output_of(start_tiny()) == "1 21 True"


def test_without_the_checks_that_tests_use_code_is_compiled_stored_and_run(start_tiny, monkeypatch):
    monkeypatch.delenv("NUMBA_BOUNDSCHECK")
    assert output_of(start_tiny()) == "1 14 True"
    assert output_of(start_tiny()) == "0 14 True"


def test_with_nowhere_to_store_it_the_code_is_compiled_for_the_run(start_tiny, tmp_path):
    (tmp_path / "cache").write_text("A file is in the folder's way.")
    assert output_of(start_tiny()) == "1 14 False"


def test_a_read_only_installation_stores_its_code_in_the_users_cache(tmp_path, monkeypatch):
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    installation, users = store.folders_of(compiler.VIEW)
    touch = Path.touch

    def refuse_in_the_installation(path):
        if path.is_relative_to(installation):
            raise PermissionError
        touch(path)

    monkeypatch.setattr(Path, "touch", refuse_in_the_installation)
    assert store.writable_folder(compiler.VIEW) == users


def test_every_kernel_and_helper_is_in_a_group_and_every_kernel_is_compiled():
    listed = {name for names in KERNEL_MODULES.values() for name in names}
    functions = [*HELPERS, *(kernel.function for kernel in KERNELS)]
    assert {function.__module__ for function in functions} <= listed
    assert all(kernel.machine_code for kernel in KERNELS)


def test_in_tests_a_kernel_refuses_other_types():
    with pytest.raises(TypeError, match="No matching definition"):
        apply_curve(np.zeros((2, 2), np.int64), np.zeros(256, np.uint8))


def test_the_tests_check_the_bounds_of_compiled_code():
    with pytest.raises(IndexError):
        apply_curve(np.full((2, 2), 9, np.uint32), np.zeros(4, np.uint8))


@pytest.mark.parametrize("scene", [grate, ground, sky, sprites], ids=lambda scene: scene.__name__)
@pytest.mark.parametrize("art", [SampleArt(), None], ids=["textures", "glyphs"])
def test_as_python_the_kernels_draw_the_same_picture(scene, art, monkeypatch):
    def planes():
        frame = Renderer(art).view(world, Raster.of(41, 13), selected=selected)
        return np.stack([frame.glyph, frame.fg, frame.bg]) if art is None else frame.pixels

    world, _ = scene()
    world.player.hurt_at = world.tick
    selected = 0 if world.enemies else None
    monkeypatch.setattr(textured, "is_compiled", lambda: True)  # Both take the same samples.
    compiled = planes()
    for kernel in KERNELS:
        monkeypatch.setattr(kernel, "machine_code", None)
    assert (planes() != compiled).mean() < 0.01  # A fused product and sum can round differently.


def test_the_commands_that_draw_nothing_do_not_load_numba():
    program = """
import sys, hellcast
from app.cli import run
hellcast.Game(1).step()
run(["sim", "1", "--seconds", "0.1"])
run(["check", "levels/campaign/01.toml"])
run(["trial", "1", "--seeds", "1", "--seconds", "0.1", "--jobs", "1"])
print("numba" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", program]).split()[-1] == b"False"


def test_a_first_render_that_must_compile_says_so_on_stderr(monkeypatch, capsys):
    import hellcast
    from app.compiler import workers

    found = iter([False, True])
    monkeypatch.setattr(compiler, "_loaded", set())
    monkeypatch.setattr(compiler, "_load_stored", lambda group: next(found))
    monkeypatch.setattr(workers, "compile_all", lambda folders, advance: None)
    game = hellcast.Game(1)
    game.render(8, 8)
    game.render(8, 8)
    output = capsys.readouterr()
    assert (output.out, output.err.count("compiling the renderer")) == ("", 1)


def test_without_numba_the_game_plays_and_doctor_says_why():
    command = [sys.executable, "-c", WITHOUT_NUMBA, "doctor", "--prepare"]
    assert b"numba is not installed" in subprocess.check_output(command)
    with hellcast("play", "--level", 3, "--mute", program=("-c", WITHOUT_NUMBA)) as game:
        game.see("The Cistern")
        game.wait(lambda: "▀".encode() in game.output, "a picture")
        game.send(b"\x03")
        assert game.finish() == 0


def children_of(process):
    with suppress(OSError):
        return Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()


def is_running(pid):
    with suppress(OSError):
        return "zombie" not in Path("/proc", pid, "status").read_text()
    return False


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the workers through /proc")
def test_the_first_start_shows_a_progress_bar_which_ctrl_c_ends_cleanly(tmp_path):
    with hellcast("play", variables={"NUMBA_CACHE_DIR": str(tmp_path)}) as game:
        game.see("Compiling Hellcast's renderer")
        game.see("0%")
        count = min(3, os.cpu_count())
        game.wait(lambda: len(children_of(game.child.process)) == count, "the workers")
        workers = children_of(game.child.process)
        game.send(b"\x03")
        assert game.finish() == 130
        assert b"Traceback" not in game.output
        assert game.output.rfind(b"[?25h") > game.output.rfind(b"[?25l")
        game.wait(lambda: not any(map(is_running, workers)), "the workers to end")
