"""Draws a level from above, with its heights, and lays damage and deaths over it."""

import math
from collections.abc import Iterable, Iterator, Mapping

from PIL import Image, ImageDraw

from app.trials.picture import style
from app.trials.picture.style import Colour, blend
from core.geometry import EPSILON, SIDES, Cell, Point, cell_of, centre_of
from core.level import Level
from core.level_ground import relief_of
from core.space import tiles
from core.space.ground import CLIMB

OVERSAMPLING = 2  # Pillow's shapes have hard edges, so they are drawn this much larger, and shrunk.
WALL_EDGE = (196, 202, 216)
LEDGE = (14, 15, 20)
LIFT = (230, 230, 160)
DOOR = (170, 132, 84)
GLASS = (150, 214, 230)
LIQUID = (74, 112, 40)
WATER = (44, 82, 124)
PIT = (4, 4, 6)
SWITCH = (200, 120, 220)
DOOR_COLOURS = {tiles.DOOR: DOOR, "B": (70, 130, 255), "R": (240, 60, 70), "Y": (236, 214, 50)}
TILE_COLOURS = {
    tiles.EXIT: style.GREEN,
    tiles.SWITCH: SWITCH,
    tiles.LIQUID: LIQUID,
    tiles.WATER: WATER,
    tiles.PIT: PIT,
}
BARRED = tiles.GRATE + tiles.WINDOW


