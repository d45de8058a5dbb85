"""Writes a replay as it is played, flushed often, so that a crash loses half a second."""

import io
import os
import zlib
from itertools import groupby
from pathlib import Path
from typing import Any, BinaryIO

from app.storage import envelope
from app.storage.files import StorageError, write_atomically
from app.storage.replays import MAX_TICKS, MAX_UNPACKED_BYTES, read_replay
from core.base.clock import ticks
from core.base.codec import to_plain
from core.command import IDLE, Command
from core.history.snapshot import VERSION
from core.world import World

SNAPSHOT_TICKS = ticks(4)
FLUSH_TICKS = ticks(0.5)

_IDLE = to_plain(IDLE)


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
        self._write(envelope.header("replay", VERSION), {"level": world.level})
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
            self._write({"level": world.level})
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
            [len(list(run)), {k: v for k, v in to_plain(command).items() if v != _IDLE[k]}]
            for command, run in groupby(self._commands)
        ]
        self._commands = []
        self._write({"commands": runs})

    def _snapshot(self, *, cut: bool) -> None:
        self._since_snapshot = 0
        self._write({"snapshot": self._world, "cut": cut})

    def _write(self, *records: dict[str, Any], last: bool = False) -> None:
        lines = b"".join(envelope.dump(self.path, record) + b"\n" for record in records)
        self._bytes += len(lines)
        ending = zlib.Z_FINISH if last else zlib.Z_SYNC_FLUSH
        packed = self._stream.compress(lines) + self._stream.flush(ending)
        try:
            while packed:
                packed = packed[self._file.write(packed) :]
        except OSError as error:
            self._file.close()
            raise StorageError(f"Recording to {self.path} stopped: {error.strerror}.") from error
