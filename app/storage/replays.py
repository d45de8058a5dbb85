"""Reads a replay, which is gzipped JSON Lines of levels, snapshots and the commands between."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from msgspec import Raw, Struct

from app.storage import envelope
from core.ai.built_in import BUILT_IN
from core.base.bounds import between
from core.base.clock import TICK, ticks
from core.base.codec import DataError
from core.behaviour import Repertoire
from core.command import Command, Retype
from core.history.snapshot import VERSION, unpack_level
from core.history.timeline import Chapter, Timeline
from core.level import Level

MAX_CHAPTER_TICKS = ticks(60)
MAX_TICKS = ticks(4 * 3600)
MAX_UNPACKED_BYTES = 128 * 1024 * 1024
# Four hours of play take 33,000 lines.
MAX_LINES = 250_000
# No real level or snapshot has fewer bytes than these. A record costs more to read than its
# bytes, so a flood of tiny ones would be slow.
SHORTEST_LEVEL = 250
SHORTEST_SNAPSHOT = 500


@dataclass(frozen=True)
class Replay:
    path: Path
    timeline: Timeline
    # The file was never finished, as when the game crashed. What it has can still be played.
    cut_short: bool


class _Record(Struct):
    """One line of the file: a level, a snapshot, or commands with the ticks that each lasts."""

    level: Raw = Raw()
    snapshot: Raw = Raw()
    # Play jumped to this snapshot, which therefore does not follow from the commands before it.
    cut: bool = False
    commands: list[tuple[Annotated[int, between(1, MAX_TICKS)], Command]] | None = None


def read_replay(path: Path, repertoire: Repertoire = BUILT_IN) -> Replay:
    """Open a replay at its start, or raise `StorageError`."""
    with envelope.reading(path, "replay"):
        cut_short = _is_cut_short(path)
        lines = _lines(path)
        version = envelope.version_of(path, next(lines, b"{}"), "replay", VERSION)
        reader = _ChapterReader(version, repertoire)
        for line in lines:
            reader.take(envelope.parse(_Record, line))
        chapters = reader.played_chapters()
        opening = chapters[0].opening(repertoire)
        return Replay(path, Timeline(chapters, opening), cut_short)


def describe_drift(replay: Replay) -> str:
    """Say that what has been played of a replay did not all arrive at its snapshots."""
    seconds = min(replay.timeline.drifted_at) * TICK
    return (
        f"{replay.path} does not match at {seconds:.1f} s, so the play before that may not be "
        "what was recorded; check that any mods are the ones that it was made with"
    )


def lines_to_continue(path: Path) -> list[bytes]:
    """Return a replay's whole lines, as far as another snapshot could follow them."""
    with envelope.reading(path, "replay"):
        lines = list(_lines(path))
    if lines and lines[-1].startswith(b'{"level"'):
        lines.pop()
    return lines


def _is_cut_short(path: Path) -> bool:
    """Go through the file once. This refuses a damaged or oversized one before any is kept."""
    lines = 0
    try:
        for piece in envelope.unpacked(path, MAX_UNPACKED_BYTES):
            lines += piece.count(b"\n")
            if lines > MAX_LINES:
                raise DataError(f"it is over the limit of {MAX_LINES:,} lines")
    except envelope.CutShortError:
        return True
    return False


def _lines(path: Path) -> Iterator[bytes]:
    """Yield the file's whole lines. An unfinished last one is dropped."""
    rest = b""
    with suppress(envelope.CutShortError):
        for piece in envelope.unpacked(path, MAX_UNPACKED_BYTES):
            *lines, rest = (rest + piece).split(b"\n")
            if len(rest) > envelope.MAX_RECORD_BYTES:
                raise DataError("a line is over the size limit")
            yield from lines


class _ChapterReader:
    """Gathers records into chapters. A chapter is a snapshot and the commands that follow it."""

    def __init__(self, version: int, repertoire: Repertoire) -> None:
        self._version = version
        self._repertoire = repertoire
        self._chapters: list[Chapter] = []
        self._level: Level | None = None
        self._level_awaits_snapshot = False
        self._position = 0

    def take(self, record: _Record) -> None:
        if len(record.level) >= SHORTEST_LEVEL and not self._level_awaits_snapshot:
            self._level = unpack_level(bytes(record.level), self._repertoire)
            self._level_awaits_snapshot = True
        elif len(record.snapshot) >= SHORTEST_SNAPSHOT and self._level is not None:
            snapshot = bytes(record.snapshot)
            chapter = Chapter(self._position, self._level, snapshot, record.cut, self._version)
            self._chapters.append(chapter)
            self._level_awaits_snapshot = False
        elif record.commands is not None and self._chapters:
            for count, command in record.commands:
                self._add_command(command, count)
        else:
            raise DataError("its records are malformed or out of order")

    def _add_command(self, command: Command, count: int) -> None:
        chapter = self._chapters[-1]
        self._position += count
        if self._position > MAX_TICKS or self._position - chapter.start > MAX_CHAPTER_TICKS:
            raise DataError("it is over the limit of 4 hours, or lacks snapshots")
        if isinstance(command.stage, Retype):
            lack = self._repertoire.lacking(command.stage.types)
            if lack:
                raise DataError(lack)
        chapter.commands += [command] * count

    def played_chapters(self) -> list[Chapter]:
        """Return the chapters, without any that were left before the first tick was played."""
        if not self._chapters:
            raise DataError("it ends before its first picture")
        at_start = [chapter for chapter in self._chapters if chapter.start == 0]
        return self._chapters[len(at_start) - 1 :]
