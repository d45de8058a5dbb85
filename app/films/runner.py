"""Has a film's clips drawn, and writes each to the file as its turn comes."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import closing, suppress

from app.films.clip import Footage
from app.films.director import clips_of
from app.films.formats import FORMATS
from app.films.plan import Film
from app.films.studio import CLIPS
from app.model.errors import ScriptError, UsageError
from app.scripting.mods import raise_if_hung
from app.storage.files import replacing
from app.storage.replays import describe_drift
from app.trials.progress import with_progress
from app.trials.scheduler import cores, run_jobs
from core.base.codec import DataError

MOST_PROCESSES = 8  # Each takes about 200 MB, so no more are started unless more are asked for.
CLIPS_AHEAD = 2  # Each process has this many clips under way, so that it never waits for one.
CLIPS_ON_AN_EXECUTOR = 64


class AbandonedError(Exception):
    """The film was told to stop, and no file has been written."""


def make_film(
    film: Film, processes: int | None, executor: Executor | None = None, *, progress: bool
) -> None:
    """Write the film. If anything goes wrong, whatever had its name is left as it was."""
    file_format = FORMATS[film.look.suffix]
    processes = processes or min(cores(), MOST_PROCESSES)
    ahead = CLIPS_ON_AN_EXECUTOR if executor else CLIPS_AHEAD * processes
    drawn = run_jobs(CLIPS, clips_of(film), processes, executor, film.stop, ahead)
    with replacing(film.out) as file, closing(drawn):
        head = file_format.head(film.look.size, 0)
        file.write(head)
        written = 0
        in_order = _in_order(drawn)
        shown = with_progress(in_order, film.clip_count, "Filming") if progress else in_order
        for frames in shown:
            written += file.write(frames)
            head = file_format.head(film.look.size, written)
        if film.stop.is_set():
            raise AbandonedError
        file.write(file_format.tail)
        file.seek(0)
        file.write(head)


def _in_order(drawn: Iterable[tuple[int, Footage]]) -> Iterator[bytes]:
    early = {}
    turn = 0
    for index, footage in drawn:
        if footage.error:
            raise UsageError(footage.error)
        early[index] = footage.frames
        while turn in early:
            yield early.pop(turn)
            turn += 1


def doubts_about(film: Film) -> list[str]:
    """Return a line for each reason that a finished film may not show what was recorded."""
    timeline = film.replay.timeline
    try:
        raise_if_hung(timeline.world.repertoire)
    except ScriptError as fault:
        return [f"{fault}, so from then on the film may not show what was recorded"]
    # The last seconds of the film are checked only by the snapshot that follows them.
    starts = (chapter.start for chapter in timeline.chapters)
    next_snapshot = min((start for start in starts if start >= film.last), default=timeline.end)
    with suppress(DataError):  # Damage beyond the film's end does it no harm.
        while timeline.position < next_snapshot:
            timeline.follow()
    return [describe_drift(film.replay)] if timeline.drifted_at else []
