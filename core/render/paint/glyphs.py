"""The drawn look: line-art walls and monsters made of characters. It needs no art."""

from typing import cast

import numpy as np
from numpy.typing import NDArray

from core.catalog.themes import THEMES, Theme
from core.render.image import colours
from core.render.image.frame import SPACE, Cells, Frame
from core.render.image.pixels import Image, pack, paint_of
from core.render.paint.glyph_figures import draw_figure
from core.render.paint.scenery import has_sky
from core.render.scene.camera import WALL_HEIGHT, Camera
from core.render.scene.figures import Figure
from core.render.scene.hand import Hand
from core.render.scene.lighting import clarity
from core.render.scene.marks import Mark, project_marks
from core.render.scene.raycast import Hits, Surface
from core.world import World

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
WALL_BACKING, FLOOR_BACKING = 0.42, 0.42  # the background, as a share of the lines' brightness


class GlyphPainter:
    def paint(
        self, world: World, camera: Camera, hits: Hits, marks: list[Mark], figures: list[Figure]
    ) -> Frame:
        theme = THEMES[world.level.theme]
        rows = np.arange(1, camera.height, 2, dtype=np.float32)
        frame = _ground(theme, camera, hits, rows[:, None], open_air=has_sky(world.level))
        _draw_walls(frame, theme, camera, hits, rows[:, None])
        _draw_marks(frame, camera, hits, rows, [mark for mark in marks if not mark.height])
        for figure in figures:
            draw_figure(frame, camera, hits.depth, figure)
        _draw_marks(frame, camera, hits, rows, [mark for mark in marks if mark.height])
        if world.outcome != "dead":
            _draw_gun(frame, Hand.of(world))
        return frame

    def portrait(self, backdrop: Image, camera: Camera, figure: Figure) -> Frame:
        frame = Frame.blank(camera.width, camera.height // 2)
        frame.bg[:] = frame.fg[:] = pack(backdrop[:, ::2])
        draw_figure(frame, camera, np.full(camera.width, np.inf, np.float32), figure)
        return frame


def _changes(values: Cells | Image, axis: int) -> NDArray[np.bool_]:
    """Where the next value along an axis is different."""
    return cast(NDArray[np.bool_], np.diff(values, axis=axis, append=values.take([-1], axis)) != 0)


def _ground(theme: Theme, camera: Camera, hits: Hits, rows: Image, *, open_air: bool) -> Frame:
    depth, below = camera.ground_depths(rows), rows > camera.horizon
    x = np.floor(camera.at[0] + depth * hits.dx)
    y = np.floor(camera.at[1] + depth * hits.dy)
    seam = (
        _changes(x, 1) | _changes(y, 1) | (_changes(x + y, 0) & (np.arange(camera.width) % 2 == 0))
    )
    glyph = np.where(seam & below & (depth < 6), ord("·"), SPACE).astype(np.uint32)
    clear = clarity(depth * 1.5) * np.where(below, 1.5, 0.6).astype(np.float32)
    line = paint_of(theme.floor_colour) * clear
    backing = line * FLOOR_BACKING
    if open_air:
        high, low = map(paint_of, theme.sky)
        down = np.clip(1 - (camera.horizon - rows) / (camera.focal * 0.6), 0, 1)
        backing = np.where(below, backing, (high + (low - high) * down**2) * 0.7)
    fg, bg = (pack(colour).repeat(camera.width, axis=1) for colour in (line * 1.3, backing))
    return Frame(glyph, fg, bg)


def _draw_walls(frame: Frame, theme: Theme, camera: Camera, hits: Hits, rows: Image) -> None:
    per_row = hits.depth / (camera.focal * WALL_HEIGHT)
    down = (rows - camera.horizon) * per_row + (1 - camera.eye / WALL_HEIGHT)
    is_wall = (down >= 0) & (down < 1)
    near = per_row * 2 * COURSES < 0.5  # further off, the courses would be all line and no brick
    course = np.floor(down * np.where(near, COURSES, 1))
    bed = np.floor((down + 2 * per_row) * np.where(near, COURSES, 1)) != course
    joints = [_changes(np.floor(hits.along * BRICKS + shift), 0) & near for shift in (0, 0.5)]
    plain = (hits.surface < Surface.DOOR) | (hits.surface == Surface.SECRET)
    corner = _changes(hits.faces_x.astype(np.uint32) + 2 * hits.surface.astype(np.uint32), 0)
    corner |= np.abs(np.diff(hits.depth, append=hits.depth[-1])) > 0.25 * hits.depth

    fill = np.where(near | ~plain, _FILLS[hits.surface], np.where(hits.faces_x, ord(":"), ord(".")))
    glyph = np.where(bed & plain, ord("_"), fill)
    glyph = np.where(np.where(course % 2 == 0, *joints) & plain, ord("|"), glyph)
    glyph = np.where(corner, np.where(plain, ord("│"), ord("║")), glyph)

    base = np.array(theme.wall_colour, np.float32)
    palette = [base * tint for tint in WALL_TINTS]
    palette += [paint_of(colour).ravel() * 0.8 for colour, _ in FIXTURES.values()] + [base]
    fade = np.round(clarity(hits.depth * 1.8) * LIGHT_STEPS) / LIGHT_STEPS
    light = np.maximum(0.25, fade) * np.where(hits.faces_x, 1.6, 1.25)
    line = (np.array(palette)[hits.surface].T * light).astype(np.float32)[:, None]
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
