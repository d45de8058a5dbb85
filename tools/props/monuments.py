"""Models what is carved or hung: the throne, statues, graves and columns."""

import math
from dataclasses import replace

from tools.myths.solids import SIDES, Model, Skin
from tools.props.shapes import (
    BONE,
    BRASS,
    CLOTH,
    DARK_STONE,
    FLESH,
    IRON,
    RED_GLOW,
    SHADOW,
    STONE,
    WOOD,
    box,
    plinth,
    rod,
    skull,
    spike,
    turned,
)


def throne(model: Model) -> None:
    box(model, DARK_STONE, (0, 0, 0), (84, 7, 56))
    box(model, DARK_STONE, (0, 7, -3), (68, 21, 42))
    box(model, CLOTH, (0, 28, -1), (44, 6, 40))
    box(model, CLOTH, (0, 7, 19), (26, 22, 1))
    model.plate(
        DARK_STONE, (-27, 28, -21), (27, 28, -21), (31, 96, -21), (0, 122, -21), (-31, 96, -21)
    )
    model.plate(CLOTH, (-17, 30, -18), (17, 30, -18), (19, 82, -18), (0, 96, -18), (-19, 82, -18))
    skull(model, (0, 104, -14), 10)
    model.pair(RED_GLOW, (3.8, 103, -4.5), 1.8)
    for side in SIDES:
        rod(model, BRASS, 1.5, (side * 18, 33, -17), (side * 20, 82, -17), (0, 97, -17))
        box(model, DARK_STONE, (side * 29, 28, -2), (12, 17, 40))
        skull(model, (side * 29, 51, 14), 7, yaw=side * 12)
        skull(model, (side * 24, 19, 17), 5)
        spike(model, BONE, 4, (side * 7, 110, -16), (side * 21, 118, -14), (side * 19, 138, -12))
        for rank in range(4):
            y = 52 + 14 * rank
            out = side * (41 + 2 * rank)
            spike(
                model,
                BONE,
                4,
                (side * 27, y, -22),
                (out, y + 6, -22),
                (out + side * 6, y + 22, -20),
            )


def _robed(model: Model, skin: Skin) -> None:
    """Add a hooded figure, 70 tall, without its arms."""
    model.limb(skin, (0, 6, 0, 9), (0, 38, 0, 7), (0, 50, 0, 8))
    for fold in range(-4, 5):
        x = math.sin(fold * 0.45)
        z = math.cos(fold * 0.45)
        model.limb(skin, (x * 11, 1, z * 10, 2.4), (x * 6, 42, z * 6, 1.3))
    model.ball(skin, (0, 53, -1), (12.5, 5, 7))
    model.ball(skin, (0, 63, 0), (6.5, 8, 7))
    spike(model, skin, 4, (0, 66, 0), (0, 70, -1), (0, 74, -3))
    model.ball(SHADOW, (0, 61.5, 4.5), (3.8, 5.2, 3.4))


def statue(model: Model) -> None:
    """A hooded guard leans on a sword."""
    plinth(model, DARK_STONE, 34, 20)
    with model.joint((0, 20, 0)):
        _robed(model, STONE)
        for side in SIDES:
            model.limb(
                STONE, (side * 11, 52, 0, 4), (side * 14, 41, 5, 3.8), (side * 2, 43, 13, 2.4)
            )
        model.plate(IRON, (0, 0, 15), (2.5, 7, 15), (2.5, 36, 15), (-2.5, 36, 15), (-2.5, 7, 15))
        rod(model, IRON, 1.5, (-8, 36, 15), (8, 36, 15))
        rod(model, IRON, 1.4, (0, 36, 15), (0, 48, 15))


def angel(model: Model) -> None:
    """A winged mourner holds a skull."""
    plinth(model, DARK_STONE, 34, 18)
    with model.joint((0, 18, 0)):
        _robed(model, STONE)
        skull(model, (0, 44, 13), 4.5)
        for side in SIDES:
            model.limb(
                STONE, (side * 11, 52, 0, 3.6), (side * 12, 39, 5, 3.4), (side * 3, 39, 12, 2)
            )
            model.limb(STONE, (side * 5, 52, -7, 3), (side * 15, 76, -8, 3), (side * 25, 78, -8, 2))
            for feather in range(6):
                root = side * (10 + 3 * feather), min(77, 62 + 7 * feather), -9 - feather % 2 * 2
                x = side * (13 + 3.6 * feather)
                spike(model, STONE, 2.8, root, (x + side * 2, 54, -9), (x, 16 + 4 * feather, -9))


def gargoyle(model: Model) -> None:
    plinth(model, DARK_STONE, 30, 28)
    with model.joint((0, 28, 0)):
        model.limb(STONE, (0, 8, -5, 6), (0, 22, 0, 8))
        model.ball(STONE, (0, 30, 8), (5.5, 5.5, 6))
        model.ball(STONE, (0, 26, 13), (3.6, 3.4, 4))
        model.ball(SHADOW, (0, 25, 15.5), (2.8, 1.6, 2))
        model.pair(SHADOW, (2.6, 31, 12.4), (1.8, 1.1, 1.4))
        for side in SIDES:
            spike(model, STONE, 2, (side * 4, 33, 7), (side * 8, 37, 6), (side * 6, 44, 6))
            model.limb(STONE, (side * 5, 6, -4, 4), (side * 14, 15, 5, 3), (side * 11, 2, 7, 2.2))
            model.limb(STONE, (side * 8, 23, 3, 3), (side * 7, 11, 9, 2), (side * 4, 1, 13, 2.2))
            wrist = side * 17, 46, -6
            tips = (side * 29, 24, -3), (side * 23, 12, -5), (side * 13, 14, -7)
            model.plate(DARK_STONE, wrist, *tips, (side * 4, 24, -7))
            for tip in (*tips, (side * 4, 24, -5)):
                rod(model, STONE, 1.1, wrist, tip)


