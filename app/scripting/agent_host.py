"""Runs an agent, inside the agent's own process.

The first question is the agent's source, seed and budget, and each later one is an observation. An
answer that is text is a fault.
"""

import gc
import io
import math
import random
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from app.model.errors import ScriptError
from app.scripting import clock
from app.scripting.child import Terminated, serve
from app.scripting.clock import OverdueError, call_within
from app.scripting.command import Command, for_rules
from app.scripting.observation import DRAWINGS
from app.scripting.source import Source, describe, run_source
from core import command as rules
from core.base.codec import from_plain

_BUFFERED_FILES = (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)


class _OverBudgetError(Exception):
    """The agent has thought for longer than it may in a whole run."""


class _Host:
    def __init__(self) -> None:
        self._source = Source(b"", "")
        self._act: Callable[[Any], Any] | None = None
        self._drawings: dict[str, tuple[str, ...]] = {}
        self._budget = math.inf
        self._spent = 0.0  # The agent has thought for this many seconds so far.

    def answer(self, question: Any) -> rules.Command | str | None:
        try:
            if self._act:
                return self._take_turn(self._act, question)
            source, seed, budget = question
            self._budget = budget or math.inf
            self._load(from_plain(Source, source), seed)
        except ScriptError as error:
            return str(error)
        return None

    def _load(self, source: Source, seed: int) -> None:
        self._source = source
        random.seed(seed)
        np.random.seed(seed)
        sys.argv = [str(source.path)]
        # Its folder comes last, so that no file beside it can shadow a library.
        sys.path.append(str(source.path.absolute().parent))
        self._act = getattr(run_source(source, "agent"), "act", None)
        if not callable(self._act):
            raise ScriptError(f"{source.name}: it has no act; write def act(seen): in it")

    def _take_turn(self, act: Callable[[Any], Any], seen: dict[str, Any]) -> rules.Command:
        for key in DRAWINGS:
            if seen[key]:  # One that has not changed is sent empty.
                self._drawings[key] = tuple(seen[key])
            seen[key] = self._drawings[key]
        try:
            command = self._think(act, seen)
            if not isinstance(command, Command):
                raise TypeError(f"act returned {repr(command)[:40]}; return a hellcast.Command")
            return for_rules(command)
        except Terminated:
            raise
        except _OverBudgetError:
            # No line is named, since the one that was running is a matter of chance.
            fault = f"the agent used up its budget of {self._budget:g} s"
            raise ScriptError(f"{self._source.name}: {fault}") from None
        except BaseException as error:
            code = getattr(act, "__code__", None)
            first_line = code.co_firstlineno if code else None
            raise ScriptError(describe(self._source, "agent", error, first_line)) from error

    def _think(self, act: Callable[[Any], Any], seen: dict[str, Any]) -> Any:
        """Call the agent, within both the limit of a turn and what is left of its budget."""
        left = self._budget - self._spent
        started = clock.now()
        try:
            answer = call_within(min(clock.TURN_SECONDS, left), act, seen)
        except OverdueError:
            if left < clock.TURN_SECONDS:
                raise _OverBudgetError from None
            raise
        self._spent += clock.now() - started
        if self._spent > self._budget:
            raise _OverBudgetError
        return answer


def _flush_open_files() -> None:
    """Python would do this last of all, which is too late if a thread keeps it from ending."""
    for value in gc.get_objects():
        if type(value) in _BUFFERED_FILES:
            with suppress(OSError, ValueError):
                value.flush()


def main() -> None:
    serve(_Host().answer)
    _flush_open_files()
