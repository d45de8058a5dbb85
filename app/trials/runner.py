"""Turns a trial's arguments into jobs, and plays them."""

import threading
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from app.model.choosing import choose_level
from app.model.errors import UsageError
from app.scripting import arguments, child
from app.scripting.arguments import File
from app.scripting.mods import load_mods
from app.storage.files import write_atomically
from app.trials.job import RUNS, Job, Result
from app.trials.scheduler import MOST_JOBS, run_jobs
from core.base.codec import encode
from core.bot import SKILLS
from core.catalog.difficulty import DIFFICULTIES
from core.level import Level

MOST_SEEDS = 100_000
MOST_SECONDS = 4 * 3600  # One run may last this long in game time.
MOST_DEPTH = 4  # A worker and its agent are two processes, so an agent may start one more trial.

Results = Generator[tuple[int, Result], None, None]


@dataclass(frozen=True)
class Trial:
    level: Level
    jobs: Sequence[Job]
    keep: Path | None  # The replays of lost runs go in this folder.
    stop: threading.Event = field(default_factory=threading.Event)  # Setting it ends the trial.


@dataclass(frozen=True)
class _JobGrid(Sequence[Job]):
    """Lists every seed at each difficulty in turn. A job is made only when it is asked for."""

    template: Job
    difficulties: Sequence[str]
    seeds: range

    def __len__(self) -> int:
        return len(self.difficulties) * len(self.seeds)

    def __getitem__(self, index: int) -> Job:  # type: ignore[override]
        row, column = divmod(index, len(self.seeds))
        return replace(self.template, difficulty=self.difficulties[row], seed=self.seeds[column])


def prepare_trial(
    level: int | File,
    *,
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
    """Check the arguments of `hellcast.trial`, and read the files that they name."""
    if child.depth() >= MOST_DEPTH:
        raise UsageError(
            'trials are starting trials without end; put this under `if __name__ == "__main__":`'
        )
    count = arguments.whole("seeds", seeds, 1, MOST_SEEDS)
    first = arguments.whole("first_seed", first_seed, arguments.LOWEST_SEED, 2**63 - count)
    difficulties = _difficulties(difficulty)
    seconds = arguments.real("seconds", seconds, 0, MOST_SECONDS)
    skill = arguments.one_of("skill", skill, SKILLS)
    mod_sources = arguments.sources_of(mods)
    agent_source = None if agent is None else arguments.source_of("agent", agent)
    _, depth, chosen = choose_level(
        arguments.level_name(level), load_mods(mod_sources), endless=endless, seed=first
    )
    folder = Path(keep) if keep else None
    if folder and folder.exists() and not folder.is_dir():
        raise UsageError(f"{keep} is not a folder; name one to keep the replays in")
    template = Job(
        level=depth if endless else encode(chosen).decode(),
        seed=first,
        difficulty=difficulties[0],
        seconds=seconds,
        skill=skill,
        agent=agent_source,
        mods=mod_sources,
        god=bool(god),
        armory=bool(armory),
        keeps_losses=folder is not None,
    )
    return Trial(chosen, _JobGrid(template, difficulties, range(first, first + count)), folder)


def _difficulties(given: str | Iterable[str]) -> list[str]:
    """Return the difficulties that are named, once each, or else the normal one."""
    names = [arguments.one_of("difficulty", one, DIFFICULTIES) for one in arguments.as_list(given)]
    return list(dict.fromkeys(names)) or ["normal"]


def run_trial(trial: Trial, processes: int | None, executor: Executor | None = None) -> Results:
    """Yield each job's index and result as it finishes. Closing it ends all that it started."""
    if processes is not None:
        processes = arguments.whole("jobs", processes, 1, MOST_JOBS)
    with closing(run_jobs(RUNS, trial.jobs, processes, executor, trial.stop)) as results:
        for index, result in results:
            if trial.keep and result.replay:
                job = trial.jobs[index]
                write_atomically(trial.keep / f"{job.difficulty}-{job.seed}.replay", result.replay)
            yield index, replace(result, replay=None)
