"""A level as written: everything needed to start it, and nothing that changes in play.

A field's metadata gives its `key` in a file, where that is not its name, and what it `names`.
"""

import math
from dataclasses import dataclass, field
from typing import Annotated, Literal

from core.base.bounds import Health, between
from core.catalog import CATALOG
from core.catalog.enemy_type import EnemyType
from core.geometry import Cell, Point, cells_under, centre_of
from core.space import tiles
from core.space.grid import Grid

MAX_SIDE = 256
MAX_ENEMIES = 2000
MAX_ENTRIES = 2000  # in each of its lists
MAX_AREAS, MAX_NAMED_CELLS = 256, 4 * MAX_SIDE**2  # the second, over all that have names
MAX_WAYPOINTS = 64
KEG = "keg"
PROP_RADIUS = 0.3  # of a solid one
UNTITLED = "Untitled"
MONSTERS = "monsters"  # the side that an enemy is on unless it is given another

ExitRule = Literal["open", "blue", "red", "yellow", "boss", "clear"]
_NearMap = Annotated[float, between(-8, MAX_SIDE + 8)]
Place = tuple[_NearMap, _NearMap]  # somewhere that an enemy means to go
Degrees = Annotated[float, between(-3600, 3600)]
Headcount = Annotated[int, between(1, MAX_ENEMIES)]


@dataclass(frozen=True, slots=True)
class EnemyGroup:
    type: str = field(metadata={"names": "enemy type"})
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
    area: str | None = field(default=None, metadata={"key": "in", "names": "area"})
    tag: str | None = None
    waiting: bool = False  # absent until a trigger spawns it


@dataclass(frozen=True, slots=True)
class PlacedPickup:
    type: str = field(metadata={"names": "pickup"})
    at: Point


@dataclass(frozen=True, slots=True)
class PlacedProp:
    type: str = field(metadata={"names": "prop"})
    at: Point
    solid: bool = False

    @property
    def blocks(self) -> bool:
        return self.solid or self.type == KEG


@dataclass(frozen=True, slots=True)
class Area:
    """A rectangle of cells, corners included. What it leaves unset is as it lies beneath."""

    first: Cell = field(metadata={"key": "from"})
    last: Cell = field(metadata={"key": "to"})
    name: str | None = None
    height: Annotated[float, between(1.2, 16)] | None = None
    sky: bool | None = None
    light: Annotated[float, between(0, 2)] | None = None
    flicker: bool | None = None
    theme: str | None = field(default=None, metadata={"names": "theme"})

    @property
    def spans(self) -> tuple[range, range]:
        """Its columns and its rows."""
        xs, ys = (
            range(min(ends), max(ends) + 1) for ends in zip(self.first, self.last, strict=True)
        )
        return xs, ys

    @property
    def cells(self) -> list[Cell]:
        xs, ys = self.spans
        return [(x, y) for y in ys for x in xs]

    def holds(self, cell: Cell) -> bool:
        (x0, y0), (x1, y1), (x, y) = self.first, self.last, cell
        return (x0 <= x <= x1 or x1 <= x <= x0) and (y0 <= y <= y1 or y1 <= y <= y0)


@dataclass(frozen=True, slots=True)
class Cause:
    """What sets a trigger off. Just one is set."""

    enter: str | None = field(default=None, metadata={"names": "area"})
    pickup: str | None = field(default=None, metadata={"names": "pickup"})
    dead: str | None = field(default=None, metadata={"names": "tag"})
    wounded: str | None = field(default=None, metadata={"names": "tag"})
    switch: Cell | None = None
    time: Annotated[float, between(0, 100_000)] | None = None


@dataclass(frozen=True, slots=True)
class Trigger:
    when: Cause
    spawn: str | None = field(default=None, metadata={"names": "tag"})
    wake: str | None = field(default=None, metadata={"names": "tag"})
    open: tuple[Cell, ...] = ()
    close: tuple[Cell, ...] = ()
    teleport: Point | None = None
    message: str = ""
    repeat: bool = False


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
    missiles: bool = False  # rockets, BFG shots and flames fly
    exit: ExitRule = "open"
    theme: str = field(default="stone", metadata={"names": "theme"})
    par: Annotated[float, between(1, 100_000)] = 90.0  # seconds, for the rank
    facing: Degrees = 0.0
    entry: Point | None = None  # where the player is put instead of the start, to try a part out
    watching: bool = False  # the player is only a spectator, as in a duel
    weapons: tuple[str, ...] = field(default=(), metadata={"names": "weapon"})
    enemies: tuple[EnemyGroup, ...] = ()
    pickups: tuple[PlacedPickup, ...] = ()
    props: tuple[PlacedProp, ...] = ()
    switches: tuple[Switch, ...] = ()
    areas: tuple[Area, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    # The whole catalog and the level's own types, so a stored game outlasts a retuned catalog.
    types: dict[str, EnemyType] = field(default_factory=lambda: dict(CATALOG))
    # For each name or message that has joiners or unusual spaces, this gives the plain form in
    # which it goes into score keys and fingerprints.
    plain_text: dict[str, str] = field(default_factory=dict)

    def cells(self, characters: str) -> list[Cell]:
        return [
            (x, y)
            for y, row in enumerate(self.rows)
            for x, tile in enumerate(row)
            if tile in characters
        ]

    def cells_in(self, area: str) -> list[Cell]:
        """Several rectangles may share a name."""
        named = (one for one in self.areas if one.name == area)
        return list(dict.fromkeys(cell for one in named for cell in one.cells))

    @property
    def pads(self) -> list[Area]:
        """The areas that are teleporters."""
        names = {trigger.when.enter for trigger in self.triggers if trigger.teleport} - {None}
        return [area for area in self.areas if area.name in names]

    @property
    def named_cells(self) -> int:
        return sum(math.prod(map(len, area.spans)) for area in self.areas if area.name)

    def clutter(self, *, kegs: bool = True) -> list[Cell]:
        """The cells that solid props touch."""
        props = (p for p in self.props if p.blocks and (kegs or p.type != KEG))
        touched = (cell for prop in props for cell in cells_under(prop.at, PROP_RADIUS))
        return [
            (x, y) for x, y in touched if 0 <= y < len(self.rows) and 0 <= x < len(self.rows[0])
        ]

    def grid(self) -> Grid:
        """As it starts."""
        return Grid(list(self.rows), cluttered=self.clutter())

    @property
    def start(self) -> Point:
        y = next(y for y, row in enumerate(self.rows) if tiles.START in row)
        return centre_of((self.rows[y].index(tiles.START), y))
