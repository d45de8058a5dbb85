"""What a tick reports. Each is already its own JSON in the trace, so the keys are public."""

from typing import Literal, NotRequired, TypedDict

from core.geometry import Point


class Deed(TypedDict):
    """Something that an enemy did or suffered, with no more to say."""

    kind: Literal[
        "wake", "strike", "bolt", "lunge", "fuse", "quake", "emerge", "snipe",
        "enemy_died", "respawn", "spawn",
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
    enemy: NotRequired[int]  # unless it is a keg, or the player's missile
    at: NotRequired[list[float]]  # unless it is the enemy itself


class Shouted(TypedDict):
    kind: Literal["shout"]
    enemy: int
    heard: list[int]


class Brought(TypedDict):
    kind: Literal["raise", "summon"]
    enemy: int  # the one that has arrived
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


class Notice(TypedDict):
    kind: Literal["locked", "staged"]
    message: str


class PlayerDied(TypedDict):
    kind: Literal["player_died"]
    enemy: int | None


class Triggered(TypedDict):
    kind: Literal["trigger"]
    trigger: int  # its place in the level's list
    message: str


class Teleported(TypedDict):
    kind: Literal["teleport"]
    at: list[float]


class Plain(TypedDict):
    kind: Literal["rescue", "exit"]


Event = (
    Deed | StateChanged | Swung | Replanned | Yielded | Split | EnemyHit | PlayerHit
    | WeaponUsed | PickedUp | FixtureUsed | Notice | Plain | Exploded | Shouted | Brought
    | PlayerDied | Triggered | Teleported
)  # fmt: skip


def pair(point: Point) -> list[float]:
    return [round(point[0], 6), round(point[1], 6)]


def subject_of(event: Event) -> int | None:
    """The id of the enemy that it is about."""
    enemy = event.get("enemy")
    return enemy if isinstance(enemy, int) else None
