"""Neighbouring cells share colours that are nearly alike.

Each change of colour costs about sixteen bytes, so this is what decides a frame's size. Every
cell keeps its own pattern, so texture outlasts the smoothing.
"""

from typing import NamedTuple

from core.render.compiled import Word2, helper, kernel
from core.render.image.frame import SPACE
from widgets.display.cells.codes import not_negative
from widgets.display.cells.colour import (
    RGB,
    blue_of,
    brightness_of,
    difference,
    green_of,
    mean_of,
    red_of,
)
from widgets.display.cells.grid import FOCUSED, SCENERY, CellGrid, Planes

FOCUS_CARE = 4  # Enemies, bolts and warnings get this many times less tolerance than scenery.
LIGHT_PER_TOLERANCE = 16  # The eye forgives more in the light: this much brightness adds one.
LONGEST_RUN = 24  # At most this many cells share a colour, so that slow gradients survive.
ALWAYS = 255 * FOCUS_CARE  # This tolerance spares nothing.


class Detail(NamedTuple):
    """How far colours may differ, in a channel of 0 to 255, and still be shown as one."""

    across: int  # This holds between neighbours in a row.
    flatten: int  # This holds between the two colours of one cell.
    slack: int = 0  # This holds between a new colour and the one that is already shown.


FAST_LINK_LEVELS = (
    Detail(0, 0),
    Detail(1, 1),
    Detail(2, 1),
    Detail(3, 2),
    Detail(4, 2),
    Detail(6, 3),
    Detail(8, 3),
    Detail(10, 4),
    Detail(12, 4),
    Detail(15, 5),
    Detail(18, 6),
)
SLOW_LINK_LEVELS = (
    Detail(22, 14),
    Detail(24, 40),
    Detail(24, 240, 8),
    Detail(32, 240, 18),
    Detail(42, ALWAYS, 24),
    Detail(56, ALWAYS, 30),
    Detail(80, ALWAYS, 38),
    Detail(130, ALWAYS, 48),
)
DETAIL_LEVELS = FAST_LINK_LEVELS + SLOW_LINK_LEVELS  # The first is exact, and the last coarsest.


@helper
def tolerance_for(role: int, tolerance: int, colour: int) -> int:
    """Return how far another colour may be from this one, in a cell with this role."""
    if role == FOCUSED:
        return tolerance // FOCUS_CARE
    if role == SCENERY and tolerance > 0:
        return tolerance + brightness_of(colour) // LIGHT_PER_TOLERANCE
    return 0


@kernel
def smooth(cells: CellGrid, shown: Planes, detail: Detail) -> None:
    """Merge the colours along each row. `shown` is read only if the detail has some slack."""
    rows, columns = cells.glyph.shape
    for row in range(rows):
        _merge_runs(cells, cells.bg, row, detail.across, False)
        _merge_runs(cells, cells.fg, row, detail.across, True)
        if detail.slack > 0:
            _keep_shown_runs(cells, shown, row, detail.slack)
        for column in range(columns):
            if cells.glyph[row, column] == SPACE:
                cells.fg[row, column] = cells.bg[row, column]


@helper
def _merge_runs(cells: CellGrid, plane: Word2, row: int, tolerance: int, is_ink: bool) -> None:
    """Cut a row into runs of colours that are near their first, and give each run its mean.

    A run never crosses from one role to another, so an enemy keeps its outline. A space shows
    no ink, so a run of ink passes over it.
    """
    columns = plane.shape[1]
    start = first = limit = 0
    run_role = -1
    count = red = green = blue = 0
    for column in range(columns):
        if is_ink and cells.glyph[row, column] == SPACE:
            continue
        colour = plane[row, column] & RGB
        role = cells.role[row, column]
        if role != run_role or difference(colour, first) > limit or count == LONGEST_RUN:
            if count > 1:
                _fill(plane, row, start, column, mean_of(red, green, blue, count))
            start = column
            first = colour
            run_role = role
            limit = tolerance_for(role, tolerance, colour)
            count = red = green = blue = 0
        count += 1
        red += red_of(colour)
        green += green_of(colour)
        blue += blue_of(colour)
    if count > 1:
        _fill(plane, row, start, columns, mean_of(red, green, blue, count))


@helper
def _fill(plane: Word2, row: int, start: int, end: int, colour: int) -> None:
    while start < end:  # A for loop would be vectorized, which is slower for runs this short.
        plane[row, not_negative(start)] = colour
        start += 1


@helper
def _keep_shown_runs(cells: CellGrid, shown: Planes, row: int, slack: int) -> None:
    """Leave each run of one background as the terminal shows it, if all of that is near enough.

    Keeping only part of a run would save nothing, since the rest would still need its colour.
    """
    columns = cells.glyph.shape[1]
    start = 0
    while start < columns:
        colour = cells.bg[row, start] & RGB
        limit = tolerance_for(SCENERY, slack, colour)
        is_near = True
        end = start
        while end < columns and cells.bg[row, end] == colour:
            is_blank = cells.glyph[row, end] == SPACE and shown.glyph[row, end] == SPACE
            if not is_blank or difference(shown.bg[row, end], colour) > limit:
                is_near = False
            end += 1
        while is_near and start < end:
            cells.bg[row, start] = shown.bg[row, start]
            start += 1
        start = end