class FloorPlan:
    """Draws one level as often as it is asked to, at a given number of pixels to a cell."""

    def __init__(self, level: Level, cell_size: int) -> None:
        self._level = level
        self._relief = relief_of(level)
        self._scale = cell_size * OVERSAMPLING
        self._line = max(2, min(6, self._scale // 12))
        opening = level.cells_that_open()
        self.doors = {(x, y): level.rows[y][x] for x, y in level.cells(tiles.DOORS)}
        # A wall that a switch or a trigger opens, or a secret one, is drawn as a plain door.
        gates = (set(level.cells(tiles.WALLS)) & opening) | set(level.cells(tiles.SECRET))
        self.doors |= dict.fromkeys(sorted(gates), tiles.DOOR)
        self._open = set(level.cells(tiles.ALL)) - (set(level.cells(tiles.WALLS)) - opening)
        self._ground = {cell for cell in self._open if not self._relief.fixed_walls[cell[::-1]]}
        heights = [self._height(cell) for cell in self._ground]
        self.lowest = min(heights)
        self.highest = max(heights)
        self.width = len(level.rows[0]) * cell_size
        self.height = len(level.rows) * cell_size
        self.has_ledges = False  # Drawing the lines finds this out.
        self._floors = self._draw_floors()
        self._lines = self._draw_lines()

    def draw(
        self, damage: Mapping[Cell, float], deaths: Iterable[tuple[Point, int]]
    ) -> Image.Image:
        """Return the map. `damage` is from 0 to 1, and a death has its killer's mark."""
        image = self._floors.copy()
        pen = ImageDraw.Draw(image)
        inset = 0.06 if self._scale >= 16 else 0  # Where there is room, the floor shows round it.
        for cell, share in damage.items():
            pen.rectangle(self._box(cell, inset), style.damage_colour(share))
        image.paste(self._lines, mask=self._lines)
        radius = max(5, min(11, self._scale * 0.16))
        for at, killer in _spread(deaths, 1.7 * radius / self._scale):
            style.draw_mark(pen, self._pixel(at), radius, killer)
        return image.reduce(OVERSAMPLING)

    def shade(self, height: float) -> Colour:
        """Return the colour of a floor at a height."""
        span = max(self.highest - self.lowest, 1.0)  # A slight rise is drawn as slight.
        return blend(style.HEIGHT_RAMP, (height - self.lowest) / span)

    def _draw_floors(self) -> Image.Image:
        rows = self._level.rows
        image = Image.new("RGB", (len(rows[0]) * self._scale, len(rows) * self._scale), style.CARD)
        pen = ImageDraw.Draw(image)
        shades = {height: self.shade(height) for height in set(map(self._height, self._open))}
        for x, y in self._open:
            colour = TILE_COLOURS.get(rows[y][x], shades[self._height((x, y))])
            pen.rectangle(self._box((x, y)), colour)
        return image

    def _draw_lines(self) -> Image.Image:
        """Draw, on clear film, what must show through the damage."""
        image = Image.new("RGBA", self._floors.size)
        pen = ImageDraw.Draw(image)
        for cell in sorted(self._ground):
            self._draw_steps(pen, cell)
        for cell in sorted(self._open):
            for side in SIDES:
                if _beside(cell, side) not in self._open and cell not in self._relief.slants:
                    pen.line(self._edge(cell, side), WALL_EDGE, self._line)
        for cell, corner in self._relief.slants.items():
            self._draw_slant(pen, cell, corner)
        for cell, tile in self.doors.items():
            self._draw_door(pen, cell, DOOR_COLOURS[tile])
        for cell in self._level.cells(BARRED):
            draw_cross(pen, self._box(cell, 0.15))
        for lift in self._level.lifts:
            for cell in lift.at:
                pen.rectangle(self._box(cell, 0.2), outline=LIFT, width=self._line)
        x, y = self._pixel(self._level.start)
        reach = max(8, self._scale * 0.3)
        ring = (x - reach, y - reach, x + reach, y + reach)
        pen.ellipse(ring, outline=style.GREEN, width=max(3, round(reach / 3)))
        return image

    def _draw_steps(self, pen: ImageDraw.ImageDraw, cell: Cell) -> None:
        """Draw a fine line where the floor steps down, and a heavy one where it falls further."""
        for side in SIDES:
            other = _beside(cell, side)
            fall = self._height(cell) - self._height(other) if other in self._ground else 0
            if fall > CLIMB + EPSILON:
                self.has_ledges = True
                pen.line(self._edge(cell, side), LEDGE, 2 * self._line)
            elif fall > EPSILON:
                pen.line(self._edge(cell, side), (*LEDGE, 130), max(1, self._line // 2))

    def _draw_door(self, pen: ImageDraw.ImageDraw, cell: Cell, colour: Colour) -> None:
        """Draw a bar across the way through, so that a door never passes for a cell of damage."""
        x, y = cell
        sides = ((x - 1, y), (x + 1, y))
        if all(side in self._open and side not in self.doors for side in sides):
            ends = [self._pixel((x + 0.5, y)), self._pixel((x + 0.5, y + 1))]
        else:
            ends = [self._pixel((x, y + 0.5)), self._pixel((x + 1, y + 0.5))]
        pen.line(ends, colour, max(2, self._scale // 3))

    def _draw_slant(self, pen: ImageDraw.ImageDraw, cell: Cell, corner: Cell) -> None:
        x, y = centre_of(cell)
        dx = corner[0] / 2
        dy = corner[1] / 2
        ends = [self._pixel((x - dx, y + dy)), self._pixel((x + dx, y - dy))]
        pen.polygon([*ends, self._pixel((x + dx, y + dy))], style.CARD)
        pen.line(ends, WALL_EDGE, self._line)

    def _height(self, cell: Cell) -> float:
        x, y = cell
        return float(self._relief.floor[y, x])

    def _pixel(self, point: Point) -> Point:
        return point[0] * self._scale, point[1] * self._scale

    def _box(self, cell: Cell, inset: float = 0) -> tuple[float, float, float, float]:
        x, y = cell
        left, top = self._pixel((x + inset, y + inset))
        right, bottom = self._pixel((x + 1 - inset, y + 1 - inset))
        return left, top, right - 1, bottom - 1

    def _edge(self, cell: Cell, side: Cell) -> list[Point]:
        """Return the two ends of one side of a cell."""
        x, y = centre_of(cell)
        dx = side[0] / 2
        dy = side[1] / 2
        return [self._pixel((x + dx - dy, y + dy - dx)), self._pixel((x + dx + dy, y + dy + dx))]


def draw_cross(pen: ImageDraw.ImageDraw, box: tuple[float, float, float, float]) -> None:
    left, top, right, bottom = box
    pen.line((left, top, right, bottom), GLASS, 2)
    pen.line((left, bottom, right, top), GLASS, 2)


def _beside(cell: Cell, side: Cell) -> Cell:
    return cell[0] + side[0], cell[1] + side[1]


def _spread(deaths: Iterable[tuple[Point, int]], gap: float) -> Iterator[tuple[Point, int]]:
    """Move apart the deaths in one cell, which would hide each other, but keep them in it."""
    by_cell: dict[Cell, list[tuple[Point, int]]] = {}
    for at, killer in deaths:
        by_cell.setdefault(cell_of(at), []).append((at, killer))
    golden_angle = math.pi * (3 - math.sqrt(5))  # A sunflower packs its seeds evenly by this turn.
    for cell, group in by_cell.items():
        if len(group) == 1:
            yield group[0]
            continue
        x, y = centre_of(cell)
        reach = min(0.5, 0.8 * gap * math.sqrt(len(group)))
        for number, (_, killer) in enumerate(group):
            distance = reach * math.sqrt((number + 0.5) / len(group))
            turn = number * golden_angle
            yield (x + distance * math.cos(turn), y + distance * math.sin(turn)), killer
