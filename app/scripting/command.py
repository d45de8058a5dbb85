"""A program may ask no more of the player than a keyboard could."""

import math
from dataclasses import dataclass
from typing import Any

from core import command as rules
from core.catalog.weapons import WEAPONS


@dataclass(frozen=True, slots=True)
class Command:
    """Says what the player does on one tick. The first four fields are cut to between -1 and 1."""

    forward: float = 0.0
    strafe: float = 0.0  # Positive is right.
    turn: float = 0.0  # Positive is right, and 1 is two radians a second.
    look: float = 0.0  # Positive is up.
    sprint: bool = False
    fire: bool = False
    use: bool = False  # It acts when it goes from false to true.
    reload: bool = False
    weapon: int = 0  # This is a weapon's key, from 1 to 7, or 0 to keep the one in hand.

    def __post_init__(self) -> None:
        for_rules(self)  # A bad value is refused on the line that gave it.


def for_rules(command: Command) -> rules.Command:
    """Check a public command, and return it as the command that the rules take."""
    if command.weapon not in range(len(WEAPONS) + 1):
        raise ValueError(f"weapon is {command.weapon!r}; give its key, 1 to {len(WEAPONS)}, or 0")
    return rules.Command(
        _axis("forward", command.forward),
        _axis("strafe", command.strafe),
        _axis("turn", command.turn),
        _axis("look", command.look),
        _button("sprint", command.sprint),
        _button("fire", command.fire),
        _button("use", command.use),
        _button("reload", command.reload),
        int(command.weapon),
    )


def _axis(name: str, value: Any) -> float:
    try:
        is_finite = math.isfinite(value)
    except (TypeError, OverflowError):
        raise TypeError(f"{name} is {repr(value)[:40]}; give a number from -1 to 1") from None
    if not is_finite:
        raise ValueError(f"{name} is {value}; give a number from -1 to 1")
    if -1 <= value <= 1:
        return float(value)
    return math.copysign(1.0, value)


def _button(name: str, value: Any) -> bool:
    if isinstance(value, str):
        raise TypeError(f"{name} is {value[:40]!r}; give True or False, without quotes")
    return bool(value)
