"""Reads `--do`, which gives actions at set times."""

import re
from dataclasses import dataclass

from app.model.errors import UsageError
from app.model.tunings import SECONDS
from core.base.clock import ticks
from core.command import ACTIONS, Command, command_for
from levels.problems import unknown

_STEP = re.compile(rf"{SECONDS}(?:-{SECONDS})?:(.*)", re.ASCII)


@dataclass(frozen=True)
class _Step:
    """An action, and the ticks that the world is at while it is taken."""

    during: range
    action: str


class Script:
    """Plays the steps given with `--do`, such as "1-2.5:forward"."""

    def __init__(self, steps: list[str]) -> None:
        self._steps = [_parse_step(step) for step in steps]

    def command(self, tick: int) -> Command | None:
        """Return the command for a tick, or None if no step covers it."""
        actions = {step.action: 1.0 for step in self._steps if tick in step.during}
        return command_for(actions) if actions else None


def _parse_step(text: str) -> _Step:
    match = _STEP.fullmatch(text)
    if match is None:
        raise UsageError(
            f"--do {text}: write START:ACTION or START-END:ACTION, as in 1-2.5:forward"
        )
    start = float(match[1])
    end = float(match[2] or match[1])
    action = match[3].strip().lower()
    if action not in ACTIONS:
        raise UsageError(f"--do {text}: {unknown('action', action, ACTIONS)}")
    if end < start:
        raise UsageError(f"--do {text}: it ends before it starts; put the earlier time first")
    first_tick = ticks(start)
    # Even a step with no length lasts one tick.
    end_tick = max(first_tick + 1, ticks(end))
    return _Step(range(first_tick, end_tick), action)
