"""Reads `--sweep`, which tries several values of one key of an enemy type."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from app.model.errors import UsageError
from app.model.tunings import change_type
from app.scripting import arguments
from core.behaviour import Repertoire
from core.level import Level
from levels.toml.document import plain_name
from levels.tuning import TuningError, value_of

MOST_VALUES = 25
_SWEEP = re.compile(r"([^.=:]+)\.([^=]+)=(.+)")
_TOKEN = re.compile(r""""[^"]*"|'[^']*'|.""")  # A quoted text counts as one character.


@dataclass(frozen=True, slots=True)
class Variant:
    """One value of a sweep."""

    type_name: str
    key: str
    text: str  # This is the value as it was typed.

    @property
    def subject(self) -> str:
        """Return what is swept, such as "imp.speed"."""
        return f"{self.type_name}.{self.key}"

    @property
    def value(self) -> Any:
        """Return the value as JSON has it. An empty one, which removes a task, is empty text."""
        return value_of(self.text) if self.text else ""

    def apply(self, level: Level, repertoire: Repertoire) -> Level:
        """Return the level as it would be if its file gave this value."""
        kind = change_type(level.types, self.type_name, self.key, self.text, repertoire)
        return replace(level, types=level.types | {self.type_name: kind})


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
