"""Checks that there is room for the enemies that are placed at random."""

import math
from collections import defaultdict
from collections.abc import Iterator

from core.geometry import Point, centre_of
from core.level import EnemyGroup, Level
from core.play.reach import spawn_cells
from core.play.spawning import SPAWN_DISTANCE
from core.space.grid import Grid
from levels.problems import KeyPath, Problem
from levels.reading.entries import Entries

AREA_SPAWN_DISTANCE = 1  # An enemy in a named area spawns at least this many cells from the start.
SMALLEST_RADIUS = 0.1  # A cell is usable if a body of this radius is safe at its centre.

_Groups = list[tuple[KeyPath, EnemyGroup]]


def check_room_to_spawn(level: Level, grid: Grid, entries: Entries) -> Iterator[Problem]:
    """Report each group for which its area, or else the whole map, has too few cells."""
    by_area: dict[str | None, _Groups] = defaultdict(list)
    for key, group in entries.enemies:
        if group.at is None:
            by_area[group.area].append((key, group))
    area_names = {area.name for area in level.areas}
    for area, groups in by_area.items():
        # An area that was dropped as faulty has been reported already.
        if area is None or area in area_names:
            yield from _check_room(level, grid, groups, _spawn_points(level, grid, area))


def _spawn_points(level: Level, grid: Grid, area: str | None) -> list[Point]:
    cells = level.cells_in(area) if area else spawn_cells(level)
    least_distance = AREA_SPAWN_DISTANCE if area else SPAWN_DISTANCE
    start = level.start
    return [
        at
        for at in map(centre_of, cells)
        if math.dist(at, start) >= least_distance and grid.hazards.fits(at, SMALLEST_RADIUS)
    ]


def _check_room(
    level: Level, grid: Grid, groups: _Groups, points: list[Point]
) -> Iterator[Problem]:
    has_room: dict[int, bool] = {}
    alive_at_once = 0
    for key, group in groups:
        rings = _rings_touched(level.types[group.type].radius)
        if rings not in has_room:
            widest_radius = rings + 0.49
            has_room[rings] = any(grid.hazards.fits(at, widest_radius) for at in points)
        if not group.waiting:
            alive_at_once += min(group.count, group.max_alive or group.count)
        if not has_room[rings] or alive_at_once > len(points):
            yield Problem(_no_room_message(group), key)


def _rings_touched(radius: float) -> int:
    """Return how many rings of cells a body touches, round the cell at whose centre it stands.

    Bodies that touch as many rings fit in the same cells, so each number is tried only once.
    """
    return math.ceil(radius - 0.5 - 1e-9)


def _no_room_message(group: EnemyGroup) -> str:
    if group.area:
        need = f"a dry cell of {group.area} that it fits"
        place = "area"
    else:
        need = f"a reachable cell that it fits, {SPAWN_DISTANCE:g} or more from the start"
        place = "map"
    cure = f'enlarge the {place}, use fewer, or give "at"'
    return f"no room for {group.count} {group.type}: each needs {need}; {cure}"
