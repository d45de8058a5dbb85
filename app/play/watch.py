"""Notices that the file of the level being played has been saved."""

from pathlib import Path

from app.model.choosing import read_own_level
from app.storage.files import stamp_of
from core.behaviour import Repertoire
from core.level import Level
from levels.problems import BadFileError

POLL_SECONDS = 0.4


class LevelWatch:
    def __init__(self, path: Path, repertoire: Repertoire) -> None:
        self.path = path
        # This is a version newer than the one being played. Whoever takes it clears it.
        self.newer: Level | None = None
        self._repertoire = repertoire
        self._stamp_read = stamp_of(path)
        self._stamp_seen = self._stamp_read
        self._next_poll = 0.0

    def poll(self, now: float) -> str | None:
        """Read the file if it has changed and settled. Return what is wrong with it, or None."""
        if now < self._next_poll:
            return None
        self._next_poll = now + POLL_SECONDS
        before = self._stamp_seen
        self._stamp_seen = stamp_of(self.path)
        # An editor may save in several steps, so the file must look the same twice running.
        if self._stamp_seen != before:
            return None
        return self.read()

    def read(self) -> str | None:
        """Read the file now if it has changed. Return what is wrong with it, or None."""
        stamp = stamp_of(self.path)
        is_missing = not stamp
        if is_missing or stamp == self._stamp_read:
            return None
        self._stamp_read = stamp
        try:
            self.newer = read_own_level(self.path, self._repertoire)
        except BadFileError as error:
            self.newer = None
            return self._summary(error)
        return None

    def _summary(self, error: BadFileError) -> str:
        first, *rest = error.lines
        line = first.replace(str(self.path), self.path.name, 1)
        return f"{line} (and {len(rest)} more)" if rest else line
