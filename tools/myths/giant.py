"""Models the giant: a stooped, one-eyed corpse in broken chains, with its belly torn open."""

import math

from tools.myths.parts import (
    BONE,
    CLAW,
    GUTS,
    IRON,
    MEAT,
    chain,
    fanged_jaw,
    muscle,
    partway,
    ribcage,
    spike,
    talons,
)
from tools.myths.solids import SIDES, Model, Skin, Vector
from tools.myths.stance import Stance

FLESH = Skin(0x8C7058, "sinew", gore=0.17)
HIDE = Skin(0x786048, "cracks", gore=0.2)
PELT = Skin(0x2C2418, "fur", frayed=0.5)
HAIR = Skin(0x1C140C, "fur", frayed=0.5)
WOOD = Skin(0x70543C, "sinew", gore=0.3)
FACE = """
    .........
    ......-..
    .......-.
    ..oo.....
    .-+ooo...
    .+##+oooo
    .-+####++
    ..-+###OO
    .o-+#OYY#
    .oo-+##OO
    -.oo-+###
    #+-.oo---
    ##+-...+#
    +#+-..-##
    +##+.....
    ####T#T#T
    ####T#T#T
"""


def build(model: Model, stance: Stance) -> None:
    hips = 46 - 26 * stance.buckled
    for side in SIDES:
        _leg(model, stance, side, hips)
    lean = 16 + 18 * stance.strike - 16 * stance.windup - 24 * stance.hurt + 30 * stance.buckled
    with model.joint((0, hips, -4), pitch=lean, roll=3 + 3 * stance.swing()):
        _trunk(model)
        grip = stance.between((38, 2, 20), (26, 76, 8), (14, 20, 40))
        _arm(model, 1, stance.between((37, 24, 0), (40, 58, 6), (30, 30, 20)), grip)
        hand = -36 - 10 * stance.hurt, 1 + 22 * stance.hurt, 16 + 9 * stance.swing()
        _arm(model, -1, (-37, 25, 0), hand)
        with model.joint(hand, pitch=-lean):
            talons(model, FLESH, 17, 4.6, 2.3)
            chain(model, (-5, 6, 2), (-9 + 2 * stance.swing(), -24, 2))
        with model.joint(grip, *stance.between((-28, 0, 184), (-20, 0, 78), (60, 0, 40))):
            _club(model)
        with model.joint((0, 53, 15), pitch=-lean - 6 - 20 * stance.hurt + 10 * stance.buckled):
            _head(model, stance)


def _leg(model: Model, stance: Stance, side: int, hips: float) -> None:
    reach = side * (12 * stance.swing() + 8 * stance.strike)
    lift = 7 * max(0.0, side * stance.swing(1.57))
    knee = side * 17, 26 + lift - 20 * stance.buckled, 6 + reach * 0.6 + 12 * stance.buckled
    ankle = side * 17, 5 + lift, reach - 3
    muscle(model, FLESH, (side * 9, hips, -4), knee, 9.4)
    muscle(model, FLESH, knee, ankle, 7.4)
    spike(model, BONE, knee, (0, 4, 6), 3.4)
    with model.joint(ankle, pitch=-70, yaw=side * 18):
        talons(model, FLESH, 14, 4.4, 2.8)


def _trunk(model: Model) -> None:
    model.hull(HIDE, (60, 8, 6, -2), (53, 22, 13, -2), (42, 23, 12, -3), (24, 15, 8, -4))
    model.hull(FLESH, (26, 15, 8, -3), (12, 11, 7, -1), (2, 13, 9, 0))
    model.ball(MEAT, (0, 17, 4), (8, 11, 4))
    for y in range(10, 58, 6):
        spike(model, BONE, (0, y, -6 - min(y, 40) / 5), (0, 3, -5), 2.2)
    model.hull(PELT, (6, 13, 10, 0), (-3, 17, 12, 1), (-24, 14, 11, 7))
    with model.joint((0, 0, 3)):
        ribcage(model, BONE, 35, (19, 11), (19, 12), (18, 12), (16.5, 11), (14.5, 10))
    for x, low in ((-4, 8), (3, 11)):
        loop = (x - 3, low + 6, 11, 1.5), (x, low, 14, 1.8), (x + 3, low + 7, 11, 1.4)
        model.limb(GUTS, (x - 2, 21, 7, 2), *loop, (x + 3, 20, 7, 2), bends=True)
    for side in SIDES:
        model.limb(FLESH, (side * 5, 41, 10, 4), (side * 13, 43, 9, 6), (side * 25, 48, 3, 3))
    # These are the spears of those who fought it before.
    spike(model, IRON, (-16, 53, -4), (-9, 14, -6), 1.8)
    spike(model, IRON, (-22, 50, 0), (-14, 12, -2), 1.8)
    spike(model, IRON, (15, 54, -6), (5, 11, -8), 1.8)


def _arm(model: Model, side: int, elbow: Vector, hand: Vector) -> None:
    shoulder = side * 24, 50, 0
    muscle(model, FLESH, shoulder, elbow, 7)
    upper_arm = partway(shoulder, elbow, 0.6)
    model.limb(HIDE, (side * 20, 52, 0, 5), (side * 28, 48, 1, 8), (*upper_arm, 3))
    muscle(model, FLESH, elbow, hand, 6.6)
    # This is its shackle.
    model.limb(IRON, (*partway(elbow, hand, 0.7), 5.2), (*partway(elbow, hand, 0.86), 5.2))
    model.ball(HIDE, hand, 4.6)


def _club(model: Model) -> None:
    with model.one_piece():
        model.limb(WOOD, (0, -8, 0, 2.4), (0, 12, 0, 3), (1, 24, 0, 6), (0, 36, 0, 7.5))
        for number in range(9):
            x = math.sin(number * 2.4)
            z = math.cos(number * 2.4)
            spike(model, CLAW, (x * 5, 21 + number * 2, z * 5), (x * 7, 2, z * 7), 1.5)


def _head(model: Model, stance: Stance) -> None:
    with model.one_piece():
        model.hull(HAIR, (10, 6, 4, -3), (3, 11, 6, -3), (-18, 10, 5, -2))
        skull = Skin(0xA88868, gore=0.08, markings=FACE)
        model.hull(skull, (9, 4.5, 4, 1), (5, 8.4, 7, 1), (-2, 8.6, 7, 1), (-8, 6, 5.5, 2))
        with model.joint((0, -8, 5)):
            drop = 4 + 5 * stance.gape
            fanged_jaw(model, HIDE, 6, drop)
            for side in SIDES:
                spike(model, CLAW, (side * 5, -drop, 3), (side * 2, 7, 2), 1.3)
