"""Writes a replay as it is played, and flushes it often, so that a crash loses half a second."""

import io
import sys
import zlib
from collections.abc import Iterable
from contextlib import ExitStack
from itertools import groupby
from pathlib import Path
from typing import Any, BinaryIO, Literal

from app.storage import envelope
from app.storage.files import StorageError, exists, write_atomically
from app.storage.replays import (
    MAX_LINES,
    MAX_TICKS,
    MAX_UNPACKED_BYTES,
    Replay,
    lines_to_continue,
    read_replay,
)
from core.base.clock import ticks
from core.base.codec import to_plain
from core.behaviour import Repertoire
from core.command import IDLE, Command
from core.history.snapshot import VERSION
from core.simulation import step
from core.world import World

SNAPSHOT_TICKS = ticks(4)
FLUSH_TICKS = ticks(0.5)

# Recording stops so many bytes short of the limit, because gzip can make data a little larger.
_SLACK_BYTES = 1024 * 1024
# A higher level of compression would hold up a tick.
_COMPRESSION_LEVEL = 3
_IDLE = to_plain(IDLE)


class BusyError(StorageError):
    """Another game is recording to the file."""


class Recorder:
    """Any of its methods may raise `StorageError`, after which it is finished."""

    def __init__(self, path: Path, world: World, after: Replay | None = None) -> None:
        """The file begins with all of the replay `after`, if one is given."""
        self.path = path
        # The opening records are gathered in memory, so that the file is never without them.
        self._file: BinaryIO = io.BytesIO()
        self._stream = zlib.compressobj(_COMPRESSION_LEVEL, wbits=envelope.GZIP)
        self._commands: list[Command] = []
        self._bytes = 0
        self._lines = 0
        self._ticks = 0
        self._since_snapshot = 0
        self._world = world
        if after:
            self._continue(after)
        else:
            self._write(envelope.header("replay", VERSION), {"level": world.level})
            self._snapshot(cut=True)
        self._file.seek(0)
        try:
            self._file = _begin_file(path, self._file.read(), world.repertoire)
        except OSError as error:
            raise StorageError(f"Could not write {path}: {error.strerror}.") from error

    def _continue(self, earlier: Replay) -> None:
        """Write an earlier replay again. Play follows on if the world is the one at its end."""
        lines = lines_to_continue(earlier.path)
        data = b"\n".join([*lines, b""])
        self._bytes = len(data)
        self._lines = len(lines)
        self._ticks = earlier.timeline.end
        self._send(data)
        follows_on = self._world is earlier.timeline.world
        if not follows_on:
            self._write({"level": self._world.level})
        self._snapshot(cut=not follows_on)

    def cut_to(self, world: World) -> None:
        """Note that play goes on from somewhere else, after a new level, a load or a rewind."""
        self.checkpoint()
        if world.level is not self._world.level:
            self._write({"level": world.level})
        self._world = world
        self._snapshot(cut=True)

    def record(self, command: Command) -> None:
        """Record a command. Call this after the world has taken its step."""
        self._commands.append(command)
        self._ticks += 1
        self._since_snapshot += 1
        if self._since_snapshot >= SNAPSHOT_TICKS:
            self.checkpoint()
        elif len(self._commands) >= FLUSH_TICKS:
            self._flush_commands()
        if self._ticks >= MAX_TICKS:
            self.close()
            raise StorageError(f"{self.path} has reached the size limit, so recording has stopped.")

    def checkpoint(self) -> None:
        """Write the commands so far, and a snapshot that a replay of them must arrive at."""
        if self._since_snapshot:
            self._flush_commands()
            self._snapshot(cut=False)

    def close(self) -> None:
        if not self._file.closed:
            self.checkpoint()
            self._finish()

    def _finish(self) -> None:
        self._send(b"", last=True)
        self._file.close()

    def _flush_commands(self) -> None:
        """Write the waiting commands. A run of equal ones is written once, with its length."""
        runs = []
        for command, repeats in groupby(self._commands):
            runs.append([len(list(repeats)), _without_idle_fields(command)])
        self._commands = []
        self._write({"commands": runs})

    def _snapshot(self, *, cut: bool) -> None:
        self._since_snapshot = 0
        self._write({"snapshot": self._world, "cut": cut})

    def _write(self, *records: dict[str, Any]) -> None:
        try:
            lines = b"".join(envelope.dump(self.path, record) + b"\n" for record in records)
            self._bytes += len(lines)
            self._lines += len(records)
            if self._bytes > MAX_UNPACKED_BYTES - _SLACK_BYTES or self._lines > MAX_LINES:
                raise StorageError(f"{self.path} is at the size limit, so recording has stopped.")
        except StorageError:
            # The file is ended properly, so that what it holds so far can be read.
            self._finish()
            raise
        self._send(lines)

    def _send(self, lines: bytes, *, last: bool = False) -> None:
        ending = zlib.Z_FINISH if last else zlib.Z_SYNC_FLUSH
        packed = self._stream.compress(lines) + self._stream.flush(ending)
        try:
            # The file is unbuffered, so a write may take only a part.
            while packed:
                written = self._file.write(packed)
                packed = packed[written:]
        except OSError as error:
            self._file.close()
            raise StorageError(f"Recording to {self.path} stopped: {error.strerror}.") from error


def _without_idle_fields(command: Command) -> dict[str, Any]:
    return {name: value for name, value in to_plain(command).items() if value != _IDLE[name]}


def _begin_file(path: Path, opening: bytes, repertoire: Repertoire) -> BinaryIO:
    """Write a replay's opening, and return the file, open for the rest.

    A file of this name is replaced only if it is a replay that no other game is recording to.
    """
    if not path.parent.is_dir():
        raise StorageError(f"Could not write {path}: there is no such folder.")
    is_pipe_or_device = exists(path) and not path.is_file()
    if is_pipe_or_device:
        file = path.open("wb", buffering=0)
        file.write(opening)
        return file
    with ExitStack() as old_lock:
        if exists(path) and path.stat().st_size:
            if sys.platform != "win32":
                old_lock.enter_context(_open_locked(path, "rb"))
            try:
                read_replay(path, repertoire)
            except StorageError as error:
                raise StorageError(f"{error} It has been kept: record to another name.") from error
        write_atomically(path, opening)
        return _open_locked(path, "ab")


def _open_locked(path: Path, mode: Literal["rb", "ab"]) -> BinaryIO:
    """Open a file and lock it. Windows needs no lock, as it will not replace an open file."""
    file = path.open(mode, buffering=0)
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            file.close()
            cure = "record to another name"
            raise BusyError(f"Another game is recording to {path}; {cure}.") from error
        except OSError:
            # This file system has no locks, so recording goes on without one.
            pass
    return file


def write_replay(path: Path, opening: World, commands: Iterable[Command]) -> None:
    """Record a whole game, by playing the commands on `opening`, which is changed."""
    recorder = Recorder(path, opening)
    for command in commands:
        step(opening, command)
        recorder.record(command)
    recorder.close()
