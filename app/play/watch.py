"""Notices that the file of the level being played has been saved."""

from pathlib import Path

from app.model.choosing import read_own_level
from app.storage.files import stamp_of
from core.behaviour import Repertoire
from core.level import Level
from levels.problems import BadFileError

LOOK_SECONDS = 0.4


class LevelWatch:
    def __init__(self, path: Path, repertoire: Repertoire) -> None:
        self.path, self._repertoire = path, repertoire
        self.newer: Level | None = None  # than the one being played; whoever takes it clears it
        self._read = self._seen = stamp_of(path)
        self._look_at = 0.0

    def poll(self, now: float) -> str | None:
        """What is wrong with a change that has just been saved, if anything is."""
        if now < self._look_at:
            return None
        self._look_at, before, self._seen = now + LOOK_SECONDS, self._seen, stamp_of(self.path)
        # Twice the same, since an editor may save in several steps.
        return self.read() if self._seen == before else None

    def read(self) -> str | None:
        if (stamp := stamp_of(self.path)) in (self._read, ()):
            return None
        self._read = stamp
        try:
            self.newer = read_own_level(self.path, self._repertoire)
        except BadFileError as error:
            self.newer = None
            first, *rest = error.lines
            return first.replace(str(self.path), self.path.name, 1) + (
                f" (and {len(rest)} more)" if rest else ""
            )
        return None
