"""Checks that a level's slants, lifts and moving floors can be built."""

from collections.abc import Iterator

from core.geometry import Cell
from core.level import Level, Lift
from core.level_ground import slant_corners
from core.space.relief import Mask, height_of_notch
from levels.problems import Problem
from levels.reading.entries import Entries


def check_ground(level: Level, entries: Entries) -> Iterator[Problem]:
    """Report each slant that has no corner, and each floor that cannot move as it is told to."""
    for (x, y), corner in slant_corners(level).items():
        if corner is None:
            cure = "it needs wall that never opens on two adjoining sides, and on no other"
            yield entries.on_map(f"the slant at [{x}, {y}] has no corner; {cure}", (x, y))
    if not level.lifts:
        return
    fixed_walls = level.fixed_walls()
    moved = {move.area for move in level.moves}
    taken = {
        cell: "an area that a trigger moves" for name in moved for cell in level.cells_in(name)
    }
    for key, lift in entries.lifts:
        if message := _why_not_a_lift(level, lift, fixed_walls, taken):
            yield Problem(message, (*key, "at"))
        elif _floor_of(level, lift.at[0]) == lift.to:
            message = f"the lift stands at {lift.to:g} already; give the height that it goes to"
            yield Problem(message, (*key, "to"))
        taken |= dict.fromkeys(lift.at, "another lift")


def _why_not_a_lift(
    level: Level, lift: Lift, fixed_walls: Mask, taken: dict[Cell, str]
) -> str | None:
    if not lift.at:
        return "a lift needs a cell; give one, as in at = [[8, 1]]"
    for cell in lift.at:
        x, y = cell
        if not level.is_on_map(cell) or fixed_walls[y, x]:
            return f"[{x}, {y}] is in a wall; name a floor cell (cells count from 0)"
        if cell in taken:
            return f"[{x}, {y}] is also in {taken[cell]}; let only one thing move it"
        height = _floor_of(level, cell)
        first = _floor_of(level, lift.at[0])
        if height != first:
            cure = "give all of a lift's cells one height in floors"
            return f"[{x}, {y}] is at {height:g}, but the lift's first cell is at {first:g}; {cure}"
    return None


def _floor_of(level: Level, cell: Cell) -> float:
    x, y = cell
    return height_of_notch(level.floors[y][x]) if level.floors else 0.0
