"""The keys of a type that the tuning panel lists, and how far one step moves each."""

from dataclasses import dataclass
from typing import Any

from msgspec import inspect

from core.base.codec import field_types, to_plain
from core.catalog.enemy_type import EnemyType, When
from levels.toml.writing import as_toml

# A key that is not a number has no size of step.
NO_STEP = 0
# This gives the size of each figure's step, in the order that the panel lists them.
FIGURES = {
    "hp": 1,
    "speed": 0.1,
    "damage": 1,
    "range": 0.5,
    "windup": 0.1,
    "cooldown": 0.1,
    "sight": 1,
    "view": 15,
    "hearing": 1,
    "pain_chance": 0.05,
    "radius": 0.05,
    "routes": NO_STEP,
    "attack": NO_STEP,
    "bolt_speed": 0.5,
    "volley": 1,
    "spread": 5,
    "bolt_homing": 15,
    "bolt_blast": 0.5,
    "bolt_life": 0.5,
    "shout": 1,
    "summons": NO_STEP,
    "summon_cap": 1,
    "contact_cooldown": 0.1,
    "traits": NO_STEP,
    "resists": NO_STEP,
}
# This gives the size of each condition's step, and the value that it has when it is added.
CONDITIONS = {
    "hp_below": (0.05, "0.5"),
    "hp_above": (0.05, "0.5"),
    "closer_than": (0.5, "5"),
    "farther_than": (0.5, "5"),
    "sees": (NO_STEP, "true"),
    "allies_below": (1, "1"),
    "allies_above": (1, "0"),
}
PRIORITY_STEP = 5
_PRIORITY_HINT = inspect.IntType(ge=1, le=1000)


@dataclass(frozen=True)
class Knob:
    """One row of the tuning panel. `key` is dotted, as in "when.flee.hp_below"."""

    key: str
    value: Any
    hint: inspect.Type
    step: float

    @property
    def text(self) -> str:
        """The value as the panel shows it."""
        return "" if self.value is None else as_toml(self.value).strip('"')

    def stepped(self, direction: int, types: list[str]) -> str | None:
        """Return the next value up (1) or down (-1) as TOML, or None if it has to be typed.

        `types` are the choices for a key that names an enemy type.
        """
        # An optional key's hint is a union of its real type and None.
        hint = self.hint.types[0] if isinstance(self.hint, inspect.UnionType) else self.hint
        match hint:
            case inspect.BoolType():
                return as_toml(not self.value)
            case inspect.IntType(ge=low, le=high) | inspect.FloatType(ge=low, le=high):
                return self._next_number(direction, low or 0, high or 0)
            case inspect.LiteralType(values=values):
                return self._next_choice(direction, list(values))
            case inspect.StrType():
                return self._next_choice(direction, types)
            case _:
                return None

    def _next_number(self, direction: int, low: float, high: float) -> str:
        wanted = (self.value or 0) + direction * self.step
        within_bounds = max(low, min(high, wanted))
        return f"{round(within_bounds, 6):g}"

    def _next_choice(self, direction: int, choices: list[Any]) -> str:
        if self.value not in choices:
            return as_toml(choices[0])
        index = choices.index(self.value) + direction
        return as_toml(choices[index % len(choices)])


def task_knobs(kind: EnemyType, task: str) -> list[Knob]:
    """Return the knob of a task's priority, and then one for each condition that it has."""
    knobs = [Knob(f"tasks.{task}", kind.tasks[task], _PRIORITY_HINT, PRIORITY_STEP)]
    when = to_plain(kind.when.get(task, When()))
    hints = field_types(When)
    for name, (step, _) in CONDITIONS.items():
        if when[name] is not None:
            knobs.append(Knob(f"when.{task}.{name}", when[name], hints[name], step))
    return knobs


def figure_knobs(kind: EnemyType) -> list[Knob]:
    """Return a knob for each of a type's figures."""
    hints = field_types(EnemyType)
    return [Knob(key, getattr(kind, key), hints[key], step) for key, step in FIGURES.items()]
