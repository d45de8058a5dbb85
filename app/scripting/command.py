"""What a program may ask of the player: no more than a keyboard could."""

import math
from dataclasses import dataclass
from typing import Any

from core import command as rules
from core.catalog.weapons import WEAPONS


@dataclass(frozen=True, slots=True)
class Command:
    """For one tick. The first four run from -1 to 1, and anything beyond that counts as the end."""

    forward: float = 0.0
    strafe: float = 0.0  # positive is right
    turn: float = 0.0  # positive is right; 1 is two radians a second
    look: float = 0.0  # positive is up
    sprint: bool = False
    fire: bool = False
    use: bool = False  # it acts when it goes from false to true
    reload: bool = False
    weapon: int = 0  # its key, from 1 to 7; 0 keeps the one in hand

    def __post_init__(self) -> None:
        for_rules(self)


def for_rules(command: Command) -> rules.Command:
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
        if math.isfinite(value):
            return float(value) if -1 <= value <= 1 else math.copysign(1.0, value)
    except (TypeError, OverflowError):
        raise TypeError(f"{name} is {repr(value)[:40]}; give a number from -1 to 1") from None
    raise ValueError(f"{name} is {value}; give a number from -1 to 1")


def _button(name: str, value: Any) -> bool:
    if isinstance(value, str):
        raise TypeError(f"{name} is {value[:40]!r}; give True or False, without quotes")
    return bool(value)
