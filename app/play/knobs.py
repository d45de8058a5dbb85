"""The values of a type that can be tuned, and what one step up or down makes of each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import inspect, structs

from app.play.type_keys import CONDITIONS, GUIDES, PACE_UNIT, PRIORITY_STEP, Guide
from core.ai.words.names import task_title
from core.base.codec import field_types
from core.catalog.enemy_type import EnemyType, When
from levels.editing.spots import bare_hint

HIGHEST_PRIORITY = 1000
_PRIORITY_HINT = inspect.IntType(ge=1, le=HIGHEST_PRIORITY)


@dataclass(frozen=True)
class Knob:
    """One value of a type. `key` is dotted, as in "when.flee.hp_below"."""

    key: str
    guide: Guide
    hint: inspect.Type
    value: Any
    first: Any  # It had this value before any tuning. None means that it was not there.

    @property
    def is_number(self) -> bool:
        return isinstance(bare_hint(self.hint), inspect.IntType | inspect.FloatType)

    @property
    def is_list(self) -> bool:
        return isinstance(self.hint, inspect.VarTupleType)

    def stepped_number(self, direction: int) -> float:
        """Return the next number up (1) or down (-1), within the bounds of a file."""
        limits: Any = bare_hint(self.hint)
        wanted = round((self.value or 0) + direction * self.guide.step, 6)
        number: float = max(limits.ge, min(limits.le, wanted))
        return number

    def stepped_choice(self, direction: int, choices: Sequence[Any]) -> Any:
        """Return the choice after (1) or before (-1) the present one, going round."""
        if self.value not in choices:
            return choices[0]
        return choices[(choices.index(self.value) + direction) % len(choices)]


def guide_to(key: str, kind: EnemyType) -> Guide:
    """Return the guide to one of a type's keys. The unit of its speed depends on the type."""
    if key == "speed" and kind.speed_unit == "chase":
        return structs.replace(GUIDES[key], unit=PACE_UNIT)
    return GUIDES[key]


def figure_knob(kind: EnemyType, first: EnemyType, key: str) -> Knob:
    """Return the knob of a plain key. `first` is the type as it was before any tuning."""
    hint = field_types(EnemyType)[key]
    return Knob(key, guide_to(key, kind), hint, getattr(kind, key), getattr(first, key))


def priority_knob(kind: EnemyType, first: EnemyType, task: str, summary: str) -> Knob:
    """Return the knob of a task's priority. `summary` says what the task does."""
    about = f"It {summary}." if summary else "Its mod does not say what it does."
    guide = Guide(task_title(task, kind), about, step=PRIORITY_STEP)
    return Knob(f"tasks.{task}", guide, _PRIORITY_HINT, kind.tasks[task], first.tasks.get(task))


def condition_knobs(kind: EnemyType, first: EnemyType, task: str) -> list[Knob]:
    """Return a knob for each condition that a task has."""
    when = kind.when.get(task, When())
    first_when = first.when.get(task, When())
    hints = field_types(When)
    knobs = []
    for name, guide in CONDITIONS.items():
        value = getattr(when, name)
        if value is not None:
            key = f"when.{task}.{name}"
            knobs.append(Knob(key, guide, hints[name], value, getattr(first_when, name)))
    return knobs


def reordered(kind: EnemyType, task: str, place: int) -> dict[str, int]:
    """Return priorities that put a task at this place in the order, where 0 is the highest.

    The type keeps the numbers that it has, and they change hands. Equal ones are moved apart.
    """
    order = [other for other in kind.task_order if other != task]
    order.insert(place, task)
    priorities = {}
    below = 0
    for name, number in zip(reversed(order), sorted(kind.tasks.values()), strict=True):
        highest = HIGHEST_PRIORITY - order.index(name)
        below = priorities[name] = min(highest, max(number, below + 1))
    return {name: priorities[name] for name in order}
