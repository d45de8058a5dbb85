"""Draws the editor's map, at two columns to a cell, in the characters that a file uses."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.catalog.difficulty import DIFFICULTIES
from core.catalog.themes import PROPS
from core.geometry import Cell, cell_of
from core.level import MAX_SIDE, Area, Level
from core.render.image import colours
from core.render.image.frame import CLEAR, SEE_THROUGH, Cells, Frame
from core.render.maps.topdown import TERRAIN, arrow
from core.render.scene import looks
from core.space import tiles

CELL_COLUMNS = 2  # A terminal's cell is twice as tall as it is wide, so two make a square.
SCROLL_MARGIN = 2  # The map scrolls to keep this many cells between the cursor and the edge.

WALL_PAPER = 0x585468
FLOOR_PAPER = 0x221F2A
AREA_PAPER = 0x30284A
SELECTED_PAPER = 0x7A5A10
FAINT_INK = 0x6C687E
ENEMY_PAPER = colours.dim(colours.RED, 0.7)
WAITING_ENEMY_PAPER = colours.dim(colours.RED, 0.35)


class Look(NamedTuple):
    """How a cell is drawn."""

    text: str
    ink: int
    paper: int | None = None  # None keeps the background that is there.


def _tile_looks() -> dict[str, Look]:
    found = {tile: Look(f"{tile} ", colours.WHITE, WALL_PAPER) for tile in tiles.WALLS}
    for tile, (ink, paper) in TERRAIN.items():
        found[tile] = Look(tile * CELL_COLUMNS, ink, paper)
    for tile, key in tiles.LOCKS.items():
        found[tile] = Look(f"{tile} ", colours.INK, colours.KEY_COLOURS[key])
    return found | {
        tiles.WALL: Look("##", FAINT_INK, WALL_PAPER),
        tiles.FLOOR: Look(". ", FAINT_INK, FLOOR_PAPER),
        tiles.START: Look("@ ", colours.WHITE, FLOOR_PAPER),
        tiles.SLANT: Look("//", colours.WHITE, WALL_PAPER),
        tiles.DOOR: Look("D ", colours.INK, colours.AMBER),
        tiles.SECRET: Look("S ", colours.INK, colours.VIOLET),
        tiles.SWITCH: Look("T ", colours.INK, colours.CYAN),
        tiles.EXIT: Look("X ", colours.INK, colours.GREEN),
    }


TILE_LOOKS = _tile_looks()


def _tile_tables() -> tuple[Cells, Cells, Cells]:
    """Return the glyphs, inks and papers of a cell's two columns, by the code of its tile."""
    shape = (256, CELL_COLUMNS)
    glyphs = np.full(shape, ord(" "), np.uint32)
    inks = np.full(shape, colours.INK, np.uint32)
    papers = np.full(shape, colours.INK, np.uint32)
    for tile, look in TILE_LOOKS.items():
        glyphs[ord(tile)] = [ord(character) for character in look.text]
        inks[ord(tile)] = look.ink
        papers[ord(tile)] = look.paper or colours.INK
    return glyphs, inks, papers


_TILE_TABLES = _tile_tables()


def thing_looks(level: Level) -> list[tuple[Cell, Look]]:
    """Return how each prop, pickup and enemy is drawn, with those that go on top last."""
    found = []
    for prop in level.props:
        scenery = PROPS[prop.type]
        found.append((cell_of(prop.at), Look(scenery.glyph, colours.XTERM[scenery.colour])))
    for pickup in level.pickups:
        item = looks.PICKUPS[pickup.type]
        glyph = "K" if "key" in pickup.type else item.glyph
        found.append(
            (
                cell_of(pickup.at),
                Look(glyph + _difficulty_mark(pickup.on), colours.XTERM[item.colour]),
            )
        )
    for group in level.enemies:
        if group.at is None:
            continue
        face = level.types[group.type].faces[0]
        heading = " " if group.facing is None else arrow(np.radians(group.facing))
        paper = WAITING_ENEMY_PAPER if group.waiting else ENEMY_PAPER
        mark = _difficulty_mark(group.on) or heading
        found.append((cell_of(group.at), Look(face + mark, colours.WHITE, paper)))
    return found


def _difficulty_mark(on: tuple[str, ...]) -> str:
    """Return + for a thing that the harder difficulties add, - for one that they take away."""
    easiest, *_, hardest = DIFFICULTIES
    if not on or set(on) == set(DIFFICULTIES):
        return ""
    if (easiest in on) == (hardest in on):
        return "?"
    return "+" if hardest in on else "-"


