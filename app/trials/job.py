"""One run of a trial. It is plain data, and needs no file, so any machine can play it."""

import signal
import tempfile
from collections import Counter
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from app.model.errors import ScriptError
from app.scripting.agent import Agent
from app.scripting.child import serve
from app.scripting.mods import load_mods
from app.scripting.source import Source
from app.storage.recorder import write_replay
from core.base.clock import TICK, ticks
from core.base.codec import decode, from_plain
from core.bot import SKILLS, Bot
from core.command import Command
from core.geometry import cell_of
from core.level import Level
from core.simulation import new_world, starting_kit, step
from core.world import World
from levels.endless import endless_level


@dataclass(frozen=True, slots=True)
class Job:
    level: str | int  # as JSON, or a depth of endless mode
    seed: int
    difficulty: str
    seconds: float
    skill: str
    agent: Source | None
    mods: tuple[Source, ...]
    god: bool
    armory: bool
    keeps_losses: bool


@dataclass(frozen=True, slots=True)
class Result:
    outcome: str
    seconds: float = 0.0
    kills: int = 0
    hurts: tuple[tuple[int, int, str, int], ...] = ()  # a cell, who dealt it, and how much
    error: str | None = None
    replay: bytes | None = None


@lru_cache(1)
def _level_of(text: str) -> Level:
    return decode(Level, text.encode())


def _begin(job: Job) -> World:
    level = (
        _level_of(job.level) if isinstance(job.level, str) else endless_level(job.seed, job.level)
    )
    kit, repertoire = starting_kit(level, armory=job.armory), load_mods(job.mods)
    return new_world(
        level, seed=job.seed, difficulty=job.difficulty, god=job.god, kit=kit, repertoire=repertoire
    )


def play(job: Job) -> Result:
    world, commands, error = _begin(job), list[Command](), None
    hurts, last = Counter[tuple[int, int, str]](), ticks(job.seconds)
    with ExitStack() as stack:
        player = Agent(job.agent, job.seed) if job.agent else Bot(job.seed, SKILLS[job.skill])
        if isinstance(player, Agent):
            stack.callback(player.close)
        try:
            while world.outcome == "playing" and world.tick < last and not world.faults:
                commands.append(player.command(world))
                for event in step(world, commands[-1]):
                    if event["kind"] == "player_hit" and event["damage"]:
                        by = event["enemy"]
                        dealer = event["cause"] if by is None else world.enemies[by].type_id
                        hurts[*cell_of(world.player.at), dealer] += event["damage"]
        except ScriptError as fault:
            error = str(fault)
    error = error or next(iter(world.faults), None)
    outcome = "error" if error else "timeout" if world.outcome == "playing" else world.outcome
    return Result(
        outcome,
        round(world.tick * TICK, 3),
        world.tally.kills,
        tuple((*key, damage) for key, damage in sorted(hurts.items())),
        error,
        _replay_of(job, commands) if job.keeps_losses and outcome != "exit" else None,
    )


def _replay_of(job: Job, commands: list[Command]) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        write_replay(path := Path(folder, "run.replay"), _begin(job), commands)
        return path.read_bytes()


def _unwind_once(*_: object) -> None:
    signal.signal(signal.SIGTERM, lambda *_: None)  # being told again must not cut the clean-up
    raise KeyboardInterrupt


def main() -> None:
    """As a worker. Being told to end unwinds it, which ends its agent too."""
    with suppress(KeyboardInterrupt):
        signal.signal(signal.SIGTERM, _unwind_once)
        serve(lambda job: play(from_plain(Job, job)))
