"""Decides whether two worlds are the same game.

Maths libraries round the last digit of a sine differently, so numbers need only be near. What is
only seen or read is left out, so that new wording or a new effect is no difference.
"""

import math
from typing import Any

from core.base.codec import to_plain
from core.world import World

TOLERANCE = 1e-6  # Rounding differs by about 1e-14, and the slowest walk covers 1e-4 in a tick.
_ANGLES = frozenset(("angle", "facing", "heading", "hurt_from", "side"))
_ONLY_SHOWN = frozenset((
    "effects", "explored", "log", "state_since", "walked", "resisted_at", "fired_at", "draw",
    "listened_at", "teleported", "seed", "revived", "found_secrets", "view_lag",
    "last_wound", "killer", "fatal_cause", "put_away",
))  # fmt: skip


def difference(one: World, other: World) -> str | None:
    """Name the first thing that differs and matters to the rules, such as `enemies.3.at.0`.

    Return None if the worlds agree.
    """
    if one == other:
        return None
    path = _path_to_difference(to_plain(one), to_plain(other), "")
    return None if path is None else ".".join(path)


def _path_to_difference(one: Any, other: Any, name: str) -> list[str] | None:
    """Return the keys that lead to the first difference in two values of a field, or None.

    The list is empty if the values differ as a whole.
    """
    if one == other:
        return None
    if isinstance(one, float) and isinstance(other, float | int):
        gap = math.remainder(one - other, math.tau) if name in _ANGLES else one - other
        return None if abs(gap) <= TOLERANCE else []
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        one = dict(enumerate(one))
        other = dict(enumerate(other))
    if not (isinstance(one, dict) and isinstance(other, dict)):
        return []
    for key in one | other:
        if key in _ONLY_SHOWN:
            continue
        path = _path_to_difference(one.get(key), other.get(key), key)
        if path is not None:
            return [str(key), *path]
    return None
