"""The only input to the rules: what the player does during one tick."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

from msgspec import Struct

from core.base.bounds import between
from core.catalog.enemy_type import EnemyType
from core.catalog.weapons import WEAPONS

Throttle = Annotated[float, between(-1, 1)]
Swivel = Annotated[float, between(-100, 100)]  # 1 is a held key; a mouse can go faster


class Spawn(Struct, frozen=True, tag="spawn", tag_field="order"):
    """Bring one in at the crosshair."""

    type: str


class MakeNoise(Struct, frozen=True, tag="noise", tag_field="order"):
    """At the crosshair."""


class ToggleCloak(Struct, frozen=True, tag="cloak", tag_field="order"):
    pass


class ToggleGod(Struct, frozen=True, tag="god", tag_field="order"):
    pass


class Retype(Struct, frozen=True, tag="retype", tag_field="order"):
    """From now on these stand for the types with their ids, in enemies present and to come."""

    types: tuple[EnemyType, ...]


Order = Spawn | Retype | MakeNoise | ToggleCloak | ToggleGod
PLAIN_ORDERS: dict[str, Order] = {"noise": MakeNoise(), "cloak": ToggleCloak(), "god": ToggleGod()}


@dataclass(frozen=True, slots=True)
class Command:
    forward: Throttle = 0.0
    strafe: Throttle = 0.0  # positive is right
    turn: Swivel = 0.0  # positive is right
    look: Swivel = 0.0  # positive is up
    sprint: bool = False
    fire: bool = False
    use: bool = False
    reload: bool = False
    weapon: Annotated[int, between(0, len(WEAPONS))] = 0  # its key; 0 keeps the one in hand
    stage: Order | str | None = None  # the debugger's, here so that replays repeat it

    def __post_init__(self) -> None:
        if isinstance(self.stage, str):  # "god" or "spawn:imp", as format 1 has it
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
    """The command for a set of actions, each pressed with a strength up to 1."""
    values: dict[str, Any] = {}
    for action, strength in strengths.items():
        if action in AXES:
            axis, sign = AXES[action]
            values[axis] = values.get(axis, 0.0) + sign * float(strength)
        elif action in WEAPON_ACTIONS:
            values["weapon"] = WEAPON_ACTIONS[action]
        else:
            values[action] = True
    return replace(IDLE, **values) if values else IDLE
