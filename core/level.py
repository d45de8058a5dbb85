"""A level as written: everything needed to start it, and nothing that changes in play."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from core.base.bounds import Health, between
from core.catalog import CATALOG
from core.catalog.enemy_type import EnemyType
from core.geometry import Cell, Point, centre_of
from core.space import tiles

MAX_SIDE = 256
MAX_ENEMIES = 2000
MAX_WAYPOINTS = 64
UNTITLED = "Untitled"
MONSTERS = "monsters"  # the side that an enemy is on unless it is given another

ExitRule = Literal["open", "blue", "red", "yellow", "boss", "clear"]
_NearMap = Annotated[float, between(-8, MAX_SIDE + 8)]
Place = tuple[_NearMap, _NearMap]  # somewhere that an enemy means to go
Degrees = Annotated[float, between(-3600, 3600)]
Headcount = Annotated[int, between(1, MAX_ENEMIES)]


@dataclass(frozen=True, slots=True)
class EnemyGroup:
    type: str
    count: Headcount = 1
    at: Point | None = None
    state: Literal["dormant", "wander", "aware"] | None = None
    hp: Health | None = None
    max_alive: Headcount | None = None
    boss: bool = False
    facing: Degrees | None = None  # None is toward the player
    deaf: bool = False
    side: str = MONSTERS
    patrol: tuple[Point, ...] = ()


@dataclass(frozen=True, slots=True)
class Placed:
    """A pickup or a prop."""

    type: str
    at: Point


@dataclass(frozen=True, slots=True)
class Switch:
    at: Cell
    toggles: tuple[Cell, ...]


@dataclass(frozen=True, slots=True)
class Level:
    rows: tuple[str, ...]  # all the same length
    name: str = UNTITLED
    hint: str = ""  # shown on entering
    depth: Annotated[int, between(1, 100_000)] = 1
    chase: Annotated[float, between(0, 20)] = 1.0
    respawn: bool = False
    infighting: bool = False  # bolts and blasts hurt other types
    exit: ExitRule = "open"
    theme: str = "stone"
    par: Annotated[float, between(1, 100_000)] = 90.0  # seconds, for the rank
    facing: Degrees = 0.0
    watching: bool = False  # the player is only a spectator, as in a duel
    weapons: tuple[str, ...] = ()
    enemies: tuple[EnemyGroup, ...] = ()
    pickups: tuple[Placed, ...] = ()
    props: tuple[Placed, ...] = ()
    switches: tuple[Switch, ...] = ()
    # The whole catalog and the level's own types, so a stored game outlasts a retuned catalog.
    types: dict[str, EnemyType] = field(default_factory=lambda: dict(CATALOG))

    def cells(self, characters: str) -> list[Cell]:
        return [
            (x, y)
            for y, row in enumerate(self.rows)
            for x, tile in enumerate(row)
            if tile in characters
        ]

    @property
    def start(self) -> Point:
        y = next(y for y, row in enumerate(self.rows) if tiles.START in row)
        return centre_of((self.rows[y].index(tiles.START), y))
