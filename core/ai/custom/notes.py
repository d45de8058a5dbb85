"""What a user's task remembers of one enemy. It must survive being stored as JSON."""

import math
from dataclasses import dataclass, field
from typing import Any

MOST_VALUES, DEEPEST, LONGEST_TEXT = 2000, 12, 1000


@dataclass(slots=True)
class Notes:
    by_task: dict[str, Any] = field(default_factory=dict)


def as_stored(memory: object) -> Any:
    """A copy as a save would give it back, so that rewinding changes nothing: tuples are lists."""
    left = MOST_VALUES

    def copy(value: object, depth: int) -> Any:
        nonlocal left
        if (left := left - 1) < 0 or depth > DEEPEST:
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
