"""Plays one run of a trial. A job is plain data and needs no file, so any machine can play it."""

import tempfile
from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from app.model.errors import ScriptError
from app.model.tunings import read_tunings
from app.scripting.agent import Agent
from app.scripting.child import serve
from app.scripting.mods import load_mods
from app.scripting.source import Source, describe_end, line_in_dump
from app.storage.recorder import write_replay
from app.trials.sweep import Variant
from app.trials.workers import JobKind
from core.base.clock import TICK, ticks
from core.base.codec import decode, from_plain
from core.bot import SKILLS, Bot
from core.command import Command
from core.geometry import Point, cell_of
from core.level import Level
from core.simulation import new_world, starting_kit, step
from core.world import World
from levels.endless import endless_level
from levels.scenarios import SCENARIOS


@dataclass(frozen=True, slots=True)
class Job:
    level: str | int  # This is the level as JSON, or a depth of endless mode.
    seconds: float
    seed: int = 0
    difficulty: str = "normal"
    skill: str = "human"  # The bot plays with this skill, unless there is an agent.
    agent: Source | None = None
    forfeit: str | None = None  # If it is set, the run is not played, and is lost to this error.
    budget: float | None = None  # The agent may think for this many seconds in all.
    mods: tuple[Source, ...] = ()
    god: bool = False
    armory: bool = False
    variant: Variant | None = None
    tunings: tuple[str, ...] = ()  # Each is as `--tune` takes it.
    keeps_losses: bool = False  # If it is set, the result of a lost run has a replay.
    scenario: str | None = None  # If it is set, the run earns this scenario's rewards.


@dataclass(frozen=True, slots=True)
class Result:
    outcome: str  # It is "exit", "dead", "timeout" or "error".
    seconds: float = 0.0
    kills: int = 0
    hurts: tuple[tuple[int, int, str, int], ...] = ()  # Each is x, y, the dealer and the damage.
    died_at: Point | None = None
    killed_by: str | None = None
    error: str | None = None
    replay: bytes | None = None
    reward: float = 0.0


INTERRUPTED = Result("error", error="the trial was stopped")


class JobRunner:
    """Plays one job in this process. Another thread may interrupt it."""

    def __init__(self) -> None:
        self._agent: Agent | None = None
        self._interrupted = False
        self._commands: list[Command] = []
        self._hurts: Counter[tuple[int, int, str]] = Counter()
        self._last_dealer: str | None = None
        self._reward = 0.0

    def play(self, job: Job) -> Result:
        if job.forfeit:
            return Result("error", error=job.forfeit)
        try:
            world = _starting_world(job)
        except ScriptError as fault:
            return Result("error", error=str(fault))
        error = self._play_to_the_end(job, world)
        if self._interrupted:
            return INTERRUPTED
        outcome = _outcome(world, error)
        keeps_replay = job.keeps_losses and outcome != "exit"
        died = outcome == "dead"
        x, y = world.player.at
        return Result(
            outcome,
            seconds=round(world.tick * TICK, 3),
            kills=world.tally.kills,
            hurts=tuple((*key, damage) for key, damage in sorted(self._hurts.items())),
            died_at=(round(x, 6), round(y, 6)) if died else None,
            killed_by=self._last_dealer if died else None,
            error=error,
            replay=_replay_of(job, self._commands) if keeps_replay else None,
            reward=round(self._reward, 3),
        )

    def interrupt(self) -> None:
        self._interrupted = True
        if self._agent:
            self._agent.interrupt()

    def close(self) -> None:
        if self._agent:
            self._agent.close()

    def _play_to_the_end(self, job: Job, world: World) -> str | None:
        """Return the fault of an agent or a mod that ended the run, or None."""
        if job.agent:
            self._agent = Agent(job.agent, job.seed, budget=job.budget)
        player = self._agent or Bot(job.seed, SKILLS[job.skill])
        tunings = read_tunings(job.tunings, world)
        last_tick = ticks(job.seconds)
        try:
            while world.outcome == "playing" and world.tick < last_tick:
                if world.faults or self._interrupted:
                    break
                command = player.command(world)
                if world.tick in tunings:
                    command = replace(command, stage=tunings[world.tick])
                self._step(world, command)
                if job.scenario:
                    self._reward += SCENARIOS[job.scenario].reward_for(world.events)
        except ScriptError as fault:
            return str(fault)
        finally:
            self.close()
        return world.faults[0] if world.faults else None

    def _step(self, world: World, command: Command) -> None:
        self._commands.append(command)
        for event in step(world, command):
            if event["kind"] == "player_hit" and event["damage"]:
                enemy = event["enemy"]
                dealer = event["cause"] if enemy is None else world.enemies[enemy].type_id
                x, y = cell_of(world.player.at)
                self._hurts[x, y, dealer] += event["damage"]
                self._last_dealer = dealer


def _outcome(world: World, error: str | None) -> str:
    if error:
        return "error"
    return "timeout" if world.outcome == "playing" else world.outcome


@lru_cache(1)
def _decode_level(text: str) -> Level:
    return decode(Level, text.encode())


def _starting_world(job: Job) -> World:
    if isinstance(job.level, str):
        level = _decode_level(job.level)
    else:
        level = endless_level(job.seed, job.level)
    repertoire = load_mods(job.mods)
    if job.variant:
        level = job.variant.apply(level, repertoire)
    return new_world(
        level,
        seed=job.seed,
        difficulty=job.difficulty,
        god=job.god,
        kit=starting_kit(level, armory=job.armory),
        repertoire=repertoire,
    )


def _replay_of(job: Job, commands: list[Command]) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "run.replay")
        write_replay(path, _starting_world(job), commands)
        return path.read_bytes()


def _lost(job: Job, stack_dump: str) -> Result:
    """Say why a worker ended, blaming the mod that was running, if one was."""
    for mod in job.mods:
        if line_in_dump(mod, stack_dump):
            return Result("error", error=describe_end(mod, "mod", stack_dump))
    return Result("error", error="the process that played this run ended")


def _runner_for(job: Job) -> JobRunner | None:
    # Only in a process of our own can every kind of hung mod be ended.
    return None if job.mods else JobRunner()


RUNS = JobKind(__name__, Result, INTERRUPTED, _lost, _runner_for)


def main() -> None:
    """Play jobs as a worker process. Being told to end unwinds the job, and so ends its agent."""
    serve(lambda job: JobRunner().play(from_plain(Job, job)))
