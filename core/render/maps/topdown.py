"""The level from above: the ground and the things that every map is drawn on."""

import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from core.geometry import Cell, Point
from core.play.goals import exit_obstacle
from core.render.image import colours
from core.render.image.frame import Frame, Raster
from core.render.image.pixels import FOCUS, Mask, resampled
from core.render.maps import heights
from core.render.maps.heights import Places
from core.render.maps.symbols import Symbol
from core.render.scene import looks
from core.space import tiles
from core.world import World

WALL = 0x76728A
FLOOR = heights.LOWEST_FLOOR
ARROWS = "→↘↓↙←↖↑↗"
MOST_ZOOM = 8
FIXTURES = {
    tiles.DOOR: Symbol("+", "door", colours.INK, colours.AMBER),
    tiles.SWITCH: Symbol("T", "switch", colours.INK, colours.CYAN),
    **{
        tile: Symbol(tile, f"{key} lock", colours.INK, colours.KEY_COLOURS[key])
        for tile, key in tiles.LOCKS.items()
    },
}
OPEN_EXIT = Symbol("X", "exit", colours.INK, colours.GREEN)
POST = Symbol("o", "obstacle", colours.GREY)
KEG = Symbol("Ø", "keg", colours.AMBER)
TELEPORTER = Symbol("◊", "teleporter", colours.VIOLET)

# Each is drawn as its own character, in this ink on this paper.
TERRAIN = {
    tiles.GRATE: (colours.WHITE, FLOOR),
    tiles.PIT: (colours.GREY, 0x000000),
    tiles.LIQUID: (colours.YELLOW, 0x8A4A10),
    tiles.WATER: (0x9CC8F0, 0x1C3860),
    tiles.WINDOW: (colours.CYAN, FLOOR),
}
TERRAIN_NAMES = {
    tiles.GRATE: "grate",
    tiles.PIT: "pit",
    tiles.LIQUID: "burns",
    tiles.WATER: "water",
    tiles.WINDOW: "window",
}

# A cell's kind is one of these, or else counts on from FIRST_TERRAIN in the order of TERRAIN.
UNKNOWN_KIND = 0
FLOOR_KIND = 1
WALL_KIND = 2
FIRST_TERRAIN = 3
_KIND_OF_TILE = np.full(256, FLOOR_KIND, np.uint8)
_KIND_OF_TILE[[*map(ord, TERRAIN)]] = range(FIRST_TERRAIN, FIRST_TERRAIN + len(TERRAIN))
_PAPERS = [colours.INK, FLOOR, WALL, *(paper for _, paper in TERRAIN.values())]
_PAPER_OF_KIND = np.array(_PAPERS, np.uint32) | FOCUS

Kinds = NDArray[np.uint8]
Things = dict[tuple[int, int], Symbol]  # Each is kept under its column and row.


def arrow(angle: float) -> str:
    """Return the arrow for an angle, where 0 points right and a quarter turn points down."""
    return ARROWS[round(angle / (math.tau / 8)) % 8]


