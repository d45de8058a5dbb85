"""Reads `--do` and `--tune`, which give actions and changes to types at set times."""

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
    """An action, and the ticks that the world is at while it is taken."""

    during: range
    action: str


@dataclass(frozen=True)
class _Tuning:
    """One `--tune`, as it was typed and in its parts."""

    text: str
    seconds: float
    type_name: str
    key: str
    value: str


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


def read_tunings(changes: list[str], world: World) -> dict[int, Retype]:
    """Return the order to give at each tick. Every change is checked before anything runs."""
    tunings = [_parse_tuning(text) for text in changes]
    # Each change builds on the earlier ones, so they are made in the order of their times.
    tunings.sort(key=lambda tuning: tuning.seconds)
    types = dict(world.types)
    changed_at: dict[int, dict[str, EnemyType]] = {}
    for tuning in tunings:
        name = tuning.type_name
        if name not in types:
            raise UsageError(f"--tune {tuning.text}: {unknown('enemy type', name, types)}")
        try:
            mods = world.repertoire
            kind = tuned(types[name], tuning.key, tuning.value, types, mods.tasks, mods.pathfinders)
        except TuningError as error:
            raise UsageError(f"--tune {tuning.text}: {error}") from error
        types[name] = kind
        changed_at.setdefault(ticks(tuning.seconds), {})[name] = kind
    return {tick: Retype(tuple(kinds.values())) for tick, kinds in changed_at.items()}


def _parse_tuning(text: str) -> _Tuning:
    match = _TUNING.fullmatch(text)
    if match is None:
        raise UsageError(f"--tune {text}: write TIME:TYPE.KEY=VALUE, as in 2.5:imp.speed=0")
    seconds, type_name, key, value = match.groups()
    return _Tuning(text, float(seconds), plain_name(type_name), key, value)
