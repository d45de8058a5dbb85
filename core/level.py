"""A level as written: everything needed to start it, and nothing that changes in play.

A field's metadata may give its `key` in a level file, where that is not the field's name. It may
also say what the field's text `names`, such as an area, so that the reader can check the name.
"""

from dataclasses import dataclass, field
from typing import Annotated, Literal

import numpy as np
from numpy.typing import NDArray

from core.base.bounds import Fraction, Health, between
from core.catalog import CATALOG
from core.catalog.arsenal import WeaponChanges, arsenal_with
from core.catalog.descent.course import Course
from core.catalog.descent.perks import Perks
from core.catalog.enemy_type import EnemyType
from core.catalog.weapons import Arsenal
from core.geometry import Cell, Point, cells_under, centre_of
from core.space import tiles
from core.space.grid import Grid
from core.space.relief import LEAST_ROOM_HEIGHT, Mask
from core.trigger import FloorHeight, FloorMove, Trigger

MAX_SIDE = 256  # A map has at most this many cells each way.
MAX_ENEMIES = 2000
MAX_ENTRIES = 2000  # This limits each of a level's lists.
MAX_AREAS = 256
MAX_NAMED_CELLS = 4 * MAX_SIDE**2  # The areas that have names cover at most this many cells in all.
MAX_WAYPOINTS = 64
KEG = "keg"
PROP_RADIUS = 0.3  # A solid prop keeps bodies this many cells from its centre.
UNTITLED = "Untitled"
MONSTERS = "monsters"  # An enemy is on this side unless it is given another.

ExitRule = Literal["open", "blue", "red", "yellow", "boss", "clear"]
_NearMap = Annotated[float, between(-8, MAX_SIDE + 8)]
Place = tuple[_NearMap, _NearMap]  # An enemy may aim for a point that is a little off the map.
Degrees = Annotated[float, between(-3600, 3600)]
Headcount = Annotated[int, between(1, MAX_ENEMIES)]


@dataclass(frozen=True, slots=True)
class EnemyGroup:
    """One enemy at a given point, or several of a type at random cells."""

    type: str = field(metadata={"names": "enemy type"})
    count: Headcount = 1
    at: Point | None = None
    state: Literal["dormant", "wander", "aware"] | None = None
    hp: Health | None = None
    max_alive: Headcount | None = None
    boss: bool = False
    facing: Degrees | None = None  # Without this, it faces the player.
    deaf: bool = False
    side: str = MONSTERS
    patrol: tuple[Point, ...] = ()
    area: str | None = field(default=None, metadata={"key": "in", "names": "area"})
    tag: str | None = None
    waiting: bool = False  # It is absent until a trigger spawns it.
    # It is there only on these difficulties, or on all of them if none is listed.
    on: tuple[str, ...] = field(default=(), metadata={"names": "difficulty"})


@dataclass(frozen=True, slots=True)
class PlacedPickup:
    type: str = field(metadata={"names": "pickup"})
    at: Point
    # It is there only on these difficulties, or on all of them if none is listed.
    on: tuple[str, ...] = field(default=(), metadata={"names": "difficulty"})


@dataclass(frozen=True, slots=True)
class PlacedProp:
    type: str = field(metadata={"names": "prop"})
    at: Point
    solid: bool = False

    @property
    def blocks(self) -> bool:
        """Say whether the prop stops the player and walking enemies."""
        return self.solid or self.type == KEG


@dataclass(frozen=True, slots=True)
class Area:
    """A rectangle of cells, or a zone's cells. What it leaves unset comes from the area beneath.

    For a zone, the corners are those of the box round it, and `spans`, `cells` and `holds` describe
    that box. So ask `Level.cells_of`, `mask_of` or `is_in` for the cells of a level's area.
    """

    first: Cell = field(metadata={"key": "from"})
    last: Cell = field(metadata={"key": "to"})
    name: str | None = None
    height: Annotated[float, between(LEAST_ROOM_HEIGHT, 16)] | None = None
    sky: bool | None = None
    light: Annotated[float, between(0, 2)] | None = None
    flicker: bool | None = None
    theme: str | None = field(default=None, metadata={"names": "theme"})
    zone: str | None = None  # This is a letter of the level's `zones`.
    ground: str | None = field(default=None, metadata={"names": "ground"})

    @property
    def spans(self) -> tuple[range, range]:
        """Return the range of its columns and the range of its rows."""
        left, right = sorted((self.first[0], self.last[0]))
        top, bottom = sorted((self.first[1], self.last[1]))
        return range(left, right + 1), range(top, bottom + 1)

    @property
    def cells(self) -> list[Cell]:
        xs, ys = self.spans
        return [(x, y) for y in ys for x in xs]

    def holds(self, cell: Cell) -> bool:
        """Return whether the cell lies in the box. Any two opposite corners may be given."""
        x0, y0 = self.first
        x1, y1 = self.last
        x, y = cell
        return (x0 <= x <= x1 or x1 <= x <= x0) and (y0 <= y <= y1 or y1 <= y <= y0)


