"""Reads and writes saved games. Each run has a quick save and autosaves."""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from msgspec import Raw, Struct

from app.model.route import Footstep, Route
from app.model.run import Run
from app.storage import envelope
from app.storage.files import (
    StorageError,
    data_folder,
    find_slot,
    matching,
    write_atomically,
)
from app.storage.save_pruning import SaveSummary, prune
from core.ai.built_in import BUILT_IN
from core.base.clock import minutes_and_seconds
from core.base.codec import DataError, decode
from core.behaviour import Repertoire
from core.catalog.difficulty import DIFFICULTIES
from core.history.snapshot import VERSION, restore, unpack_level
from core.history.validation import kit_is_valid
from core.world import World

# A save's file name starts with one of these.
QUICK = "quick"
AUTO = "auto"
DESCENT = "descent"


@dataclass(frozen=True)
class Save:
    run: Run
    world: World
    path: Path
    # This is when the file was written, in seconds since the epoch.
    written: float
    # This is the way that the player has come through the level. Older saves have none.
    route: Route = ()

    @property
    def is_quick(self) -> bool:
        return self.path.name.startswith(QUICK)

    @property
    def place(self) -> str:
        """Return where the game was saved, as in "Level 3: The Cistern, at 1:12"."""
        return f"{self.run.title(self.world.level)}, at {minutes_and_seconds(self.world.tick)}"


class _Record(Struct):
    """A save's file, with its large parts left as JSON, since those are slow to decode."""

    version: int
    run: Run
    level: Raw
    world: Raw
    route: Raw = Raw(b"[]")


class _NameAndTick(Struct):
    """All that pruning needs to decode of a level or a world."""

    name: str = ""
    tick: int = 0


def read_save(path: Path, repertoire: Repertoire = BUILT_IN) -> Save:
    """Open a save, or raise `StorageError`."""
    record = _read_record(path)
    with envelope.reading(path, "save"):
        level = unpack_level(bytes(record.level), repertoire)
        if record.run.mode == "descent" and level.course is None:
            raise DataError("it lacks the choices of the Descent")
        world = restore(level, bytes(record.world), repertoire, record.version)
        route = decode(list[Footstep], record.route)
        return Save(record.run, world, path, path.stat().st_mtime, route)


def find_saves(prefix: str = "", repertoire: Repertoire = BUILT_IN) -> tuple[list[Save], list[str]]:
    """Return the saves that open, newest first, and what is wrong with the others."""
    saves = []
    problems = []
    for path in _paths(prefix):
        try:
            saves.append(read_save(path, repertoire))
        except StorageError as error:
            problems.append(f"{error} It has been kept.")
    saves.sort(key=lambda save: (-save.written, -save.run.number))
    return saves, problems


def write_save(slot: str, run: Run, world: World, route: Route = ()) -> list[str]:
    """Write a save of this name, and return why any files of that name were left alone."""
    contents = {"run": run, "level": world.level, "world": world, "route": route}
    record = envelope.header("save", VERSION) | contents
    path = _path(slot)
    found = find_slot(path, partial(read_save, repertoire=world.repertoire))
    data = envelope.dump(found.path, record)
    write_atomically(found.path, zlib.compress(data, wbits=envelope.GZIP))
    return found.passed_over


def write_quick_save(run: Run, world: World, route: Route = ()) -> list[str]:
    """Replace this run's quick save. If the last one is another run's, it is moved aside."""
    slot = find_slot(_path(QUICK), partial(read_save, repertoire=world.repertoire))
    last = slot.content
    if last and last.run.id != run.id:
        try:
            slot.path.replace(_path(f"{QUICK}-run{last.run.id}"))
        except OSError as error:
            raise StorageError(f"Could not move {slot.path} aside: {error.strerror}") from error
    passed_over = write_save(QUICK, run, world, route)
    prune(_summaries(QUICK), slot.path, keep_furthest=False)
    return passed_over


def write_autosave(run: Run, world: World, route: Route = ()) -> list[str]:
    """Write an autosave, and delete those that are no longer worth keeping."""
    # Each moment has its own name, so that going back never writes over having gone further.
    slot = f"{AUTO}-{run.id}-level{run.number:05}-{world.tick}"
    passed_over = write_save(slot, run, world, route)
    prune(_summaries(AUTO), _path(slot), keep_furthest=True)
    return passed_over


def write_descent_save(run: Run, world: World) -> list[str]:
    """Replace the one save that a run of the Descent has."""
    return write_save(f"{DESCENT}-{run.id}", run, world)


def delete_descent_save(run: Run, repertoire: Repertoire) -> None:
    found, _ = find_saves(f"{DESCENT}-{run.id}", repertoire)
    for save in found:
        if save.run.id == run.id:
            with suppress(OSError):
                save.path.unlink()


def _folder() -> Path:
    return data_folder() / "saves"


def _path(slot: str) -> Path:
    return _folder() / f"{slot}.save"


def _paths(prefix: str) -> list[Path]:
    return matching(_folder(), f"{prefix}*.save")


def _read_record(path: Path) -> _Record:
    with envelope.reading(path, "save"):
        data = b"".join(envelope.unpacked(path, envelope.MAX_RECORD_BYTES))
        envelope.version_of(path, data, "save", VERSION)
        record = envelope.parse(_Record, data)
        _check_run(record.run)
        return record


def _check_run(run: Run) -> None:
    if not kit_is_valid(run.entry_kit) or run.difficulty not in DIFFICULTIES:
        raise DataError("something is wrong with the run")
    pack = run.pack
    if pack and not (pack.is_sound and run.number <= len(pack.texts)):
        raise DataError("something is wrong with its pack")


def _summaries(prefix: str) -> Iterator[SaveSummary]:
    """Summarise each save that can be read. The others are left out, and so are never deleted."""
    for path in _paths(prefix):
        with suppress(StorageError, DataError, OSError):
            record = _read_record(path)
            level_name = decode(_NameAndTick, record.level).name
            tick = decode(_NameAndTick, record.world).tick
            yield SaveSummary(path, path.stat().st_mtime, record.run, level_name, tick)
