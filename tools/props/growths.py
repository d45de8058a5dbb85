"""Models what grew or was left: bones, flesh, ice and plants."""

import math

from tools.myths.solids import SIDES, Model, Skin
from tools.props.shapes import (
    BONE,
    DARK_STONE,
    FLESH,
    ICE,
    SHADOW,
    STEEL,
    STONE,
    box,
    long_bone,
    rod,
    skull,
    spike,
    turned,
)

GOLDEN_ANGLE = 2.4  # Things set this many radians apart never fall into rows.


def bones(model: Model) -> None:
    """A skeleton lies where it fell."""
    rod(model, BONE, 1.3, (-12, 2, 0), (10, 2, 0))
    for rib in range(5):
        x = 4 * rib - 10
        for side in SIDES:
            spike(model, BONE, 1.2, (x, 2, 0), (x, 6, side * 7), (x + 2, 13 - rib, side * 3))
    skull(model, (-19, 6, 3), 5, yaw=20, roll=25)
    long_bone(model, (11, 2, 4), (26, 7, 2))
    long_bone(model, (-6, 2, 16), (14, 2, 12))


def skull_heap(model: Model) -> None:
    model.ball(SHADOW, (0, 9, -6), (20, 10, 6))
    for course, count in enumerate((5, 4, 3, 2, 1)):
        for place in range(count):
            tilt = math.sin((course * 5 + place) * GOLDEN_ANGLE)
            at = (place - (count - 1) / 2) * 10.5, 6 + 8.5 * course + tilt, 8 - 3 * course
            skull(model, at, 5.4, yaw=30 * tilt, roll=22 * math.sin(tilt * 9))
    for side in SIDES:
        long_bone(model, (side * 14, 1, 18), (side * 31, 4, 8))


def ribs(model: Model) -> None:
    """The ribs of some great beast arch out of the ground."""
    for rank in range(3):
        z = -16 * rank
        wide = 34 - 7 * rank
        tall = 84 - 16 * rank
        for side in SIDES:
            knots = (side * wide * 0.8, 2, z, 4), (side * wide, tall * 0.5, z, 3.4)
            tip = (side * wide * 0.65, tall * 0.85, z, 2.4), (side * 4, tall, z, 0.6)
            model.limb(BONE, *knots, *tip, bends=True)


def teeth(model: Model) -> None:
    for x, tall, z in ((-19, 32, 3), (0, 60, 0), (18, 42, 4)):
        model.ball(FLESH, (x, 5, z), (12, 8, 10))
        spike(
            model, BONE, 4 + tall / 14, (x, 10, z), (x * 1.2 + 3, tall * 0.6, z), (x - 3, tall, z)
        )


def fangs(model: Model) -> None:
    with model.joint((0, 60, 0), roll=180):
        teeth(model)


def tentacle(model: Model, sway: float) -> None:
    model.ball(FLESH, (0, 2, 0), (16, 5, 13))
    knots = [
        (math.sin(joint * 1.1 + sway) * joint * 2.2, 6 + 11 * joint, 0.0, 8 - 1.2 * joint)
        for joint in range(7)
    ]
    model.limb(Skin(0x843430, "bands", gloss=0.1), *knots, bends=True)
    for x, y, _, radius in knots[1:-1]:
        spike(model, BONE, 1.6, (x, y, 0), (x + radius + 2, y, 2), (x + radius + 5, y + 4, 3))


def eggs(model: Model) -> None:
    shell = Skin(0xA08448, "scales", gloss=0.2)
    model.ball(FLESH, (0, 1, 2), (26, 4, 16))
    for x, z, size in ((-14, 3, 9), (1, -4, 12), (15, 6, 8)):
        model.ball(shell, (x, size * 1.4, z), (size, size * 1.4, size))
        slit = Skin(0xC8E040, glows=True)
        model.ball(slit, (x, size * 1.7, z + size * 0.8), (1.3, size * 0.55, 2))


def meat(model: Model) -> None:
    """A side of meat hangs from a hook, white with frost."""
    rime = Skin(0xC0C8D0, gloss=0.0)
    rod(model, STEEL, 0.9, (0, 74, 0), (0, 58, 0))
    model.limb(rime, (0, 59, 0, 2), (1, 51, 0, 3))
    model.limb(
        FLESH, (1, 50, 0, 3.5), (4, 40, -2, 11), (1, 29, -2, 10), (0, 15, -3, 13), bends=True
    )
    model.limb(FLESH, (-3, 10, 0, 5), (-9, 1, 2, 2))
    model.limb(rime, (8, 46, 4, 3.5), (9, 30, 3, 3), (11, 14, 3, 3), bends=True)
    for rib in range(5):
        y = 10 + 4 * rib
        z = 11 - 0.8 * rib
        spike(model, BONE, 1.2, (8, y + 1, z - 3), (0, y, z), (-10, y + 1, z - 4))


def ice_spikes(model: Model) -> None:
    for x, tall, z in ((-17, 24, 2), (-8, 44, -2), (2, 60, 0), (11, 34, 5), (19, 20, 0)):
        with model.joint((x, 0, z), yaw=x, roll=-x * 0.8):
            turned(model, ICE, (0, 7), (tall * 0.65, 4.5), (tall, 0), facets=5)


def icicles(model: Model) -> None:
    for number in range(9):
        long = 22 + 14 * math.sin(number * GOLDEN_ANGLE)
        x = 6 * number - 24
        spike(model, ICE, 3.6, (x, 38, number % 2 * 3), (x, 38 - long / 2, 0), (x, 38 - long, 0))


def bush(model: Model) -> None:
    model.ball(Skin(0x1C3014, gloss=0.0), (0, 17, 0), (19, 16, 14))
    for tuft in range(110):
        rise = tuft / 110
        ring = math.sqrt(1 - (1.6 * rise - 0.6) ** 2)
        angle = tuft * GOLDEN_ANGLE
        at = 21 * ring * math.sin(angle), 4 + 32 * rise, 16 * ring * math.cos(angle)
        colour = (0x385424, 0x486030, 0x2C441C)[tuft % 3]
        with model.joint(at, roll=tuft * 67):
            model.ball(Skin(colour, "scales", gloss=0.0), (0, 0, 0), (5, 1.6, 2))


def rubble(model: Model) -> None:
    for number in range(9):
        x = 30 * math.sin(number * GOLDEN_ANGLE) * (1 - number / 12)
        with model.joint((x, 11 - abs(x) / 2.4, number % 3 * 9), yaw=number * 37 % 80 - 40, roll=x):
            box(model, STONE if number % 3 else DARK_STONE, (0, 0, 0), (11, 7, 8))
