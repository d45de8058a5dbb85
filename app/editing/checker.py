"""Checks a draft in another process, since a proof can take a second and would stall the screen."""

import threading
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from app.scripting.child import Child, ChildGoneError, serve
from app.scripting.mods import load_mods
from app.scripting.source import Source
from core.base.codec import from_plain
from core.catalog.enemy_type import EnemyType
from core.geometry import Cell
from core.level import MAX_SIDE
from core.play.reach import reachable_cells
from core.space import tiles
from levels.checking.notes import notes_on
from levels.editing.draft import Draft
from levels.problems import Problem
from levels.reader import findings
from levels.toml.document import parse_document

MOST_PROBLEMS = 200  # Any more than this are not listed or marked.


@dataclass(frozen=True, slots=True)
class CheckResult:
    revision: int = 0  # This is the revision of the draft that was checked.
    problems: tuple[Problem, ...] = ()
    reached: tuple[
        int, ...
    ] = ()  # These are the cells that the player can reach, by `cell_number`.


def cell_number(cell: Cell) -> int:
    """Return one number for a cell, which is quicker than a pair to send between processes."""
    x, y = cell
    return y * MAX_SIDE + x


@dataclass(frozen=True, slots=True)
class _Question:
    revision: int
    text: str
    catalog: dict[str, EnemyType]
    mods: tuple[Source, ...]


class Checker:
    def __init__(self, mods: tuple[Source, ...]) -> None:
        self.result = CheckResult()  # This is the latest, which may be of an earlier revision.
        self._mods = mods
        self._asked_revision = 0
        self._child: Child | None = None
        self._thread: threading.Thread | None = None

    def follow(self, draft: Draft) -> None:
        """Start a check if the draft has changed and none is running. This never waits."""
        is_busy = self._thread is not None and self._thread.is_alive()
        if is_busy or self._asked_revision == draft.revision:
            return
        self._asked_revision = draft.revision
        try:
            self._child = self._child or Child(__name__, quiet=True)
        except OSError as error:
            self._give_up(draft.revision, f" ({error.strerror})")
            return
        question = _Question(draft.revision, draft.text, dict(draft.catalog), self._mods)
        self._thread = threading.Thread(target=self._ask, args=(self._child, question), daemon=True)
        self._thread.start()

    def _ask(self, child: Child, question: _Question) -> None:
        try:
            self.result = from_plain(CheckResult, child.ask(question))
        except ChildGoneError:
            child.close()
            self._child = None
            self._give_up(question.revision)

    def _give_up(self, revision: int, reason: str = "") -> None:
        message = f"it could not be checked here{reason}; try `hellcast check`"
        self.result = CheckResult(revision, (Problem(message, is_warning=True),))

    def close(self) -> None:
        if self._child:
            self._child.close()


_cached_mods = lru_cache(1)(load_mods)


def _answer(asked: Any) -> CheckResult:
    question = from_plain(_Question, asked)
    document = parse_document(question.text, "")
    level, problems = findings(document, _cached_mods(question.mods), question.catalog)
    problems += notes_on(level, document)
    problems.sort(key=lambda problem: problem.is_warning)
    reached: tuple[int, ...] = ()
    if any(tiles.START in row for row in level.rows):
        reached = tuple(map(cell_number, reachable_cells(level, secrets=True)))
    return CheckResult(question.revision, tuple(problems[:MOST_PROBLEMS]), reached)


def main() -> None:
    """Answer the editor's questions. This runs in the child process."""
    serve(_answer)
