"""Holds what a user's task remembers of one enemy, which must survive being stored as JSON."""

import math
from dataclasses import dataclass, field
from typing import Any

# These limits keep snapshots small. They apply to one task's memory of one enemy.
MOST_VALUES = 2000
DEEPEST = 12  # Lists and dicts may be nested this deep.
LONGEST_TEXT = 1000  # A string may have this many characters.


@dataclass(slots=True)
class Notes:
    """The memories of all of one enemy's custom tasks, by the name of the task."""

    by_task: dict[str, Any] = field(default_factory=dict)


def as_stored(memory: object) -> Any:
    """Return a copy of the memory as a save would give it back, in which tuples are lists.

    A task then sees the same values whether or not the game has been rewound or loaded.
    """
    left = MOST_VALUES

    def copy(value: object, depth: int) -> Any:
        nonlocal left
        left -= 1
        if left < 0 or depth > DEEPEST:
            raise ValueError(f"me.memory is over {MOST_VALUES} values or {DEEPEST} deep; keep less")
        match value:
            case None | bool():
                return value
            case int() if abs(value) < 2**63:
                return int(value)
            case float() if math.isfinite(value):
                return float(value)
            case str() if len(value) <= LONGEST_TEXT and value.isprintable():
                return str(value)
            case list() | tuple():
                return [copy(item, depth + 1) for item in value]
            case dict() if all(isinstance(key, str) for key in value):
                return {copy(key, depth): copy(item, depth + 1) for key, item in value.items()}
        raise TypeError(
            f"me.memory cannot be saved with {repr(value)[:40]} in it; keep to numbers, short "
            "text, None, lists, and dicts with text keys"
        )

    return copy(memory, 0)