def obelisk(model: Model) -> None:
    plinth(model, DARK_STONE, 32, 14)
    with model.joint((0, 14, 0), yaw=14):
        turned(model, STONE, (0, 15), (84, 10), (98, 0), facets=4)
        skull(model, (0, 68, 6), 5)
        for line in range(6):
            box(model, SHADOW, (0, 12 + 8 * line, 10.5 - 0.33 * line), (9 - line % 3 * 2, 1.5, 1))


def sarcophagus(model: Model) -> None:
    """A stone chest is seen from its side, with an effigy lying on its lid."""
    with model.joint((0, 0, 0), pitch=8, yaw=16):
        box(model, DARK_STONE, (0, 0, 0), (70, 5, 30))
        box(model, DARK_STONE, (0, 5, 0), (62, 18, 22))
        box(model, STONE, (0, 23, 0), (70, 4, 30))
        for x in (-30, -10, 10, 30):
            rod(model, STONE, 2, (x, 6, 12), (x, 22, 12))
        for x in (-20, 0, 20):
            skull(model, (x, 15, 11), 4.4)
        model.ball(STONE, (-25, 33, 0), 5)
        model.limb(STONE, (-14, 30, 0, 7), (4, 29, 0, 6), (26, 29, 0, 3.5), (28, 36, 0, 2))
        model.limb(STONE, (-16, 31, 7, 3), (-6, 31, 8, 2.5), (-10, 40, 1, 1.8))


def gravestone(model: Model) -> None:
    model.ball(DARK_STONE, (0, 1, 2), (17, 4, 11))
    with model.joint((0, 0, 0), yaw=18, roll=6):
        box(model, STONE, (0, 0, 0), (24, 28, 6))
        with model.joint((0, 28, -3), pitch=90):
            turned(model, STONE, (0, 12), (6, 12), (6, 0))
        box(model, SHADOW, (0, 13, 3.4), (2.6, 21, 1))
        box(model, SHADOW, (0, 25, 3.4), (13, 2.6, 1))


def fountain(model: Model) -> None:
    water = Skin(0x4C78A8, "fur", gloss=0.4)
    turned(model, STONE, (0, 30), (3, 30), (4, 27), (12, 30), (14, 32), (16, 32), (16, 27))
    turned(model, water, (14, 27), (14, 0))
    turned(model, STONE, (14, 7), (22, 4), (36, 4), (43, 16), (45, 16), (45, 3), (54, 3))
    skull(model, (0, 58, 0), 5.5)
    for x, z in ((-1, 0.2), (1, 0.2), (-0.45, 0.9), (0.45, 0.9)):
        stream = (x * 15, 45, z * 15, 0.8), (x * 20, 36, z * 20, 1), (x * 22, 14, z * 22, 1.3)
        model.limb(water, *stream, bends=True)


def banner(model: Model, colour: int) -> None:
    """A ragged banner hangs from a pole, with a skull for its device."""
    cloth = replace(CLOTH, colour=colour)
    rod(model, WOOD, 1.5, (-20, 70, 2), (20, 70, 2))
    rod(model, IRON, 0.7, (-16, 70, 2), (0, 80, 2), (16, 70, 2))
    model.pair(BRASS, (20, 70, 2), 2.4)
    for strip, hem in enumerate((2, 7, 9, 17, 15, 11, 4, 0)):
        left = 4 * strip - 16
        near, far = (1, -0.5) if strip % 2 else (-0.5, 1)
        model.plate(
            cloth,
            (left, hem, near),
            (left + 4, hem + 3, far),
            (left + 4, 70, far),
            (left, 70, near),
        )
    for side in SIDES:
        rod(model, BRASS, 0.9, (side * 14, 68, 2), (side * 14, 8, 2))
        rod(model, BRASS, 1.2, (side * 9, 38, 2), (-side * 8, 25, 2))
    skull(model, (0, 50, 1), 7)


def masonry_column(model: Model, height: float, skin: Skin) -> None:
    box(model, skin, (0, 0, 0), (28, 4, 28))
    turned(model, skin, (4, 13), (7, 13), (9, 9), (height - 10, 8), (height - 5, 13))
    for flute in range(-3, 4):
        x = math.sin(flute * 0.52)
        z = math.cos(flute * 0.52)
        rod(model, skin, 1.7, (x * 9, 10, z * 9), (x * 8, height - 11, z * 8))
    box(model, skin, (0, height - 5, 0), (28, 5, 28))


def banded_column(model: Model, height: float, skin: Skin) -> None:
    """A post is bound with riveted iron."""
    turned(model, skin, (0, 10), (height, 10), facets=8)
    bands = round(height / 24)
    for band in range(bands + 1):
        y = (height - 6) * band / bands
        turned(model, IRON, (y, 12.5), (y + 6, 12.5), (y + 6, 0), facets=8)
        for x, z in ((-8.5, 8.5), (0, 12), (8.5, 8.5)):
            model.ball(BRASS, (x, y + 3, z), 1.3)


def spine_column(model: Model, height: float, skin: Skin) -> None:
    model.limb(FLESH, (0, 6, -2, 9), (0, height / 2, -2, 5), (0, height - 7, -2, 7))
    model.ball(FLESH, (0, 2, 0), (15, 4, 13))
    for y in range(11, int(height) - 12, 8):
        model.ball(skin, (0, y, 2), (7, 3, 7))
        for side in SIDES:
            spike(model, skin, 2, (side * 5, y, 2), (side * 11, y + 1, 3), (side * 13, y - 4, 7))
    skull(model, (0, height - 7, 4), 8)
