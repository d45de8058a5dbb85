"""Gives programs a film, as `hellcast.film`."""

import warnings
from collections.abc import Iterable
from concurrent.futures import Executor

from app.films.plan import USUAL_FRAME_RATE, prepare_film
from app.scripting import arguments
from app.scripting.arguments import File, public_errors
from app.scripting.clock import off_the_clock
from app.trials.scheduler import MOST_JOBS
from levels.problems import printable


def film(
    replay: File,
    out: File,
    *,
    start: float = 0,
    end: float | None = None,
    size: tuple[int, int] | None = None,
    map: bool = False,
    enemy: int | None = None,
    fps: int = USUAL_FRAME_RATE,
    mods: Iterable[File] = (),
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: bool = False,
) -> None:
    """Write a replay, from `start` to `end` in seconds, as an animated .webp or .gif.

    The frames are shared among `jobs` processes or, if one is given, by the `executor`.
    """
    with public_errors():
        if jobs is not None:
            jobs = arguments.whole("jobs", jobs, 1, MOST_JOBS)
        prepared = prepare_film(
            replay,
            out,
            start=start,
            end=end,
            size=size,
            has_map=map,
            enemy=enemy,
            fps=fps,
            mods=mods,
        )
        with off_the_clock():
            # Only a program that makes a film pays for Pillow and numba.
            from app.films.runner import doubts_about, make_film
            from app.scripting.drawing import load_kernels

            load_kernels()  # If they must be compiled, that is done once, and not by every worker.
        make_film(prepared, jobs, executor, progress=progress)
        for doubt in doubts_about(prepared):
            warnings.warn(printable(doubt), stacklevel=2)
