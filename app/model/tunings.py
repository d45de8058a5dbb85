"""Reads `--tune`, which changes enemy types at set times."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from app.model.errors import UsageError
from core.base.clock import ticks
from core.behaviour import Repertoire
from core.catalog.enemy_type import EnemyType
from core.command import Retype
from core.world import World
from levels.problems import unknown
from levels.toml.document import plain_name
from levels.tuning import TuningError, tuned

SECONDS = r"\s*(\d{1,9}(?:\.\d*)?|\.\d+)\s*"
_TUNING = re.compile(rf"{SECONDS}:([^.=]+)\.([^=]+)=(.*)", re.ASCII)


@dataclass(frozen=True)
class Tuning:
    """One `--tune`, as it was typed and in its parts."""

    text: str
    seconds: float
    type_name: str
    key: str
    value: str


def read_tunings(changes: Iterable[str], world: World) -> dict[int, Retype]:
    """Return the order to give at each tick. Every change is checked before anything runs."""
    tunings = [parse_tuning(text) for text in changes]
    # Each change builds on the earlier ones, so they are made in the order of their times.
    tunings.sort(key=lambda tuning: tuning.seconds)
    types = dict(world.types)
    changed_at: dict[int, dict[str, EnemyType]] = {}
    for tuning in tunings:
        name = tuning.type_name
        try:
            kind = change_type(types, name, tuning.key, tuning.value, world.repertoire)
        except TuningError as error:
            raise UsageError(f"--tune {tuning.text}: {error}") from error
        types[name] = kind
        changed_at.setdefault(ticks(tuning.seconds), {})[name] = kind
    return {tick: Retype(tuple(kinds.values())) for tick, kinds in changed_at.items()}


def change_type(
    types: Mapping[str, EnemyType], name: str, key: str, value: str, repertoire: Repertoire
) -> EnemyType:
    """Return the named type with one key changed, or raise `TuningError`."""
    if name not in types:
        raise TuningError(unknown("enemy type", name, types))
    return tuned(types[name], key, value, types, repertoire.tasks, repertoire.pathfinders)


def parse_tuning(text: str) -> Tuning:
    match = _TUNING.fullmatch(text)
    if match is None:
        raise UsageError(f"--tune {text}: write TIME:TYPE.KEY=VALUE, as in 2.5:imp.speed=0")
    seconds, type_name, key, value = match.groups()
    return Tuning(text, float(seconds), plain_name(type_name), key, value)
