"""Draws monsters and things out of characters, from the catalog's colours, glyphs and faces."""

import numpy as np
from numpy.typing import NDArray

from core.render import colours
from core.render.camera import Camera
from core.render.colours import XTERM, dim
from core.render.figures import Figure, Monster, Thing
from core.render.frame import Frame, Image, code_of

Mask = NDArray[np.bool_]
CORPSE_HEIGHT = 0.16  # of its living height
BACKING = 0.3  # a cell's background, as a share of its glyph's brightness


def draw_figure(frame: Frame, camera: Camera, walls: Image, figure: Figure) -> None:
    what, zoom = figure.what, camera.focal / figure.depth
    height, feet = figure.height, figure.feet
    if isinstance(what, Monster):
        width = max(2.9 * what.kind.radius, 0.62 * what.kind.height) * height / what.kind.height
        if what.pose == "death":
            height *= 1 - (1 - CORPSE_HEIGHT) * what.progress
    else:
        width = min(height, 0.4) if height > 0.6 and not what.centred else max(height, 0.3)
        feet -= height / 2 if what.centred else 0
    bottom = round(camera.row(figure.depth, feet) / 2)
    tall, wide = max(1, round(height * zoom / 2)), max(1, round(width * zoom)) | 1
    top, left = bottom - tall, round(figure.column - wide / 2)
    floor = round(camera.row(figure.depth, 0.0) / 2) if figure.feet < 0 else frame.rows
    rows = slice(max(0, top), min(frame.rows, bottom, floor))
    columns = slice(max(0, left), min(frame.columns, left + wide))
    if rows.start >= rows.stop or columns.start >= columns.stop:
        return
    row, column = np.ogrid[rows, columns]
    down = (row - top + 0.5) / tall
    across = np.abs(column - left + 0.5 - wide / 2) / (wide / 2)
    seen = walls[columns] > figure.depth - 0.2
    if figure.opacity < 0.5:
        seen = seen & ((row + column) % 2 == 0)
    light = max(0.6, 1 - figure.depth / 40)
    if isinstance(what, Monster):
        parts = _monster(what, down, across, column - left < wide / 2, row - top, tall, light)
    else:
        parts = _thing(what, down, across, light)
    for mask, glyphs, fg, bg in parts:
        mask = mask & seen
        codes = np.array([code_of(glyph) for glyph in glyphs], np.uint32)
        pattern = codes[(row - top + column - left) % len(codes)]
        np.copyto(frame.glyph[rows, columns], pattern, where=mask)
        frame.fg[rows, columns][mask], frame.bg[rows, columns][mask] = fg, bg


Part = tuple[Mask, str, int, int]  # where, the glyphs to fill it with, foreground, background
Field = NDArray[np.float64]


def _part(mask: Mask, glyphs: str, colour: int, light: float) -> Part:
    lit = colours.mix(dim(XTERM[colour], light), colours.WHITE, 0.15)
    return mask, glyphs, lit, dim(lit, BACKING)


def _thing(thing: Thing, down: Field, across: Field, light: float) -> list[Part]:
    look = thing.look
    if thing.centred or look.height <= 0.6:
        return [_part(across**2 + (2 * down - 1) ** 2 <= 1.15, look.glyph, look.colour, light)]
    crown = (down < 0.4) & (across <= 0.4 + 2 * down)
    stem = (down >= 0.4) & (across < 0.3)
    return [_part(stem, "║", 137, light), _part(crown, look.glyph, look.colour, light)]


def _monster(
    monster: Monster,
    down: Field,
    across: Field,
    on_left: Mask,
    row: NDArray[np.intp],
    tall: int,
    light: float,
) -> list[Part]:
    kind, pose = monster.kind, monster.pose
    light = 1.0 if monster.flinching else light * monster.brightness
    if pose == "death":
        return [_part(across <= 0.35 + 0.65 * down, kind.glyphs + "%", kind.legs, light)]
    attacking, other_foot = pose in ("windup", "strike"), pose == "walk" and monster.progress >= 0.5
    neck = max(1, round(tall * 0.3))
    hips = max(neck + 1, round(tall * 0.72))
    trunk = (row >= neck) & (row < hips)
    body = trunk & (across <= 0.72 - 0.45 * np.abs(down - 0.42))
    if attacking:
        arms = (across > 0.68) & (down < 0.5) | trunk & (down < 0.46)
    elif kind.lift:
        arms = trunk & (across > 2.2 * (down - 0.3))  # wings
    else:
        arms = trunk & ((across > 0.72) & (across < 0.95) | (row == neck) & (across < 0.95))
    lifted = (on_left == other_foot) & (down > 0.88) & (pose == "walk")
    stance = (across < 1.7 * (1.05 - down)) if kind.lift else (across > 0.1) & (across < 0.62)
    legs = (row >= hips) & stance & ~lifted
    head = (row < neck) & (across <= (0.42 if neck < 3 else 0.5 - np.abs(down - 0.17) * 1.3))
    face = kind.faces[2 if attacking else 1 if other_foot or pose == "pain" else 0]
    skin = dim(XTERM[kind.head], 1.0 if monster.steady else light)
    turned_away = monster.rotation in (3, 4, 5)
    return [
        _part(arms, kind.glyphs[-1], kind.body, light),
        _part(body, kind.glyphs, kind.body, light),
        _part(legs, "║" if not kind.lift else "~", kind.legs, min(1.0, light * 1.3)),
        (head, kind.glyphs[0] if turned_away else face, skin, dim(skin, 0.22)),
    ]
