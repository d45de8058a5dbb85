"""A draft and its file: saving, noticing other programs, and keeping what is not yet saved."""

import hashlib
import os
from itertools import count
from pathlib import Path

from app.editing.draft_store import DraftStore, StoredDraft
from app.storage.files import StorageError, exists, stamp_of, write_atomically
from core.behaviour import Repertoire
from levels.editing.draft import NEW_LEVEL, Draft, EditError
from levels.packs.files import is_pack
from levels.packs.pack import catalog_beside
from levels.problems import BadFileError, Problem
from levels.toml.document import MAX_BYTES, decode_text, encoding_of, parse_document, read_bytes


class LevelFile:
    """A level that is open in the editor. The file need not exist yet."""

    def __init__(self, path: Path, repertoire: Repertoire) -> None:
        """Raise `BadFileError` if the file cannot be edited."""
        if is_pack(path) or (exists(path) and not path.is_file()):
            problem = Problem("this is a folder, a pack or a device; name a level file")
            raise BadFileError(str(path), [problem])
        self.path = path
        self.store = DraftStore(path)
        self.is_stale = False  # Another program has changed the file since the draft began.
        self._is_missing = False  # Another program has removed it.
        self._stamp = stamp_of(path)
        try:
            self._raw = read_bytes(path) if exists(path) else b""  # It was last read or written so.
            self.draft = self._open_draft(repertoire)
        except BadFileError as error:
            waiting, _ = self.store.others()
            if not waiting:
                raise
            note = Problem("your unsaved work comes back once this file is mended or moved away")
            raise BadFileError(str(path), [*error.problems, note]) from error
        self._saved_text = self.draft.text

    def _open_draft(self, repertoire: Repertoire) -> Draft:
        text = decode_text(self._raw, str(self.path))
        if not text.strip():
            text = NEW_LEVEL
        draft = Draft(text, str(self.path), repertoire, catalog_beside(self.path, repertoire))
        draft.encoding = encoding_of(self._raw)
        return draft

    @property
    def has_changes(self) -> bool:
        """Whether the draft holds anything that was not saved, or is no longer in the file."""
        return self._is_missing or self.draft.text != self._saved_text

    # Unsaved work

    def recover(self) -> str:
        """Take up the newest unsaved work, as a step that can be undone. Return what to say."""
        stored, errors = self.store.others()
        is_recovered = False
        for work in stored:
            if work.text in (self._saved_text, self.draft.text):
                self.store.drop(work)
            elif not is_recovered:
                try:
                    self.take_up(work)
                    is_recovered = True
                except EditError as error:
                    errors.append(f"{work.path} cannot be opened. {error}.")
        news = []
        if is_recovered and self.is_stale:
            news.append("Your unsaved work is back, but the file has changed. Ctrl+Z shows it.")
        elif is_recovered:
            news.append("Your unsaved work is back. Ctrl+Z gives the file as it is.")
        if is_recovered and self.other_work():
            news.append("Esc lists more unsaved work.")
        return " ".join([*news, *errors])

    def other_work(self) -> list[StoredDraft]:
        """Return the different unsaved work that other editors have left, newest first."""
        stored, _ = self.store.others()
        return [work for work in stored if work.text not in (self._saved_text, self.draft.text)]

    def take_up(self, work: StoredDraft) -> None:
        """Switch to stored work. What was being edited stays stored, as other work."""
        self.keep()
        self.draft.become(work.text, any_size=True)
        self.store.take_over(work)
        self.is_stale = exists(self.path) and work.base != _hash_of(self._raw)

    def keep(self) -> None:
        """Bring the stored draft up to date, or raise `StorageError`. Call it often."""
        if not self.has_changes:
            self.store.remove()
            return
        # No file has the hash "stale", so the work will be known for stale when it comes back.
        base = "stale" if self.is_stale else _hash_of(self._raw)
        self.store.write(self.draft.text, base)

    def discard(self) -> None:
        """Give up the unsaved work, on the way out of the editor."""
        self._saved_text = self.draft.text
        self._is_missing = False
        self.store.remove()

    def close(self) -> str | None:
        """Keep any unsaved work, and return a message that says what became of it."""
        self.look()
        try:
            self.keep()
        except StorageError as error:
            return f"{self.path} is not saved. {error}. {self._rescue()}"
        if self.has_changes:
            return f"{self.path} is not saved. Your changes come back when you edit it again"
        return None

    def _rescue(self) -> str:
        """Write the draft beside the level, since the data folder has refused it."""
        names = (f"{self.path.stem}.unsaved-{number}.toml" for number in count(1))
        copies = map(self.path.with_name, names)
        copy = next(path for path in copies if not os.path.lexists(path))
        try:
            write_atomically(copy, self.draft.text.encode())
        except StorageError as error:
            return f"{error}. Your latest changes are lost"
        return f"Your changes are in {copy}"

    # Other programs

    def look(self) -> str | None:
        """Follow another program's change if that loses nothing. Return any news of it."""
        stamp = stamp_of(self.path)
        if stamp == self._stamp:
            return None
        self._stamp = stamp
        self._is_missing = not exists(self.path)
        if self._is_missing:
            self.is_stale = False
            return "Another program has removed the file. Ctrl+S writes it again"
        if not self._differs():
            return None
        self.is_stale = True
        if self.has_changes:
            return "Another program has changed the file. Saving will ask first"
        return self.take_theirs()

    def take_theirs(self) -> str:
        """Replace the draft with the file, as a step that can be undone. Return what to say."""
        self.draft.end_step()
        try:
            raw = read_bytes(self.path)
            self.draft.become(decode_text(raw, str(self.path)), any_size=True)
        except (BadFileError, EditError) as error:
            return f"Another program has changed the file. {error}"
        self._agree_with_file(raw)
        return "Took up another program's change. Ctrl+Z goes back"

    def _differs(self) -> bool:
        """Say whether the file now holds something other than what was last read or written."""
        try:
            return exists(self.path) and read_bytes(self.path) != self._raw
        except BadFileError:
            return True

    # Saving

    def save(self, *, overwrite: bool = False) -> bool:
        """Write the file. Return False instead if that would undo another program's change.

        Raise `StorageError` if it cannot be written, or could not be opened again afterwards.
        """
        if self._differs():
            self.is_stale = True
        if self.is_stale and not overwrite:
            return False
        raw = self._encoded()
        write_atomically(self.path, raw)
        self._stamp = stamp_of(self.path)
        self._agree_with_file(raw)
        return True

    def _encoded(self) -> bytes:
        """Return the draft in the file's encoding, once it is sure that the game can read that."""
        raw = self.draft.text.encode(self.draft.encoding)
        if len(raw) > MAX_BYTES:
            raise StorageError(
                f"Not saved: as {self.draft.encoding.upper()} the file would be over the limit "
                "of 1 MB; remove something"
            )
        try:
            parse_document(decode_text(raw, str(self.path)), str(self.path))
        except BadFileError as error:
            raise StorageError(f"Not saved, since it would not open: {error.lines[0]}") from error
        return raw

    def _agree_with_file(self, raw: bytes) -> None:
        """Note that the file holds these bytes, and that they are the draft."""
        self._raw = raw
        self.draft.encoding = encoding_of(raw)
        self.is_stale = False
        self.discard()


def _hash_of(raw: bytes) -> str:
    return hashlib.sha256(raw).hexdigest()
