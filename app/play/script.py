"""`--do` scripts: actions at given times."""

import re
from dataclasses import dataclass

from app.model.errors import UsageError
from core.base.clock import ticks
from core.command import ACTIONS, Command, command_for
from levels.problems import unknown

_SECONDS = r"\s*(\d{1,9}(?:\.\d*)?|\.\d+)\s*"
_STEP = re.compile(rf"{_SECONDS}(?:-{_SECONDS})?:(.*)", re.ASCII)


@dataclass(frozen=True)
class _Step:
    during: range  # the ticks that the world is at when the action is taken
    action: str


class Script:
    def __init__(self, steps: list[str]) -> None:
        self._steps = [_parse(step) for step in steps]

    def command(self, tick: int) -> Command | None:
        actions = {step.action: 1.0 for step in self._steps if tick in step.during}
        return command_for(actions) if actions else None


def _parse(text: str) -> _Step:
    if not (match := _STEP.fullmatch(text)):
        raise UsageError(
            f"--do {text}: write START:ACTION or START-END:ACTION, as in 1-2.5:forward"
        )
    start, end, action = float(match[1]), float(match[2] or match[1]), match[3].strip().lower()
    if action not in ACTIONS:
        raise UsageError(f"--do {text}: {unknown('action', action, ACTIONS)}")
    if end < start:
        raise UsageError(f"--do {text}: it ends before it starts; put the earlier time first")
    return _Step(range(ticks(start), max(ticks(start) + 1, ticks(end))), action)
