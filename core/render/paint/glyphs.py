"""The drawn look: line-art walls and monsters made of characters. It needs no art."""

import numpy as np
from numpy.typing import NDArray

from core.render.image import colours
from core.render.image.frame import Frame
from core.render.image.pixels import WHOLE, Image, Mask, pack, paint_of
from core.render.paint.glyph_figures import draw_figure
from core.render.paint.glyph_ground import changes, plain_ground, shade_at, vary_floor
from core.render.scene.camera import WALL_HEIGHT, Camera
from core.render.scene.figure import Figure
from core.render.scene.floors import materials_of
from core.render.scene.grates import Bars, metal_of
from core.render.scene.hand import Hand
from core.render.scene.hits import Hits, Surface
from core.render.scene.lighting import clarity
from core.render.scene.marks import Mark, project_marks
from core.render.scene.overhead import Overhead
from core.render.scene.sight import Sight
from core.space.obstacles import Obstacles

LIGHT_STEPS = 16  # few enough that neighbouring columns share a colour, which saves bytes
COURSES, BRICKS = 4, 2  # up a wall, and along one cell of it
WALL_TINTS = (
    (1, 1, 1),
    (0.8, 0.85, 1),
    (1.1, 0.9, 0.75),
    (1.6, 1.4, 0.9),
    (1.2, 0.7, 0.7),
    (0.7, 1.1, 1),
)
FIXTURES = {
    Surface.DOOR: (colours.AMBER, "═"),
    Surface.BLUE_DOOR: (colours.BLUE, "B"),
    Surface.RED_DOOR: (colours.RED, "R"),
    Surface.YELLOW_DOOR: (colours.YELLOW, "Y"),
    Surface.EXIT: (colours.GREEN, "X"),
    Surface.SEALED_EXIT: (colours.RED, "╬"),
    Surface.SWITCH_OFF: (colours.RED, "▼"),
    Surface.SWITCH_ON: (colours.GREEN, "▲"),
}
_FILLS = np.array(
    [ord(c) for c in "   ·◊ " + "".join(c for _, c in FIXTURES.values()) + "/"], np.uint32
)
WALL_BACKING = 0.42  # the background, as a share of the lines' brightness


