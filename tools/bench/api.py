"""Measures the Python API, and Gymnasium steps beside those of ViZDoom if that is installed."""

import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import chdir, suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from core.command import Command as BareCommand
from core.simulation import new_world, step
from hellcast import Command, Game, trial
from levels.reader import read_level
from tools.bench.ticks import crowded_hall

TICKS = 300
ROUNDS = 7
GYM_SECONDS = 4


def _hall_file(folder: str) -> Path:
    path = Path(folder, "hall.toml")
    path.write_text(crowded_hall(20, "demon"))
    return path


def _each_tick(*starts: Callable[[], Callable[[], object]]) -> list[float]:
    """Return each one's milliseconds a tick. They go in step, and a tick counts at its best."""
    best = [[1e9] * TICKS for _ in starts]
    for _ in range(ROUNDS):
        steps = [start() for start in starts]
        for tick in range(TICKS):
            for costs, one in zip(best, steps, strict=True):
                began = time.perf_counter()
                one()
                costs[tick] = min(costs[tick], time.perf_counter() - began)
    return [1000 * sum(costs) / TICKS for costs in best]


def costs() -> Iterator[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        path = _hall_file(folder)

        def bare() -> Callable[[], object]:
            world = new_world(read_level(path), god=True)
            command = BareCommand(forward=1, turn=0.8)
            return lambda: step(world, command)

        def public() -> Callable[[], object]:
            game = Game(path, god=True)
            command = Command(forward=1, turn=0.8)
            return lambda: (game.step(command), game.observe())

        plain, observed = _each_tick(bare, public)
        yield (
            "`step` and `observe`, 20 enemies",
            f"{observed:.2f} ms: {observed / plain:.2f} bare ticks",
        )
        game = Game(path, god=True)
        for _ in range(TICKS):
            game.step(Command(forward=1, turn=0.8))
        yield "`copy`, 20 enemies", f"{_each_tick(lambda: game.copy)[0]:.2f} ms"
    seconds = {1: 1e9, 2: 1e9}
    for jobs in (1, 2, 2, 1):
        began = time.perf_counter()
        trial(1, seeds=12, seconds=30, jobs=jobs)
        seconds[jobs] = min(seconds[jobs], time.perf_counter() - began)
    yield "`trial`, level 1, two jobs", f"{seconds[1] / seconds[2]:.2f} times as fast as one"
    yield from _gymnasium()


def _gymnasium() -> Iterator[tuple[str, str]]:
    with suppress(ImportError):
        gymnasium = import_module("gymnasium")
        own = gymnasium.make("hellcast.gym:Hellcast-v0", level="survive")
        yield "Gymnasium, 84 x 84, 4 ticks a step", f"{_steps_a_second(own):.0f} steps/s"
        import_module("vizdoom.gymnasium_wrapper")
        name = next(key for key in gymnasium.registry if key.startswith("VizdoomDefendCenter-v"))
        with tempfile.TemporaryDirectory() as folder, chdir(folder):  # It leaves files behind.
            theirs = gymnasium.make(name, frame_skip=4)
            theirs.unwrapped.game.set_screen_resolution(
                import_module("vizdoom").ScreenResolution.RES_160X120
            )
            rate = _steps_a_second(theirs.unwrapped)
        yield f"`{name}`, 160 x 120 (its least), 4 tics a step", f"{rate:.0f} steps/s"


def _steps_a_second(env: Any) -> float:
    env.reset(seed=0)
    env.action_space.seed(0)
    steps = 0
    began = time.perf_counter()
    while (spent := time.perf_counter() - began) < GYM_SECONDS:
        if any(env.step(env.action_space.sample())[2:4]):
            env.reset()
        steps += 1
    env.close()
    return steps / spent
