"""The level from above: the player's map, and the ground under the debugger's layers."""

import math
from collections.abc import Iterator

import numpy as np
from msgspec import Struct

from core.ballistics.sight import in_players_sight
from core.geometry import Point, cell_of
from core.play.goals import exit_obstacle
from core.render.image import colours
from core.render.image.frame import Frame, Raster
from core.render.image.pixels import FOCUS, resampled
from core.render.scene import looks
from core.space import tiles
from core.world import World

WALL, FLOOR = 0x76728A, 0x26232E
ARROWS = "→↘↓↙←↖↑↗"
MOST_ZOOM = 8
FIXTURES = {
    tiles.DOOR: ("+", colours.AMBER),
    tiles.SWITCH: ("T", colours.CYAN),
    **{tile: (tile, colours.KEY_COLOURS[key]) for tile, key in tiles.LOCKS.items()},
}

# Each is drawn as its own character, in this ink on this paper.
TERRAIN = {
    tiles.GRATE: (colours.WHITE, FLOOR),
    tiles.PIT: (colours.GREY, 0x000000),
    tiles.LIQUID: (colours.YELLOW, 0x8A4A10),
    tiles.WATER: (0x9CC8F0, 0x1C3860),
}
_KINDS = np.ones(256, np.intp)
_KINDS[[*map(ord, TERRAIN)]] = range(3, 3 + len(TERRAIN))


def arrow(angle: float) -> str:
    """0 points right, and a quarter turn down."""
    return ARROWS[round(angle / (math.tau / 8)) % 8]


class MapView(Struct, frozen=True):
    raster: Raster
    zoom: int  # columns, or half rows, to a unit
    left: int  # likewise
    top: int

    @classmethod
    def of(cls, world: World, raster: Raster, focus: Point, least_zoom: int) -> "MapView":
        """The whole level if it fits at `least_zoom`, and otherwise the part round the focus."""
        sides, room = (
            (world.grid.walls.width, world.grid.walls.height),
            (raster.columns, 2 * raster.rows),
        )
        zoom = max(least_zoom, min(MOST_ZOOM, room[0] // sides[0], room[1] // sides[1]))
        corner = []
        for side, space, centre in zip(sides, room, focus, strict=True):
            spare = side * zoom - space
            start = spare // 2 if spare <= 0 else min(spare, max(0, int(centre * zoom - space / 2)))
            corner.append(start)
        return cls(raster, zoom, corner[0], corner[1] & ~1)

    def cell(self, point: Point) -> tuple[int, int]:
        """The column and row that a point falls in."""
        x, y = point[0] * self.zoom - self.left, point[1] * self.zoom - self.top
        return math.floor(x), math.floor(y / 2)

    def point(self, column: int, row: int) -> Point:
        return (column + 0.5 + self.left) / self.zoom, (2 * row + 1 + self.top) / self.zoom

    def mark(self, frame: Frame, at: Point, text: str, fg: int, bg: int = FLOOR) -> None:
        frame.write(*self.cell(at), text, fg, bg)


def draw_map(world: World, view: MapView, *, reveal: bool, as_text: bool) -> Frame:
    """`as_text` draws walls as characters, for terminals without half blocks or colour."""
    walls = world.grid.walls
    known = np.frombuffer(world.explored, np.uint8).reshape(walls.mask.shape) > 0
    if reveal:  # but not the solid rock between rooms
        is_open = np.pad(~walls.mask, 1)
        beside = is_open[:-2] | is_open[1:-1] | is_open[2:]
        known = beside[:, :-2] | beside[:, 1:-1] | beside[:, 2:]
    kinds = np.zeros((walls.height + 2, walls.width + 2), np.intp)
    kinds[1:-1, 1:-1] = known * np.where(walls.mask, 2, _KINDS[world.grid.codes])
    ys = (np.arange(2 * view.raster.rows) + view.top) // view.zoom + 1
    xs = (np.arange(view.raster.columns) + view.left) // view.zoom + 1
    kinds = kinds.take(ys, 0, mode="clip").take(xs, 1, mode="clip")
    paints = [colours.INK, FLOOR, WALL, *(paper for _, paper in TERRAIN.values())]
    if as_text:
        frame = Frame.blank(view.raster.columns, view.raster.rows)
        frame.glyph[(kinds[::2] == 2) | (kinds[1::2] == 2)] = ord("#")
        frame.fg[:] = WALL
    else:
        pixels = (np.array(paints, np.uint32) | FOCUS).take(kinds)
        frame = Frame.over(resampled(pixels, view.raster.height, view.raster.width), view.raster)
    for kind, (tile, (ink, paper)) in enumerate(TERRAIN.items(), 3) if kinds.max() > 2 else ():
        here = (kinds[::2] == kind) & ((kinds[1::2] == kind) | (view.zoom == 1))
        frame.glyph[here], frame.fg[here], frame.bg[here] = ord(tile), ink, paper

    for at, glyph, colour in (
        _furniture(world) if world.level.triggers or world.grid.cluttered else ()
    ):
        if known[int(at[1]), int(at[0])]:
            view.mark(frame, at, glyph, colour)
    exit_look = ("X", colours.RED if exit_obstacle(world) else colours.GREEN)
    shut = known & walls.mask & world.grid.where("".join(FIXTURES) + tiles.EXIT)
    for y, x in np.argwhere(shut).tolist():
        glyph, colour = FIXTURES.get(world.grid.rows[y][x], exit_look)
        view.mark(frame, (x + 0.5, y + 0.5), glyph, colours.INK, colour)
    for pickup in world.pickups:
        x, y = cell_of(pickup.at)
        if known[y, x]:
            look = looks.PICKUPS[pickup.type]
            glyph = "K" if pickup.type.endswith("_key") else look.glyph
            view.mark(frame, pickup.at, glyph, colours.XTERM[look.colour])
    return frame


def _furniture(world: World) -> Iterator[tuple[Point, str, int]]:
    yield from ((at, "o", colours.GREY) for posts in world.posts.values() for at in posts)
    yield from ((keg.at, "Ø", colours.AMBER) for keg in world.kegs)
    for area in world.level.pads:
        (x0, y0), (x1, y1) = area.first, area.last
        yield ((x0 + x1 + 1) / 2, (y0 + y1 + 1) / 2), "◊", colours.VIOLET


def mark_player(frame: Frame, world: World, view: MapView) -> None:
    view.mark(frame, world.player.at, arrow(world.player.angle), colours.INK, colours.WHITE)


def player_map(
    world: World, view: MapView, goal: Point | None, *, reveal: bool, as_text: bool
) -> Frame:
    """What has been explored, the enemies in sight, and the goal."""
    frame = draw_map(world, view, reveal=reveal, as_text=as_text)
    if goal is not None:
        column, row = view.cell(goal)
        place = max(0, min(view.raster.columns - 1, column)), max(0, min(view.raster.rows - 1, row))
        frame.write(*place, "★", colours.YELLOW)
    for enemy in world.enemies:
        if enemy.alive and (reveal or in_players_sight(world, enemy)):
            view.mark(frame, enemy.at, "!" if enemy.warning else "●", colours.RED)
    mark_player(frame, world, view)
    return frame
