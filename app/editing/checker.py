"""Checks a draft in another process: a proof can take a second, and would hold up the screen."""

import threading
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from app.scripting.child import Child, ChildGoneError, serve
from app.scripting.mods import load_mods
from app.scripting.source import Source
from core.base.codec import from_plain
from core.catalog.enemy_type import EnemyType
from core.play.reach import reachable_cells
from core.space import tiles
from levels.editing.draft import Draft
from levels.problems import Problem
from levels.reader import findings
from levels.toml.document import parse_document

MOST_PROBLEMS = 200


@dataclass(frozen=True, slots=True)
class CheckResult:
    revision: int = 0
    problems: tuple[Problem, ...] = ()
    reached: tuple[int, ...] = ()  # a cell is its row times 256, and its column


@dataclass(frozen=True, slots=True)
class _Question:
    revision: int
    text: str
    catalog: dict[str, EnemyType]
    mods: tuple[Source, ...]


class Checker:
    def __init__(self, mods: tuple[Source, ...]) -> None:
        self.result = CheckResult()  # the latest, which may be of an earlier revision
        self._mods, self._asked = mods, 0
        self._child: Child | None = None
        self._thread: threading.Thread | None = None

    def follow(self, draft: Draft) -> None:
        """Call often. It returns at once."""
        if self._asked != draft.revision and not (self._thread and self._thread.is_alive()):
            self._asked, self._child = draft.revision, self._child or Child(__name__, quiet=True)
            question = _Question(draft.revision, draft.text, dict(draft.catalog), self._mods)
            self._thread = threading.Thread(
                target=self._ask, args=(self._child, question), daemon=True
            )
            self._thread.start()

    def _ask(self, child: Child, question: _Question) -> None:
        try:
            self.result = from_plain(CheckResult, child.ask(question))
        except ChildGoneError:
            child.close()
            self._child = None
            failure = Problem("it could not be checked here; try `hellcast check`", is_warning=True)
            self.result = CheckResult(question.revision, (failure,))

    def close(self) -> None:
        if self._child:
            self._child.close()


_mods = lru_cache(1)(load_mods)


def _answer(asked: Any) -> CheckResult:
    question = from_plain(_Question, asked)
    document = parse_document(question.text, "")
    level, problems = findings(document, _mods(question.mods), question.catalog)
    cells = reachable_cells(level, secrets=True) if tiles.START in "".join(level.rows) else ()
    problems.sort(key=lambda problem: problem.is_warning)
    return CheckResult(
        question.revision, tuple(problems[:MOST_PROBLEMS]), tuple(y * 256 + x for x, y in cells)
    )


def main() -> None:
    serve(_answer)
