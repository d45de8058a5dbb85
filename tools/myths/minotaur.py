"""Models the Minotaur: a bull's bare skull on a scarred brute, who carries a notched axe."""

from dataclasses import replace

from tools.myths.parts import BONE, DARK, IRON, fanged_jaw, hocked_legs, muscle, spike, talons
from tools.myths.solids import SIDES, Model, Skin, Vector
from tools.myths.stance import Stance

HIDE = Skin(0x60301C, "sinew", gore=0.16)
FUR = Skin(0x201810, "fur")
MANE = replace(FUR, frayed=0.45)
KILT = Skin(0x280804, "fur", frayed=0.3)
HORN = Skin(0xA88C68, "sinew")
HOOF = Skin(0x302820)
BLADE = Skin(0x585048, "cracks", gore=0.12)
FACE = """
    ........
    ......o-
    ooo....+
    ##+oo..-
    ####+o..
    +#RR#+o.
    -####+o.
    o+##+-o.
    .oo-+-o.
    ..+#+-o.
    ..##+-o.
    ...#+-o.
    ....+-.-
    ....+-.#
    ....+-.#
    .....-+#
    .....-.#
    .....+.+
"""
BELLY = """
    ..........
    ..........
    ..........
    ..........
    ..........
    ..........
    ..........
    ..........
    ..........
    ..........
    ..........
    .........#
    oo+++++++#
    +oo-+oooo+
    o++o+....+
    +oo+#++++#
    o++o+oooo+
    +oo++....+
    .++-#-+++#
    ...-+-ooo+
    ....+-...+
    ....-#+++#
    .....+-oo+
    ......+-.+
"""


def build(model: Model, stance: Stance) -> None:
    hips = 35 - 3 * stance.strike - 20 * stance.buckled
    for x, y, z in hocked_legs(model, stance, replace(FUR, colour=0x2C2418), (6, hips, -2), 7):
        for toe in SIDES:
            model.limb(HOOF, (x + toe, y + 2, z, 2), (x + toe * 2.2, y - 1.5, z + 2, 2.2))
    lean = 12 + 22 * stance.strike - 18 * stance.windup - 28 * stance.hurt + 30 * stance.buckled
    with model.joint((0, hips, -2), pitch=lean, yaw=6 * stance.swing()):
        _trunk(model)
        grip = stance.between((-26, 5, 13), (-20, 50, 4), (-2, 20, 26))
        _arm(model, -1, stance.between((-25, 14, -1), (-29, 38, 4), (-19, 19, 13)), grip)
        hand = stance.between((25, 2, 9 + 7 * stance.swing()), (28, 30, 12), (27, 5, -6))
        _arm(model, 1, stance.between((25, 14, -2), (28, 20, 2), (25, 17, -4)), hand)
        with model.joint(hand, pitch=-20 - 130 * stance.windup):
            talons(model, HIDE, 9, 2.8, 1.4)
        with model.joint(grip, *stance.between((-4, 10, 10), (-10, 0, -50), (25, 180, 105))):
            _axe(model)
        with model.joint((0, 34, 11), pitch=-lean - 14 - 22 * stance.hurt + 10 * stance.buckled):
            _head(model, stance)


def _trunk(model: Model) -> None:
    trunk = Skin(HIDE.colour, gore=0.12, markings=BELLY)
    chest = (30, 12, 7, -1), (22, 16, 10, 0), (13, 11, 8, 0)
    model.hull(trunk, *chest, (5, 7.5, 6, 0), (0, 9, 7, 0))
    model.hull(MANE, (40, 4, 4, -1), (35, 13, 9, -1), (29, 21, 11, -1), (17, 17, 7, -6))
    model.hull(KILT, (2, 10, 8, 0), (-5, 15, 11, 2), (-15, 18, 13, 4))
    model.hull(FUR, (4, 8.5, 7, 0), (0, 11, 8.5, 0))
    for side in SIDES:
        breast = (side * 3.5, 22, 7.5, 3.6), (side * 9, 23.5, 6, 4.6), (side * 16, 27, 2, 2)
        model.limb(HIDE, *breast)


def _arm(model: Model, side: int, elbow: Vector, hand: Vector) -> None:
    muscle(model, HIDE, (side * 16, 29, 0), elbow, 7)
    muscle(model, HIDE, elbow, hand, 5.4)
    spike(model, BONE, (side * 18, 29, 0), (side * 7, 5, -1), 1.8)
    model.ball(HIDE, hand, 3)


def _axe(model: Model) -> None:
    with model.one_piece():
        model.limb(Skin(0x483424, "sinew"), (0, -20, 0, 1.3), (0, 34, 0, 1.5))
        edge = (-10, 39), (-14, 33), (-15.5, 27), (-12.5, 25), (-15.5, 23), (-13, 14), (-6, 6)
        neck = (-7, 17, 0), (-4, 22, 1), (1, 23, 1), (1, 29, 1), (-6, 30, 1)
        rim = [(x, y, -2) for x, y in edge]
        model.plate(BLADE, (-9, 24, 1), *rim, *neck, rim[0])
        model.limb(Skin(0x989898, gore=0.35), *((x, y, -1.5, 0.8) for x, y in edge))
        spike(model, IRON, (0, 25, 0), (10, -2, 0), 2.6)
        spike(model, IRON, (0, 32, 0), (0, 8, 0), 1.6)


def _head(model: Model, stance: Stance) -> None:
    with model.one_piece():
        skull = Skin(0xC8B490, "smooth", gore=0.06, markings=FACE)
        snout = (-5, 4, 4, 3), (-12, 3, 3, 6)
        model.hull(skull, (7, 5, 3, 0), (3, 7.6, 5, 0), (-1, 6.6, 5, 1), *snout)
        model.ball(DARK, (0, -2, -2), (8.5, 10, 3))
        with model.joint((0, -11, 5)):
            fanged_jaw(model, BONE, 3, 1 + 5 * stance.gape)
        for side in SIDES:
            tip = (side * 18, 10, 4, 1.8), (side * 14, 19, 8, 0.3)
            model.limb(HORN, (side * 5, 5, 0, 2.8), (side * 13, 5, 1, 2.6), *tip, bends=True)
