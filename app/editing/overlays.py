"""What the editor can lay over its map. Each gives cells their marks, and a line that explains."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from core.catalog.enemy_type import EnemyType
from core.geometry import Cell, Point, bearing, cell_of, centre_of, turn_between
from core.level import Level
from core.space import tiles
from core.space.grid import Grid, steps_from

Marks = dict[Cell, tuple[str, int]]  # a character, and a background
NAMES = ("none", "reach", "senses", "footprint", "heat")
GOOD, BAD, SEEN, HEARD = 0x1E4A2A, 0x6A1E1E, 0x5A5220, 0x1E4660


class Watcher(NamedTuple):
    kind: EnemyType
    at: Point
    facing: float  # radians
    deaf: bool


def watcher_at(level: Level, cell: Cell) -> Watcher | None:
    for group in (group for group in level.enemies if group.at and cell_of(group.at) == cell):
        at, start = group.at or (0, 0), next(iter(level.cells(tiles.START)), cell)
        facing = (
            bearing(at, centre_of(start)) if group.facing is None else math.radians(group.facing)
        )
        return Watcher(level.types[group.type], at, facing, group.deaf)
    return None


def reach(grid: Grid, reached: frozenset[int], cells: Iterable[Cell]) -> Marks:
    wanted = tiles.OPEN + tiles.DOORS + tiles.SECRET + tiles.EXIT + tiles.SWITCH
    return {
        (x, y): (" ", GOOD) if y * 256 + x in reached else ("x", BAD)
        for x, y in cells
        if grid.tile((x, y)) in wanted
    }


def senses(grid: Grid, watcher: Watcher, cells: Iterable[Cell]) -> Marks:
    kind, at, marks = watcher.kind, watcher.at, Marks()
    earshot = {} if watcher.deaf else steps_from(cell_of(at), grid.carries_sound, kind.hearing)
    for cell in filter(grid.carries_sound, cells):
        point = centre_of(cell)
        aside = math.degrees(abs(turn_between(watcher.facing, bearing(at, point))))
        sees = (
            math.dist(at, point) <= kind.sight
            and aside <= kind.view / 2
            and grid.walls.clear_line(at, point)
        )
        if sees or cell in earshot:
            marks[cell] = ")" if cell in earshot else "'", SEEN if sees else HEARD
    return marks


def footprint(grid: Grid, watcher: Watcher, cells: Iterable[Cell]) -> Marks:
    """At a cell's middle or any corner, which is how a wide body uses a passage of two."""
    ground, radius = (
        grid.fences if "flies" in watcher.kind.traits else grid.barriers,
        watcher.kind.radius,
    )
    places = ((0.5, 0.5), (0, 0), (1, 0), (0, 1), (1, 1))
    return {
        (x, y): (" ", GOOD)
        if any(ground.fits((x + dx, y + dy), radius) for dx, dy in places)
        else ("x", BAD)
        for x, y in filter(grid.carries_sound, cells)
    }
