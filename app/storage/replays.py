"""Reads a replay: gzipped JSON Lines of levels, snapshots and the commands between."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from msgspec import Raw, Struct

from app.storage import envelope
from core.ai.built_in import BUILT_IN
from core.base.bounds import between
from core.base.clock import ticks
from core.base.codec import DataError
from core.behaviour import Repertoire
from core.command import Command, Retype
from core.history.snapshot import VERSION, unpack_level
from core.history.timeline import Chapter, Timeline
from core.level import Level

MAX_CHAPTER_TICKS = ticks(60)
MAX_TICKS = ticks(4 * 3600)
MAX_UNPACKED_BYTES = 128 * 1024 * 1024
MAX_LINES = 250_000  # four hours of play take 33,000
# No real one is as short. A record costs more to read than its bytes, so a flood of tiny ones
# would be slow.
SHORTEST_LEVEL, SHORTEST_SNAPSHOT = 250, 500


@dataclass(frozen=True)
class Replay:
    path: Path
    timeline: Timeline
    cut_short: bool


class _Record(Struct):
    level: Raw = Raw()
    snapshot: Raw = Raw()
    cut: bool = False
    commands: list[tuple[Annotated[int, between(1, MAX_TICKS)], Command]] | None = None


def read_replay(path: Path, repertoire: Repertoire = BUILT_IN) -> Replay:
    with envelope.reading(path, "replay"):
        cut_short = _is_cut_short(path)
        lines = _lines(path)
        version = envelope.version_of(path, next(lines, b"{}"), "replay", VERSION)
        chapters = _chapters((envelope.parse(_Record, line) for line in lines), version, repertoire)
        chapters = chapters[sum(chapter.start == 0 for chapter in chapters) - 1 :]  # none played
        return Replay(path, Timeline(chapters, chapters[0].opening(repertoire)), cut_short)


def _is_cut_short(path: Path) -> bool:
    """This first pass also refuses a damaged or oversized file, before any of it is kept."""
    lines = 0
    try:
        for piece in envelope.unpacked(path, MAX_UNPACKED_BYTES):
            if (lines := lines + piece.count(b"\n")) > MAX_LINES:
                raise DataError(f"it is over the limit of {MAX_LINES:,} lines")
    except envelope.CutShortError:
        return True
    return False


def _lines(path: Path) -> Iterator[bytes]:
    rest = b""
    with suppress(envelope.CutShortError):
        for piece in envelope.unpacked(path, MAX_UNPACKED_BYTES):
            *lines, rest = (rest + piece).split(b"\n")
            if len(rest) > envelope.MAX_RECORD_BYTES:
                raise DataError("a line is over the size limit")
            yield from lines


def _chapters(records: Iterator[_Record], version: int, repertoire: Repertoire) -> list[Chapter]:
    chapters: list[Chapter] = []
    level: Level | None = None
    position = 0
    for record in records:
        if len(record.level) >= SHORTEST_LEVEL and (
            level is None or (chapters and chapters[-1].level is level)
        ):
            level = unpack_level(bytes(record.level), repertoire)
        elif len(record.snapshot) >= SHORTEST_SNAPSHOT and level is not None:
            chapters.append(Chapter(position, level, bytes(record.snapshot), record.cut, version))
        elif record.commands is not None and chapters:
            for count, command in record.commands:
                position += count
                if position > MAX_TICKS or position - chapters[-1].start > MAX_CHAPTER_TICKS:
                    raise DataError("it is over the limit of 4 hours, or lacks snapshots")
                if isinstance(order := command.stage, Retype) and (
                    lack := repertoire.lacking(order.types)
                ):
                    raise DataError(lack)
                chapters[-1].commands += [command] * count
        else:
            raise DataError("its records are malformed or out of order")
    if not chapters:
        raise DataError("it ends before its first picture")
    return chapters
