"""Reads `--sweep`, which tries several values of one key of an enemy type or a weapon."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from app.model.errors import UsageError
from app.model.tunings import change_type
from app.scripting import arguments
from core.behaviour import Repertoire
from core.catalog.weapons import WEAPONS
from core.level import Level
from levels.problems import unknown
from levels.reading.weapons import read_weapons
from levels.toml.document import plain_name
from levels.toml.values import Values
from levels.tuning import TuningError, value_of

MOST_VALUES = 25
_SWEEP = re.compile(r"([^.=:]+)\.([^=]+)=(.+)")
_TOKEN = re.compile(r""""[^"]*"|'[^']*'|.""")  # A quoted text counts as one character.


@dataclass(frozen=True, slots=True)
class Variant:
    """One value of a sweep."""

    name: str  # This is an enemy type's or, failing that, a weapon's.
    key: str
    text: str  # This is the value as it was typed.

    @property
    def subject(self) -> str:
        """Return what is swept, such as "imp.speed"."""
        return f"{self.name}.{self.key}"

    @property
    def value(self) -> Any:
        """Return the value as JSON has it. An empty one, which removes a task, is empty text."""
        return value_of(self.text) if self.text else ""

    def apply(self, level: Level, repertoire: Repertoire) -> Level:
        """Return the level as it would be if its file gave this value."""
        if self.name not in level.types:
            return self._change_weapon(level)
        kind = change_type(level.types, self.name, self.key, self.text, repertoire)
        return replace(level, types=level.types | {self.name: kind})

    def _change_weapon(self, level: Level) -> Level:
        if self.name not in WEAPONS:
            raise TuningError(unknown("enemy type or weapon", self.name, [*level.types, *WEAPONS]))
        values = Values()
        written = {"weapons": {self.name: {self.key: self.value}}}
        changes = read_weapons(values, written, level.weapon_changes)
        if values.problems:
            raise TuningError(values.problems[0].message)
        return replace(level, weapon_changes=changes)


def read_sweep(
    given: str | Iterable[str] | None, level: Level, repertoire: Repertoire
) -> list[Variant]:
    """Return each value's variant, once, having checked it. With no sweep, there are none."""
    sweeps = [] if given is None else arguments.as_list(given)
    if not sweeps:
        return []
    if len(sweeps) > 1:
        raise UsageError("a trial sweeps one key; give one --sweep, and set the rest with --tune")
    if not isinstance(given, str | list | tuple) or not isinstance(sweeps[0], str):
        raise TypeError(f'sweep is {arguments.quoted(given)}; give text, as "imp.speed=0.5,1,2"')
    match = _SWEEP.fullmatch(sweeps[0])
    if match is None:
        raise UsageError(f"--sweep {sweeps[0]}: write TYPE.KEY=VALUES, as in imp.speed=0.5,1,2")
    texts = _split(match[3])
    if len(texts) > MOST_VALUES:
        raise UsageError(f"--sweep has {len(texts)} values; give at most {MOST_VALUES}")
    variants: list[Variant] = []
    for text in texts:
        variant = Variant(plain_name(match[1]), plain_name(match[2]), text)
        try:
            variant.apply(level, repertoire)
        except TuningError as error:
            raise UsageError(f"--sweep {variant.subject}={text}: {error}") from error
        if all(variant.value != earlier.value for earlier in variants):
            variants.append(variant)
    return variants


def _split(values: str) -> list[str]:
    """Split at the commas that are outside any list, table or quoted text."""
    parts = [""]
    depth = 0
    for token in _TOKEN.findall(values):
        if token in ("[", "{"):
            depth += 1
        elif token in ("]", "}"):
            depth -= 1
        if token == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += token
    return [part.strip() for part in parts]
