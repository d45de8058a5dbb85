"""Whether two worlds are the same game.

Maths libraries round the last digit of a sine differently, so numbers need only be near. What is
only seen or read is left out, so that new wording or a new effect is no difference.
"""

import math
from typing import Any

from core.base.codec import to_plain
from core.world import World

TOLERANCE = 1e-6  # rounding differs by about 1e-14; the slowest walk covers 1e-4 in a tick
_ANGLES = frozenset(("angle", "facing", "heading", "hurt_from", "side"))
_ONLY_SHOWN = frozenset((
    "effects", "explored", "log", "state_since", "walked", "resisted_at", "fired_at", "draw",
    "listened_at", "teleported", "seed",
))  # fmt: skip


def difference(one: World, other: World) -> str | None:
    """The first thing that the rules depend on and that differs, such as `enemies.3.at.0`."""
    return None if one == other else _differ(to_plain(one), to_plain(other), "")


def _differ(one: Any, other: Any, name: str) -> str | None:
    if one == other:
        return None
    if isinstance(one, float) and isinstance(other, float | int):
        gap = math.remainder(one - other, math.tau) if name in _ANGLES else one - other
        return None if abs(gap) <= TOLERANCE else ""
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        one, other = dict(enumerate(one)), dict(enumerate(other))
    if not (isinstance(one, dict) and isinstance(other, dict)):
        return ""
    for key in one | other:
        if (
            key not in _ONLY_SHOWN
            and (at := _differ(one.get(key), other.get(key), key)) is not None
        ):
            return f"{key}.{at}".rstrip(".")
    return None
