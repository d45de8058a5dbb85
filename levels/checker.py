"""Checks that a level's things fit where they are, and that it can be finished."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from core.geometry import Cell, Point, cell_of, centre_of
from core.level import EnemyGroup, Level, Placed, Switch
from core.play.reach import reachable_cells, spawn_cells
from core.play.spawning import SPAWN_DISTANCE
from core.space import tiles
from core.space.grid import Grid
from levels.problems import KeyPath, Problem


@dataclass
class Entries:
    """A level's things, each with the key that it was read from."""

    enemies: list[tuple[KeyPath, EnemyGroup]]
    pickups: list[tuple[KeyPath, Placed]]
    props: list[tuple[KeyPath, Placed]]
    switches: list[tuple[KeyPath, Switch]]


def check_layout(level: Level, entries: Entries, top_line: int | None) -> Iterator[Problem]:
    grid = Grid(list(level.rows))
    yield from _check_places(level, grid, entries)
    yield from _check_switches(grid, entries)
    if any(tiles.START in row for row in level.rows):
        yield from _check_room_to_spawn(level, grid, entries)
        yield from _check_way_out(level, grid, entries, top_line)


def _show(point: Point) -> str:
    return f"[{point[0]:g}, {point[1]:g}]"


def _toggled(level: Level, grid: Grid) -> set[Cell]:
    cells = (cell for switch in level.switches for cell in switch.toggles)
    return {(x, y) for x, y in cells if 0 <= x < grid.walls.width and 0 <= y < grid.walls.height}


def _is_walled_in(grid: Grid, toggled: set[Cell], at: Point) -> bool:
    cell = cell_of(at)
    return grid.tile(cell) not in tiles.OPEN + tiles.DOORS + tiles.SECRET and cell not in toggled


def _check_places(level: Level, grid: Grid, entries: Entries) -> Iterator[Problem]:
    for key, group in entries.enemies:
        radius = level.types[group.type].radius
        if group.at is not None and not grid.walls.fits(group.at, radius):
            message = (
                f"{group.type} (radius {radius:g}) does not fit at {_show(group.at)}; move it "
                f"at least {radius:g} from any wall (cell centres end in .5)"
            )
            yield Problem(message, (*key, "at"))
    toggled = _toggled(level, grid)
    for key, thing in (*entries.pickups, *entries.props):
        if _is_walled_in(grid, toggled, thing.at):
            message = f"{thing.type} at {_show(thing.at)} is in a wall; move it onto the floor"
            yield Problem(message, (*key, "at"))


def _check_switches(grid: Grid, entries: Entries) -> Iterator[Problem]:
    for key, switch in entries.switches:
        if grid.tile(switch.at) != tiles.SWITCH:
            message = (
                f"there is no switch at {_show(switch.at)}; draw a T there (cells count from 0)"
            )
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


def _check_way_out(
    level: Level, grid: Grid, entries: Entries, top_line: int | None
) -> Iterator[Problem]:
    reached = reachable_cells(level, secrets=True)
    toggled = _toggled(level, grid)
    for key, pickup in entries.pickups:
        lost = cell_of(pickup.at) not in reached and not _is_walled_in(grid, toggled, pickup.at)
        if lost and pickup.type.endswith("_key"):
            message = f"the {pickup.type} cannot be reached; open a way, or move it before its door"
            yield Problem(message, (*key, "at"))
    exits = level.cells(tiles.EXIT)
    if not exits:
        return
    if not reached.intersection(exits):
        message = (
            f"the exit at {_show(exits[0])} cannot be reached; join it to the start with floor "
            "or doors, and place the key of any locked door on the way"
        )
        yield Problem(message, ("map",), top_line and top_line + exits[0][1])
    needed = f"{level.exit}_key"
    if level.exit in tiles.LOCKS.values() and all(p.type != needed for p in level.pickups):
        message = f'the exit\'s key cannot be reached; add a pickup with type = "{needed}"'
        yield Problem(message, ("exit",))
    if level.exit == "boss" and not any(group.boss for group in level.enemies):
        yield Problem("the exit waits for a boss, but there is none; add boss = true", ("exit",))
    for key, group in entries.enemies:
        must_die = level.exit == "clear" or (level.exit == "boss" and group.boss)
        cell = group.at and cell_of(group.at)
        if must_die and cell and cell not in reached and grid.is_floor(cell):
            message = f"the exit waits for this {group.type}, but it cannot be reached; open a way"
            yield Problem(message, (*key, "at"))
