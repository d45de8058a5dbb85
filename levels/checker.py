"""Checks that a level's things fit where they are."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from core.geometry import Cell, Point, cell_of, centre_of
from core.level import EnemyGroup, Level, Placed, Switch
from core.play.reach import spawn_cells
from core.play.spawning import SPAWN_DISTANCE
from core.space import tiles
from core.space.grid import Grid
from core.space.obstacles import Obstacles
from levels.problems import KeyPath, Problem


@dataclass
class Entries:
    """A level's things, each with the key that it was read from."""

    enemies: list[tuple[KeyPath, EnemyGroup]]
    pickups: list[tuple[KeyPath, Placed]]
    props: list[tuple[KeyPath, Placed]]
    switches: list[tuple[KeyPath, Switch]]
    top_line: int | None  # of the map

    def on_map(self, message: str, cell: Cell, *, is_warning: bool = False) -> Problem:
        return Problem(message, ("map",), self.top_line and self.top_line + cell[1], is_warning)


def check_layout(level: Level, entries: Entries) -> Iterator[Problem]:
    grid = Grid(list(level.rows))
    yield from _check_places(level, grid, entries)
    yield from _check_switches(grid, entries)
    if any(tiles.START in row for row in level.rows):
        yield from _check_room_to_spawn(level, grid, entries)


def show_point(point: Point) -> str:
    return f"[{point[0]:g}, {point[1]:g}]"


def toggled_cells(level: Level, grid: Grid) -> set[Cell]:
    cells = (cell for switch in level.switches for cell in switch.toggles)
    return {(x, y) for x, y in cells if 0 <= x < grid.walls.width and 0 <= y < grid.walls.height}


def is_walled_in(grid: Grid, toggled: set[Cell], at: Point) -> bool:
    cell = cell_of(at)
    return grid.tile(cell) not in tiles.OPEN + tiles.DOORS + tiles.SECRET and cell not in toggled


def _check_places(level: Level, grid: Grid, entries: Entries) -> Iterator[Problem]:
    toggled = toggled_cells(level, grid)
    solid = ~grid.where(tiles.OPEN + tiles.DOORS + tiles.SECRET)
    for x, y in toggled:
        solid[y, x] = False
    floor = Obstacles(solid)  # or what may become floor
    for key, group in entries.enemies:
        radius = level.types[group.type].radius
        if group.at is not None and not grid.walls.fits(group.at, radius):
            message = (
                f"{group.type} (radius {radius:g}) does not fit at {show_point(group.at)}; move "
                f"it at least {radius:g} from any wall (cell centres end in .5)"
            )
            yield Problem(message, (*key, "at"))
    for key, group in dict(entries.enemies).items():
        radius = level.types[group.type].radius
        for point in (point for point in group.patrol if not floor.fits(point, radius)):
            message = f"{group.type} does not fit at {show_point(point)}; move it onto the floor"
            yield Problem(message, (*key, "patrol"))
    for key, thing in (*entries.pickups, *entries.props):
        if is_walled_in(grid, toggled, thing.at):
            message = f"{thing.type} at {show_point(thing.at)} is in a wall; move it onto the floor"
            yield Problem(message, (*key, "at"))


def _check_switches(grid: Grid, entries: Entries) -> Iterator[Problem]:
    for key, switch in entries.switches:
        if grid.tile(switch.at) != tiles.SWITCH:
            cure = "draw a T there (cells count from 0)"
            message = f"there is no switch at {show_point(switch.at)}; {cure}"
            yield Problem(message, (*key, "at"))
        for x, y in dict.fromkeys(switch.toggles):
            inside = 0 <= x < grid.walls.width and 0 <= y < grid.walls.height
            if not inside or grid.tile((x, y)) not in tiles.WALLS + tiles.OPEN:
                message = f"[{x}, {y}] cannot be toggled; name a wall or floor cell of the map"
                yield Problem(message, (*key, "toggles"))


def _check_room_to_spawn(level: Level, grid: Grid, entries: Entries) -> Iterator[Problem]:
    groups = [(key, group) for key, group in entries.enemies if group.at is None]
    if not groups:
        return
    start = level.start
    centres = (centre_of(cell) for cell in spawn_cells(level))
    far = [at for at in centres if math.dist(at, start) >= SPAWN_DISTANCE]
    has_room: dict[int, bool] = {}
    wanted = 0
    for key, group in groups:
        # At a cell's centre, only the number of rings of cells that a footprint touches matters.
        rings = math.ceil(level.types[group.type].radius - 0.5 - 1e-9)
        if rings not in has_room:
            has_room[rings] = any(grid.walls.fits(at, rings + 0.49) for at in far)
        wanted += min(group.count, group.max_alive or group.count)
        if not has_room[rings] or wanted > len(far):
            message = (
                f"no room for {group.count} {group.type}: each needs a reachable cell that it "
                f"fits, {SPAWN_DISTANCE:g} or more from the start; enlarge the map, use fewer, "
                'or give "at"'
            )
            yield Problem(message, key)
