"""Keeps a level's unsaved work in the data folder, so that it outlasts a crash or a quit.

Each running editor writes a file of its own, named `LEVEL.EDITOR.json`, where LEVEL is a hash of
the level's path. Two editors on one level therefore never write over each other's work. Earlier
releases wrote the same format as `LEVEL.json` and `LEVEL.2.json`, and those are read too.
"""

import hashlib
import os
import secrets
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from app.storage import envelope
from app.storage.files import StorageError, data_folder, matching, stamp_of, write_atomically
from levels.problems import printable

VERSION = 1


class _Record(Struct):
    text: str
    base: str


class StoredDraft(NamedTuple):
    path: Path
    text: str
    base: str  # This is a hash of the level file that the work started from.
    written_at: float  # This is in seconds since the epoch.


class DraftStore:
    """The stored drafts of one level, as one editor sees them."""

    def __init__(self, level_path: Path) -> None:
        self._level_path = os.path.realpath(level_path)
        self._prefix = hashlib.sha256(os.fsencode(self._level_path)).hexdigest()[:16]
        self._folder = data_folder() / "drafts"
        self.path = self._new_path()
        # These say what this editor's file holds, and how to notice if it has gone or changed.
        self._written: _Record | None = None
        self._stamp: tuple[int, ...] = ()

    def _new_path(self) -> Path:
        return self._folder / f"{self._prefix}.{secrets.token_hex(4)}.json"

    def write(self, text: str, base: str) -> None:
        """Make sure that this editor's file holds this text, or raise `StorageError`."""
        record = _Record(text, base)
        if record == self._written and stamp_of(self.path) == self._stamp:
            return
        fields = {"path": printable(self._level_path), "text": text, "base": base}
        data = envelope.dump(self.path, envelope.header("draft", VERSION) | fields)
        write_atomically(self.path, data)
        self._written = record
        self._stamp = stamp_of(self.path)

    def remove(self) -> None:
        """Remove this editor's file, and nobody else's."""
        self._written = None
        with suppress(OSError):
            self.path.unlink()

    def others(self) -> tuple[list[StoredDraft], list[str]]:
        """Return other editors' drafts, newest first, and an error for each unreadable one."""
        drafts = []
        errors = []
        for path in matching(self._folder, f"{self._prefix}*.json"):
            if path == self.path:
                continue
            try:
                drafts.append(_read(path))
            except StorageError as error:
                errors.append(str(error))
        drafts.sort(key=lambda draft: draft.written_at, reverse=True)
        return drafts, errors

    def take_over(self, draft: StoredDraft) -> None:
        """Make another editor's file this one's. Any file that this one has now is left behind.

        If the other editor is still running, it notices at once and writes its file again.
        """
        self.path = self._new_path()
        self._written = None
        with suppress(OSError):
            draft.path.replace(self.path)

    def drop(self, draft: StoredDraft) -> None:
        """Remove another editor's draft, whose text is known to be safe elsewhere."""
        with suppress(OSError):
            draft.path.unlink()


def _read(path: Path) -> StoredDraft:
    with envelope.reading(path, "draft"):
        written_at = path.stat().st_mtime
        data = path.read_bytes()
        envelope.version_of(path, data, "draft", VERSION)
        record = envelope.parse(_Record, data)
    return StoredDraft(path, record.text, record.base, written_at)
