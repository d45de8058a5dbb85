"""The events that a tick reports. The trace prints each as it is, so their keys are public."""

from typing import Literal, NotRequired, TypedDict

from core.geometry import Point


class EnemyEvent(TypedDict):
    """An event that only needs to say which enemy did or suffered something."""

    kind: Literal[
        "wake", "strike", "bolt", "lunge", "fuse", "quake", "emerge", "snipe",
        "enemy_died", "respawn", "spawn", "aim", "land", "shield", "rest",
    ]  # fmt: skip
    enemy: int


StateChanged = TypedDict(
    "StateChanged",
    {"kind": Literal["state"], "enemy": int, "from": str, "to": str, "cause": str},
)


class Swung(TypedDict):
    kind: Literal["swing"]
    enemy: int
    charging: bool


class Exploded(TypedDict):
    kind: Literal["explode"]
    enemy: NotRequired[int]  # This is absent for a keg, and for the player's missile.
    at: NotRequired[list[float]]  # This is absent when the enemy itself explodes.


class Shouted(TypedDict):
    kind: Literal["shout"]
    enemy: int
    heard: list[int]


class Conjured(TypedDict):
    kind: Literal["raise", "summon", "respawn"]
    enemy: int  # This is the one that has been raised, summoned or brought back by a stone.
    by: int


class Replanned(TypedDict):
    kind: Literal["replan"]
    enemy: int
    outcome: str
    nodes: int


class Yielded(TypedDict):
    kind: Literal["yield"]
    enemy: int
    to: int


class Split(TypedDict):
    kind: Literal["split"]
    enemy: int
    children: list[int]


class EnemyHit(TypedDict):
    kind: Literal["enemy_hit"]
    enemy: int
    damage: int
    hp: int
    weapon: str
    resisted: bool
    by: int | Literal["player"] | None


class PlayerHit(TypedDict):
    kind: Literal["player_hit"]
    enemy: int | None
    damage: int
    cause: str
    absorbed: bool


class WeaponUsed(TypedDict):
    kind: Literal["shot", "reload", "empty", "missile"]
    weapon: str


class PickedUp(TypedDict):
    kind: Literal["pickup"]
    type: str


class FixtureUsed(TypedDict):
    kind: Literal["door", "secret", "switch", "open", "close"]
    at: list[int]


class FloorMoved(TypedDict):
    """A lift, or a floor that a trigger moves, has set off or has arrived."""

    kind: Literal["floor_start", "floor_stop"]
    at: list[int]  # This is the first of its cells.
    to: float


class Notice(TypedDict):
    kind: Literal["locked", "staged"]
    message: str


class PlayerDied(TypedDict):
    kind: Literal["player_died"]
    enemy: int | None


class Triggered(TypedDict):
    kind: Literal["trigger"]
    trigger: int  # This is its place in the level's list.
    message: str


class Teleported(TypedDict):
    kind: Literal["teleport"]
    at: list[float]


class PerkUsed(TypedDict):
    kind: Literal["perk"]
    perk: str  # This is the name of a field of `Perks`.


class BareEvent(TypedDict):
    """An event that has nothing to say but its kind."""

    kind: Literal["rescue", "exit", "checkpoint"]


Event = (
    EnemyEvent | StateChanged | Swung | Replanned | Yielded | Split | EnemyHit | PlayerHit
    | WeaponUsed | PickedUp | FixtureUsed | Notice | BareEvent | Exploded | Shouted | Conjured
    | PlayerDied | Triggered | Teleported | FloorMoved | PerkUsed
)  # fmt: skip


def pair(point: Point) -> list[float]:
    """Return a point as the trace prints it, rounded so that it is the same on every platform."""
    return [round(point[0], 6), round(point[1], 6)]


def subject_of(event: Event) -> int | None:
    """Return the id of the enemy that an event is about, or None."""
    enemy = event.get("enemy")
    return enemy if isinstance(enemy, int) else None
