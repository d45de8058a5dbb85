"""Draws one search as it stood after some number of steps, at any zoom."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.geometry import Cell, Point, cell_of, centre_of
from core.navigation.study.record import NEVER, Node, SearchRecord
from core.render.image import colours
from core.render.image.frame import SPACE, Frame
from core.space import tiles
from core.space.cell_graph import CellGraph
from core.space.grid import Grid
from widgets.search import marks
from widgets.search.marks import Mark
from widgets.search.view import ARROWS, View

_NOTED_TILES = tiles.DOORS + tiles.GRATE + tiles.PIT + tiles.WINDOW
_SHADES = 8  # Floors have this many shades of height, and so do blocks that are partly wall.
_FLOOR_PAPERS = np.array(
    [colours.mix(marks.FLOOR_PAPER, marks.HIGH_FLOOR_PAPER, n / _SHADES) for n in range(9)]
)
_CLOSED_PAPERS = np.array(marks.CLOSED_PAPERS)
# These are indexed by 1 if a character's upper half is wall, plus 2 if its lower half is.
_WALL_HALVES = np.array([ord(glyph) for glyph in " ▀▄█"])
_FIGURE_ROWS = 3  # A cell with this many rows has room for g and h.


class Subject(NamedTuple):
    """Holds what all the panes have in common."""

    grid: Grid
    graph: CellGraph
    start: Cell
    goal: Cell
    bodies: Sequence[Cell]
    position: int
    cursor: Cell | None


def draw_search(subject: Subject, record: SearchRecord, view: View) -> Frame:
    return _Drawing(subject, record, view).draw()


def cells_along(points: Sequence[Point]) -> Iterator[Cell]:
    """Yield the cells that a line through these points passes, one for each column or row."""
    for start, end in pairwise(points):
        across = end[0] - start[0]
        down = end[1] - start[1]
        steps = max(1, math.ceil(max(abs(across), abs(down))))
        for step in range(steps + 1):
            yield cell_of((start[0] + across * step / steps, start[1] + down * step / steps))


class _Drawing:
    """Each method draws over what the ones before it drew."""

    def __init__(self, subject: Subject, record: SearchRecord, view: View) -> None:
        self._subject = subject
        self._record = record
        self._view = view
        self._position = subject.position
        self._frame = Frame.blank(*view.size)
        zoom = view.zoom
        # One of these two pairs is (1, 1): cells share a character, or a cell takes several.
        self._block = zoom.columns.denominator, zoom.rows.denominator
        self._box = zoom.columns.numerator, zoom.rows.numerator
        self._across = math.ceil(view.size[0] / zoom.columns)
        self._down = math.ceil(view.size[1] / zoom.rows)
        self._is_detailed = view.level >= ARROWS

    def draw(self) -> Frame:
        self._draw_cells()
        if self._is_detailed:
            self._label_tiles()
            self._label_nodes()
        self._draw_way_back()
        self._draw_route()
        if self._is_detailed:
            self._draw_ledges()
        subject = self._subject
        for cell in subject.bodies:
            self._mark(cell, marks.BODY)
        if upcoming := self._record.upcoming(self._position):
            self._mark(upcoming.cell, marks.NEXT)
        self._mark(subject.start, marks.START)
        self._mark(subject.goal, marks.GOAL)
        if self._box[1] > 1:
            self._chequer()
        self._draw_cursor()
        return self._frame

    def _shown(self, plane: NDArray[Any], outside: float) -> NDArray[Any]:
        """Return the part of a map's array that is in view, with `outside` round the map."""
        view = self._view
        part = np.full((self._down, self._across), outside, plane.dtype)
        left = max(0, view.left)
        top = max(0, view.top)
        inside = plane[top : max(0, view.top + self._down), left : max(0, view.left + self._across)]
        row = top - view.top
        column = left - view.left
        part[row : row + inside.shape[0], column : column + inside.shape[1]] = inside
        return part

    def _blocks(self, plane: NDArray[Any], outside: float) -> NDArray[Any]:
        """Return `_shown`, with a last axis that holds the cells which share a character."""
        across, down = self._block
        grouped = self._shown(plane, outside).reshape(self._down // down, down, -1, across)
        return grouped.swapaxes(1, 2).reshape(self._down // down, -1, down * across)

    def _draw_cells(self) -> None:
        """Draw the walls, the floor, and the open and closed cells."""
        graph = self._subject.graph
        position = self._position
        closed_at = self._blocks(self._record.closed_at, NEVER)
        opened_at = self._blocks(self._record.opened_at, NEVER)
        is_open = ((opened_at <= position) & (closed_at > position)).any(axis=2)
        order = closed_at.min(axis=2)
        is_closed = order <= position
        walls = self._wall_glyphs()
        is_wall = walls != SPACE

        paper = self._floor_papers()
        age = order[is_closed].astype(np.int64) * (len(_CLOSED_PAPERS) - 1) // max(1, position)
        paper[is_closed] = _CLOSED_PAPERS[age]
        paper[is_open] = marks.OPEN.paper
        on_map = self._blocks(np.ones_like(graph.walls.mask), False).any(axis=2)
        paper[~on_map] = colours.INK
        paper[(walls == ord(marks.WALL.glyph)) & ~is_open] = marks.WALL_INK

        states = [is_open, is_wall, is_closed]
        inks = [marks.OPEN.ink, marks.WALL_INK, marks.CLOSED.ink]
        glyphs = walls
        if not self._is_detailed:
            glyphs = np.where(is_closed & ~is_wall, ord(marks.CLOSED.glyph), glyphs)
            glyphs = np.where(is_open, ord(marks.OPEN.glyph), glyphs)
        frame = self._frame
        frame.glyph[:] = self._enlarged(glyphs)
        frame.fg[:] = self._enlarged(np.select(states, inks, colours.GREY))
        frame.bg[:] = self._enlarged(paper)

    def _wall_glyphs(self) -> NDArray[Any]:
        """Return blocks for the walls. Where cells share a character, each half goes by most."""
        solid = self._blocks(self._subject.graph.walls.mask, False)
        if solid.shape[2] == 1:
            return np.where(solid[:, :, 0], ord(marks.WALL.glyph), SPACE)
        upper, lower = (half.mean(axis=2) >= 0.5 for half in np.split(solid, 2, axis=2))
        halves: NDArray[Any] = _WALL_HALVES[np.where(upper, 1, 0) + np.where(lower, 2, 0)]
        return halves

    def _floor_papers(self) -> NDArray[Any]:
        """Return the floor's colours, lighter where it is high or where thin walls do not show."""
        graph = self._subject.graph
        lightness = np.zeros(graph.walls.mask.shape)
        if graph.ground is not None:
            lightness = graph.ground.floor / max(1.0, graph.ground.floor.max())
        if self._block[0] > 1:
            lightness = np.where(graph.walls.mask, 3.0, lightness)
        shades = np.minimum(1.0, self._blocks(lightness, 0.0).mean(axis=2)) * _SHADES
        papers: NDArray[Any] = _FLOOR_PAPERS[shades.round().astype(int)]
        return papers

    def _enlarged(self, plane: NDArray[Any]) -> NDArray[Any]:
        columns, rows = self._view.size
        return plane.repeat(self._box[1], axis=0).repeat(self._box[0], axis=1)[:rows, :columns]

    def _cells_where(self, mask: NDArray[np.bool_]) -> Iterator[Cell]:
        """Yield the cells in view at which a mask of the map is true."""
        for row, column in np.argwhere(self._shown(mask, False)).tolist():
            yield self._view.left + column, self._view.top + row

    def _write(self, cell: Cell, text: str, ink: int, offset: Cell = (0, 0)) -> None:
        column, row = self._view.place_of(cell)
        self._frame.write(column + offset[0], row + offset[1], text, ink, None)

    def _label_tiles(self) -> None:
        """Write the level's own characters on doors, grates and the like."""
        grid = self._subject.grid
        graph = self._subject.graph
        last_column = (self._box[0] - 1, self._box[1] - 1)
        for cell in self._cells_where(grid.where(_NOTED_TILES)):
            if graph.walls.solid(*cell):
                for row in range(self._box[1]):
                    self._write(cell, grid.tile(cell) * self._box[0], colours.WHITE, (0, row))
            else:
                self._write(cell, grid.tile(cell), colours.AMBER, last_column)

    def _label_nodes(self) -> None:
        record = self._record
        for cell in self._cells_where(record.opened_at <= self._position):
            node = record.node_at(cell, self._position)
            assert node is not None
            order = record.order_of(cell, self._position)
            ink = marks.OPEN.ink if order is None else marks.CLOSED.ink
            for row, text in enumerate(self._label_of(node, order)):
                self._write(cell, text, ink, (0, row))

    def _label_of(self, node: Node, order: int | None) -> list[str]:
        """Return the lines of a node's box. Its first character is where `_mark` writes."""
        arrow = marks.CLOSED.glyph
        if node.parent is not None:
            step = (node.parent[0] - node.cell[0], node.parent[1] - node.cell[1])
            arrow = marks.PARENT_ARROWS[step]
        columns, rows = self._box
        if rows == 1:
            return [marks.OPEN.glyph if order is None else arrow]
        heading = (marks.OPEN.glyph if order is None else " ") + arrow
        number = "" if order is None else str(order)
        if rows < _FIGURE_ROWS:
            return [heading, number if len(number) <= columns else ""]
        top_line = f"{heading} {number}" if len(number) < columns - 2 else heading + number
        return [top_line, f"g {_figure(node.g)}", f"h {_figure(node.h)}"]

    def _tint(self, cell: Cell, mark: Mark) -> bool:
        """Give a cell a mark's colours, and return whether any of it is in view."""
        column, row = self._view.place_of(cell)
        if not (0 <= column < self._view.size[0] and 0 <= row < self._view.size[1]):
            return False
        if mark.paper is not None:
            box = np.s_[row : row + self._box[1], column : column + self._box[0]]
            self._frame.fg[box] = mark.ink
            self._frame.bg[box] = mark.paper
        return True

    def _mark(self, cell: Cell, mark: Mark) -> None:
        if self._tint(cell, mark):
            self._write(cell, mark.glyph, mark.ink)

    def _draw_way_back(self) -> None:
        """Light up the parents of the cell under the cursor, or else of the one that is next."""
        record = self._record
        cell = self._subject.cursor
        if cell is None or record.node_at(cell, self._position) is None:
            upcoming = record.upcoming(self._position)
            if upcoming is None:
                return
            cell = upcoming.cell
        if self._block == (1, 1):
            for parent in record.way_back(cell, self._position):
                self._tint(parent, marks.WAY_BACK)

    def _draw_route(self) -> None:
        record = self._record
        if not record.has_ended(self._position):
            return
        for cell in cells_along([centre_of(cell) for cell in record.route]):
            self._mark(cell, marks.ROUTE)
        if self._position <= len(record.steps):
            return
        for cell in cells_along(record.smoothed):
            self._mark(cell, marks.SMOOTHED)
        for corner in record.smoothed:
            self._mark(cell_of(corner), marks.CORNER)

    def _chequer(self) -> None:
        """Darken every other open cell a little, so that large cells stand apart."""
        rows, columns = np.indices((self._down, self._across))
        is_odd = (rows + columns + self._view.left + self._view.top) % 2 == 1
        is_floor = self._shown(~self._subject.graph.walls.mask, False)
        darkened = self._enlarged(is_odd & is_floor)
        paper = self._frame.bg
        paper[darkened] -= (paper[darkened] >> 3) & 0x1F1F1F  # This is an eighth of each channel.

    def _draw_ledges(self) -> None:
        """Line the east and south edges of cells, where heights bar a step in either direction."""
        graph = self._subject.graph
        if graph.ground is None:
            return
        columns, rows = self._box
        for cell in self._cells_where(graph.ground.uneven.mask):
            x, y = cell
            if _is_barred(graph, cell, (x, y + 1)):
                left, top = self._view.place_of(cell)
                for column in range(columns):
                    if self._is_blank(left + column, top + rows - 1):
                        self._write(cell, marks.LEDGE_BELOW, marks.LEDGE.ink, (column, rows - 1))
            if _is_barred(graph, cell, (x + 1, y)):
                for row in range(rows):
                    self._write(cell, marks.LEDGE.glyph, marks.LEDGE.ink, (columns - 1, row))

    def _is_blank(self, column: int, row: int) -> bool:
        frame = self._frame
        return column < frame.columns and row < frame.rows and frame.glyph[row, column] == SPACE

    def _draw_cursor(self) -> None:
        cursor = self._subject.cursor
        if cursor is None:
            return
        column, row = self._view.place_of(cursor)
        # A box's last column is mostly blank, so the brackets hide little.
        for bracket, offset in (("[", -1), ("]", max(1, self._box[0] - 1))):
            for down in range(self._box[1]):
                self._frame.write(column + offset, row + down, bracket, marks.CURSOR_INK)


def _is_barred(graph: CellGraph, one: Cell, other: Cell) -> bool:
    """Return whether heights bar the step between two open cells, in either direction."""
    if not (graph.is_open(one) and graph.is_open(other)):
        return False
    return bool(graph.barrier(one, other) or graph.barrier(other, one))


def _figure(length: float | None) -> str:
    """Return a length in about four columns."""
    if length is None:
        return "?"
    return f"{length:.1f}" if length < 99.9 else f"{length:.0f}"
