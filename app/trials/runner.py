"""What a trial is to play, and the playing of it on any executor."""

import os
import threading
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from app.model.choosing import choose_level
from app.model.errors import HellcastError
from app.scripting import arguments
from app.scripting.arguments import File
from app.scripting.child import Child, ChildGoneError
from app.scripting.mods import load_mods
from app.storage.files import write_atomically
from app.trials.job import Job, Result, play
from core.base.codec import encode, from_plain
from core.bot import SKILLS
from core.catalog.difficulty import DIFFICULTIES
from core.level import Level

MOST_SEEDS, MOST_JOBS, MOST_SECONDS = 100_000, 256, 4 * 3600


@dataclass(frozen=True)
class Trial:
    level: Level
    jobs: list[Job]
    keep: Path | None  # a folder for the replays of runs that are lost
    stop: threading.Event = field(default_factory=threading.Event)  # from another thread


def prepare_trial(
    level: int | File,
    seeds: int,
    difficulty: str | Iterable[str],
    seconds: float,
    skill: str,
    agent: File | None,
    mods: Iterable[File],
    first_seed: int,
    god: bool,
    armory: bool,
    endless: bool,
    keep: File | None,
) -> Trial:
    count = arguments.whole("seeds", seeds, 1, MOST_SEEDS)
    first = arguments.whole("first_seed", first_seed, arguments.LOWEST_SEED, 2**63 - count)
    given = (
        difficulty
        if isinstance(difficulty, Iterable) and not isinstance(difficulty, str)
        else [difficulty]
    )
    difficulties = dict.fromkeys(arguments.one_of("difficulty", one, DIFFICULTIES) for one in given)
    if not (isinstance(seconds, int | float) and 0 <= seconds <= MOST_SECONDS):
        raise HellcastError(f"seconds is {seconds!r}; give a number from 0 to {MOST_SECONDS}")
    skill, sources = arguments.one_of("skill", skill, SKILLS), tuple(arguments.sources_of(mods))
    player = None if agent is None else arguments.source_of("agent", agent)
    name, repertoire = arguments.level_name(level), load_mods(sources)
    _, number, chosen = choose_level(name, repertoire, endless=endless, seed=first)
    where = number if endless else encode(chosen).decode()
    jobs = [
        Job(where, seed, one, seconds, skill, player, sources, bool(god), bool(armory), bool(keep))
        for one in difficulties or ["normal"]
        for seed in range(first, first + count)
    ]
    if keep and Path(keep).exists() and not Path(keep).is_dir():
        raise HellcastError(f"{keep} is not a folder; name one to keep the replays in")
    return Trial(chosen, jobs, Path(keep) if keep else None)


class _Workers:
    """A process for each thread that asks."""

    def __init__(self) -> None:
        self._children: dict[int, Child] = {}
        self._lock, self._ending = threading.Lock(), False

    def play(self, job: Job) -> Result:
        thread = threading.get_ident()
        with self._lock:
            if self._ending:
                return Result("error")
            if thread not in self._children:
                self._children[thread] = Child("app.trials.job")
        try:
            return from_plain(Result, self._children[thread].ask(job))
        except ChildGoneError:
            with self._lock:
                self._children.pop(thread).close()
            return Result("error", error="the process that played this run ended")

    def interrupt_on(self, stop: threading.Event) -> None:
        stop.wait()
        self.interrupt()

    def interrupt(self) -> None:
        with self._lock:
            self._ending = True
            for child in self._children.values():
                child.interrupt()

    def close(self) -> None:
        for child in self._children.values():
            child.close()


def run_trial(
    plan: Trial, processes: int | None, executor: Executor | None = None
) -> Generator[tuple[int, Result], None, None]:
    """Each job's place and its result, as they finish. Closing it ends all that it started."""
    count = _cores() if processes is None else arguments.whole("jobs", processes, 1, MOST_JOBS)
    with ExitStack() as stack:
        work: Callable[[Job], Result] = play
        if executor is None:
            stack.callback((workers := _Workers()).close)
            executor, work = stack.enter_context(ThreadPoolExecutor(count)), workers.play
            stack.callback(workers.interrupt)
            stack.callback(plan.stop.set)
            threading.Thread(target=workers.interrupt_on, args=(plan.stop,), daemon=True).start()
        futures: dict[Any, int] = {executor.submit(work, job): n for n, job in enumerate(plan.jobs)}
        stack.callback(_cancel, list(futures))
        for future in as_completed(futures):
            job, result = plan.jobs[futures[future]], future.result()
            if plan.keep and result.replay:
                write_atomically(plan.keep / f"{job.difficulty}-{job.seed}.replay", result.replay)
            yield futures[future], result


def _cancel(futures: Sequence[Any]) -> None:
    for future in futures:
        future.cancel()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
