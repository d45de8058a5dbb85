"""Hands any stream of jobs to an executor, and yields their results as they finish."""

import os
import queue
import secrets
import tempfile
import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import islice
from pathlib import Path

from app.trials.workers import POLL_SECONDS, J, JobKind, R, WorkerPool, play_on_executor

MOST_JOBS = 256  # This many worker processes may play at once.
MOST_SUBMITTED = 4096  # This many unfinished jobs keep a cluster busy, and take little memory.


def run_jobs(
    kind: JobKind[J, R],
    jobs: Iterable[J],
    processes: int | None,
    executor: Executor | None,
    stop: threading.Event,
    ahead: int = MOST_SUBMITTED,
) -> Generator[tuple[int, R], None, None]:
    """Yield each job's index and result, until all are done or `stop` is set.

    Without an executor, it starts `processes` workers, or one for each core. However it ends, it
    stops the jobs that it has begun. At most `ahead` jobs are taken before their results are.
    """
    unfinished: dict[Future[R], int] = {}
    play: Callable[[J], R]
    with ExitStack() as stack:
        if executor is None:
            executor = stack.enter_context(ThreadPoolExecutor(processes or cores()))
            play = stack.enter_context(closing(WorkerPool(kind))).play
        else:
            stop_file = _new_stop_file()
            play = partial(play_on_executor, kind, str(stop_file))
            stack.callback(_stop_running_jobs, unfinished, stop_file)
        stack.callback(_cancel, unfinished)
        yield from _as_finished(
            lambda job: executor.submit(play, job), jobs, unfinished, stop, ahead
        )


def _as_finished(
    submit: Callable[[J], Future[R]],
    jobs: Iterable[J],
    unfinished: dict[Future[R], int],
    stop: threading.Event,
    ahead: int,
) -> Generator[tuple[int, R], None, None]:
    waiting = enumerate(jobs)
    finished: queue.SimpleQueue[Future[R]] = queue.SimpleQueue()
    while not stop.is_set():
        for index, job in islice(waiting, ahead - len(unfinished)):
            future = submit(job)
            unfinished[future] = index
            future.add_done_callback(finished.put)
        if not unfinished:
            return
        try:
            # On Windows, Ctrl+C is noticed only once a wait is over, so the wait must be short.
            future = finished.get(timeout=POLL_SECONDS)
        except queue.Empty:
            continue
        yield unfinished.pop(future), future.result()
    # What had finished by the time of the stop is not lost.
    for _ in range(finished.qsize()):
        future = finished.get()
        yield unfinished.pop(future), future.result()


def _cancel(futures: Iterable[Future[R]]) -> None:
    for future in futures:
        future.cancel()


def _new_stop_file() -> Path:
    """Return a path at which no file exists yet."""
    name = f"hellcast-stop-{secrets.token_hex(8)}"
    try:
        return Path(tempfile.gettempdir(), name)
    except FileNotFoundError:  # No folder can be written to, so running jobs will play on.
        return Path(name)


def _stop_running_jobs(futures: Iterable[Future[R]], stop_file: Path) -> None:
    """Create the file that running jobs look for, and remove it once they have all ended."""
    running = [future for future in futures if not future.done()]
    if not running:
        return

    def remove_after_last(_: Future[R]) -> None:
        if all(future.done() for future in running):
            with suppress(OSError):
                stop_file.unlink()

    with suppress(OSError):
        stop_file.touch(exist_ok=False)
    for future in running:
        future.add_done_callback(remove_after_last)


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
