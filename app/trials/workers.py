"""Plays a job in one of our own worker processes, or in a user's executor."""

import os
import threading
from collections.abc import Sequence
from contextlib import closing

from app.scripting.child import Child, ChildGoneError
from app.scripting.mod_imports import own_path
from app.scripting.source import describe_end, line_in_dump
from app.trials.job import INTERRUPTED, Job, JobRunner, Result
from core.base.codec import from_plain

POLL_SECONDS = 0.1  # A trial notices within this long that it has been stopped.


class WorkerPool:
    """Keeps a worker process for each thread that plays a job, and replaces any that ends."""

    def __init__(self, path: Sequence[str] = ()) -> None:
        """The workers may also import from the folders in `path`."""
        self._path = path
        self._workers: dict[int, Child] = {}
        self._lock = threading.Lock()
        self._interrupted = False

    def play(self, job: Job) -> Result:
        thread = threading.get_ident()
        with self._lock:
            if self._interrupted:
                return INTERRUPTED
            if thread not in self._workers:
                self._workers[thread] = Child("app.trials.job", path=self._path)
            worker = self._workers[thread]
        try:
            return from_plain(Result, worker.ask(job))
        except ChildGoneError as error:
            worker.close()
            with self._lock:
                del self._workers[thread]
            return Result("error", error=_describe_loss(job, str(error)))

    def interrupt(self) -> None:
        """Ask every worker to end, and start no more."""
        with self._lock:
            self._interrupted = True
            for worker in self._workers.values():
                worker.interrupt()

    def close(self) -> None:
        self.interrupt()
        with self._lock:
            workers = list(self._workers.values())
        for worker in workers:
            worker.close()


def _describe_loss(job: Job, stack_dump: str) -> str:
    """Say why a worker ended, blaming the mod that was running, if one was."""
    for mod in job.mods:
        if line_in_dump(mod, stack_dump):
            return describe_end(mod, "mod", stack_dump)
    return "the process that played this run ended"


def play_on_executor(stop_file: str, job: Job) -> Result:
    """Play a job in a user's executor, giving up if `stop_file` appears on this machine.

    An executor cannot stop a job that has begun, and a file reaches threads and processes alike.
    """
    # Only in a process of our own can every kind of hung mod be ended.
    runner = WorkerPool(own_path()) if job.mods else JobRunner()
    finished = threading.Event()

    def watch() -> None:
        while not finished.wait(POLL_SECONDS):
            if os.path.exists(stop_file):  # noqa: PTH110 (Path.exists raises on a locked folder)
                runner.interrupt()

    threading.Thread(target=watch, daemon=True).start()
    try:
        with closing(runner):
            return runner.play(job)
    finally:
        finished.set()
