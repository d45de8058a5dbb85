"""A draft and its file: saving, noticing other programs, and keeping what is not yet saved."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from app.storage import envelope
from app.storage.files import StorageError, data_folder, exists, stamp_of, write_atomically
from core.behaviour import Repertoire
from levels.editing.draft import NEW_LEVEL, Draft, EditError
from levels.packs.files import is_pack
from levels.packs.pack import catalog_beside
from levels.problems import BadFileError, Problem
from levels.toml.document import decode_text, encoding_of, read_bytes

VERSION = 1


class _Kept(Struct):
    text: str
    base: str  # a hash of the file that it was made from


class LevelFile:
    def __init__(self, path: Path, repertoire: Repertoire) -> None:
        if is_pack(path):
            raise BadFileError(
                str(path), [Problem("this is a folder or a pack; name a level file")]
            )
        self.path, self._stamp = path, stamp_of(path)
        self._raw = read_bytes(path) if exists(path) else b""  # as it was last read or written
        text = decode_text(self._raw, str(path))
        self.draft = Draft(
            text if text.strip() else NEW_LEVEL,
            str(path),
            repertoire,
            catalog_beside(path, repertoire),
        )
        self._saved = self._kept = self.draft.text
        self.is_stale = False  # another program has changed the file since
        name = hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:16]
        self.spare = data_folder() / "drafts" / f"{name}.json"

    @property
    def has_changes(self) -> bool:
        return self.draft.text != self._saved

    def recover(self) -> str | None:
        """Takes up unsaved work from last time, as a step that can be undone. Returns the news."""
        if not exists(self.spare):
            return None
        try:
            with envelope.reading(self.spare, "draft"):
                envelope.version_of(self.spare, data := self.spare.read_bytes(), "draft", VERSION)
                kept = envelope.parse(_Kept, data)
            self.draft.become(kept.text)
        except (StorageError, EditError) as error:
            self.spare = self.spare.with_suffix(".2.json")  # the unreadable one is left alone
            return str(error)
        self._kept, self.is_stale = (
            self.draft.text,
            self.has_changes and kept.base != hashlib.sha256(self._raw).hexdigest(),
        )
        return (
            "Your unsaved work is back. Ctrl+Z gives the file as it is"
            if self.has_changes
            else None
        )

    def keep(self) -> None:
        """Raises `StorageError`."""
        if self._kept == self.draft.text:
            return
        self._kept = self.draft.text
        if self.has_changes:
            record = {"path": str(self.path.resolve()), "text": self._kept, "base": self._hash()}
            data = envelope.dump(self.spare, envelope.header("draft", VERSION) | record)
            write_atomically(self.spare, data)
        else:
            self.discard()

    def discard(self) -> None:
        self._saved = self._kept = self.draft.text
        with suppress(OSError):
            self.spare.unlink()

    def look(self) -> str | None:
        """Follows another program's change if that loses nothing. Returns the news."""
        before, self._stamp = self._stamp, stamp_of(self.path)
        if before == self._stamp or not self._differs():
            return None
        self.is_stale = True
        if self.has_changes:
            return "Another program has changed the file. Saving will ask first"
        return self.take_theirs()

    def take_theirs(self) -> str:
        try:
            raw = read_bytes(self.path)
            self.draft.become(decode_text(raw, str(self.path)))
        except (BadFileError, EditError) as error:
            return f"Another program has changed the file. {error}"
        self._raw, self.is_stale = raw, False
        self.discard()
        return "Took up another program's change. Ctrl+Z goes back"

    def save(self, *, overwrite: bool = False) -> bool:
        """False if that would undo another program's change. Raises `StorageError`."""
        self.is_stale |= self._differs()
        if self.is_stale and not overwrite:
            return False
        raw = self.draft.text.encode(encoding_of(self._raw))
        write_atomically(self.path, raw)
        self._raw, self._stamp, self.is_stale = raw, stamp_of(self.path), False
        self.discard()
        return True

    def _differs(self) -> bool:
        try:
            return exists(self.path) and read_bytes(self.path) != self._raw
        except BadFileError:
            return True

    def _hash(self) -> str:
        return "stale" if self.is_stale else hashlib.sha256(self._raw).hexdigest()
