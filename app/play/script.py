"""`--do` and `--tune`: actions and changes at given times."""

import re
from dataclasses import dataclass

from app.model.errors import UsageError
from core.base.clock import ticks
from core.catalog.enemy_type import EnemyType
from core.command import ACTIONS, Command, Retype, command_for
from core.world import World
from levels.problems import unknown
from levels.toml.document import plain_name
from levels.tuning import TuningError, tuned

_SECONDS = r"\s*(\d{1,9}(?:\.\d*)?|\.\d+)\s*"
_STEP = re.compile(rf"{_SECONDS}(?:-{_SECONDS})?:(.*)", re.ASCII)


_TUNING = re.compile(rf"{_SECONDS}:([^.=]+)\.([^=]+)=(.*)", re.ASCII)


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


def read_tunings(changes: list[str], world: World) -> dict[int, Retype]:
    """The order for each tick. Every change is checked before anything runs."""
    matches = []
    for text in changes:
        if not (match := _TUNING.fullmatch(text)):
            raise UsageError(f"--tune {text}: write TIME:TYPE.KEY=VALUE, as in 2.5:imp.speed=0")
        matches.append(match)
    now, orders = dict(world.types), dict[int, dict[str, EnemyType]]()
    for match in sorted(matches, key=lambda match: float(match[1])):
        if (name := plain_name(match[2])) not in now:
            raise UsageError(f"--tune {match[0]}: {unknown('enemy type', name, now)}")
        try:
            now[name] = tuned(now[name], match[3], match[4], now, world.repertoire.tasks)
        except TuningError as error:
            raise UsageError(f"--tune {match[0]}: {error}") from error
        orders.setdefault(ticks(float(match[1])), {})[name] = now[name]
    return {tick: Retype(tuple(kinds.values())) for tick, kinds in orders.items()}
