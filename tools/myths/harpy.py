"""Models the harpy: a shrieking hag, all ribs and talons, on a vulture's moulting wings."""

from dataclasses import replace

from tools.myths.parts import CLAW, FLAMES, fanged_jaw, muscle, partway, ribcage, spike, talons
from tools.myths.solids import SIDES, Model, Skin
from tools.myths.stance import Stance

FLESH = Skin(0xB89480, "sinew", gore=0.18)
PLUMES = Skin(0x382C34, "fur", frayed=0.4)
QUILLS = Skin(0x785878, "sinew", gore=0.18), Skin(0x543C54, "sinew", gore=0.1)
HAIR = Skin(0x201C1C, "fur")
SHANK = Skin(0x786040, "bands")
FACE = """
    ......
    .....-
    oo...+
    ##+o.-
    ####+.
    +##R#.
    .####o
    oo+-.o
    #+o..#
    ##+-..
    ##T#T#
    ##T###
"""


def build(model: Model, stance: Stance) -> None:
    lean = 5 + 18 * stance.strike - 18 * stance.windup - 34 * stance.hurt + 30 * stance.buckled
    with model.joint((0, 24 + 5 * stance.windup - 8 * stance.buckled, 0), pitch=lean):
        model.limb(FLESH, (0, 0, 0, 3.4), (0, 5, 0, 2.2), (0, 17, 0, 3.4), (0, 26, 3, 1.5))
        ribcage(model, Skin(0xC8AC90), 16, (5.8, 4), (6, 5), (4.8, 4.2))
        model.hull(PLUMES, (3, 3.6, 3, 0), (-3, 6, 4.4, 0), (-9, 5, 4, -1))
        model.plate(PLUMES, (0, 2, -3), (-7, -16, -10), (0, -21, -11), (7, -16, -10))
        beat = 20 * stance.swing() + 40 * stance.windup - 24 * stance.strike - 60 * stance.buckled
        sweep = 24 - 36 * stance.strike
        for side in SIDES:
            _leg(model, stance, side)
            shoulder = side * 4, 18 + 4 * stance.windup, -2
            with model.joint(shoulder, yaw=side * sweep, roll=side * beat):
                _wing(model, side)
        with model.joint((0, 29, 5), pitch=-lean - 6 - 20 * stance.hurt + 10 * stance.buckled):
            _head(model, stance)


def _leg(model: Model, stance: Stance, side: int) -> None:
    raised = 7 * stance.strike - 4 * stance.windup
    knee = side * 9, -5 + raised, 7
    foot = side * (7 + raised / 2), -15 + raised, 6 + raised
    muscle(model, FLESH, (side * 3, 0, 0), knee, 2.6)
    model.limb(SHANK, (*knee, 1.5), (side * 6, -11 + raised, 0, 1.2), (*foot, 1.4))
    with model.joint(foot, pitch=-25):
        talons(model, CLAW, 10, 3.8, 1.1)


def _wing(model: Model, side: int) -> None:
    elbow = side * 9, 3, -1
    wrist = side * 17, 17, 1
    model.limb(FLESH, (0, 0, 0, 2.2), (*elbow, 1.6), (*wrist, 1.6), (side * 29, 14, 0, 0.6))
    spike(model, CLAW, wrist, (-side * 3, 7, 2), 1.2)
    for number in range(10):
        along = number / 9
        inner = partway((side * 3, 1, -1), elbow, along * 3)
        outer = partway(elbow, (side * 20, 17, 0), (along - 1 / 3) * 1.5)
        length = 14 + 17 * along - (0, 7, 1, 10)[number % 4] * (1 - along / 2)
        root = inner if number < 3 else outer
        with model.joint(root, yaw=side * 15, roll=side * (4 + 42 * along**2)):
            vane = (0, 2, 1, -1), (-length * 0.55, 2.7, 0.9, -1), (-length, 0.3, 0.3, 1)
            model.hull(QUILLS[number % 2], *vane)
    model.plate(PLUMES, wrist, (side * 4, -4, 1), (side * 16, -2, 2), (side * 28, 6, 1))


def _head(model: Model, stance: Stance) -> None:
    with model.one_piece():
        model.hull(replace(HAIR, frayed=0.5), (7, 3, 3, -2), (3, 7, 4, -2), (-10, 7, 3, -3))
        for side in SIDES:
            model.limb(HAIR, (0, 6.5, 2, 1.4), (side * 4.6, 4, 2, 1.6), (side * 6, -6, 1, 0.5))
        skull = Skin(0xC8AC98, "smooth", markings=FACE)
        model.hull(skull, (6, 3, 3, 0), (3, 5.2, 4.4, 0), (-1, 5.2, 4.4, 0), (-6, 3.4, 3, 1))
        spike(model, SHANK, (0, -1, 4), (0, -2.4, 5), 1.1)
        with model.joint((0, -6, 2)):
            fanged_jaw(model, FLESH, 3, 3 + 5 * stance.gape)
        fire = max(stance.windup, stance.strike)
        if fire:
            _fire(model, fire)


def _fire(model: Model, size: float) -> None:
    """Add the fire that gathers in her jaws before she spits it."""
    for number in range(12):
        heat = number // 4
        reach = size * (11 - 3 * heat - number * 7 % 4)
        with model.joint((0, -12, 6 + heat), roll=number * 137):
            tongue = (1.5, reach / 2, 0, size * (2.8 - 0.5 * heat)), (-1.5, reach, 0, 0.2)
            model.limb(FLAMES[heat], (0, 0, 0, size), *tongue, bends=True)
