"""Measures what the rules alone cost, and whether a long game grows."""

import gc
import math
import subprocess
import tempfile
import tracemalloc
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from app.model.run import new_run
from app.play.session import Session
from core.base.clock import ticks
from core.bot import Bot
from core.catalog import CATALOG
from core.render.image.frame import Raster
from core.render.renderer import Renderer
from core.simulation import new_world
from levels.campaign import campaign_level

CELLS_PER_ENEMY = 4
MEASURED_TICKS = 300
PROBE = Path(__file__).with_name("tick_probe.py")


class TickCost(NamedTuple):
    mean: float  # The mean and the worst are in milliseconds.
    worst: float
    pursuing: float  # This share of the enemies was after the player.
    digest: str


def crowded_hall(enemies: int, family: str) -> str:
    """Return a level file: a pillared hall of those that chase, all awake.

    A myth gives up beyond ten units, so their hall is kept small.
    """
    side = max(24, math.ceil(math.sqrt(enemies * CELLS_PER_ENEMY))) if family == "demon" else 17
    rows = ["".join("#" if x % 6 == y % 6 == 3 else "." for x in range(side)) for y in range(side)]
    middle = side // 12 * 6 if family == "demon" else side // 2
    rows[middle] = rows[middle][:middle] + "@" + rows[middle][middle + 1 :]
    kinds = [
        kind.id
        for kind in CATALOG.values()
        if kind.family == family and "wander" in kind.tasks and kind.radius <= 0.5
    ]
    entries = (
        f'[[enemies]]\ntype = "{kinds[n % len(kinds)]}"\nstate = "aware"\n' for n in range(enemies)
    )
    return f"chase = 1.5\nmap = {rows}\n{''.join(entries)}"


def tick_costs(pythons: Sequence[str], level: str, rounds: int) -> list[TickCost]:
    """Measure each Python's own Hellcast. They go in step, and a tick counts at its best round."""
    best = [[math.inf] * MEASURED_TICKS for _ in pythons]
    for _ in range(rounds):
        with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
            Path(folder, "hall.toml").write_text(level)
            probes = [stack.enter_context(_probe(python, folder)) for python in pythons]
            for tick in range(MEASURED_TICKS):
                for costs, probe in zip(best, probes, strict=True):
                    costs[tick] = min(costs[tick], float(_ask(probe, "")))
            ends = [_ask(probe, "end").split() for probe in probes]
    return [
        TickCost(sum(costs) / len(costs), max(costs), float(pursuing), digest)
        for costs, (digest, pursuing) in zip(best, ends, strict=True)
    ]


def _probe(python: str, folder: str) -> "subprocess.Popen[str]":
    command = [python, "-P", str(PROBE), "hall.toml"]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, cwd=folder)


def _ask(probe: "subprocess.Popen[str]", line: str) -> str:
    assert probe.stdout
    print(line, file=probe.stdin, flush=True)
    return probe.stdout.readline()


def soak(renderer: Renderer, minutes: int) -> list[float]:
    """Return the megabytes held after each ten minutes of the bot's play, drawn once a second."""
    level = campaign_level(9)
    held = []
    run = new_run("practice", level, god=True)
    session = Session(run, run.begin(level))
    bot = Bot()
    tracemalloc.start()
    for tick in range(1, ticks(60 * minutes) + 1):
        if session.world.outcome != "playing":
            session.enter(run, new_world(level, seed=tick, god=True))
            bot = Bot(tick)
        session.play(bot.command(session.world))
        if tick % 60 == 0:
            renderer.view(session.world, Raster.of(172, 49))
        if tick % ticks(600) == 0:
            gc.collect()
            held.append(tracemalloc.get_traced_memory()[0] / 2**20)
    tracemalloc.stop()
    return held
