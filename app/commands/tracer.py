"""Prints the trace, for `sim` and `replay --trace` alike."""

import json
from argparse import ArgumentParser

from app.commands.arguments import number
from app.commands.output import mods_print_to_stderr, write
from core.events import Event
from core.history.trace import trace_line
from core.world import World


def add_trace_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--every", type=number(int, 1, 10**9), default=1, metavar="N", help="print each Nth tick"
    )
    parser.add_argument("--why", action="store_true", help="add each enemy's reasons")


class Tracer:
    """Prints every Nth tick, with all the events since the last line that it printed."""

    def __init__(self, every: int, *, why: bool) -> None:
        self._every = every
        self._why = why
        self._events: list[Event] = []

    def note(self, world: World, events: list[Event], position: int, *, last: bool) -> bool:
        """Take in one tick, and return False if printing it showed that nobody is reading."""
        self._events += events
        is_due = last or position % self._every == 0
        if not is_due:
            return True
        with mods_print_to_stderr():
            line = trace_line(world, self._events, why=self._why)
        self._events = []
        return write(json.dumps(line) + "\n")
