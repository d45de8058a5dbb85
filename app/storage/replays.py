"""Recordings: gzipped JSON Lines, flushed as they grow so that a crash loses half a second."""

import io
import os
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any, BinaryIO

from app.storage import envelope
from app.storage.files import StorageError, write_atomically
from core.base.bounds import Count
from core.base.clock import ticks
from core.base.codec import DataError, decode, encode
from core.command import IDLE, Command
from core.history.snapshot import pack_level, take_snapshot, unpack_level
from core.history.timeline import Chapter, Timeline, pack
from core.level import Level
from core.world import World

VERSION = 1
SNAPSHOT_TICKS = ticks(4)
FLUSH_TICKS = ticks(0.5)
MAX_CHAPTER_TICKS = ticks(60)
MAX_TICKS = ticks(4 * 3600)
MAX_UNPACKED_BYTES = 128 * 1024 * 1024
_IDLE = encode(IDLE, {})


class Recorder:
    """Any of its methods may raise `StorageError`, after which it is finished."""

    def __init__(self, path: Path, world: World) -> None:
        if os.path.isfile(path) and path.stat().st_size:  # noqa: PTH113
            try:
                read_replay(path)
            except StorageError as error:
                raise StorageError(f"{error} It has been kept: record to another name.") from error
        self.path = path
        self._file: BinaryIO = io.BytesIO()
        self._stream = zlib.compressobj(wbits=envelope.GZIP)
        self._commands: list[Command] = []
        self._bytes = self._ticks = self._since_snapshot = 0
        self._world = world
        self._write(envelope.header("replay", VERSION), {"level": pack_level(world.level)})
        self._snapshot(cut=True)
        self._move_to_disk()

    def _move_to_disk(self) -> None:
        """An older replay of this name is only replaced once the new one can be opened."""
        self._file.seek(0)
        opening = self._file.read()
        if not self.path.parent.is_dir():
            raise StorageError(f"Could not write {self.path}: there is no such folder.")
        try:
            if self.path.exists() and not self.path.is_file():  # a pipe or a device
                self._file = self.path.open("wb", buffering=0)
                self._file.write(opening)
            else:
                write_atomically(self.path, opening)
                self._file = self.path.open("ab", buffering=0)
        except OSError as error:
            raise StorageError(f"Could not write {self.path}: {error.strerror}.") from error

    def cut_to(self, world: World) -> None:
        """Play goes on from somewhere else: a new level, a load or a rewind."""
        self.checkpoint()
        if world.level is not self._world.level:
            self._write({"level": pack_level(world.level)})
        self._world = world
        self._snapshot(cut=True)

    def record(self, command: Command) -> None:
        """Call after the world has taken the step."""
        self._commands.append(command)
        self._ticks += 1
        self._since_snapshot += 1
        if self._since_snapshot >= SNAPSHOT_TICKS:
            self.checkpoint()
        elif len(self._commands) >= FLUSH_TICKS:
            self._flush_commands()
        if (
            self._ticks >= MAX_TICKS
            or self._bytes > MAX_UNPACKED_BYTES - 2 * envelope.MAX_RECORD_BYTES
        ):
            self.close()
            raise StorageError(f"{self.path} has reached the size limit, so recording has stopped.")

    def checkpoint(self) -> None:
        if self._since_snapshot:
            self._flush_commands()
            self._snapshot(cut=False)

    def close(self) -> None:
        if not self._file.closed:
            self.checkpoint()
            self._write(last=True)
            self._file.close()

    def _flush_commands(self) -> None:
        runs = [
            [len(list(run)), {k: v for k, v in encode(command, {}).items() if v != _IDLE[k]}]
            for command, run in groupby(self._commands)
        ]
        self._commands = []
        self._write({"commands": runs})

    def _snapshot(self, *, cut: bool) -> None:
        self._since_snapshot = 0
        self._write({"snapshot": take_snapshot(self._world), "cut": cut})

    def _write(self, *records: dict[str, Any], last: bool = False) -> None:
        lines = b"".join(envelope.dump(record) + b"\n" for record in records)
        self._bytes += len(lines)
        ending = zlib.Z_FINISH if last else zlib.Z_SYNC_FLUSH
        packed = self._stream.compress(lines) + self._stream.flush(ending)
        try:
            while packed:
                packed = packed[self._file.write(packed) :]
        except OSError as error:
            self._file.close()
            raise StorageError(f"Recording to {self.path} stopped: {error.strerror}.") from error


@dataclass(frozen=True)
class Replay:
    path: Path
    timeline: Timeline
    cut_short: bool


def read_replay(path: Path) -> Replay:
    with envelope.reading(path, "replay"):
        cut_short = False
        try:  # a first pass refuses a damaged or oversized file before any of it is kept
            for _ in envelope.unpacked(path, MAX_UNPACKED_BYTES):
                pass
        except envelope.CutShortError:
            cut_short = True
        records = map(envelope.parse, _lines(path))
        envelope.check_header(path, next(records, {}), "replay", VERSION)
        chapters = _chapters(records)
        chapters = chapters[sum(chapter.start == 0 for chapter in chapters) - 1 :]  # none played
        return Replay(path, Timeline(chapters, chapters[0].opening()), cut_short)


def _lines(path: Path) -> Iterator[bytes]:
    rest = b""
    with suppress(envelope.CutShortError):
        for piece in envelope.unpacked(path, MAX_UNPACKED_BYTES):
            *lines, rest = (rest + piece).split(b"\n")
            if len(rest) > envelope.MAX_RECORD_BYTES:
                raise DataError("a line is over the size limit")
            yield from lines


def _chapters(records: Iterator[dict[str, Any]]) -> list[Chapter]:
    chapters: list[Chapter] = []
    level: Level | None = None
    position = 0
    for record in records:
        if "level" in record:
            level = unpack_level(record["level"])
        elif "snapshot" in record and level is not None:
            chapters.append(
                Chapter(position, level, pack(record["snapshot"]), record.get("cut") is True)
            )
        elif "commands" in record and chapters:
            for count, command in decode(_Runs, record, {}).commands:
                position += count
                if position > MAX_TICKS or position - chapters[-1].start > MAX_CHAPTER_TICKS:
                    raise DataError("it is over the limit of 4 hours, or lacks snapshots")
                chapters[-1].commands += [command] * count
        else:
            raise DataError("its records are out of order")
    if not chapters:
        raise DataError("it ends before its first picture")
    return chapters


@dataclass
class _Runs:
    commands: list[tuple[Count, Command]]