class MapView(Struct, frozen=True):
    """Which part of the level a map shows. A dot is one column wide and half a row tall."""

    raster: Raster
    zoom: int  # dots to a unit
    left: int  # in dots
    top: int

    @classmethod
    def of(cls, world: World, raster: Raster, focus: Point, least_zoom: int) -> "MapView":
        """Show the whole level if it fits at `least_zoom`, and otherwise the part round a point."""
        width, height = world.grid.walls.width, world.grid.walls.height
        dots_down = 2 * raster.rows
        zoom = max(least_zoom, min(MOST_ZOOM, raster.columns // width, dots_down // height))
        left = _start_of_view(width * zoom, raster.columns, focus[0] * zoom)
        top = _start_of_view(height * zoom, dots_down, focus[1] * zoom)
        return cls(raster, zoom, left, top - top % 2)  # It starts at the top of a row.

    def cell(self, point: Point) -> tuple[int, int]:
        """Return the column and row that a point falls in."""
        x, y = point[0] * self.zoom - self.left, point[1] * self.zoom - self.top
        return math.floor(x), math.floor(y / 2)

    def point(self, column: int, row: int) -> Point:
        """Return the point that is in the middle of a column and row."""
        return (column + 0.5 + self.left) / self.zoom, (2 * row + 1 + self.top) / self.zoom

    def shows(self, point: Point, margin: float = 0) -> bool:
        """Return whether a point is in view, or within this many cells of the view's edge."""
        beyond = margin * self.zoom
        x = point[0] * self.zoom - self.left
        y = point[1] * self.zoom - self.top
        is_across = -beyond <= x < self.raster.columns + beyond
        return is_across and -beyond <= y < 2 * self.raster.rows + beyond

    def overlaps(self, xs: range, ys: range) -> bool:
        """Return whether a box of the level's cells is in view, or nearly."""
        middle = (xs.start + xs.stop) / 2, (ys.start + ys.stop) / 2
        return self.shows(middle, margin=max(len(xs), len(ys)) / 2)

    def mark(self, frame: Frame, at: Point, text: str, fg: int, bg: int | None = None) -> bool:
        """Write a text from a point, on `bg` or on what is there. Return whether any is in view."""
        column, row = self.cell(at)
        if not (0 <= row < self.raster.rows and -len(text) < column < self.raster.columns):
            return False
        if len(text) > 1:
            frame.write(column, row, text, fg, bg)
            return True
        # A map has scores of single narrow characters, and this is far quicker than `write`.
        frame.glyph[row, column] = ord(text)
        frame.fg[row, column] = fg
        if bg is not None:
            frame.bg[row, column] = bg
        return True


class GroundPicture(NamedTuple):
    """A map with nothing on it yet."""

    frame: Frame
    is_open: Mask  # This says, for each dot, whether it is known and is no wall.
    legend: list[Symbol]


def _start_of_view(length: int, room: int, focus: float) -> int:
    """Return the first dot to show, along one side of a level that is this many dots long."""
    overflow = length - room
    if overflow <= 0:
        return overflow // 2
    return min(overflow, max(0, int(focus - room / 2)))


def draw_things(frame: Frame, world: World, view: MapView, known: Mask) -> Things:
    """Mark doors, furniture and pickups, and return those that are in view."""
    things = {}
    for at, symbol in _things(world, known):
        is_known = known[int(at[1]), int(at[0])]
        if is_known and view.mark(frame, at, symbol.sample, symbol.colour, symbol.paper):
            things[view.cell(at)] = symbol
    return things


def still_showing(frame: Frame, things: Things) -> list[Symbol]:
    """Return a symbol for each kind of thing that has not been covered since it was drawn."""
    showing = (
        symbol
        for (column, row), symbol in things.items()
        if frame.glyph[row, column] == ord(symbol.sample)
    )
    return list(dict.fromkeys(showing))


def _things(world: World, known: Mask) -> Iterator[tuple[Point, Symbol]]:
    shut = known & world.grid.walls.mask & world.grid.where("".join(FIXTURES) + tiles.EXIT)
    for y, x in np.argwhere(shut).tolist():
        symbol = FIXTURES.get(world.grid.rows[y][x])
        yield (x + 0.5, y + 0.5), symbol or _exit_symbol(world)
    yield from _furniture(world)
    for pickup in world.pickups:
        yield pickup.at, _pickup_symbol(pickup.type)


def _exit_symbol(world: World) -> Symbol:
    if exit_obstacle(world) is None:
        return OPEN_EXIT
    return Symbol("X", "sealed exit", colours.INK, colours.of_seal(world.level.exit))


@cache
def _pickup_symbol(kind: str) -> Symbol:
    look = looks.PICKUPS[kind]
    glyph = "K" if kind.endswith("_key") else look.glyph
    return Symbol(glyph, kind.replace("_", " "), colours.XTERM[look.colour])


def known_cells(world: World, *, reveal: bool) -> Mask:
    """Return the explored cells or, with `reveal`, all but the solid rock between rooms."""
    walls = world.grid.walls.mask
    if not reveal:
        return np.frombuffer(world.explored, np.uint8).reshape(walls.shape) > 0
    is_open = np.pad(~walls, 1)
    open_in_column = is_open[:-2] | is_open[1:-1] | is_open[2:]
    near_open: Mask = open_in_column[:, :-2] | open_in_column[:, 1:-1] | open_in_column[:, 2:]
    return near_open


def _kinds_under(world: World, view: MapView, dots: Places, known: Mask) -> Kinds:
    """Return the kind of the cell under each dot."""
    walls = world.grid.walls
    # A border of unknown cells stands for everything beyond the map's edge.
    kinds = np.full((walls.height + 2, walls.width + 2), UNKNOWN_KIND, np.uint8)
    own = np.where(walls.mask, np.uint8(WALL_KIND), _KIND_OF_TILE.take(world.grid.codes))
    np.copyto(kinds[1:-1, 1:-1], own, where=known)
    under = Places(dots.xs + 1, dots.ys + 1).of(kinds)
    for (x, y), (east, south) in world.ground.relief.slants.items():
        if known[y, x] and view.shows((x, y), margin=1):
            _cut_corner(under, view, (x, y), (east, south))
    return under


def _cut_corner(kinds: Kinds, view: MapView, cell: Cell, corner: Cell) -> None:
    """Make wall of the dots in the solid half of a slant."""
    rows, columns = kinds.shape
    middle = (view.zoom - 1) / 2
    left, top = cell[0] * view.zoom - view.left, cell[1] * view.zoom - view.top
    for y in range(max(0, top), min(rows, top + view.zoom)):
        for x in range(max(0, left), min(columns, left + view.zoom)):
            if (x - left - middle) * corner[0] + (y - top - middle) * corner[1] >= 0:
                kinds[y, x] = WALL_KIND


def draw_ground(world: World, view: MapView, known: Mask, *, as_text: bool) -> GroundPicture:
    """Draw walls, floors and heights. `as_text` is for terminals without half blocks or colour."""
    legend = []
    raster = view.raster
    ground = world.ground
    dots = Places(
        xs=(np.arange(raster.columns) + view.left) // view.zoom,
        ys=(np.arange(2 * raster.rows) + view.top) // view.zoom,
    )
    kinds = _kinds_under(world, view, dots, known)
    upper = kinds[::2]
    lower = kinds[1::2]
    if as_text:
        frame = Frame.blank(raster.columns, raster.rows)
        frame.glyph[(upper == WALL_KIND) | (lower == WALL_KIND)] = ord("#")
        frame.fg[:] = WALL
    else:
        pixels = _PAPER_OF_KIND.take(kinds)
        if ground.has_heights:
            floors = dots.of(heights.floor_colours(ground)) | FOCUS
            np.copyto(pixels, floors, where=kinds == FLOOR_KIND)
        frame = Frame.over(resampled(pixels, raster.height, raster.width), raster)
    if ground.has_heights:
        is_floor = (upper == FLOOR_KIND) & (lower == FLOOR_KIND)
        legend += heights.draw_edges(frame, ground, Places(dots.xs, dots.ys[::2]), is_floor)
    for kind, (tile, (ink, paper)) in enumerate(TERRAIN.items(), FIRST_TERRAIN):
        here = upper == kind
        if not here.any():
            continue
        if view.zoom > 1:
            here &= lower == kind
        frame.glyph[here] = ord(tile)
        frame.fg[here] = ink
        if as_text:
            frame.bg[here] = paper
        if here.any():
            legend.append(Symbol(tile, TERRAIN_NAMES[tile], ink, paper))
    return GroundPicture(frame, (kinds != UNKNOWN_KIND) & (kinds != WALL_KIND), legend)


def _furniture(world: World) -> Iterator[tuple[Point, Symbol]]:
    """Yield the place and symbol of each solid prop, keg and teleporter."""
    for posts in world.posts.values():
        for at in posts:
            yield at, POST
    for keg in world.kegs:
        yield keg.at, KEG
    for area in world.level.pads:
        ys, xs = world.level.mask_of(area).nonzero()
        if xs.size:
            yield (xs.mean() + 0.5, ys.mean() + 0.5), TELEPORTER


def mark_player(frame: Frame, world: World, view: MapView) -> list[Symbol]:
    """Mark the player, and return their symbol if they are in view."""
    you = Symbol(arrow(world.player.angle), "you", colours.INK, colours.WHITE)
    return [you] if view.mark(frame, world.player.at, you.sample, you.colour, you.paper) else []
