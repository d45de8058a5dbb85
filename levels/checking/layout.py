"""Checks that a level's things fit where they are."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator

from core.geometry import Cell, Point, cell_of, cells_under, centre_of
from core.level import MAX_NAMED_CELLS, PROP_RADIUS, EnemyGroup, Level, PlacedPickup, PlacedProp
from core.play.reach import spawn_cells
from core.play.spawning import SPAWN_DISTANCE
from core.player import PLAYER_RADIUS
from core.space import tiles
from core.space.grid import Grid
from core.space.obstacles import Obstacles
from levels.problems import KeyPath, Problem
from levels.reading.entries import Entries


def drop_strays(rows: tuple[str, ...], entries: Entries) -> Iterator[Problem]:
    """Reports and removes the areas and triggers that nothing else could safely be asked about."""
    width, height = len(rows[0]), len(rows)

    def outside(cells: Iterable[Cell]) -> str:
        stray = next(((x, y) for x, y in cells if not (0 <= x < width and 0 <= y < height)), None)
        cure = f"its cells run from [0, 0] to [{width - 1}, {height - 1}]"
        return f"{show_point(stray)} is off the map; {cure}" if stray else ""

    named = 0
    for key, area in entries.areas[:]:
        named += math.prod(map(len, area.spans)) * bool(area.name and not outside([area.last]))
        limit = f"named areas cover over the limit of {MAX_NAMED_CELLS} cells; shrink some"
        if message := outside([area.first, area.last]) or (
            limit if named > MAX_NAMED_CELLS else ""
        ):
            entries.areas.remove((key, area))
            yield Problem(message, key)
    kept = []
    for key, trigger in entries.triggers:
        if message := outside(trigger.named_cells()):
            yield Problem(message, key)
        else:
            kept.append((key, trigger))
    entries.triggers = kept


def check_layout(level: Level, entries: Entries) -> Iterator[Problem]:
    grid = level.grid()
    yield from _check_places(level, grid, entries)
    yield from _check_switches(grid, entries)
    yield from _check_triggers(grid, entries)
    if any(tiles.START in row for row in level.rows):
        yield from _check_room_to_spawn(level, grid, entries)


def show_point(point: Point) -> str:
    return f"[{point[0]:g}, {point[1]:g}]"


def toggled_cells(level: Level, grid: Grid) -> set[Cell]:
    """Those that a switch or a trigger may open."""
    cells = level.cells_that_open()
    return {(x, y) for x, y in cells if 0 <= x < grid.walls.width and 0 <= y < grid.walls.height}


def is_walled_in(grid: Grid, toggled: set[Cell], at: Point) -> bool:
    cell = cell_of(at)
    return grid.tile(cell) not in tiles.OPEN + tiles.DOORS + tiles.SECRET and cell not in toggled


def _check_places(level: Level, grid: Grid, entries: Entries) -> Iterator[Problem]:
    toggled = toggled_cells(level, grid)
    # What is floor, or may become floor; and the same for one that flies.
    floor, air = (
        Obstacles(
            ~(grid.where(tiles.OPEN + tiles.DOORS + tiles.SECRET + more) | grid.marking(toggled))
        )
        for more in ("", tiles.PIT)
    )
    for key, group in entries.enemies:
        kind = level.types[group.type]
        now, later = (grid.fences, air) if "flies" in kind.traits else (grid.barriers, floor)
        if group.at is not None and not (later if group.waiting else now).fits(
            group.at, kind.radius
        ):
            what = "wall" if grid.is_plain else "wall, grate, pit or solid prop's cell"
            message = (
                f"{group.type} (radius {kind.radius:g}) does not fit at {show_point(group.at)}; "
                f"move it at least {kind.radius:g} from any {what} (cell centres end in .5)"
            )
            yield Problem(message, (*key, "at"))
    for key, trigger in entries.triggers:
        for action in trigger.actions():
            goal = action.change().destination
            if goal and not floor.fits(goal, PLAYER_RADIUS):
                cure = "move it onto the floor (cell centres end in .5)"
                message = f"the player does not fit at {show_point(goal)}; {cure}"
                yield Problem(message, (*key, action.key))
    start = next(iter(level.cells(tiles.START)), None) if grid.cluttered else None
    for key, prop in entries.props:
        if prop.blocks and start in cells_under(prop.at, PROP_RADIUS):
            yield Problem(f"this {prop.type} is solid, and on the start; move it", (*key, "at"))
    for key, group in dict(entries.enemies).items():
        kind = level.types[group.type]
        ground = air if "flies" in kind.traits else floor
        for point in (point for point in group.patrol if not ground.fits(point, kind.radius)):
            message = f"{group.type} does not fit at {show_point(point)}; move it onto the floor"
            yield Problem(message, (*key, "patrol"))
    things: list[tuple[KeyPath, PlacedPickup | PlacedProp]] = [*entries.pickups, *entries.props]
    for key, thing in things:
        if is_walled_in(grid, toggled, thing.at):
            what = tiles.NAMES.get(grid.tile(cell_of(thing.at)), "wall")
            message = (
                f"{thing.type} at {show_point(thing.at)} is in a {what}; move it onto the floor"
            )
            yield Problem(message, (*key, "at"))


def _check_switches(grid: Grid, entries: Entries) -> Iterator[Problem]:
    for key, switch in entries.switches:
        if grid.tile(switch.at) != tiles.SWITCH:
            cure = "draw a T there (cells count from 0)"
            message = f"there is no switch at {show_point(switch.at)}; {cure}"
            yield Problem(message, (*key, "at"))
        for x, y in dict.fromkeys(switch.toggles):
            inside = 0 <= x < grid.walls.width and 0 <= y < grid.walls.height
            if not inside or grid.tile((x, y)) not in tiles.MOVABLE + tiles.OPEN:
                message = f"[{x}, {y}] cannot be toggled; name a wall or floor cell of the map"
                yield Problem(message, (*key, "toggles"))


def _check_triggers(grid: Grid, entries: Entries) -> Iterator[Problem]:
    for key, trigger in entries.triggers:
        if (at := trigger.when.switch) and grid.tile(at) != tiles.SWITCH:
            message = f"there is no switch at {show_point(at)}; draw a T there (cells count from 0)"
            yield Problem(message, (*key, "when"))
        for action in trigger.actions():
            cells = action.change().opens + action.change().shuts
            for cell in (c for c in cells if grid.tile(c) in tiles.EXIT + tiles.SWITCH):
                message = (
                    f"{show_point(cell)} is a switch or an exit; name a wall, door or floor cell"
                )
                yield Problem(message, (*key, action.key))


def _check_room_to_spawn(level: Level, grid: Grid, entries: Entries) -> Iterator[Problem]:
    by_area = defaultdict[str | None, list[tuple[KeyPath, EnemyGroup]]](list)
    for key, group in entries.enemies:
        if group.at is None:
            by_area[group.area].append((key, group))
    start = level.start
    for area, groups in by_area.items():
        centres = map(centre_of, level.cells_in(area) if area else spawn_cells(level))
        gap = 1 if area else SPAWN_DISTANCE
        spots = [at for at in centres if math.dist(at, start) >= gap and grid.hazards.fits(at, 0.1)]
        if not area or any(one.name == area for one in level.areas):
            yield from _check_room(level, grid, groups, spots)


def _check_room(
    level: Level, grid: Grid, groups: list[tuple[KeyPath, EnemyGroup]], far: list[Point]
) -> Iterator[Problem]:
    has_room: dict[int, bool] = {}
    wanted = 0
    for key, group in groups:
        # At a cell's centre, only the number of rings of cells that a footprint touches matters.
        rings = math.ceil(level.types[group.type].radius - 0.5 - 1e-9)
        if rings not in has_room:
            has_room[rings] = any(grid.hazards.fits(at, rings + 0.49) for at in far)
        wanted += 0 if group.waiting else min(group.count, group.max_alive or group.count)
        if not has_room[rings] or wanted > len(far):
            need = f"reachable cell that it fits, {SPAWN_DISTANCE:g} or more from the start"
            message = (
                f"no room for {group.count} {group.type}: each needs a "
                f"{f'dry cell of {group.area} that it fits' if group.area else need}; "
                f'enlarge the {"area" if group.area else "map"}, use fewer, or give "at"'
            )
            yield Problem(message, key)