@dataclass
class Viewport:
    """The part of the map that is shown."""

    left: int = 0
    top: int = 0
    size: tuple[int, int] = (0, 0)  # This is in the terminal's columns and rows.
    is_held: bool = False  # The mouse is dragging, and the map must not slide under it.

    def follow(self, cursor: Cell, size: tuple[int, int]) -> None:
        """Take a new size, and scroll just enough to show the cursor."""
        self.size = size
        margin = 0 if self.is_held else SCROLL_MARGIN
        self.left = _scrolled(self.left, size[0] // CELL_COLUMNS, cursor[0], margin)
        self.top = _scrolled(self.top, size[1], cursor[1], margin)

    def cell_at(self, column: int, row: int) -> Cell:
        return self.left + column // CELL_COLUMNS, self.top + row

    @property
    def area(self) -> Area:
        """The cells that are wholly shown."""
        right = self.left + self.size[0] // CELL_COLUMNS - 1
        bottom = self.top + self.size[1] - 1
        return Area((self.left, self.top), (right, bottom))


def _scrolled(start: int, length: int, cursor: int, margin: int) -> int:
    earliest = cursor + margin + 1 - length
    latest = cursor - margin
    return max(0, min(max(start, earliest), latest))


class MapDrawing:
    """A picture of the map. Each method draws over what the ones before it drew."""

    def __init__(self, viewport: Viewport, frame: Frame) -> None:
        self._viewport = viewport
        self._shown = viewport.area
        self.frame = frame

    @classmethod
    def of_tiles(cls, viewport: Viewport, rows: tuple[str, ...]) -> "MapDrawing":
        columns, height = viewport.size
        width = (columns + 1) // CELL_COLUMNS
        shown_rows = rows[viewport.top : viewport.top + height]
        parts = [row[viewport.left : viewport.left + width].ljust(width) for row in shown_rows]
        codes = np.frombuffer("".join(parts).ljust(width * height).encode(), np.uint8)
        planes = [table[codes].reshape(height, -1) for table in _TILE_TABLES]
        glyphs, inks, papers = (plane[:, :columns].copy() for plane in planes)
        return cls(viewport, Frame(glyphs, inks, papers))

    @classmethod
    def clear(cls, viewport: Viewport) -> "MapDrawing":
        """Return a see-through drawing, which can be kept and given to `layer` many times."""
        frame = Frame.blank(*viewport.size)
        frame.glyph[:] = CLEAR
        frame.bg[:] = SEE_THROUGH
        return cls(viewport, frame)

    def layer(self, other: "MapDrawing") -> None:
        """Draw whatever was drawn on a see-through drawing of the same viewport."""
        top = other.frame
        has_text = top.glyph != CLEAR
        if self.frame.clusters:
            # An area's name may have wide characters, and writing never leaves half of one.
            for row, column in np.argwhere(has_text).tolist():
                self.frame.write(column, row, " ", colours.INK, None)
        np.copyto(self.frame.glyph, top.glyph, where=has_text)
        np.copyto(self.frame.fg, top.fg, where=has_text)
        np.copyto(self.frame.bg, top.bg, where=top.bg != SEE_THROUGH)
        self.frame.clusters.update(top.clusters)

    def write(self, cell: Cell, look: Look) -> None:
        """Draw from a cell's left column."""
        self._write(cell, look, 0)

    def badge(self, cell: Cell, look: Look) -> None:
        """Draw from a cell's right column, so that its tile or its thing still shows."""
        self._write(cell, look, 1)

    def _write(self, cell: Cell, look: Look, offset: int) -> None:
        if self._shown.holds(cell):
            column = CELL_COLUMNS * (cell[0] - self._viewport.left) + offset
            row = cell[1] - self._viewport.top
            self.frame.write(column, row, look.text, look.ink, look.paper)

    def _slices(self, area: Area) -> tuple[slice, slice]:
        """Return the rows and the columns of the frame that an area covers."""
        xs, ys = area.spans
        first_row = max(0, ys.start - self._viewport.top)
        end_row = max(0, ys.stop - self._viewport.top)
        first_column = CELL_COLUMNS * max(0, xs.start - self._viewport.left)
        end_column = CELL_COLUMNS * max(0, xs.stop - self._viewport.left)
        return slice(first_row, end_row), slice(first_column, end_column)

    def areas(self, areas: Iterable[Area]) -> None:
        """Tint each area's floor, mark two of its corners, and write its name."""
        for area in areas:
            paper = self.frame.bg[self._slices(area)]
            paper[paper == FLOOR_PAPER] = AREA_PAPER
            xs, ys = area.spans
            room_for_name = max(0, CELL_COLUMNS * len(xs) - 3)  # The corners take three columns.
            name = (area.name or "")[:room_for_name]
            self.badge((xs[-1], ys[-1]), Look("┘", colours.VIOLET))
            self.badge((xs[0], ys[0]), Look("┌" + name, colours.VIOLET))

    def marks(self, marks: Mapping[Cell, tuple[str, int]]) -> None:
        """Give cells a background, and a character beside their own."""
        for cell, (glyph, paper) in marks.items():
            self.frame.bg[self._slices(Area(cell, cell))] = paper
            self.badge(cell, Look(glyph, colours.WHITE))

    def link(self, start: Cell, end: Cell) -> None:
        """Draw a dotted line that ends in an arrowhead."""
        across = end[0] - start[0]
        down = end[1] - start[1]
        steps = max(abs(across), abs(down))
        for step in range(1, min(steps, MAX_SIDE)):
            x = round(start[0] + across * step / steps)
            y = round(start[1] + down * step / steps)
            self.badge((x, y), Look("•", colours.CYAN))
        self.badge(end, Look("◂", colours.CYAN, colours.INK))

    def selection(self, box: Area) -> None:
        self.frame.bg[self._slices(box)] = SELECTED_PAPER
        xs, ys = box.spans
        for x in (xs[0], xs[-1]):
            for y in (ys[0], ys[-1]):
                self.badge((x, y), Look("+", colours.WHITE))

    def cursor(self, cell: Cell, facing: float) -> None:
        place = self._slices(Area(cell, cell))
        self.frame.bg[place] = colours.WHITE
        self.frame.fg[place] = colours.INK
        self.badge(cell, Look(arrow(facing), colours.INK))
