"""Draws monsters and things out of characters, from the catalog's colours, glyphs and faces."""

import numpy as np
from numpy.typing import NDArray

from core.render.image import colours
from core.render.image.colours import XTERM, dim
from core.render.image.frame import Frame
from core.render.image.pixels import Image, Mask
from core.render.paint.silhouettes import SILHOUETTES, Silhouette
from core.render.scene.camera import Camera
from core.render.scene.figure import Figure, Monster, Thing

CORPSE_HEIGHT = 0.16  # of its living height
BONE, FIRE = 230, 214  # xterm
BACKING = 0.3  # a cell's background, as a share of its glyph's brightness


def draw_figure(frame: Frame, camera: Camera, walls: Image, figure: Figure) -> None:
    what, zoom = figure.what, camera.focal / figure.drawn_depth
    height, feet = figure.height, figure.feet
    if isinstance(what, Monster):
        width = max(2.9 * what.kind.radius, 0.62 * what.kind.height) * height / what.kind.height
        if shape := SILHOUETTES.get(what.kind.sprite):
            width = shape.width * height
        if what.pose == "death":
            height *= 1 - (1 - CORPSE_HEIGHT) * what.progress
    else:
        width = 0.22 if _is_on_a_stem(what) else min(max(height, 0.3), 2 if what.centred else 0.6)
        feet -= height / 2 if what.centred else 0
    bottom = round(camera.row(figure.drawn_depth, feet) / 2)
    tall, wide = max(1, round(height * zoom / 2)), max(1, round(width * zoom)) | 1
    top, left = bottom - tall, round(figure.column - wide / 2)
    floor = round(camera.row(figure.drawn_depth, 0.0) / 2) if figure.feet < 0 else frame.rows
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
    light = max(0.6, 1 - figure.depth / 40) * figure.light
    if isinstance(what, Monster):
        parts = _monster(what, down, across, column - left < wide / 2, (tall, wide), light)
    else:
        parts = _thing(what, down, across, light)
    for mask, glyphs, fg, bg in parts:
        mask = mask & seen
        codes = np.array([ord(glyph) for glyph in glyphs], np.uint32)
        pattern = codes[(row - top + column - left) % len(codes)]
        np.copyto(frame.glyph[rows, columns], pattern, where=mask)
        frame.fg[rows, columns][mask], frame.bg[rows, columns][mask] = fg, bg


Part = tuple[Mask, str, int, int]  # where, the glyphs to fill it with, foreground, background
Field = NDArray[np.float64]


def _part(mask: Mask, glyphs: str, colour: int, light: float) -> Part:
    lit = colours.mix(dim(XTERM[colour], light), colours.WHITE, 0.25)
    return mask, glyphs, lit, dim(lit, BACKING)


def _is_on_a_stem(thing: Thing) -> bool:
    return not thing.centred and thing.look.height > 0.6 and thing.look.light > 0


def _thing(thing: Thing, down: Field, across: Field, light: float) -> list[Part]:
    look = thing.look
    if not _is_on_a_stem(thing):
        squareness = 2 if thing.centred or look.height <= 0.6 else 6
        shape = across**squareness + (2 * down - 1) ** squareness <= 1.15
        return [_part(shape, look.glyph, thing.tint or look.colour, light)]
    crown = (down < 0.25) & (across <= 0.3 + 4 * down)
    stem = (down >= 0.25) & (across < 0.25)
    return [_part(stem, "║", 137, light), _part(crown, look.glyph, look.colour, light)]


