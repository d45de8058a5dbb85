"""Models Medusa: a withered gorgon on a serpent's tail, with a nest of vipers for hair."""

import math

from tools.myths.parts import CLAW, MEAT, fanged_jaw, mirrored, muscle, ribcage, spike, talons
from tools.myths.solids import SIDES, Knot, Model, Skin
from tools.myths.stance import Stance

FLESH = Skin(0xA8B484, "sinew", gore=0.12)
SCALES = Skin(0x40602C, "scales")
BELLY = Skin(0x70804C, "bands", gore=0.1)
VIPERS = Skin(0x588434, "cracks"), Skin(0x446428, "cracks")
FACE = """
    ......
    ....-.
    oo...-
    +#oo.+
    ####o-
    +#G##.
    .+###o
    oo+--o
    +-o..#
    #+-...
    ##+T##
    ###T##
"""


def build(model: Model, stance: Stance) -> None:
    waist = 38 + 3 * stance.windup - 5 * stance.strike - 22 * stance.buckled
    sway = 3 * stance.swing()
    _tail(model, waist, sway)
    lean = 6 + 28 * stance.strike - 14 * stance.windup - 28 * stance.hurt + 36 * stance.buckled
    with model.joint((0, waist, 0), pitch=lean, roll=sway):
        model.hull(FLESH, (19, 6, 3, 0), (9, 4, 3, 0), (4, 3.2, 2.8, 0), (-2, 6, 4.4, 0))
        ribcage(model, Skin(0xB0B890), 16, (6.4, 4), (6.4, 4.8), (5.2, 4.2))
        model.limb(FLESH, (0, 17, 0, 2.2), (0, 25, 2, 1.6))
        for y in range(0, 20, 4):
            spike(model, CLAW, (0, y, -3), (0, 2, -4), 1)
        for side in SIDES:
            _arm(model, stance, side)
        with model.joint((0, 30, 4), pitch=-lean - 8 - 20 * stance.hurt + 10 * stance.buckled):
            for number in range(11):
                _viper(model, stance, number)
            _head(model, stance)


def _tail(model: Model, waist: float, sway: float) -> None:
    rising: list[Knot] = [
        (0, waist, 0, 5.4),
        (3 + sway, waist * 0.72, 2, 6.4),
        (-3 - sway, waist * 0.4, 5, 6),
        (-3, 6, 6, 5.6),
    ]
    lying: list[Knot] = [
        (11, 5, 2, 5.2),
        (12 + sway, 4.5, -11, 4.6),
        (-6, 4, -15 + sway, 4),
        (-18 - sway, 3, -6, 3),
        (-20, 8, 2, 1.8),
        (-16 + sway, 16, 3, 0.3),
    ]
    model.limb(SCALES, *rising, lying[0], bends=True)
    model.limb(SCALES, *lying, bends=True)
    model.limb(BELLY, *((x, y, z + 0.55 * r, 0.62 * r) for x, y, z, r in rising), bends=True)


def _arm(model: Model, stance: Stance, side: int) -> None:
    elbow = mirrored(side, stance.between((14, 7, -2), (19, 14, 0), (12, 16, 11)))
    resting = 19, 2 + side * 2 * stance.swing() + 14 * stance.hurt, 9
    hand = mirrored(side, stance.between(resting, (28, 23, 4), (8, 20, 22)))
    model.limb(FLESH, (0, 18, 3, 1), (side * 9, 20, 0, 1.6))
    spike(model, CLAW, (side * 8, 19, 0), (side * 4, 4, -1), 1.2)
    muscle(model, FLESH, (side * 8.5, 19, 0), elbow, 2.6)
    muscle(model, FLESH, elbow, hand, 2.3)
    pitch, _, roll = stance.between((-20, 0, 6), (0, 0, 155), (-80, 0, 0))
    with model.joint(hand, pitch=pitch, roll=side * roll):
        talons(model, CLAW, 11, 2.8 + 2 * stance.gape, 0.8)


def _head(model: Model, stance: Stance) -> None:
    with model.one_piece():
        model.ball(Skin(0x101808), (0, 1, -2), (7.5, 8, 5))
        skull = Skin(0xC0CCA0, "smooth", markings=FACE)
        model.hull(skull, (6, 3.4, 3, 0), (3, 5.4, 4.6, 0), (-1, 5.4, 4.6, 0), (-6, 3, 3, 1))
        with model.joint((0, -6, 1.5)):
            fanged_jaw(model, FLESH, 2.8, 3 + 5 * stance.gape)


def _viper(model: Model, stance: Stance, number: int) -> None:
    """Add one snake of her hair. Eight ring her face, and rise as she warns; three are behind."""
    behind = number >= 8
    fan = (number - 9) * 50 if behind else (number - 3.5) * (31 - 6 * stance.windup)
    side = math.copysign(1, fan)
    wave = side * (3 + 1.2 * math.cos(number * 2.4 + (stance.gait or 0)) - 1.5 * stance.windup)
    length = 17 + 7 * stance.windup - number * 7 % 5
    skin = VIPERS[number % 2]
    with (
        model.joint((0, 1, -1), pitch=-70 if behind else 14 - number % 2 * 34, roll=fan),
        model.one_piece(),
    ):
        coils = (-wave * 0.7, length * 0.6, 0, 1.6), (wave * 0.6, length * 0.85, 1, 1.3)
        model.limb(skin, (0, 4, 0, 1.8), *coils, (wave * 0.6, length + 1, 2, 1.1), bends=True)
        with model.joint((wave * 0.6, length + 1, 2), roll=side * 55):
            model.limb(skin, (0, 0, 0, 1.1), (0, 2, 0, 2))
            for jaw in SIDES:
                spike(model, skin, (jaw * 0.8, 2, 0), (jaw * 1.1, 4, 0), 1.3)
            model.ball(MEAT, (0, 3.6, 0.4), 1)
