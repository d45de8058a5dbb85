"""A command is the only input to the rules: it says what the player does during one tick."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any

from msgspec import Struct

from core.base.bounds import between
from core.catalog.enemy_type import EnemyType
from core.catalog.weapons import WEAPONS

Throttle = Annotated[float, between(-1, 1)]
Swivel = Annotated[float, between(-100, 100)]  # A held key gives 1, and a mouse can go faster.


class Spawn(Struct, frozen=True, tag="spawn", tag_field="order"):
    """Bring in an enemy of this type at the crosshair."""

    type: str


class MakeNoise(Struct, frozen=True, tag="noise", tag_field="order"):
    """Make a noise at the crosshair."""


class ToggleCloak(Struct, frozen=True, tag="cloak", tag_field="order"):
    """Turn the player's cloak on or off."""


class ToggleGod(Struct, frozen=True, tag="god", tag_field="order"):
    """Turn god mode on or off."""


class Retype(Struct, frozen=True, tag="retype", tag_field="order"):
    """Replace the types that have these ids, in the enemies present and in those to come."""

    types: tuple[EnemyType, ...]


Order = Spawn | Retype | MakeNoise | ToggleCloak | ToggleGod
PLAIN_ORDERS: dict[str, Order] = {"noise": MakeNoise(), "cloak": ToggleCloak(), "god": ToggleGod()}


@dataclass(frozen=True, slots=True)
class Command:
    forward: Throttle = 0.0
    strafe: Throttle = 0.0  # Positive is to the right.
    turn: Swivel = 0.0  # Positive is to the right.
    look: Swivel = 0.0  # Positive is up.
    sprint: bool = False
    fire: bool = False
    use: bool = False
    reload: bool = False
    # This is the number of the weapon's key, and 0 keeps the weapon in hand.
    weapon: Annotated[int, between(0, len(WEAPONS))] = 0
    # The debugger's orders travel in a command, so that replays repeat them.
    stage: Order | str | None = None

    def __post_init__(self) -> None:
        # Format 1 stored an order as text, such as "god" or "spawn:imp".
        if isinstance(self.stage, str):
            verb, _, kind = self.stage.partition(":")
            order = Spawn(kind) if verb == "spawn" else PLAIN_ORDERS.get(verb)
            object.__setattr__(self, "stage", order)


IDLE = Command()

AXES = {
    "forward": ("forward", 1),
    "back": ("forward", -1),
    "strafe-left": ("strafe", -1),
    "strafe-right": ("strafe", 1),
    "turn-left": ("turn", -1),
    "turn-right": ("turn", 1),
    "look-up": ("look", 1),
    "look-down": ("look", -1),
}
BUTTONS = ("sprint", "fire", "use", "reload")
WEAPON_ACTIONS = {f"weapon{key}": key for key in range(1, len(WEAPONS) + 1)}
ACTIONS = (*AXES, *BUTTONS, *WEAPON_ACTIONS)


def command_for(strengths: dict[str, float]) -> Command:
    """Return the command for a set of actions, each pressed with a strength of up to 1."""
    return _command_for(tuple(strengths.items()))


@lru_cache(256)  # Held keys ask for the same command on tick after tick.
def _command_for(strengths: tuple[tuple[str, float], ...]) -> Command:
    values: dict[str, Any] = {}
    for action, strength in strengths:
        if action in AXES:
            axis, sign = AXES[action]
            values[axis] = values.get(axis, 0.0) + sign * float(strength)
        elif action in WEAPON_ACTIONS:
            values["weapon"] = WEAPON_ACTIONS[action]
        else:
            values[action] = True
    return Command(**values) if values else IDLE
