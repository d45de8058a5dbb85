"""Models the crab: a thorny slab of shell on eight stilts, with a pit of fangs and two shears."""

import math

from tools.myths.parts import BONE, CLAW, DARK, MEAT, YELLOW_EYE, mirrored, spike
from tools.myths.solids import SIDES, Model, Skin
from tools.myths.stance import Stance

SHELL = Skin(0x5C2414, "cracks", gore=0.2)
PINCER = Skin(0x703018, "cracks", gore=0.2)
LEG = Skin(0x482014, "bands")
BELLY = Skin(0x60442C, "bands", gore=0.15)


def build(model: Model, stance: Stance) -> None:
    height = 29 + 3 * stance.windup - 4 * stance.strike - 12 * stance.buckled
    for side in SIDES:
        for number in range(4):
            _leg(model, stance, side, number, height)
    tilt = 8 - 20 * stance.windup + 10 * stance.strike - 24 * stance.hurt
    with model.joint((0, height, 0), pitch=tilt, roll=4 * stance.swing()):
        model.hull(BELLY, (2, 16, 12, 0), (-6, 12, 10, 0), (-13, 4, 4, -1))
        for side in SIDES:
            _arm(model, stance, side)
        _shell(model)
        _face(model, stance)


def _leg(model: Model, stance: Stance, side: int, number: int, height: float) -> None:
    step = stance.swing(number * math.pi + side * 1.57)
    z = 6 - number * 6
    knee = side * (32 - 3 * number), height - 4 + 3 * number + 2 * step, z * 1.8
    shin = side * (39 - 5 * number), 14 + 2 * step, z * 2.4 + 2 * step
    tip = side * (39 - 7.5 * number), max(0.0, 4 * step), z * 2.6 + 4 * step
    model.limb(LEG, (side * 12, height - 2, z, 2), (*knee, 2.2))
    model.limb(LEG, (*knee, 2.4), (*shin, 2.1), (*tip, 0.4))
    spike(model, BONE, knee, (side * 2, 6, 0), 1.2)


def _shell(model: Model) -> None:
    with model.one_piece():
        model.hull(SHELL, (13, 4, 5, -3), (10, 14, 11, -2), (5, 23, 16, 0), (2, 19, 14, 0))
        for x in (-9, 0, 9):
            model.limb(
                PINCER,
                (x, 11 - abs(x) / 4, -10, 1),
                (x, 12 - abs(x) / 4, 2, 2.6),
                (x / 2, 6, 14, 0.8),
            )
        for side in SIDES:
            spike(model, BONE, (side * 5, 11, 0), (side * 2, 8, -2), 1.8)
            spike(model, BONE, (side * 13, 8, 1), (side * 4, 7, -1), 1.7)
            spike(model, SHELL, (side * 18, 6, 3), (side * 10, 5, 2), 2.8)
            # The brows slope to the middle, so that it scowls.
            model.limb(SHELL, (side * 14, 8, 10, 1.2), (side * 7, 6, 15, 2), (0, 2, 18, 1.2))


def _face(model: Model, stance: Stance) -> None:
    gape = 1.5 * stance.gape
    with model.one_piece():
        model.ball(DARK, (0, 0.5, 10), (13, 3.6, 5.4))
        model.pair(YELLOW_EYE, (4.5, 0.4, 15.5), (1.1, 0.5, 1))
        model.pair(YELLOW_EYE, (8.5, 2, 14), (0.6, 0.5, 1))
        model.ball(MEAT, (0, -6, 10), (6.5 + gape, 8, 4))
        model.ball(DARK, (0, -6, 12), (3.4 + gape, 6.5, 3))
        for side in SIDES:
            for y in (-2, -5.2, -8.4):
                spike(model, CLAW, (side * (4.6 + gape), y, 14), (-side * 3.2, -2.2, 2), 0.9)
            tusk = (side * (8 + 2 * gape), -10, 15, 1.5), (side * (3 + 3 * gape), -18, 17, 0.3)
            model.limb(CLAW, (side * 8, -3, 11, 1.8), *tusk, bends=True)


def _arm(model: Model, stance: Stance, side: int) -> None:
    elbow = mirrored(side, stance.between((27, -5, 10), (28, 5, 8), (23, 0, 15)))
    resting = 30, 2 * side * stance.swing() - 3, 20
    wrist = mirrored(side, stance.between(resting, (29, 17, 10), (22, 3, 26)))
    model.limb(LEG, (side * 13, -2, 6, 2.4), (*elbow, 2.8), (*wrist, 2.4))
    pitch, _, roll = stance.between((-12, 0, 6), (4, 0, -12), (60, 0, 50))
    gap = 5 + 6 * stance.windup + 3 * stance.hurt + stance.swing() - 3 * stance.strike
    with model.joint(wrist, pitch=pitch, roll=side * roll), model.one_piece():
        _pincer(model, side, gap)


def _pincer(model: Model, side: int, gap: float) -> None:
    model.hull(PINCER, (13, 5, 2.6, 0), (7, 5.6, 4.4, 0), (-2, 2.4, 2.4, 0))
    for y in (3, 9):
        spike(model, BONE, (side * 4.5, y, 0), (side * 5, 2, 0), 1.3)
    for way, girth, length in ((side, 3.4, 31), (-side, 2.4, 27)):
        bow = way * (2.4 + gap * 0.7), length * 0.66, 0
        model.limb(PINCER, (way * 2.8, 9, 0, girth), (*bow, girth * 0.8))
        model.limb(CLAW, (*bow, girth * 0.75), (way * (gap - 4), length, 0, 0.3))
        for tooth in (length * 0.5, length * 0.66):
            spike(model, CLAW, (way * (1.2 + gap * 0.6), tooth, 1), (-way * 3, -1, 0), 0.9)