class GlyphPainter:
    def __init__(self) -> None:
        self._floors: tuple[Obstacles, NDArray[np.uint8]] | None = None

    def paint(self, sight: Sight) -> Frame:
        world, camera, hits, layout = sight.world, sight.camera, sight.cast.hits, sight.layout
        rows = np.arange(1, camera.height, 2, dtype=np.float32)
        frame = plain_ground(sight, rows, layout.zone_at(camera.at))
        if self._floors is None or self._floors[0] is not world.grid.walls:
            self._floors = world.grid.walls, materials_of(world.grid, layout)
        if not layout.is_flat or self._floors[1].any():
            vary_floor(frame, sight, rows, self._floors[1])
        _draw_walls(frame, sight, hits, rows[:, None])
        if overhead := sight.cast.overhead:
            _draw_overhead(frame, sight, overhead, rows)
        _draw_marks(frame, camera, hits, rows, [mark for mark in sight.marks if not mark.height])
        for thing in sight.in_order():
            if isinstance(thing, Bars):
                _draw_bars(frame, camera, thing, rows)
            else:
                draw_figure(frame, camera, hits.depth, thing)
        _draw_marks(frame, camera, hits, rows, [mark for mark in sight.marks if mark.height])
        if world.outcome != "dead":
            _draw_gun(frame, sight.hand)
        return frame

    def portrait(self, backdrop: Image, camera: Camera, figure: Figure) -> Frame:
        frame = Frame.blank(camera.width, camera.height // 2)
        frame.bg[:] = frame.fg[:] = pack(backdrop[:, ::2])
        draw_figure(frame, camera, np.full(camera.width, np.inf, np.float32), figure)
        return frame


def _draw_overhead(frame: Frame, sight: Sight, overhead: Overhead, rows: Image) -> None:
    roofs, walls = overhead.patches(rows)
    for zone, patch in roofs:
        roof = plain_ground(sight, rows[patch.rows], zone)
        for plane, own in ((frame.glyph, roof.glyph), (frame.fg, roof.fg), (frame.bg, roof.bg)):
            np.copyto(plane[patch.rows, patch.columns], own[:, patch.columns], where=patch.mask)
    for layer, patch in walls.items():
        where = np.zeros(frame.glyph.shape, np.bool_)
        where[patch.rows, patch.columns] = patch.mask
        _draw_walls(frame, sight, overhead.walls.layer(layer), rows[:, None], where)


def _draw_bars(frame: Frame, camera: Camera, bars: Bars, rows: Image) -> None:
    part, columns, metal = metal_of(bars, camera, rows)
    upright = bars.cover[columns] > np.maximum(0.3, np.roll(bars.cover, 1)[columns] - 0.01)
    far = bars.depth[columns] > 7  # too fine to draw singly
    upright = np.where(far, np.arange(len(far)) % 3 == 0, upright) & (metal > 0)
    shown = upright | (metal >= 1)
    frame.glyph[part, columns][shown] = np.where(upright, ord("║"), ord("="))[shown]
    frame.fg[part, columns][shown] = colours.WHITE


def _draw_walls(
    frame: Frame, sight: Sight, hits: Hits, rows: Image, where: Mask | None = None
) -> None:
    camera, themes = sight.camera, sight.layout.themes
    per_row = hits.depth / (camera.focal * WALL_HEIGHT)
    down = (rows - camera.horizon) * per_row + (1 - camera.eye / WALL_HEIGHT)
    is_wall = (down >= 0) & (down < 1) if where is None else where
    near = per_row * 2 * COURSES < 0.5  # further off, the courses would be all line and no brick
    course = np.floor(down * np.where(near, COURSES, 1))
    bed = np.floor((down + 2 * per_row) * np.where(near, COURSES, 1)) != course
    joints = [changes(np.floor(hits.along * BRICKS + shift), 0) & near for shift in (0, 0.5)]
    plain = (hits.surface < Surface.DOOR) | (hits.surface == Surface.SECRET)
    corner = changes(hits.faces_x.astype(np.uint32) + 2 * hits.surface.astype(np.uint32), 0)
    corner |= np.abs(np.diff(hits.depth, append=hits.depth[-1])) > 0.25 * hits.depth

    fill = np.where(near | ~plain, _FILLS[hits.surface], np.where(hits.faces_x, ord(":"), ord(".")))
    glyph = np.where(bed & plain, ord("_"), fill)
    glyph = np.where(np.where(course % 2 == 0, *joints) & plain, ord("|"), glyph)
    glyph = np.where(corner, np.where(plain, ord("│"), ord("║")), glyph)

    signs = [paint_of(colour).ravel() * 0.8 for colour, _ in FIXTURES.values()]
    bases = [np.array(theme.wall_colour, np.float32) for theme in themes]
    palette = [[*(base * tint for tint in WALL_TINTS), *signs, base] for base in bases]
    fade = np.round(clarity(hits.depth * 1.8) * LIGHT_STEPS) / LIGHT_STEPS
    light = np.maximum(0.25, fade) * np.where(hits.faces_x, 1.6, 1.25)
    if not sight.layout.is_flat:
        short, (x, y) = hits.depth - np.float32(0.2), map(np.float32, camera.at)
        light = light * shade_at(sight, x + short * hits.dx, y + short * hits.dy) / WHOLE
    line = (np.array(palette)[hits.theme, hits.surface].T * light).astype(np.float32)[:, None]
    np.copyto(frame.glyph, glyph.astype(np.uint32), where=is_wall)
    np.copyto(frame.fg, pack(line), where=is_wall)
    np.copyto(frame.bg, pack(line * WALL_BACKING), where=is_wall)


def _draw_marks(frame: Frame, camera: Camera, hits: Hits, rows: Image, marks: list[Mark]) -> None:
    for colour, span, edge, fill in project_marks(marks, camera, hits, rows):
        for mask, glyph, backing in ((fill, ":", 0.3), (edge, "*", 0.5)):
            frame.glyph[span][mask], frame.fg[span][mask] = ord(glyph), colour
            frame.bg[span][mask] = colours.dim(colour, backing)


def _draw_gun(frame: Frame, hand: Hand) -> None:
    scale = max(1, frame.rows // 18)
    lines = [
        "".join(c * 2 * scale for c in line) for line in hand.gun.drawing for _ in range(scale)
    ]
    top = frame.rows - len(lines) + round(hand.drop * frame.rows)
    left = round((frame.columns - len(lines[0])) / 2 + hand.sway * 2 * frame.rows)
    for number, line in enumerate(lines):
        shade = colours.dim(0xC8CCD8, 1 - 0.45 * number / len(lines))
        indent = len(line) - len(line.lstrip())
        frame.write(left + indent, top + number, line.strip(), shade)
    if hand.flash:
        frame.write_centred(left + len(lines[0]) / 2, top - 1, "\\**/", colours.YELLOW)
