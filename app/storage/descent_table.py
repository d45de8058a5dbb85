"""Keeps the table of finished runs of the Descent, and the replays of the best and the latest."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

from app.storage import envelope
from app.storage.files import StorageError, data_folder, find_slot, matching, write_atomically
from core.base.bounds import Count
from core.base.codec import DataError, to_plain
from core.catalog.descent.course import Course
from core.catalog.difficulty import DIFFICULTIES

VERSION = 1
RUNS_KEPT = 200  # The table keeps this many of the best runs, and as many of the latest.
REPLAYS_KEPT = 10  # This many of the best, and as many of the latest, keep their replays.
LONGEST_TEXT = 400  # A killer's name or reason is cut to this many characters.

_Text = Annotated[str, Meta(max_length=LONGEST_TEXT)]


@dataclass(frozen=True, kw_only=True)
class Result:
    """How one run ended."""

    id: Count
    course: Course
    difficulty: str
    outcome: Literal["won", "died", "gave up"]
    ticks: Count
    kills: Count
    date: Annotated[str, Meta(max_length=10)]  # It ended on this day, in UTC.
    is_assisted: bool = False
    attempt: Count = 1  # It was this try at its seed.
    killer: _Text = ""  # This says what killed the player, as in "Killed by the imp".
    reason: _Text = ""  # This is what the AI panel said of the killer as it attacked.
    # This is the name of its replay, in `replay_folder`, or empty if it has none.
    replay: Annotated[str, Meta(pattern=r"^(run-[0-9-]{1,20}\.replay)?$")] = ""

    @property
    def replay_path(self) -> Path | None:
        return replay_folder() / self.replay if self.replay else None


@dataclass
class Table:
    runs: list[Result]  # The latest comes last.

    def best_first(self) -> list[Result]:
        return sorted(self.runs, key=_standing)

    def place_of(self, result: Result) -> int | None:
        """Return a run's place, which counts from 1, or None if it is not in the table."""
        ids = [run.id for run in self.best_first()]
        return ids.index(result.id) + 1 if result.id in ids else None

    def best_and_latest(self, count: int) -> list[Result]:
        kept = {run.id for run in (*self.best_first()[:count], *self.runs[-count:])}
        return [run for run in self.runs if run.id in kept]


def _standing(run: Result) -> tuple[int, ...]:
    """Fair runs come first, and then wins, the deeper, the harder, and the quicker or bloodier."""
    is_won = run.outcome == "won"
    hardness = list(DIFFICULTIES).index(run.difficulty)
    merit = run.ticks if is_won else -run.kills
    return run.is_assisted, not is_won, -run.course.depth, -hardness, merit


def replay_folder() -> Path:
    return data_folder() / "descents"


def read_table(path: Path) -> Table:
    with envelope.reading(path, "descents"), path.open("rb") as file:
        data = file.read(envelope.MAX_RECORD_BYTES + 1)
        envelope.version_of(path, data, "descents", VERSION)
        table = envelope.parse(Table, data)
        if not all(run.course.is_known and run.difficulty in DIFFICULTIES for run in table.runs):
            raise DataError("it names a boon, a curse, a reward or a difficulty that is unknown")
        return table


def _find() -> tuple[Path, Table, list[str]]:
    """Return the file to write to, all the runs, and why any file was left alone."""
    slot = find_slot(data_folder() / "descents.json", read_table)
    runs = {run.id: run for run in slot.content.runs} if slot.content else {}
    # A spare is merged in, since it outlives the damaged file that it stood in for.
    for spare in matching(slot.path.parent, "descents-*.json"):
        with suppress(StorageError):
            runs |= {run.id: run for run in read_table(spare).runs if run.id not in runs}
    return slot.path, Table(list(runs.values())), slot.passed_over


def load_table() -> tuple[Table, list[str]]:
    """Return the table, and whatever was wrong with its files."""
    try:
        _, table, passed_over = _find()
    except StorageError as error:
        return Table([]), [str(error)]
    return table, passed_over


def record_result(result: Result) -> tuple[Result, list[str]]:
    """Add a run to the table, unless it is there already.

    Return it as the table has it, with its number of tries, and why any file was left alone.
    """
    # The file is read afresh, because another game may have written to it.
    path, table, passed_over = _find()
    if known := next((run for run in table.runs if run.id == result.id), None):
        return known, passed_over
    tries = [run.attempt for run in table.runs if run.course.seed == result.course.seed]
    result = replace(result, attempt=max(tries, default=0) + 1)
    table.runs.append(result)

    with_replays = {run.id for run in table.best_and_latest(REPLAYS_KEPT)}
    outdated = [run.replay_path for run in table.runs if run.id not in with_replays]
    kept = table.best_and_latest(RUNS_KEPT)
    table.runs = [run if run.id in with_replays else replace(run, replay="") for run in kept]
    record = envelope.header("descents", VERSION) | to_plain(table)
    write_atomically(path, envelope.dump(path, record))
    for replay in filter(None, outdated):
        with suppress(OSError):
            replay.unlink()
    return result, passed_over
