"""Saved games: one quick save, and an autosave for each way of playing."""

import zlib
from dataclasses import dataclass
from pathlib import Path

from app.run import Run
from app.storage import envelope
from app.storage.files import StorageError, data_folder, find_slot, write_atomically
from core.codec import DataError, decode, encode
from core.difficulty import DIFFICULTIES
from core.snapshot import kit_is_sound, pack_level, restore, take_snapshot, unpack_level
from core.world import World

VERSION = 1
QUICK = "quick"
SLOTS = (QUICK, "auto-campaign", "auto-endless", "auto-custom")


@dataclass(frozen=True)
class Save:
    run: Run
    world: World
    slot: str
    written: float


def read_save(path: Path) -> Save:
    with envelope.reading(path, "save"):
        record = envelope.parse(b"".join(envelope.unpacked(path, envelope.MAX_RECORD_BYTES)))
        envelope.check_header(path, record, "save", VERSION)
        run = decode(Run, record.get("run"), {})
        if not kit_is_sound(run.entry_kit) or run.difficulty not in DIFFICULTIES:
            raise DataError("something is wrong with the run")
        world = restore(unpack_level(record.get("level")), record.get("world"))
        return Save(run, world, path.stem, path.stat().st_mtime)


def _path(slot: str) -> Path:
    return data_folder() / "saves" / f"{slot}.save"


def write_save(slot: str, run: Run, world: World) -> list[str]:
    """Returns what the player should know about files that were left alone."""
    record = {
        **envelope.header("save", VERSION),
        "run": encode(run, {}),
        "level": pack_level(world.level),
        "world": take_snapshot(world),
    }
    place = find_slot(_path(slot), read_save)
    write_atomically(place.path, zlib.compress(envelope.dump(record), wbits=envelope.GZIP))
    return place.passed_over


def find_saves(slots: tuple[str, ...] = SLOTS) -> tuple[list[Save], list[str]]:
    """The saves that open, newest first, and what is wrong with the others."""
    saves, problems = [], []
    for slot in slots:
        # Spares too: they outlive the damaged file that they stood in for.
        for path in sorted(_path(slot).parent.glob(f"{slot}*.save")):
            try:
                saves.append(read_save(path))
            except StorageError as error:
                problems.append(f"{error} It has been kept.")
    return sorted(saves, key=lambda save: -save.written), problems
