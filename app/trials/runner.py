"""Plays a trial's jobs, and writes its files."""

import re
from collections.abc import Generator, Iterable, Mapping
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from app.storage.files import StorageError, write_atomically
from app.trials.job import RUNS, Job, Result
from app.trials.plan import Trial
from app.trials.report import Report
from app.trials.scheduler import run_jobs
from app.trials.sheets import write_runs, write_summary

LONGEST_FOLDER_NAME = 60  # In UTF-8, this many characters fit any file system's limit.

Results = Generator[tuple[int, Result], None, None]


def run_trial(trial: Trial, processes: int | None, executor: Executor | None = None) -> Results:
    """Yield each job's index and result as it finishes. Closing it ends all that it started."""
    agents = _folder_names(one.source.name for one in trial.entrants if one.source)
    variants = _folder_names(f"{one.subject}={one.text}" for one in trial.variants)
    keep = trial.outputs.keep
    with closing(run_jobs(RUNS, trial, processes, executor, trial.stop)) as results:
        for index, result in results:
            if keep and result.replay:
                path = _replay_path(keep, trial[index], agents, variants)
                write_atomically(path, result.replay)
            yield index, replace(result, replay=None)


def _replay_path(
    folder: Path, job: Job, agents: Mapping[str, str], variants: Mapping[str, str]
) -> Path:
    if job.agent and len(agents) > 1:
        folder /= agents[job.agent.name]
    if job.variant:
        folder /= variants[f"{job.variant.subject}={job.variant.text}"]
    return folder / f"{job.difficulty}-{job.seed}.replay"


def _folder_names(names: Iterable[str]) -> dict[str, str]:
    """Give each name a folder of its own, even on a system that ignores letter case."""
    folders = {}
    taken = set()
    for number, name in enumerate(names, 1):
        plain = re.sub(r"[^\w.=-]+", "_", name.removesuffix(".py"))
        folder = plain[-LONGEST_FOLDER_NAME:].strip("._")
        if not folder or folder.casefold() in taken:
            folder += f"~{number}"
        taken.add(folder.casefold())
        folders[name] = folder
    return folders


def write_outputs(trial: Trial, found: Report) -> None:
    """Write each file that was asked for, even if another fails. With no runs, write none."""
    if not found["runs"]:
        return
    writers = (
        (trial.outputs.csv, write_runs),
        (trial.outputs.summary_csv, write_summary),
        (trial.outputs.png, lambda path, found: _write_picture(path, trial, found)),
    )
    failures = []
    for path, write in writers:
        try:
            if path:
                write(path, found)
        except StorageError as error:
            failures.append(str(error))
    if failures:
        raise StorageError("; ".join(failures))


def _write_picture(path: Path, trial: Trial, found: Report) -> None:
    from app.trials.picture.page import trial_png  # Nothing else here needs Pillow.

    write_atomically(path, trial_png(trial, found))
