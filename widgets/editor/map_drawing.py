"""The editor's map: two columns to a cell, drawn in the characters that a file uses."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from core.catalog.themes import PROPS
from core.geometry import Cell, cell_of
from core.level import Area, Level
from core.render.image import colours
from core.render.image.frame import Frame
from core.render.maps.topdown import TERRAIN, arrow
from core.render.scene import looks
from core.space import tiles

MARGIN = 2  # cells that it keeps between the cursor and the edge
WALL, FLOOR, AREA, SELECTED = 0x585468, 0x221F2A, 0x30284A, 0x7A5A10
# Each tile's two characters, ink and paper.
STYLES: dict[str, tuple[str, int, int]] = {
    **{tile: (f"{tile} ", colours.WHITE, WALL) for tile in tiles.WALLS},
    **{tile: (tile * 2, *look) for tile, look in TERRAIN.items()},
    **{
        tile: (f"{tile} ", colours.INK, colours.KEY_COLOURS[key])
        for tile, key in tiles.LOCKS.items()
    },
    tiles.WALL: ("##", 0x6C687E, WALL),
    tiles.FLOOR: (". ", 0x6C687E, FLOOR),
    tiles.START: ("@ ", colours.WHITE, FLOOR),
    tiles.DOOR: ("D ", colours.INK, colours.AMBER),
    tiles.SECRET: ("S ", colours.INK, colours.VIOLET),
    tiles.SWITCH: ("T ", colours.INK, colours.CYAN),
    tiles.EXIT: ("X ", colours.INK, colours.GREEN),
}
_TABLE = np.tile(np.array([32, 32, colours.INK, colours.INK], np.uint32), (256, 1))
for _tile, (_text, _ink, _paper) in STYLES.items():
    _TABLE[ord(_tile)] = *map(ord, _text), _ink, _paper


@dataclass
class Viewport:
    """The part of the map that is shown."""

    left: int = 0
    top: int = 0
    columns: int = 0  # of cells
    rows: int = 0
    is_held: bool = False  # by the mouse, under which it must not slide

    def follow(self, cursor: Cell, size: tuple[int, int]) -> None:
        self.columns, self.rows = size[0] // 2, size[1]
        (x, y), margin = cursor, 0 if self.is_held else MARGIN
        self.left = max(0, min(max(self.left, x + margin + 1 - self.columns), x - margin))
        self.top = max(0, min(max(self.top, y + margin + 1 - self.rows), y - margin))

    def cell_at(self, column: int, row: int) -> Cell:
        return self.left + column // 2, self.top + row

    @property
    def area(self) -> Area:
        return Area((self.left, self.top), (self.left + self.columns - 1, self.top + self.rows - 1))


class MapDrawing:
    """Each method draws over the one before."""

    def __init__(self, level: Level, window: Viewport, size: tuple[int, int]) -> None:
        self._level, self._window, self._area = level, window, window.area
        shown = level.rows[window.top : window.top + size[1]]
        width = (size[0] + 1) // 2
        rows = [row[window.left : window.left + width] for row in shown]
        text = "".join(row.ljust(width) for row in rows).ljust(width * size[1])
        looked_up = _TABLE[np.frombuffer(text.encode(), np.uint8).reshape(size[1], width)]
        glyph = looked_up[..., :2].reshape(size[1], -1)
        ink, paper = (looked_up[..., plane].repeat(2, axis=1) for plane in (2, 3))
        glyph, ink, paper = (plane[:, : size[0]].copy() for plane in (glyph, ink, paper))
        self.frame = Frame(glyph, ink, paper)

    def write(
        self, cell: Cell, text: str, ink: int, paper: int | None = None, side: int = 0
    ) -> None:
        if self._area.holds(cell):
            self.frame.write(
                2 * (cell[0] - self._window.left) + side,
                cell[1] - self._window.top,
                text,
                ink,
                paper,
            )

    def _box(self, area: Area) -> tuple[slice, slice]:
        (xs, ys), left, top = area.spans, self._window.left, self._window.top
        rows = slice(max(0, ys.start - top), max(0, ys.stop - top))
        return rows, slice(2 * max(0, xs.start - left), 2 * max(0, xs.stop - left))

    def areas(self) -> None:
        for area in self._level.areas:
            paper, (xs, ys) = self.frame.bg[self._box(area)], area.spans
            paper[paper == FLOOR] = AREA
            corners = {
                (xs[-1], ys[-1]): "┘",
                (xs[0], ys[0]): "┌" + (area.name or "")[: 2 * len(xs) - 3],
            }
            for cell, text in corners.items():
                self.write(cell, text, colours.VIOLET, side=1)

    def marks(self, marks: Mapping[Cell, tuple[str, int]]) -> None:
        for cell, (glyph, paper) in marks.items():
            self.frame.bg[self._box(Area(cell, cell))] = paper
            self.write(cell, glyph, colours.WHITE, side=1)

    def links(self, links: Iterable[tuple[Cell, Cell]]) -> None:
        for (x0, y0), (x1, y1) in links:
            steps = max(abs(x1 - x0), abs(y1 - y0))
            for step in range(1, min(steps, 256)):
                cell = round(x0 + (x1 - x0) * step / steps), round(y0 + (y1 - y0) * step / steps)
                self.write(cell, "•", colours.CYAN, side=1)
            self.write((x1, y1), "◂", colours.CYAN, colours.INK, side=1)

    def things(self) -> None:
        level = self._level
        for prop in level.props:
            self.write(
                cell_of(prop.at), PROPS[prop.type].glyph, colours.XTERM[PROPS[prop.type].colour]
            )
        for pickup in level.pickups:
            look = looks.PICKUPS[pickup.type]
            self.write(
                cell_of(pickup.at),
                "K" if "key" in pickup.type else look.glyph,
                colours.XTERM[look.colour],
            )
        for group in level.enemies:
            if group.at:
                turned = " " if group.facing is None else arrow(np.radians(group.facing))
                paper = colours.dim(colours.RED, 0.35 if group.waiting else 0.7)
                self.write(
                    cell_of(group.at),
                    level.types[group.type].faces[0] + turned,
                    colours.WHITE,
                    paper,
                )

    def selection(self, box: Area) -> None:
        self.frame.bg[self._box(box)], (xs, ys) = SELECTED, box.spans
        for cell in ((x, y) for x in (xs[0], xs[-1]) for y in (ys[0], ys[-1])):
            self.write(cell, "+", colours.WHITE, side=1)

    def cursor(self, cell: Cell, facing: float) -> None:
        box = self._box(Area(cell, cell))
        self.frame.bg[box], self.frame.fg[box] = colours.WHITE, colours.INK
        self.write(cell, arrow(facing), colours.INK, side=1)
