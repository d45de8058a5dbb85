"""Plays a job in one of our own worker processes, or in a user's executor."""

import os
import threading
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from app.scripting.child import Child, ChildGoneError
from app.scripting.mod_imports import own_path
from core.base.codec import from_plain

POLL_SECONDS = 0.1  # Work notices within this long that it has been stopped.

J = TypeVar("J")
R = TypeVar("R")
J_contra = TypeVar("J_contra", contravariant=True)
R_co = TypeVar("R_co", covariant=True)


class Runner(Protocol[J_contra, R_co]):
    """Plays jobs in one thread, while another may interrupt it."""

    def play(self, job: J_contra) -> R_co: ...

    def interrupt(self) -> None: ...

    def close(self) -> None: ...


@dataclass(frozen=True)
class JobKind(Generic[J, R]):
    """Says how jobs of one kind are played. It is pickled, so its functions must have names."""

    module: str  # This module's `main()` serves the jobs in a worker process.
    result_type: type[R]
    interrupted: R  # This is the result of a job that was stopped before it began.
    # Given the stack dump of a worker that ended, this returns the result of its job.
    lost: Callable[[J, str], R]
    # This may return a runner that plays a job inside an executor, and so saves starting a worker.
    runner_for: Callable[[J], Runner[J, R] | None] | None = None


class WorkerPool(Generic[J, R]):
    """Keeps a worker process for each thread that plays a job, and replaces any that ends."""

    def __init__(self, kind: JobKind[J, R], path: Sequence[str] = ()) -> None:
        """The workers may also import from the folders in `path`."""
        self._kind = kind
        self._path = path
        self._workers: dict[int, Child] = {}
        self._lock = threading.Lock()
        self._interrupted = False

    def play(self, job: J) -> R:
        thread = threading.get_ident()
        with self._lock:
            if self._interrupted:
                return self._kind.interrupted
            if thread not in self._workers:
                self._workers[thread] = Child(self._kind.module, path=self._path)
            worker = self._workers[thread]
        try:
            return from_plain(self._kind.result_type, worker.ask(job))
        except ChildGoneError as error:
            worker.close()
            with self._lock:
                del self._workers[thread]
            return self._kind.lost(job, str(error))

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


def play_on_executor(kind: JobKind[J, R], stop_file: str, job: J) -> R:
    """Play a job in a user's executor, giving up if `stop_file` appears on this machine.

    An executor cannot stop a job that has begun, and a file reaches threads and processes alike.
    """
    in_place = kind.runner_for(job) if kind.runner_for else None
    runner: Runner[J, R] = in_place or WorkerPool(kind, own_path())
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
