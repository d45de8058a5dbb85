"""Prints the trace, for `sim` and `replay --trace` alike."""

import json
import sys
from argparse import ArgumentParser
from contextlib import redirect_stdout

from app.commands.arguments import number
from app.commands.output import write
from core.events import Event
from core.history.trace import trace_line
from core.world import World


def add_trace_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--every", type=number(int, 1, 10**9), default=1, metavar="N", help="print each Nth tick"
    )
    parser.add_argument("--why", action="store_true", help="add each enemy's reasons")


class Tracer:
    def __init__(self, every: int, *, why: bool) -> None:
        self._every, self._why = every, why
        self._events: list[Event] = []

    def note(self, world: World, events: list[Event], position: int, *, last: bool) -> bool:
        """False once nobody is reading."""
        self._events += events
        if position % self._every and not last:
            return True
        with redirect_stdout(sys.stderr):
            line, self._events = trace_line(world, self._events, why=self._why), []
        return write(json.dumps(line) + "\n")
