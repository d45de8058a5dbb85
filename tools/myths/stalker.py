"""Models the stalker: a starved ghoul in a rotten shroud, with claws as long as its forearms."""

from dataclasses import replace

from tools.myths.parts import (
    CLAW,
    DARK,
    MEAT,
    fanged_jaw,
    hocked_legs,
    mirrored,
    muscle,
    ribcage,
    spike,
    talons,
)
from tools.myths.solids import SIDES, Model, Skin
from tools.myths.stance import Stance

FLESH = Skin(0xD0C09C, "sinew", gore=0.2)
RIBS = Skin(0xE0D0AC)
HOOD = Skin(0x44442C, "fur")
SHROUD = Skin(0x383824, "fur", frayed=0.5)
FACE = """
    ......
    ......
    .oo..-
    +##+o.
    +####-
    +#RR#.
    o+###.
    -oo..#
    #+-..+
    ##+T#T
    ###T#T
"""


def build(model: Model, stance: Stance) -> None:
    hips = 28 - 4 * stance.windup - 16 * stance.buckled
    for foot in hocked_legs(model, stance, FLESH, (3.5, hips, -4), 4):
        with model.joint(foot, pitch=-65):
            talons(model, FLESH, 7, 2.6, 0.9)
    lean = 14 - 16 * stance.windup + 22 * stance.strike - 36 * stance.hurt + 30 * stance.buckled
    with model.joint((0, hips, -4), pitch=lean, roll=3 * stance.swing()):
        model.hull(SHROUD, (3, 4.6, 3.4, 0), (-3, 5.4, 4, 1), (-14, 3, 3, 4))
        model.limb(MEAT, (0, 2, 0, 2.6), (0, 7, 0, 1.8), (0, 14, 0, 2.4))
        model.limb(replace(RIBS, grain="bands"), (0, 1, 2, 1.4), (0, 13, 2, 1.2))
        ribcage(model, RIBS, 22, (7, 4.5), (7.8, 5.5), (7, 5.5), (5.6, 4.5))
        for side in SIDES:
            sway = 3 * side * stance.swing()
            hem = (side * 15, 20, -4), (side * 13, -8, -6 + sway), (0, -16, -5)
            model.plate(SHROUD, (0, 30, -6), *hem)
            model.limb(HOOD, (0, 29, -2, 4), (side * 9, 26, 0, 3.4), (side * 14, 21, 0, 0.8))
            _arm(model, stance, side)
        with model.joint((0, 31, 5), pitch=-lean - 6 - 20 * stance.hurt + 10 * stance.buckled):
            _head(model, stance)


def _arm(model: Model, stance: Stance, side: int) -> None:
    swing = 5 * side * stance.swing()
    flung = 9 * stance.hurt
    elbow = mirrored(side, stance.between((18, 13, -1), (23, 24, 2), (16, 22, 12)))
    hand = mirrored(side, stance.between((17 + flung, 5, 13 - swing), (25, 37, 7), (10, 29, 23)))
    muscle(model, FLESH, (side * 10, 23, 1), elbow, 3)
    muscle(model, FLESH, elbow, hand, 2.7)
    spike(model, CLAW, elbow, (side * 4, 3, -4), 1.2)
    pitch, _, roll = stance.between((-28, 0, -4), (20, 0, 200), (-70, 0, -40))
    with model.joint(hand, pitch=pitch, roll=side * roll):
        talons(model, CLAW, 19, 4 + 3 * stance.gape, 1.0)


def _head(model: Model, stance: Stance) -> None:
    with model.one_piece():
        model.hull(HOOD, (11, 2, 2, -5), (8, 6, 5, -2), (0, 8.4, 5, -2), (-6, 7, 3, -2))
        model.hull(DARK, (8, 2, 2, 1.5), (3, 6.2, 3, 1.5), (-6, 5, 3, 1))
        for side in SIDES:
            model.limb(HOOD, (0, 9, 6, 1.3), (side * 6.4, 3, 5, 1.3), (side * 6.4, -6, 2, 0.8))
        skull = Skin(0xE8D8B8, "smooth", markings=FACE)
        model.hull(skull, (6, 3, 2, 3), (3, 5.2, 3.4, 3.4), (-1, 5, 3.4, 3.4), (-5, 3, 2.6, 4))
        with model.joint((0, -5, 4)):
            fanged_jaw(model, RIBS, 3.2, 3 + 4 * stance.gape)
