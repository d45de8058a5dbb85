"""The agent's own process. An answer that is text is a fault."""

import faulthandler
import random
from collections.abc import Callable
from typing import Any

import numpy as np

from app.model.errors import ScriptError
from app.scripting.agent import ACT_SECONDS, START_SECONDS
from app.scripting.child import report_file, serve
from app.scripting.command import Command, for_rules
from app.scripting.source import Source, describe, run_source


class _Host:
    def __init__(self) -> None:
        self._report = report_file()
        self._source, self._map = Source("", ""), tuple[str, ...]()
        self._act: Callable[[Any], Any] | None = None
        faulthandler.enable(self._report)

    def answer(self, question: Any) -> Any:
        # This watchdog needs no help from Python, so it also ends a sleep or a loop in C.
        seconds = ACT_SECONDS if self._act else START_SECONDS
        faulthandler.dump_traceback_later(seconds, exit=True, file=self._report)
        try:
            return self._command(self._act, question) if self._act else self._load(*question)
        except ScriptError as error:
            return str(error)
        finally:
            faulthandler.cancel_dump_traceback_later()

    def _load(self, source: list[str], seed: int) -> None:
        random.seed(seed)
        np.random.seed(seed)
        self._source = Source(*source)
        self._act = getattr(run_source(self._source), "act", None)
        if not callable(self._act):
            raise ScriptError(f"{self._source.path}: it has no act; write def act(seen): in it")

    def _command(self, act: Callable[[Any], Any], seen: dict[str, Any]) -> Any:
        seen["map"] = self._map = tuple(seen["map"]) or self._map
        line = getattr(getattr(act, "__code__", None), "co_firstlineno", None)
        try:
            command = act(seen)
            if not isinstance(command, Command):
                raise TypeError(f"act returned {repr(command)[:40]}; return a hellcast.Command")
            return for_rules(command)
        except BaseException as error:
            raise ScriptError(describe(self._source, error, line)) from error


def main() -> None:
    serve(_Host().answer)
