"""Saved games: a quick save and autosaves for each run."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from msgspec import Raw, Struct

from app.model.run import Run
from app.storage import envelope
from app.storage.files import (
    StorageError,
    data_folder,
    find_slot,
    matching,
    write_atomically,
)
from core.ai.built_in import BUILT_IN
from core.base.clock import minutes_and_seconds
from core.base.codec import DataError, decode
from core.behaviour import Repertoire
from core.catalog.difficulty import DIFFICULTIES
from core.history.snapshot import VERSION, restore, unpack_level
from core.history.validation import kit_is_valid
from core.world import World

QUICK = "quick"
AUTO = "auto"
RECENT_RUNS = 8  # of each kind


@dataclass(frozen=True)
class Save:
    run: Run
    world: World
    path: Path
    written: float

    @property
    def is_quick(self) -> bool:
        return self.path.name.startswith(QUICK)

    @property
    def place(self) -> str:
        return f"{self.run.title(self.world.level)}, at {minutes_and_seconds(self.world.tick)}"


class _Record(Struct):
    version: int
    run: Run
    level: Raw
    world: Raw


def _read_record(path: Path) -> _Record:
    """The quick part of reading a save."""
    with envelope.reading(path, "save"):
        data = b"".join(envelope.unpacked(path, envelope.MAX_RECORD_BYTES))
        envelope.version_of(path, data, "save", VERSION)
        record = envelope.parse(_Record, data)
        if not kit_is_valid(record.run.entry_kit) or record.run.difficulty not in DIFFICULTIES:
            raise DataError("something is wrong with the run")
        if (pack := record.run.pack) and not (
            pack.is_sound and record.run.number <= len(pack.texts)
        ):
            raise DataError("something is wrong with its pack")
        return record


def read_save(path: Path, repertoire: Repertoire = BUILT_IN) -> Save:
    record = _read_record(path)
    with envelope.reading(path, "save"):
        level = unpack_level(bytes(record.level), repertoire)
        world = restore(level, bytes(record.world), repertoire, record.version)
        return Save(record.run, world, path, path.stat().st_mtime)


def _path(slot: str) -> Path:
    return data_folder() / "saves" / f"{slot}.save"


def _all(prefix: str) -> list[Path]:
    return matching(_path(AUTO).parent, f"{prefix}*.save")


def write_save(slot: str, run: Run, world: World) -> list[str]:
    """Returns what the player should know about files that were left alone."""
    record = envelope.header("save", VERSION) | {"run": run, "level": world.level, "world": world}
    place = find_slot(_path(slot), partial(read_save, repertoire=world.repertoire))
    data = envelope.dump(place.path, record)
    write_atomically(place.path, zlib.compress(data, wbits=envelope.GZIP))
    return place.passed_over


def write_quick_save(run: Run, world: World) -> list[str]:
    """It replaces this run's last one. Another run's is moved aside."""
    slot = find_slot(_path(QUICK), partial(read_save, repertoire=world.repertoire))
    if (last := slot.content) and last.run.id != run.id:
        try:
            slot.path.replace(_path(f"{QUICK}-run{last.run.id}"))
        except OSError as error:
            raise StorageError(f"Could not move {slot.path} aside: {error.strerror}") from error
    passed_over = write_save(QUICK, run, world)
    _tidy(QUICK, slot.path, furthest_too=False)
    return passed_over


def write_autosave(run: Run, world: World) -> list[str]:
    """Each moment has its own name, so that going back never writes over having gone further."""
    slot = f"{AUTO}-{run.id}-level{run.number:05}-{world.tick}"
    passed_over = write_save(slot, run, world)
    _tidy(AUTO, _path(slot), furthest_too=True)
    return passed_over


class _Glance(Struct):
    """What tidying needs of a level or a world."""

    name: str = ""
    tick: int = 0


@dataclass(frozen=True)
class _Entry:
    path: Path
    written: float
    run: Run
    level: str
    progress: tuple[int, int]


def _entries(prefix: str) -> Iterator[_Entry]:
    for path in _all(prefix):
        with suppress(StorageError, DataError, OSError):  # what cannot be read is left alone
            record = _read_record(path)
            level, world = decode(_Glance, record.level), decode(_Glance, record.world)
            progress = record.run.number, world.tick
            yield _Entry(path, path.stat().st_mtime, record.run, level.name, progress)


def _grouped(entries: list[_Entry], key: Callable[[_Entry], object]) -> list[list[_Entry]]:
    groups: dict[object, list[_Entry]] = {}
    for entry in entries:
        groups.setdefault(key(entry), []).append(entry)
    return list(groups.values())


def _pack_name(run: Run) -> str:
    return run.pack.about.name if run.pack else ""


def _tidy(prefix: str, latest: Path, *, furthest_too: bool) -> None:
    """Runs of one kind compete only with each other, so trying things out costs no campaign."""
    entries = sorted(_entries(prefix), key=lambda entry: (entry.path != latest, -entry.written))
    kept = []
    for kind in _grouped(
        entries, lambda entry: (entry.run.mode, entry.run.from_start, _pack_name(entry.run))
    ):
        runs = _grouped(kind, lambda entry: entry.run.id)[:RECENT_RUNS]
        kept += [run[0] for run in runs]
        if kind[0].run.mode == "custom":
            kept += [level[0] for level in _grouped(kind, lambda e: e.level)[:RECENT_RUNS]]
        else:
            runs.append(kind)
        if furthest_too:
            kept += [max(run, key=lambda entry: entry.progress) for run in runs]
    for path in {entry.path for entry in entries} - {entry.path for entry in kept}:
        with suppress(OSError):
            path.unlink()


def find_saves(prefix: str = "", repertoire: Repertoire = BUILT_IN) -> tuple[list[Save], list[str]]:
    """The saves that open, newest first, and what is wrong with the others."""
    saves, problems = [], []
    for path in _all(prefix):
        try:
            saves.append(read_save(path, repertoire))
        except StorageError as error:
            problems.append(f"{error} It has been kept.")
    return sorted(saves, key=lambda save: (-save.written, -save.run.number)), problems
