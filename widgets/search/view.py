"""Divides a picture among the searches, and chooses the part of the map that they all show."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from core.geometry import Cell, Point

GUTTER = 1  # This many columns lie between two panes.
MARGIN = 2  # The view keeps this many cells round the cursor, where there is room.
NARROWEST_PANE = 16  # Panes are stacked rather than made narrower than this many columns.

Size = tuple[int, int]


class Zoom(NamedTuple):
    """Says how many of the terminal's columns and rows one cell of the map takes."""

    columns: Fraction
    rows: Fraction

    def cells_in(self, size: Size) -> Size:
        """Return how many whole cells fit across and down this many columns and rows."""
        return int(size[0] / self.columns), int(size[1] / self.rows)


_CELLS_TO_A_COLUMN = (24, 19, 16, 14, 10, 7, 5, 4, 3, 2, 1)
# These go from the furthest to the nearest. A character is twice as tall as it is wide.
ZOOMS = (
    *(Zoom(Fraction(1, cells), Fraction(1, 2 * cells)) for cells in _CELLS_TO_A_COLUMN),
    *(Zoom(Fraction(across), Fraction(down)) for across, down in ((1, 1), (2, 1), (4, 2), (7, 3))),
)
# From this zoom on, a cell has room to point at its parent.
ARROWS = ZOOMS.index(Zoom(Fraction(2), Fraction(1)))


class Pane(NamedTuple):
    """Says where one search's map is in the picture. Its heading is on the row above."""

    left: int
    top: int
    columns: int
    rows: int

    def holds(self, column: int, row: int) -> bool:
        return 0 <= column - self.left < self.columns and 0 <= row - self.top < self.rows


class Box(NamedTuple):
    """A rectangle of cells."""

    left: int
    top: int
    across: int
    down: int

    @classmethod
    def round(cls, cells: Collection[Cell], map_size: Size) -> "Box":
        """Return the box that holds these cells and one more on each side, within the map."""
        left = max(0, min(x for x, _ in cells) - 1)
        top = max(0, min(y for _, y in cells) - 1)
        right = min(map_size[0], max(x for x, _ in cells) + 2)
        bottom = min(map_size[1], max(y for _, y in cells) + 2)
        return cls(left, top, right - left, bottom - top)


def level_to_fit(box: Box, size: Size) -> int:
    """Return the nearest zoom at which a pane of this size shows all of a box."""
    for level in reversed(range(len(ZOOMS))):
        across, down = ZOOMS[level].cells_in(size)
        if across >= box.across and down >= box.down:
            return level
    return 0


def choose_box(boxes: Sequence[Box], size: Size) -> tuple[Box, int]:
    """Return which of these ever smaller boxes a pane should show, and at what zoom.

    It is the first whose cells have room for arrows. The last is shown whatever its size.
    """
    for box in boxes[:-1]:
        level = level_to_fit(box, size)
        if level >= ARROWS:
            return box, level
    return boxes[-1], min(ARROWS, level_to_fit(boxes[-1], size))


def arrange(count: int, size: Size, boxes: Sequence[Box]) -> list[Pane]:
    """Return equal panes, in the grid that shows the boxes of `choose_box` the best."""

    def pane_size(across: int) -> Size:
        down = math.ceil(count / across)
        return max(1, (size[0] + GUTTER) // across - GUTTER), max(1, size[1] // down - 1)

    def merit(across: int) -> tuple[bool, int, float]:
        columns, rows = pane_size(across)
        _, level = choose_box(boxes, (columns, rows))
        share_shown = min(columns / 2 / boxes[0].across, rows / boxes[0].down)
        return columns >= NARROWEST_PANE, level, share_shown

    across = max(range(1, count + 1), key=merit)
    columns, rows = pane_size(across)
    places = (divmod(number, across) for number in range(count))
    return [Pane(x * (columns + GUTTER), y * (rows + 1) + 1, columns, rows) for y, x in places]


@dataclass
class View:
    """The part of the map that each pane shows. Its top left cell may lie off the map."""

    map_size: Size
    size: Size = (1, 1)  # This is a pane's, in the terminal's columns and rows.
    level: int = ARROWS  # This is an index of `ZOOMS`.
    left: int = 0
    top: int = 0

    @property
    def zoom(self) -> Zoom:
        return ZOOMS[self.level]

    def cell_at(self, column: int, row: int) -> Cell:
        """Return the cell at a place in a pane, which may be off the map."""
        zoom = self.zoom
        return self.left + column // zoom.columns, self.top + row // zoom.rows

    def place_of(self, point: Point) -> tuple[int, int]:
        """Return the column and the row of a pane at which a point lies or a cell begins."""
        columns, rows = self.zoom
        across = (point[0] - self.left) * columns.numerator // columns.denominator
        down = (point[1] - self.top) * rows.numerator // rows.denominator
        return int(across), int(down)

    def frame(self, boxes: Sequence[Box]) -> None:
        """Centre the view on the box that `choose_box` picks."""
        box, self.level = choose_box(boxes, self.size)
        across, down = self.zoom.cells_in(self.size)
        self.left = box.left + (box.across - across + 1) // 2
        self.top = box.top + (box.down - down + 1) // 2
        self._keep_on_map()

    def zoom_by(self, levels: int, anchor: Cell) -> None:
        """Zoom in, or out until the whole map shows, and keep one cell where it is."""
        column, row = self.place_of(anchor)
        furthest = min(self.level, level_to_fit(Box(0, 0, *self.map_size), self.size))
        self.level = max(furthest, min(len(ZOOMS) - 1, self.level + levels))
        self.left = anchor[0] - column // self.zoom.columns
        self.top = anchor[1] - row // self.zoom.rows
        self.reveal(anchor, margin=0)

    def reveal(self, cell: Cell, margin: int = MARGIN) -> None:
        """Scroll just enough to show a cell."""
        across, down = self.zoom.cells_in(self.size)
        self.left = _scrolled(self.left, across, cell[0], margin)
        self.top = _scrolled(self.top, down, cell[1], margin)
        self._keep_on_map()

    def _keep_on_map(self) -> None:
        across, down = self.zoom.cells_in(self.size)
        self.left = _on_map(self.left, across, self.map_size[0])
        self.top = _on_map(self.top, down, self.map_size[1])


def _scrolled(first: int, shown: int, wanted: int, margin: int) -> int:
    margin = max(0, min(margin, (shown - 1) // 2))
    return min(max(first, wanted + margin + 1 - shown), wanted - margin)


def _on_map(first: int, shown: int, length: int) -> int:
    """Keep a view from running off the map. A map that is smaller than the view is centred."""
    if shown >= length:
        return (length - shown + 1) // 2
    return max(0, min(first, length - shown))
