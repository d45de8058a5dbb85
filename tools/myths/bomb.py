"""Models the bomb: a burnt skull, bound in spiked iron and splitting with the fire inside it."""

import math
from dataclasses import replace

import numpy as np

from tools.myths.parts import DARK, FLAMES, IRON, spike
from tools.myths.solids import SIDES, Model, Skin
from tools.myths.stance import Stance

CHAR = 0x786850
TOOTH = Skin(0xA89070, "smooth")
SMOKE = Skin(0x282018, "fur")
# Each row of spikes leans this far forward, and has one spike at each of these angles.
SPIKES = {8: (-112, -75, -36, 36, 75, 112), -55: (-50, 0, 50), -105: (-25, 25)}
FACE = """
    .............
    .............
    .............
    .............
    .............
    .............
    .............
    .............
    .............
    ..oo.........
    .-#+ooo....-.
    .+####+ooo.+.
    .+#######+o-.
    .-###OYO###..
    ..+###O###+o.
    .oo+#####+..#
    ..ooo-++-..##
    ##+-..o...+#O
    ####+-....+#+
    #####+.......
    ######-.-.-.-
"""


def build(model: Model, stance: Stance) -> None:
    if stance.fallen:
        _explosion(model, stance.fallen)
        return
    heat = max(stance.windup, stance.strike)
    tilt = 6 * stance.swing() - 9 * stance.strike - 20 * stance.hurt
    with model.joint((0, 19, 0), pitch=-8 - 8 * heat, roll=tilt):
        skull = Skin(CHAR, embers=0.15 + 1.5 * heat, markings=FACE)
        crown = (13, 5, 5, 0), (9, 11, 11, 0), (2, 12.5, 13, 0)
        model.hull(skull, *crown, (-3, 13, 12, 0), (-5, 8, 10, 1), (-9, 6.5, 8, 3))
        _jaws(model, 4 + 6 * stance.gape)
        _spikes(model, 10 + 5 * heat)
        _flame(model, stance, 11 + 13 * heat)


def _jaws(model: Model, drop: float) -> None:
    model.hull(DARK, (-8, 6, 4, 1), (-11 - drop, 4.5, 3, 2))
    model.ball(replace(DARK, embers=drop / 6), (0, -9 - drop / 2, 4), (4, drop / 2, 2))
    jaw = Skin(CHAR, "cracks")
    for side in SIDES:
        chin = (side * 6, -9 - drop, 5, 1.5), (0, -13 - drop, 9, 2)
        model.limb(jaw, (side * 10, -4, 0, 1.6), *chin)
        for x, length in ((1.2, 3), (4.2, 5.5)):
            spike(model, TOOTH, (side * x, -8, 11 - x / 2), (0, -length, 0), 1.1)
        spike(model, TOOTH, (side * 2.8, -12 - drop, 9), (0, 3.5, 1), 0.9)


def _spikes(model: Model, length: float) -> None:
    """Add a hoop over the skull from ear to ear, and the spikes that are driven through it."""
    turns = [math.radians(degrees) for degrees in (-112, -75, -36, 0, 36, 75, 112)]
    model.limb(IRON, *((13.5 * math.sin(a), 1 + 12.5 * math.cos(a), 2, 1.8) for a in turns))
    for pitch, rolls in SPIKES.items():
        for roll in rolls:
            with model.joint((0, 1, 0), pitch=pitch, roll=roll):
                spike(model, Skin(0x484440, gore=0.2), (0, 12, 0), (0, length, 0), 2.6)


def _flame(model: Model, stance: Stance, height: float) -> None:
    """Add a mane of fire behind the skull, by which it is seen against a dark wall."""
    for tongue in range(-5, 6):
        angle = math.radians(19 * tongue)
        x, y = 11 * math.sin(angle), 10 * math.cos(angle)
        flicker = 2 * math.sin(tongue * 2.4 + (stance.gait or 0))
        for heat, skin in enumerate(FLAMES):
            share = 1 - 0.24 * heat
            rise = (height + 1.6 * flicker + 3) * share
            z = heat * 1.6 - 6 - tongue % 3 * 2
            bulge = x * (1 + 0.45 * share) + flicker / 2
            waist = bulge, y + rise / 2, z - 1 - tongue % 2 * 3, 2.2 * share
            tip = x * (1 + 0.3 * share) - flicker, y + rise, z - tongue % 2 * 8, 0.2
            model.limb(skin, (x, y - 2, z, 3.4 * share), waist, tip, bends=True)


def _explosion(model: Model, age: float) -> None:
    """Add shards and tongues of fire, which fly out and turn to smoke as `age` goes to 1."""
    chance = np.random.RandomState(2)
    for number, (roll, speed) in enumerate(chance.uniform((0, 0.25), (360, 1), (130, 2))):
        reach = speed * (14 + 32 * age**0.7)
        hollow = reach * max(0.0, 1.25 * age - 0.42)
        skin = (SMOKE, *FLAMES)[int(np.clip(5.6 - 3.2 * speed - 3.2 * age + number % 3 / 2, 0, 3))]
        with model.joint((0, 30, number % 7 - 14 * speed), roll=roll):
            girth = 3.6 * (1.3 - age)
            swell = 1.5, hollow + (reach - hollow) * 0.55, 0, girth
            model.limb(skin, (0, hollow, 0, girth / 2), swell, (-1, reach, 0, 0.3), bends=True)
            if number % 9 == 0:
                spike(model, Skin(CHAR), (0, reach * 0.9, 22), (3, 4, 0), 2.6 - age)
