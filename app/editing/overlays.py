"""What the editor can lay over its map: reach, an enemy's senses and footprint, and harm."""

import math
from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple, get_args

from app.editing.checker import CheckResult, cell_number
from app.editing.heat_trial import HeatTrial
from app.trials import heat
from core.catalog.enemy_type import EnemyType
from core.geometry import Cell, Point, bearing, cell_of, centre_of, turn_between
from core.level import Level
from core.level_ground import build_ground
from core.space import tiles
from core.space.grid import Grid, steps_from
from core.space.ground import Ground

Marks = dict[Cell, tuple[str, int]]  # Each marked cell has a character and a background.
OverlayName = Literal["none", "reach", "senses", "footprint", "heat"]
NAMES: tuple[OverlayName, ...] = get_args(OverlayName)

ALLOWED = (" ", 0x1E4A2A)
BARRED = ("x", 0x6A1E1E)
SEEN_BACKGROUND = 0x5A5220
HEARD_BACKGROUND = 0x1E4660
_TILES_TO_REACH = tiles.OPEN + tiles.DOORS + tiles.SECRET + tiles.EXIT + tiles.SWITCH
# A body is tried at a cell's middle and its corners, since a wide one walks a passage of two
# cells along the line between them.
_PLACES_IN_CELL = ((0.5, 0.5), (0, 0), (1, 0), (0, 1), (1, 1))


class Subject(NamedTuple):
    """The enemy whose senses or footprint are shown."""

    kind: EnemyType
    at: Point
    facing: float  # This is in radians.
    deaf: bool


class Overlay:
    """The overlay that is shown, and what it remembers between frames."""

    def __init__(self) -> None:
        self.name: OverlayName = "none"
        self.trial: HeatTrial | None = None
        self._subject: Subject | None = None
        self._grid: tuple[Level, Grid] | None = None
        self._ground: tuple[Grid, Ground] | None = None
        self._reached: tuple[CheckResult, frozenset[int]] | None = None

    def show_next(self) -> None:
        self.close()
        self.name = NAMES[(NAMES.index(self.name) + 1) % len(NAMES)]

    def close(self) -> None:
        if self.trial:
            self.trial.close()
            self.trial = None

    def marks(self, level: Level, cursor: Cell, result: CheckResult, cells: list[Cell]) -> Marks:
        """Return the marks for those cells that are on screen."""
        if self.name == "none":
            return {}
        if self.name == "heat":
            return harm(self.trial.grades, cells) if self.trial else {}
        grid = self._grid_of(level)
        if self.name == "reach":
            return reach(grid, self._reached_in(result), cells)
        subject = self._follow_subject(level, cursor)
        if subject is None:
            return {}
        if self.name == "senses":
            return senses(grid, self._ground_of(level, grid), subject, cells)
        return footprint(grid, subject, cells)

    def _grid_of(self, level: Level) -> Grid:
        if self._grid is None or self._grid[0] is not level:
            self._grid = (level, level.grid())
        return self._grid[1]

    def _ground_of(self, level: Level, grid: Grid) -> Ground:
        if self._ground is None or self._ground[0] is not grid:
            self._ground = (grid, build_ground(level, grid))
        return self._ground[1]

    def _reached_in(self, result: CheckResult) -> frozenset[int]:
        if self._reached is None or self._reached[0] is not result:
            self._reached = (result, frozenset(result.reached))
        return self._reached[1]

    def _follow_subject(self, level: Level, cursor: Cell) -> Subject | None:
        """Return the enemy at the cursor, or else the last one, if that is still in its place."""
        subject = subject_at(level, cursor)
        if subject is None and self._subject is not None:
            subject = subject_at(level, cell_of(self._subject.at))
        self._subject = subject
        return subject

    @property
    def legend(self) -> str:
        """A line that explains the marks."""
        match self.name:
            case "none":
                return ""
            case "reach":
                return "Reach: x marks what the player cannot get to"
            case "senses" if self._subject:
                return f"Senses of {self._subject.kind.the_name}: ' it sees, ) it hears"
            case "senses":
                return "Senses: go to an enemy"
            case "footprint" if self._subject:
                return f"Footprint of {self._subject.kind.the_name}: x is too tight"
            case "footprint":
                return "Footprint: go to an enemy"
            case "heat" if self.trial:
                return f"Harm, from 1 to 9: {self.trial.progress}"
            case _:
                return "Harm: mend the faults first"


def subject_at(level: Level, cell: Cell) -> Subject | None:
    """Return the first enemy that stands on a cell, as it will start, or None."""
    for group in level.enemies:
        if group.at is None or cell_of(group.at) != cell:
            continue
        if group.facing is None:
            start = next(iter(level.cells(tiles.START)), cell)
            facing = bearing(group.at, centre_of(start))
        else:
            facing = math.radians(group.facing)
        return Subject(level.types[group.type], group.at, facing, group.deaf)
    return None


def reach(grid: Grid, reached: Collection[int], cells: Iterable[Cell]) -> Marks:
    """Mark the floor, doors, switches and exits by whether the player can get to them."""
    marks: Marks = {}
    for cell in cells:
        if grid.tile(cell) in _TILES_TO_REACH:
            marks[cell] = ALLOWED if cell_number(cell) in reached else BARRED
    return marks


def senses(grid: Grid, ground: Ground, subject: Subject, cells: Iterable[Cell]) -> Marks:
    """Mark the cells that an enemy sees, and those where it would hear a shot."""
    earshot: Collection[Cell] = ()
    if not subject.deaf:
        earshot = steps_from(cell_of(subject.at), grid.carries_sound, subject.kind.hearing)
    marks: Marks = {}
    for cell in filter(grid.carries_sound, cells):
        is_seen = _sees(ground, subject, centre_of(cell))
        if cell in earshot:
            marks[cell] = (")", SEEN_BACKGROUND if is_seen else HEARD_BACKGROUND)
        elif is_seen:
            marks[cell] = ("'", SEEN_BACKGROUND)
    return marks


def _sees(ground: Ground, subject: Subject, point: Point) -> bool:
    feet = ground.floor_under(subject.at, subject.kind.radius)
    turn = turn_between(subject.facing, bearing(subject.at, point))
    return (
        math.dist(subject.at, point) <= subject.kind.sight
        and math.degrees(abs(turn)) <= subject.kind.view / 2
        and ground.sees(subject.at, feet, point, ground.floor_at(point))
    )


def footprint(grid: Grid, subject: Subject, cells: Iterable[Cell]) -> Marks:
    """Mark the open cells by whether an enemy's body fits there."""
    obstacles = grid.fences if "flies" in subject.kind.traits else grid.barriers
    marks: Marks = {}
    for x, y in filter(grid.carries_sound, cells):
        places = ((x + dx, y + dy) for dx, dy in _PLACES_IN_CELL)
        fits = any(obstacles.fits(place, subject.kind.radius) for place in places)
        marks[x, y] = ALLOWED if fits else BARRED
    return marks


def harm(grades: dict[Cell, int], cells: Iterable[Cell]) -> Marks:
    """Mark the cells where the bot was hurt, by how much."""
    marks: Marks = {}
    for cell in cells:
        if cell in grades:
            marks[cell] = (heat.GRADES[grades[cell]], heat.COLOURS[grades[cell]])
    return marks
