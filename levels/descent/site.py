"""A level while it is being built. Every height here is a whole number of notches."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from core.geometry import Cell
from core.space import tiles
from levels.descent.patches import Patch, cells_of, moved, patch_of, union
from levels.descent.places import Place
from levels.descent.plots import CLOSET, LARGE, Link, Part

STEP = 2  # Anyone climbs this many notches.
DOOR_HEIGHT = 8
EMBLEM = "4"  # In every theme, this wall has an emblem on it.

Table = dict[str, Any]  # This is an entry of a level file, with the keys that the file has.
# Nobody needs to get onto a block or a perch, but only a perch is a place for a monster.
Use = Literal["floor", "terrace", "stair", "lift", "pool", "block", "perch"]


class Spot(NamedTuple):
    """One cell of a room."""

    floor: int
    tile: str = tiles.FLOOR
    use: Use = "floor"
    is_kept: bool = False  # Something depends on it, so nothing more may be built here.
    lift_to: int | None = None
    starts_at: int | None = None  # It is this high until a trigger moves it to `floor`.
    rises_to: int | None = None  # A trigger takes it this high for a while.
    prop: str = ""
    is_solid: bool = False
    ground: str | None = None
    ceiling: int = 0
    has_sky: bool = False
    light: int = 100  # This is in hundredths.

    @property
    def highest(self) -> int:
        heights = (self.floor, self.lift_to, self.starts_at, self.rises_to)
        return max(height for height in heights if height is not None)


@dataclass
class Landing:
    """The level floor on one side of a doorway, or round the start."""

    patch: Patch
    cell: Cell  # This is its middle cell, next to the doorway.
    inward: Cell
    floor: int
    link: Link = "open"


@dataclass(eq=False)
class Room:
    part: Part
    patch: Patch
    entry: Cell  # The player first comes in here.
    base: int = 0  # Its floor is this high, before anything is built on it.
    theme: str = ""
    has_sky: bool = False
    flickers: bool = False
    spots: dict[Cell, Spot] = field(default_factory=dict)
    landings: list[Landing] = field(default_factory=list)  # The first is at the entry.
    way: Patch = 0  # These cells join the landings, and stay clear.
    view: Patch = 0  # Nothing tall stands on these cells, so that what is beyond them is seen.
    porch: Patch = 0  # These cells have a roof, even if the room has sky.
    slants: Patch = 0  # These cells cut its corners, and are no longer in its patch.
    out_of_reach: Patch = 0  # No way may lead up to these cells from inside the room.

    @property
    def is_closet(self) -> bool:
        return self.part.size == CLOSET

    @property
    def is_large(self) -> bool:
        return self.part.size >= LARGE

    def change(self, patch: Patch, **changes: Any) -> None:
        """Give these values to each of the room's cells in a patch."""
        for cell in cells_of(patch & self.patch):
            self.spots[cell] = self.spots[cell]._replace(**changes)

    def used_as(self, *uses: Use) -> Patch:
        return patch_of(cell for cell, spot in self.spots.items() if spot.use in uses)

    def tiled(self, characters: str) -> Patch:
        return patch_of(cell for cell, spot in self.spots.items() if spot.tile in characters)

    def kept(self) -> Patch:
        return patch_of(cell for cell, spot in self.spots.items() if spot.is_kept)

    def bare(self, floor: int | None = None) -> Patch:
        """Return the plain floor that can still be built on, at the base or at another height."""
        height = self.base if floor is None else floor
        return patch_of(
            cell
            for cell, spot in self.spots.items()
            if spot.floor == height
            and spot.use in ("floor", "terrace")
            and spot.tile == tiles.FLOOR
            and not (spot.is_kept or spot.prop)
        )


@dataclass(eq=False)
class Doorway:
    """A row of cells in the wall between two rooms. A window is one too."""

    link: Link
    first: Room
    second: Room
    cells: list[Cell]
    way: Cell  # This leads from the first room into the second.
    tile: str = tiles.FLOOR
    floor: int = 0
    height: int = DOOR_HEIGHT

    @property
    def middle(self) -> Cell:
        return self.cells[len(self.cells) // 2]

    def way_into(self, room: Room) -> Cell:
        dx, dy = self.way
        return (dx, dy) if room is self.second else (-dx, -dy)

    def cells_before(self, room: Room, steps: int = 1) -> list[Cell]:
        """Return the row of cells that lies this many steps inside one of its rooms."""
        return [moved(cell, self.way_into(room), steps) for cell in self.cells]


@dataclass
class Site:
    place: Place
    depth: int
    rooms: dict[str, Room]  # The first holds the start.
    doorways: list[Doorway]
    facing: int = 0
    hint: str = ""
    walls: dict[Cell, str] = field(default_factory=dict)  # Any other wall is the theme's main one.
    named: dict[str, Patch] = field(default_factory=dict)  # These are the areas that triggers use.
    taken: set[Cell] = field(default_factory=set)  # An enemy or a pickup is in each of these.
    enemies: list[Table] = field(default_factory=list)
    pickups: list[Table] = field(default_factory=list)
    triggers: list[Table] = field(default_factory=list)
    types: dict[str, Table] = field(default_factory=dict)

    @property
    def first_room(self) -> Room:
        return next(iter(self.rooms.values()))

    @property
    def start(self) -> Cell:
        return self.first_room.entry

    def hollow(self) -> Patch:
        """Return every cell that is in a room or a doorway."""
        doorways = patch_of(cell for doorway in self.doorways for cell in doorway.cells)
        return doorways | union(room.patch for room in self.rooms.values())

    def doorways_of(self, room: Room) -> Iterator[Doorway]:
        return (one for one in self.doorways if room in (one.first, one.second))

    def way_in(self, room: Room) -> Doorway:
        """Return the doorway by which the player first comes into a room."""
        return next(one for one in self.doorways if one.second is room)

    def add_pickup(self, kind: str, cell: Cell, on: Iterable[str] = ()) -> None:
        self.taken.add(cell)
        self.pickups.append({"type": kind, "at": cell, "on": list(on) or None})

    def add_enemy(self, kind: str, cell: Cell, on: Iterable[str] = (), **keys: Any) -> None:
        self.taken.add(cell)
        self.enemies.append({"type": kind, "at": cell, "on": list(on) or None, **keys})