@dataclass(frozen=True, slots=True)
class Switch:
    """A switch on the map, and the cells that it changes between wall and floor."""

    at: Cell
    toggles: tuple[Cell, ...]


@dataclass(frozen=True, slots=True)
class Lift:
    """Cells of one height that go to another when the player steps on, and later come back."""

    at: tuple[Cell, ...]
    to: FloorHeight
    # It comes back once the player has been off it for this many seconds.
    wait: Annotated[float, between(0, 600)] = 2.0
    speed: Annotated[float, between(0.1, 20)] = 1.5  # It rises or sinks this far in a second.


@dataclass(frozen=True, slots=True)
class Level:
    """A whole level. `docs/level-format.md` explains each field."""

    rows: tuple[str, ...]  # The rows are all the same length.
    name: str = UNTITLED
    hint: str = ""  # This is shown on entering the level.
    depth: Annotated[int, between(1, 100_000)] = 1
    chase: Annotated[float, between(0, 20)] = 1.0
    respawn: bool = False
    infighting: bool = False  # Bolts and blasts hurt enemies of other types.
    missiles: bool = False  # Rockets, BFG shots and flames fly, rather than arrive at once.
    exit: ExitRule = "open"
    theme: str = field(default="stone", metadata={"names": "theme"})
    par: Annotated[float, between(1, 100_000)] = 90.0  # The rank expects this many seconds.
    facing: Degrees = 0.0
    entry: Point | None = None  # The editor starts the player here, to try a part of the level out.
    watching: bool = False  # The player is only a spectator, as in a duel.
    weapons: tuple[str, ...] = field(default=(), metadata={"names": "weapon"})
    enemies: tuple[EnemyGroup, ...] = ()
    pickups: tuple[PlacedPickup, ...] = ()
    props: tuple[PlacedProp, ...] = ()
    switches: tuple[Switch, ...] = ()
    areas: tuple[Area, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    # This holds the whole catalog as well as the level's own types, so that a stored game plays
    # the same after the catalog has been retuned.
    types: dict[str, EnemyType] = field(default_factory=lambda: dict(CATALOG))
    # For each name or message that has joiners or unusual spaces, this gives the plain form in
    # which it goes into score keys and fingerprints.
    plain_text: dict[str, str] = field(default_factory=dict)
    # Each of these two is either empty or the size of the map. A dot is a floor at 0, or no zone.
    floors: tuple[str, ...] = ()
    zones: tuple[str, ...] = ()
    lifts: tuple[Lift, ...] = ()
    fair: bool = False  # A mod's tasks keep to the limits that built-in ones do.
    # These are its `[weapons.NAME]` tables, laid over its pack's.
    weapon_changes: dict[str, WeaponChanges] = field(default_factory=dict)
    # Only the Descent sets the rest. The course and what it has cursed are only shown.
    loot_chance: Fraction = 0.25  # An enemy that dies of a wound drops something with this chance.
    perks: Perks | None = None
    course: Course | None = None
    cursed: tuple[str, ...] = ()  # The course's curse has changed the types with these ids.

    def arsenal(self) -> Arsenal:
        """Return every weapon as this level has it. In play, `world.arsenal` keeps the answer."""
        return arsenal_with(self.weapon_changes)

    @property
    def moves(self) -> list[FloorMove]:
        """Every move of a floor that a trigger can order."""
        return [move for trigger in self.triggers for move in trigger.change().moves]

    @property
    def has_heights(self) -> bool:
        """Say whether the level has floors, a lift or a move."""
        return bool(self.floors or self.lifts or self.moves)

    def codes_of(self, rows: tuple[str, ...]) -> NDArray[np.uint8]:
        """Return the characters of the map, or of a layer over it, as an array of their codes."""
        return np.frombuffer("".join(rows).encode("ascii"), np.uint8).reshape(len(self.rows), -1)

    def where(self, characters: str) -> Mask:
        """Return a mask of the map, by row and column, that is true at these tiles."""
        wanted = np.zeros(256, np.bool_)
        wanted[list(characters.encode())] = True
        return wanted[self.codes_of(self.rows)]

    def fixed_walls(self) -> Mask:
        """Return a mask of the walls that never open, with the exits and the switches."""
        fixed = self.where(tiles.WALLS + tiles.EXIT + tiles.SWITCH)
        for x, y in filter(self.is_on_map, self.cells_that_open()):
            fixed[y, x] = False
        return fixed

    def mask_of(self, area: Area) -> Mask:
        """Return a mask of the map, by row and column, that is true in an area of any shape."""
        mask = np.zeros((len(self.rows), len(self.rows[0])), np.bool_)
        xs, ys = area.spans
        mask[ys.start : ys.stop, xs.start : xs.stop] = True
        if area.zone:
            mask &= self.codes_of(self.zones) == ord(area.zone)
        return mask

    def cells_of(self, area: Area) -> list[Cell]:
        """Return the cells of an area of any shape, row by row."""
        if area.zone:
            return [(x, y) for x, y in area.cells if self.zones[y][x] == area.zone]
        return area.cells

    def is_in(self, area: Area, cell: Cell) -> bool:
        """Return whether a cell lies in an area of any shape."""
        x, y = cell
        return area.holds(cell) and (not area.zone or self.zones[y][x] == area.zone)

    def cells(self, characters: str) -> list[Cell]:
        """Return the cells whose tile is one of the characters, row by row."""
        return [
            (x, y)
            for y, row in enumerate(self.rows)
            for x, tile in enumerate(row)
            if tile in characters
        ]

    def cells_in(self, area: str) -> list[Cell]:
        """Return the cells of all the areas that have this name, each cell once."""
        named = (one for one in self.areas if one.name == area)
        return list(dict.fromkeys(cell for one in named for cell in self.cells_of(one)))

    def is_on_map(self, cell: Cell) -> bool:
        x, y = cell
        return 0 <= y < len(self.rows) and 0 <= x < len(self.rows[0])

    def cells_that_open(self) -> set[Cell]:
        """Return the cells that some switch or trigger can make passable."""
        return self._toggled_cells().union(*(trigger.change().opens for trigger in self.triggers))

    def cells_that_shut(self) -> set[Cell]:
        """Return the cells that some switch or trigger can make impassable."""
        return self._toggled_cells().union(*(trigger.change().shuts for trigger in self.triggers))

    def _toggled_cells(self) -> set[Cell]:
        return {cell for switch in self.switches for cell in switch.toggles}

    def must_die(self, group: EnemyGroup) -> bool:
        """Return whether the exit stays sealed until the group is dead."""
        return self.exit == "clear" or (self.exit == "boss" and group.boss)

    @property
    def pads(self) -> list[Area]:
        """Return the areas that are teleporters."""
        names = {trigger.when.enter for trigger in self.triggers if trigger.is_teleporter}
        return [area for area in self.areas if area.name in names]

    @property
    def named_cells(self) -> int:
        """Return the number of cells in the boxes of the areas that have names.

        Overlaps count again.
        """
        spans = (area.spans for area in self.areas if area.name)
        return sum(len(xs) * len(ys) for xs, ys in spans)

    def clutter(self, *, kegs: bool = True) -> list[Cell]:
        """Return the cells that solid props touch, once for each prop that touches them."""
        cells: list[Cell] = []
        for prop in self.props:
            if prop.blocks and (kegs or prop.type != KEG):
                cells += filter(self.is_on_map, cells_under(prop.at, PROP_RADIUS))
        return cells

    def grid(self) -> Grid:
        """Return a new grid, as it stands when the level starts."""
        return Grid(list(self.rows), cluttered=self.clutter())

    @property
    def start(self) -> Point:
        """Return the centre of the cell that the map marks as the start."""
        y = next(y for y, row in enumerate(self.rows) if tiles.START in row)
        return centre_of((self.rows[y].index(tiles.START), y))
