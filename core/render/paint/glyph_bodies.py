"""Builds a figure's body out of parts, from the catalog's colours, glyphs and faces."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.render.image import colours
from core.render.image.colours import XTERM, dim
from core.render.image.pixels import Mask
from core.render.paint.silhouettes import SILHOUETTES, Silhouette
from core.render.scene.figure import Monster, Thing

BONE = 230  # This is the xterm colour of bone and steel.
FIRE = 214
STEM = 137
BACKING = 0.3  # A cell's background is this share of its glyph's brightness.
FACING_AWAY = (3, 4, 5)  # These rotations show the back of the head.

Field = NDArray[np.float64]


class Box(NamedTuple):
    """Holds the cells that a figure may cover, and where in its outline each lies."""

    wide: int
    tall: int
    along: Field  # It runs from 0 at the left to 1 at the right.
    across: Field  # It runs from 0 in the middle to 1 at either side.
    down: Field  # It runs from 0 at the top to 1 at the bottom.

    @classmethod
    def of(cls, columns: NDArray[np.intp], rows: NDArray[np.intp], wide: int, tall: int) -> "Box":
        along = (columns + 0.5) / wide
        return cls(wide, tall, along, np.abs(2 * along - 1), (rows + 0.5) / tall)


class Part(NamedTuple):
    """Describes one part of a body. Later parts are drawn over earlier ones."""

    mask: Mask
    glyphs: str  # They fill it in turn.
    fg: int
    bg: int


def _part(mask: Mask, glyphs: str, colour: int, light: float) -> Part:
    lit = colours.mix(dim(XTERM[colour], light), colours.WHITE, 0.25)
    return Part(mask, glyphs, lit, dim(lit, BACKING))


def _skull(mask: Mask, skin: int) -> Part:
    return Part(mask, "#", dim(skin, 0.8), dim(skin, 0.62))


def _eyes(mask: Mask, face: str, skin: int) -> Part:
    return Part(mask, face, colours.mix(skin, colours.WHITE, 0.6), dim(skin, 0.2))


def is_on_a_stem(thing: Thing) -> bool:
    """Say whether a thing is a tall lamp, which is drawn as a flame on a pole."""
    look = thing.look
    return look.has_stem and not thing.centred and look.height > 0.6 and look.light > 0


def thing_parts(thing: Thing, box: Box, light: float) -> list[Part]:
    look = thing.look
    if is_on_a_stem(thing):
        crown = (box.down < 0.25) & (box.across <= 0.3 + 4 * box.down)
        stem = (box.down >= 0.25) & (box.across < 0.25)
        return [_part(stem, "║", STEM, light), _part(crown, look.glyph, look.colour, light)]
    squareness = 2 if thing.centred or look.height <= 0.6 else 6
    shape = box.across**squareness + (2 * box.down - 1) ** squareness <= 1.15
    return [_part(shape, look.glyph, thing.tint or look.colour, light)]


def monster_parts(monster: Monster, box: Box, light: float) -> list[Part]:
    kind = monster.kind
    light = 1.0 if monster.flinching else light * monster.brightness
    if monster.is_dead:
        heap = box.across <= 0.35 + 0.65 * box.down
        return [_part(heap, kind.glyphs + "%", kind.legs, light)]
    skin = dim(XTERM[kind.head], 1.0 if monster.steady else light)
    if kind.sprite in SILHOUETTES:
        return _silhouette_parts(monster, SILHOUETTES[kind.sprite], box, skin, light)
    return _person_parts(monster, box, skin, light)


def _is_attacking(monster: Monster) -> bool:
    return monster.pose in ("windup", "strike")


def _is_on_other_foot(monster: Monster) -> bool:
    return monster.pose == "walk" and monster.progress >= 0.5


def _face_of(monster: Monster) -> str:
    idle, alternate, attack = monster.kind.faces
    if _is_attacking(monster):
        return attack
    return alternate if _is_on_other_foot(monster) or monster.pose == "pain" else idle


def _person_parts(monster: Monster, box: Box, skin: int, light: float) -> list[Part]:
    """Return a head, a trunk, arms and legs. A flyer has wings and a tail instead."""
    kind = monster.kind
    down = box.down
    across = box.across
    head_rows = max(1, round(box.tall * 0.32))
    neck = head_rows / box.tall
    hips = max(neck + 1 / box.tall, round(box.tall * 0.72) / box.tall)
    trunk = (down >= neck) & (down < hips)
    chest = (down - neck) / (hips - neck)
    body = trunk & (across <= 0.68 - 0.9 * (chest - 0.3) ** 2)

    if _is_attacking(monster):
        arms = (np.abs(across - 1.0 + 0.75 * down) < 0.17) & (down < neck + 0.14)
    elif kind.lift:
        arms = (down > 0.55 - 0.45 * across) & (down < 0.72 - 0.3 * across**2)
    else:
        arms = trunk & (np.abs(across - 0.6 - 0.32 * np.sqrt(np.abs(chest))) < 0.14)

    if kind.lift:
        legs = (down >= hips) & (across < 1.7 * (1.05 - down))
    else:
        legs = (down >= hips) & (np.abs(across - 0.45 * down**2) < 0.2)
    if monster.pose == "walk":
        lifted_side = (box.along < 0.5) == _is_on_other_foot(monster)
        legs &= ~(lifted_side & (down > 0.88))
    return [
        _part(arms, kind.glyphs[-1], kind.body, light),
        _part(body, kind.glyphs, kind.body, light),
        _part(legs, "~" if kind.lift else "║", kind.legs, 1.3 * light),
        *_head_parts(monster, box._replace(tall=head_rows, down=down / neck), skin),
    ]


def _head_parts(monster: Monster, head: Box, skin: int) -> list[Part]:
    """Return the parts of a head. Far off it is all face, and near it has eyes and a mouth."""
    down = head.down
    across = head.across
    is_turned = monster.rotation in FACING_AWAY
    face = monster.kind.glyphs[0] if is_turned else _face_of(monster)
    if head.tall < 3:
        return [Part((down < 1) & (across <= 0.4), face, skin, dim(skin, 0.2))]
    oval = (across / 0.52) ** 2 + (2 * down - 1.1) ** 2 <= 1.1
    skull = _skull(oval & (down < 1), skin)
    if is_turned:
        return [skull]

    half_row = 0.5 / head.tall
    eye_rows = np.abs(down - 0.42) <= max(half_row, 0.12)
    eye_columns = np.abs(across - 0.22) <= max(1.1 / head.wide, 0.09)
    gape = max(half_row, 0.13) if _is_attacking(monster) else half_row
    mouth = (np.abs(down - 0.8) <= gape) & (across < 0.24)
    teeth = "W" if _is_attacking(monster) else "v"
    return [
        skull,
        _eyes(eye_rows & eye_columns, face, skin),
        Part(mouth, teeth, colours.WHITE, dim(skin, 0.2)),
    ]


def _silhouette_parts(
    monster: Monster, shape: Silhouette, box: Box, skin: int, light: float
) -> list[Part]:
    kind = monster.kind
    marks = _marks_in(box, shape, monster.rotation)
    feet = "12"
    if monster.pose == "walk":
        feet = "2" if _is_on_other_foot(monster) else "1"
    bone = "wa" if _is_attacking(monster) else "wn"
    eyes = "" if monster.rotation == 4 else "o"

    def where(letters: str) -> Mask:
        found = np.zeros(marks.shape, np.bool_)
        for letter in letters:
            found |= marks == letter
        return found

    return [
        _part(where("b"), kind.glyphs, kind.body, light),
        _part(where("l" + feet), "║", kind.legs, 1.3 * light),
        _part(where(bone), "#", BONE, light),
        _part(where("f"), "*", FIRE, 1.0),
        _skull(where("ho"), skin),
        _eyes(where(eyes), _face_of(monster), skin),
    ]


def _marks_in(box: Box, shape: Silhouette, rotation: int) -> NDArray[np.str_]:
    """Return the silhouette's letter for each cell of the box."""
    marks = shape.marks[:, ::-1] if shape.sidelong and rotation > 4 else shape.marks
    rows, columns = marks.shape
    places = (box.down * rows).astype(np.intp), (box.along * columns).astype(np.intp)
    sampled: NDArray[np.str_] = marks[places]
    # However small it is drawn, its eyes must not be sampled away.
    for row, column in np.argwhere(marks == "o").tolist():
        in_row = (box.down * box.tall).astype(np.intp) == int((row + 0.5) / rows * box.tall)
        eye_column = int((column + 0.5) / columns * box.wide)
        in_column = (box.along * box.wide).astype(np.intp) == eye_column
        sampled[in_row & in_column] = "o"
    return sampled
