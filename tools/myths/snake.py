"""Models the Snake: a half-rotten cobra, whose hood is skin stretched over its bare ribs."""

from itertools import pairwise

from tools.myths.parts import BONE, CLAW, DARK, MEAT, YELLOW_EYE, spike
from tools.myths.solids import SIDES, Knot, Model, Skin
from tools.myths.stance import Stance

SCALES = Skin(0x484C24, "scales", gore=0.12)
BELLY = Skin(0x786434, "bands", gore=0.14)
HOOD = Skin(0x302814, "sinew", gore=0.42, frayed=0.25)
RIB = Skin(0x887858, gore=0.2)
HEAD = Skin(0x70703C, "cracks")


def build(model: Model, stance: Stance) -> None:
    _coils(model)
    sway = 3 * stance.swing()
    _, y, z = stance.between((0, 88, 10), (0, 98, -6), (0, 64, 34))
    x = sway + 10 * stance.buckled
    y *= 1 - 0.45 * stance.buckled
    z -= 14 * stance.hurt
    neck: list[Knot] = [
        (-8, 12, 6, 8.4),
        (8 - sway, y * 0.33, 7, 8),
        (x * 0.5 - 4, y * 0.56, z * 0.3, 7.2),
        (x * 0.8, y * 0.8, z * 0.6 - 6, 6.6),
        (x, y, z - 5, 6),
    ]
    model.limb(SCALES, *neck, bends=True)
    model.limb(BELLY, *((x, y, z + 0.52 * r, 0.66 * r) for x, y, z, r in neck), bends=True)
    for low, high in pairwise(neck):
        for share in (0, 0.33, 0.67):
            at_x, at_y, at_z, girth = (a + (b - a) * share for a, b in zip(low, high, strict=True))
            spike(model, BONE, (at_x, at_y, at_z - girth + 1), (0, 3, -7), 1.8)
    with model.joint((x * 0.9, y - 9, z * 0.75 - 8), pitch=z * 0.7):
        _hood(model, 1 + 0.5 * stance.windup - 0.4 * stance.buckled)
    with model.joint((x, y + 1, z), pitch=4 - 25 * stance.hurt):
        _head(model, stance)


def _coils(model: Model) -> None:
    """Add the length of it that lies on the ground, and rises again in a hump and a tail."""
    front: list[Knot] = [(-8, 12, 6, 8.4), (-21, 7, 4, 7.4), (-24, 7, -10, 7), (-8, 7, -16, 6.6)]
    hump: list[Knot] = [(-8, 7, -16, 6.6), (10, 19, -14, 6.2), (24, 17, -8, 5.8), (27, 5, 3, 5.2)]
    tail: list[Knot] = [(27, 5, 3, 5.2), (16, 4, 16, 4.2), (-4, 3, 20, 2.8), (-20, 2, 19, 0.4)]
    for length in (front, hump, tail):
        model.limb(SCALES, *length, bends=True)
        for x, y, z, girth in length[1:3]:
            spike(model, BONE, (x, y + girth - 2, z), (x * 0.15, girth * 1.3, 0), girth * 0.3)


def _hood(model: Model, spread: float) -> None:
    tips = (12, 21), (21, 13), (25, 3), (24, -7), (19, -17), (12, -26)
    for side in SIDES:
        with model.one_piece():
            rim = [(side * x * spread, y, 4) for x, y in tips]
            model.plate(HOOD, (0, 0, -2), (0, 16, 0), *rim, (0, -30, 0))
            for x, y, z in rim:
                bow = x * 0.6, y * 0.72 + 3, 1, 1.2
                tip = x * 1.08, y - 1, z + 2, 0.4
                model.limb(RIB, (0, y * 0.55, 0, 1.3), bow, tip, bends=True)


def _head(model: Model, stance: Stance) -> None:
    gape = 34 + 26 * stance.gape
    with model.one_piece():
        model.ball(DARK, (0, -5, 2), (6.4, 7, 5))
        with model.joint((0, 0, 0), pitch=90 - gape * 0.25):
            # A hull stands upright, so the skull is made snout up, and then laid forward.
            model.hull(HEAD, (18, 3, 1.6, 0), (13, 6.4, 3, -1), (4, 10.5, 5, -2), (-4, 7, 4, -1))
        with model.joint((0, 0, 0), pitch=-gape * 0.25):
            for side in SIDES:
                model.ball(DARK, (side * 5.6, 3, 10), (3.2, 2.2, 3))
                model.ball(YELLOW_EYE, (side * 5.8, 3, 12), (1.7, 0.6, 1.2))
                brow = (side * 8, 6, 9, 1.8), (side * 12, 14, -1, 0.3)
                model.limb(BONE, (side * 2, 3.4, 15, 0.9), *brow)
                fang = (side * 5, -6, 15, 1.1), (side * 4, -13, 13, 0.3)
                model.limb(CLAW, (side * 4.6, -1, 13, 1.5), *fang, bends=True)
        with model.joint((0, -4, 0), pitch=gape):
            model.ball(MEAT, (0, 0, 8), (5, 1.4, 9))
            for side in SIDES:
                model.limb(HEAD, (side * 8, 1, 0, 2), (side * 6, 0, 10, 1.6), (side, 0, 18, 1.3))
                for z in (9, 13, 17):
                    spike(model, CLAW, (side * (9.5 - z * 0.42), 1, z), (0, 4, -1), 0.8)
