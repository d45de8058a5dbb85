"""The keys of a type that the tuning panel lists, and what one step of each is."""

from dataclasses import dataclass
from typing import Any

from msgspec import inspect

from core.base.codec import field_types, to_plain
from core.catalog.enemy_type import EnemyType, When
from levels.toml.writing import as_toml

# fmt: off
FIGURES = {
    "hp": 1, "speed": 0.1, "damage": 1, "range": 0.5, "windup": 0.1, "cooldown": 0.1,
    "sight": 1, "view": 15, "hearing": 1, "pain_chance": 0.05, "radius": 0.05, "routes": 0,
    "attack": 0, "bolt_speed": 0.5, "volley": 1, "spread": 5, "bolt_homing": 15, "bolt_blast": 0.5,
    "bolt_life": 0.5, "shout": 1, "summons": 0, "summon_cap": 1, "contact_cooldown": 0.1,
    "traits": 0, "resists": 0,
}
# Each one's step, and what it starts as.
CONDITIONS = {
    "hp_below": (0.05, "0.5"), "hp_above": (0.05, "0.5"), "closer_than": (0.5, "5"),
    "farther_than": (0.5, "5"), "sees": (0, "true"), "allies_below": (1, "1"),
    "allies_above": (1, "0"),
}
# fmt: on
PRIORITY_STEP = 5


@dataclass(frozen=True)
class Knob:
    key: str  # dotted, as `tuned` takes it
    value: Any
    hint: inspect.Type
    step: float

    @property
    def text(self) -> str:
        return "" if self.value is None else as_toml(self.value).strip('"')

    def stepped(self, direction: int, types: list[str]) -> str | None:
        """The next value within its bounds, or None if it has to be typed."""
        match self.hint.types[0] if isinstance(self.hint, inspect.UnionType) else self.hint:
            case inspect.BoolType():
                return as_toml(not self.value)
            case inspect.IntType(ge=low, le=high) | inspect.FloatType(ge=low, le=high):
                wanted = (self.value or 0) + direction * self.step
                return f"{round(max(low or 0, min(high or 0, wanted)), 6):g}"
            case inspect.LiteralType(values=values):
                choices = list(values)
            case inspect.StrType():
                choices = list(types)
            case _:
                return None
        place = choices.index(self.value) + direction if self.value in choices else 0
        return as_toml(choices[place % len(choices)])


def task_knobs(kind: EnemyType, task: str) -> list[Knob]:
    """Its priority, then its conditions."""
    when = to_plain(kind.when.get(task, When()))
    return [
        Knob(f"tasks.{task}", kind.tasks[task], inspect.IntType(ge=1, le=1000), PRIORITY_STEP),
        *(
            Knob(f"when.{task}.{name}", when[name], field_types(When)[name], step)
            for name, (step, _) in CONDITIONS.items()
            if when[name] is not None
        ),
    ]


def figure_knobs(kind: EnemyType) -> list[Knob]:
    hints = field_types(EnemyType)
    return [Knob(key, getattr(kind, key), hints[key], step) for key, step in FIGURES.items()]
