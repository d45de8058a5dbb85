"""Changes to a level's floors: raising and lowering them, stairs, and where a lift should go."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from core.base.plurals import counted
from core.geometry import SIDES, Cell
from core.level import Area
from core.space.ground import CLIMB
from core.space.relief import MAX_FLOOR, NOTCHES, NOTCHES_PER_UNIT, UNDRAWN
from levels.editing.draft import Draft, EditError

TOP_NOTCH = len(NOTCHES) - 1
STEP_NOTCHES = round(CLIMB * NOTCHES_PER_UNIT)  # A stair rises by at most this many at each step.
USUAL_RISE = 6  # On level ground, a new stair, lift or move is offered a rise of this many notches.

Run = list[list[Cell]]  # These are a stair's steps in order, each with the cells across its width.


class Stair(NamedTuple):
    """A run of steps, and the heights of its first and its last, in notches."""

    run: Run
    first: int
    last: int
    landings: int = 0  # This many of its two ends lie outside the selection, and stay as they are.


def notch_at(draft: Draft, cell: Cell) -> int:
    """Return the height of a cell's floor, in notches."""
    return max(0, NOTCHES.find(draft.layer_at("floors", cell)))


def height_of(notch: int) -> float:
    return notch / NOTCHES_PER_UNIT


def character_of(notch: int) -> str:
    """Return the character that a map of floors has for a height."""
    return NOTCHES[notch] if notch else UNDRAWN


def floor_cells(draft: Draft, cells: Iterable[Cell]) -> list[Cell]:
    """Return those of the cells that have a floor, or raise `EditError` if none has."""
    found = list(filter(draft.has_floor, cells))
    if not found:
        raise EditError("That is all wall, which has no floor")
    return found


def notches_beside(draft: Draft, cell: Cell) -> list[int]:
    """Return the heights of the floors that share a side with a cell."""
    beside = ((cell[0] + dx, cell[1] + dy) for dx, dy in SIDES)
    return [notch_at(draft, other) for other in beside if draft.has_floor(other)]


def shift(draft: Draft, box: Area, notches: int) -> None:
    """Raise the floors in a box, or lower them if the number is negative, as far as each can go."""
    changed = []
    for cell in floor_cells(draft, box.cells):
        notch = notch_at(draft, cell) + notches
        if 0 <= notch <= TOP_NOTCH:
            changed.append((cell, character_of(notch)))
    if not changed and notches > 0:
        raise EditError(f"No floor can be higher than {MAX_FLOOR:g}")
    if not changed:
        raise EditError("No floor can be lower than 0. Raise what is round it instead")
    draft.paint_layer("floors", changed)


def other_height(draft: Draft, cells: list[Cell]) -> float:
    """Return where floors that move should go: to the floor beside them that differs most."""
    own = notch_at(draft, cells[0])
    beside = [notch for cell in cells for notch in notches_beside(draft, cell)]
    furthest = max(beside, key=lambda notch: abs(notch - own), default=own)
    return height_of(usual_goal(own) if furthest == own else furthest)


def usual_goal(notch: int) -> int:
    """Return a height to go to from this one, for when the floors round it suggest none."""
    return notch + USUAL_RISE if notch + USUAL_RISE <= TOP_NOTCH else notch - USUAL_RISE


def find_stair(draft: Draft, box: Area) -> Stair:
    """Return the stair that a box is meant to be. On level ground, its two heights are the same.

    It joins the floors at the two ends of the box, or else those just beyond them. It runs
    from the side of the box's first corner, and the long way unless only the short way climbs.
    """
    floor_cells(draft, box.cells)
    stairs = list(_possible_stairs(draft, box))
    if not stairs:
        raise EditError("Select the stair's cells first: V, then the arrows")
    return next((stair for stair in stairs if stair.first != stair.last), stairs[0])


def _possible_stairs(draft: Draft, box: Area) -> Iterator[Stair]:
    xs, ys = box.spans
    for axis in (0, 1) if len(xs) >= len(ys) else (1, 0):
        start = box.first[axis]
        end = box.last[axis]
        way = 1 if end >= start else -1
        steps = [_step_at(draft, box, axis, place) for place in range(start, end + way, way)]
        run = [step for step in steps if step]
        if len(run) < 2:
            continue
        yield _stair_of(draft, run)
        before = _step_at(draft, box, axis, start - way) if steps[0] else []
        after = _step_at(draft, box, axis, end + way) if steps[-1] else []
        longer = [step for step in (before, *run, after) if step]
        yield _stair_of(draft, longer)._replace(landings=len(longer) - len(run))


def _step_at(draft: Draft, box: Area, axis: int, place: int) -> list[Cell]:
    """Return the floor cells across the width of a box, at one place along an axis."""
    xs, ys = box.spans
    cells = [(place, y) for y in ys] if axis == 0 else [(x, place) for x in xs]
    return list(filter(draft.has_floor, cells))


def _stair_of(draft: Draft, run: Run) -> Stair:
    first, last = (max(notch_at(draft, cell) for cell in step) for step in (run[0], run[-1]))
    return Stair(run, first, last)


def why_too_steep(stair: Stair) -> str:
    """Return why a stair could not be climbed, or an empty string if it could."""
    rise = abs(stair.last - stair.first)
    needed = math.ceil(rise / STEP_NOTCHES) + 1
    if len(stair.run) >= needed:
        return ""
    cells = counted(needed - stair.landings, "cell")
    return (
        f"Too short to climb: a rise of {height_of(rise):g} needs {cells}, "
        f"at {CLIMB:g} a step, and this has {len(stair.run) - stair.landings}"
    )


def lay_stair(draft: Draft, stair: Stair, box: Area) -> None:
    """Give a stair even steps. Only the cells in the box change."""
    if reason := why_too_steep(stair):
        raise EditError(reason)
    rise = stair.last - stair.first
    painted = []
    for number, step in enumerate(stair.run):
        notch = stair.first + math.floor(rise * number / (len(stair.run) - 1) + 0.5)
        painted += [(cell, character_of(notch)) for cell in step if box.holds(cell)]
    draft.paint_layer("floors", painted)
