"""Saved games: one quick save, and an autosave for each run."""

import zlib
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from msgspec import Raw, Struct

from app.model.run import Run
from app.storage import envelope
from app.storage.files import StorageError, data_folder, exists, find_slot, write_atomically
from core.base.codec import DataError
from core.catalog.difficulty import DIFFICULTIES
from core.history.snapshot import (
    VERSION,
    kit_is_sound,
    restore,
    unpack_level,
)
from core.world import World

QUICK = "quick"
AUTO = "auto"
RECENT_AUTOSAVES = 8


@dataclass(frozen=True)
class Save:
    run: Run
    world: World
    path: Path
    written: float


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
        if not kit_is_sound(record.run.entry_kit) or record.run.difficulty not in DIFFICULTIES:
            raise DataError("something is wrong with the run")
        return record


def read_save(path: Path) -> Save:
    record = _read_record(path)
    with envelope.reading(path, "save"):
        level = unpack_level(bytes(record.level))
        world = restore(level, bytes(record.world), version=record.version)
        return Save(record.run, world, path, path.stat().st_mtime)


def _path(slot: str) -> Path:
    return data_folder() / "saves" / f"{slot}.save"


def write_save(slot: str, run: Run, world: World) -> list[str]:
    """Returns what the player should know about files that were left alone."""
    record = envelope.header("save", VERSION) | {"run": run, "level": world.level, "world": world}
    place = find_slot(_path(slot), read_save)
    data = envelope.dump(place.path, record)
    write_atomically(place.path, zlib.compress(data, wbits=envelope.GZIP))
    return place.passed_over


def write_autosave(run: Run, world: World) -> list[str]:
    """One per run and level, so neither a new run nor an old quick save costs any progress."""
    slot = f"{AUTO}-{run.id}-level{run.number:05}"
    is_new = not exists(_path(slot))
    passed_over = write_save(slot, run, world)
    if is_new:
        _tidy()
    return passed_over


def _tidy() -> None:
    """Keeps each recent run's newest autosave, and the furthest of the campaign and of endless."""
    found = []
    for path in _path(AUTO).parent.glob(f"{AUTO}*.save"):
        with suppress(StorageError, OSError):  # what cannot be read is left alone
            found.append((path.stat().st_mtime, path, _read_record(path).run))
    runs = {path: run for _, path, run in sorted(found, reverse=True)}
    newest_by_run: dict[int, Path] = {}
    for path, run in runs.items():
        newest_by_run.setdefault(run.id, path)
    kept = set(list(newest_by_run.values())[:RECENT_AUTOSAVES])
    for mode, from_start in product(("campaign", "endless"), (True, False)):
        rivals = [p for p, run in runs.items() if (run.mode, run.from_start) == (mode, from_start)]
        if rivals:
            kept.add(max(rivals, key=lambda path: runs[path].number))
    for path in runs.keys() - kept:
        with suppress(OSError):
            path.unlink()


def find_saves(prefix: str = "") -> tuple[list[Save], list[str]]:
    """The saves that open, newest first, and what is wrong with the others."""
    saves, problems = [], []
    for path in sorted(_path(prefix or AUTO).parent.glob(f"{prefix}*.save")):
        try:
            saves.append(read_save(path))
        except StorageError as error:
            problems.append(f"{error} It has been kept.")
    return sorted(saves, key=lambda save: (-save.written, -save.run.number)), problems