def _monster(
    monster: Monster, down: Field, across: Field, on_left: Mask, size: tuple[int, int], light: float
) -> list[Part]:
    kind, pose = monster.kind, monster.pose
    light = 1.0 if monster.flinching else light * monster.brightness
    if pose == "death":
        return [_part(across <= 0.35 + 0.65 * down, kind.glyphs + "%", kind.legs, light)]
    attacking, other_foot = pose in ("windup", "strike"), pose == "walk" and monster.progress >= 0.5
    face = kind.faces[2 if attacking else 1 if other_foot or pose == "pain" else 0]
    skin = dim(XTERM[kind.head], 1.0 if monster.steady else light)
    if shape := SILHOUETTES.get(kind.sprite):
        along = 0.5 + np.where(on_left, -across, across) / 2
        return _shaped(monster, _marks_at(monster, shape, down, along, size), face, skin, light)
    tall = size[0]
    neck = max(1, round(tall * 0.32)) / tall
    hips = max(neck + 1 / tall, round(tall * 0.72) / tall)
    trunk, chest = (down >= neck) & (down < hips), (down - neck) / (hips - neck)
    body = trunk & (across <= 0.68 - 0.9 * (chest - 0.3) ** 2)
    if attacking:
        arms = (np.abs(across - 1.0 + 0.75 * down) < 0.17) & (down < neck + 0.14)
    elif kind.lift:
        arms = (down > 0.55 - 0.45 * across) & (down < 0.72 - 0.3 * across**2)  # wings
    else:
        arms = trunk & (np.abs(across - 0.6 - 0.32 * np.sqrt(np.abs(chest))) < 0.14)
    lifted = (on_left == other_foot) & (down > 0.88) & (pose == "walk")
    stance = across < 1.7 * (1.05 - down) if kind.lift else np.abs(across - 0.45 * down**2) < 0.2
    return [
        _part(arms, kind.glyphs[-1], kind.body, light),
        _part(body, kind.glyphs, kind.body, light),
        _part((down >= hips) & stance & ~lifted, "~" if kind.lift else "║", kind.legs, 1.3 * light),
        *_head(monster, face, skin, down / neck, across, round(neck * tall), size[1]),
    ]


def _marks_at(
    monster: Monster, shape: Silhouette, down: Field, along: Field, size: tuple[int, int]
) -> NDArray[np.str_]:
    """However small it is drawn, its eyes are not sampled away."""
    marks = shape.marks[:, ::-1] if shape.sidelong and monster.rotation > 4 else shape.marks
    (rows, columns), (tall, wide) = marks.shape, size
    sampled = marks[(down * rows).astype(np.intp), (along * columns).astype(np.intp)]
    for row, column in np.argwhere(marks == "o").tolist():
        in_row = (down * tall).astype(np.intp) == int((row + 0.5) / rows * tall)
        sampled[
            in_row & ((along * wide).astype(np.intp) == int((column + 0.5) / columns * wide))
        ] = "o"
    return sampled


def _shaped(
    monster: Monster, marks: NDArray[np.str_], face: str, skin: int, light: float
) -> list[Part]:
    kind, pose = monster.kind, monster.pose
    feet = "12" if pose != "walk" else "2" if monster.progress >= 0.5 else "1"
    bone = "wa" if pose in ("windup", "strike") else "wn"
    eyes = "" if monster.rotation == 4 else "o"

    def where(letters: str) -> Mask:
        return np.isin(marks, list(letters))

    return [
        _part(where("b"), kind.glyphs, kind.body, light),
        _part(where("l" + feet), "║", kind.legs, 1.3 * light),
        _part(where(bone), "#", BONE, light),
        _part(where("f"), "*", FIRE, 1.0),
        (where("ho"), "#", dim(skin, 0.8), dim(skin, 0.62)),
        (where(eyes), face, colours.mix(skin, colours.WHITE, 0.6), dim(skin, 0.2)),
    ]


def _head(
    monster: Monster, face: str, skin: int, down: Field, across: Field, rows: int, columns: int
) -> list[Part]:
    """Far off it is all face. Near, it has room for two eyes and a mouth."""
    shadow = dim(skin, 0.2)
    if monster.rotation in (3, 4, 5):
        face = monster.kind.glyphs[0]
    if rows < 3:
        return [((down < 1) & (across <= 0.4), face, skin, shadow)]
    skull = (across / 0.52) ** 2 + (2 * down - 1.1) ** 2 <= 1.1
    parts: list[Part] = [(skull & (down < 1), "#", dim(skin, 0.8), dim(skin, 0.62))]
    if monster.rotation not in (3, 4, 5):
        cell, gaping = 2 / columns, monster.pose in ("windup", "strike")
        eyes = (np.abs(down - 0.42) <= max(0.5 / rows, 0.12)) & (
            np.abs(across - 0.22) <= max(0.55 * cell, 0.09)
        )
        mouth = (np.abs(down - 0.8) <= max(0.5 / rows, 0.13 * gaping)) & (across < 0.24)
        parts += [(eyes, face, colours.mix(skin, colours.WHITE, 0.6), shadow)]
        parts += [(mouth, "W" if gaping else "v", colours.WHITE, shadow)]
    return parts
