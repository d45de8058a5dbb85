"""Models what people worked with: machines, furniture and stores."""

from dataclasses import replace

from tools.myths.solids import SIDES, Model, Skin
from tools.props.shapes import (
    BONE,
    BRASS,
    CLOTH,
    DARK_STONE,
    EMBER,
    GREEN_GLOW,
    IRON,
    RED_GLOW,
    RUST,
    SHADOW,
    STEEL,
    WOOD,
    box,
    rod,
    skull,
    spike,
    turned,
    wheel,
)

RED_PAINT = Skin(0x9C2818, gloss=0.1)
PIPE = Skin(0x5C7058, gloss=0.2)
PAGE = replace(BONE, grain="bands")


def valve(model: Model) -> None:
    turned(model, IRON, (0, 12), (4, 12), (4, 0))
    model.limb(PIPE, (0, 6, 0, 6), (0, 36, 0, 6), (0, 38, -8, 6))
    turned(model, RUST, (15, 9), (19, 9), (19, 0))
    wheel(model, RED_PAINT, (0, 38, 11), 15, spokes=5)


def pump(model: Model) -> None:
    box(model, IRON, (0, 0, 0), (62, 6, 30))
    with model.joint((-9, 6, 0)):
        turned(model, PIPE, (0, 15), (40, 15), (47, 10), (50, 0))
        for y in (4, 33):
            turned(model, RUST, (y, 16.5), (y + 4, 16.5), (y + 4, 14))
        model.ball(BRASS, (0, 23, 14), (6.5, 6.5, 2))
        model.ball(BONE, (0, 23, 15.5), (4.6, 4.6, 1.5))
        rod(model, RED_PAINT, 0.7, (0, 23, 17.5), (3, 26, 17.5))
    rod(model, RUST, 4, (-9, 54, 0), (-9, 63, 0), (22, 63, -4), (22, 8, -4))
    wheel(model, STEEL, (18, 22, 13), 14, spokes=6)


def winch(model: Model) -> None:
    rope = Skin(0x9C8454, "bands", gloss=0.0)
    with model.joint((0, 0, 0), yaw=-28):
        box(model, WOOD, (0, 0, 0), (54, 4, 28))
        model.limb(rope, (-12, 27, 0, 9), (12, 27, 0, 9))
        rod(model, IRON, 1.8, (-27, 27, 0), (29, 27, 0))
        for side in SIDES:
            rod(model, WOOD, 3, (side * 22, 4, 12), (side * 22, 32, 0), (side * 22, 4, -12))
        with model.joint((28, 27, 0), yaw=90):
            wheel(model, RUST, (0, 0, 0), 18, spokes=6)
    _chain(model, -3, 34, 62)


def _chain(model: Model, x: float, low: int, high: int) -> None:
    for link, y in enumerate(range(low, high, 4)):
        model.ball(STEEL, (x, y, 0), (1, 3, 1) if link % 2 else (2.4, 3, 0.8))


def chains(model: Model) -> None:
    for x, low in ((-7, 14), (7, 34)):
        _chain(model, x, low, 72)
        hook = (x, low, 0, 1.6), (x + 4, low - 8, 0, 1.6), (x, low - 13, 0, 1.4)
        model.limb(RUST, *hook, (x - 5, low - 7, 0, 0.5), bends=True)


def anvil(model: Model) -> None:
    turned(model, WOOD, (0, 15), (14, 13), (14, 0))
    with model.joint((0, 14, 0), yaw=12):
        box(model, IRON, (0, 0, 0), (22, 4, 14))
        box(model, IRON, (0, 4, 0), (11, 7, 8))
        box(model, STEEL, (2, 11, 0), (30, 7, 12))
        spike(model, STEEL, 3.6, (-13, 14, 0), (-20, 15, 0), (-29, 17, 0))
        rod(model, EMBER, 1.3, (-4, 19.5, 3), (11, 19.5, 1))


def crucible(model: Model) -> None:
    """A ladle tips toward the viewer, and pours."""
    for side in SIDES:
        rod(model, RUST, 3, (side * 34, 2, 12), (side * 29, 46, 0), (side * 34, 2, -12))
        rod(model, STEEL, 3, (side * 33, 44, 0), (side * 20, 44, 0))
    with model.joint((0, 44, 0), pitch=24):
        turned(model, IRON, (-26, 10), (-18, 18), (10, 23), (11, 25), (15, 25), (15, 20))
        turned(model, RUST, (-6, 22), (-1, 23))
        model.ball(EMBER, (0, 14, 0), (20, 2, 20))
    model.limb(EMBER, (0, 51, 24, 3.5), (0, 44, 31, 2.4), (0, 7, 32, 1.6), bends=True)
    with model.joint((0, 0, 28)):
        box(model, DARK_STONE, (0, 0, 0), (28, 7, 16))
        model.ball(EMBER, (0, 7, 0), (11, 1.6, 7))


def tank(model: Model, *, is_broken: bool = False) -> None:
    """A specimen floats in a tube of green fluid, or has got out."""
    turned(model, IRON, (0, 20), (10, 20), (14, 17), (14, 0))
    turned(model, IRON, (70, 17), (73, 20), (79, 20), (85, 7), (85, 0))
    for side in SIDES:
        rod(model, STEEL, 1.8, (side * 17, 13, 3), (side * 17, 71, 3))
    for x in (-7, 0, 7):
        model.ball(RED_GLOW if is_broken else GREEN_GLOW, (x, 6, 19), 1.7)
    if is_broken:
        glass = Skin(0x6CA890, gloss=0.5)
        for x, tall in ((-15, 24), (-8, 9), (-1, 5), (6, 17)):
            model.plate(glass, (x, 14, 12), (x + 9, 14, 12), (x + 2, 14 + tall, 12))
            model.plate(glass, (-x - 9, 72, 12), (-x, 72, 12), (-x - 2, 70 - tall * 0.6, 12))
        model.limb(RUST, (0, 70, 0, 1.2), (3, 52, 0, 1.2), (-3, 42, 0, 1), bends=True)
        return
    # The fluid is drawn behind the specimen, since nothing here can be seen through.
    for depth, (width, colour) in enumerate(((32, 0x14501C), (24, 0x24842C), (12, 0x48B844))):
        box(model, Skin(colour, glows=True), (0, 14, depth - 8), (width, 58, 1))
    hide = Skin(0x485434, gloss=0.0)
    skull(model, (1, 58, 4), 6, roll=-18)
    model.limb(hide, (0, 47, 0, 6), (-2, 36, 0, 3), (0, 31, 0, 4))
    for side in SIDES:
        model.limb(hide, (side * 6, 49, 1, 2), (side * 11, 40, 3, 1.4), (side * 5, 35, 6, 1))
        model.limb(hide, (side * 2, 31, 1, 2.5), (side * 7, 26, 6, 1.8), (side * 2, 17, 3, 1))


def console(model: Model) -> None:
    box(model, IRON, (0, 0, 0), (38, 22, 18))
    for y in (5, 9, 13):
        box(model, SHADOW, (0, y, 9.5), (26, 1.6, 1))
    with model.joint((0, 22, 5), pitch=32):
        box(model, STEEL, (0, 0, 0), (44, 3, 18))
        for key in range(12):
            skin = (SHADOW, EMBER, SHADOW, SHADOW, RED_GLOW)[key % 5]
            box(model, skin, (key % 6 * 6 - 15, 3, key // 6 * 7 - 3), (4, 1, 4))
    box(model, IRON, (0, 24, -7), (40, 27, 8))
    box(model, Skin(0x0C3418, glows=True), (0, 31, -2), (33, 17, 1))
    for line, length in enumerate((12, 24, 17, 27)):
        box(model, GREEN_GLOW, (length / 2 - 14, 33 + 3.6 * line, -1), (length, 1.4, 1))


def cart(model: Model) -> None:
    """A mine cart is heaped with ore."""
    with model.joint((0, 0, 0), yaw=18):
        box(model, RUST, (0, 10, 0), (46, 22, 26))
        box(model, IRON, (0, 30, 0), (51, 3, 30))
        for x in (-22, 0, 22):
            box(model, IRON, (x, 10, 13), (3, 20, 2))
        for side in SIDES:
            wheel(model, STEEL, (side * 13, 8, 16), 7, spokes=6)
        for lump in range(9):
            at = 4.6 * lump - 18, 38 - abs(lump - 4) + lump % 2 * 2, lump % 3 * 6 - 6
            model.ball(DARK_STONE, at, 5)


def signal(model: Model) -> None:
    """A railway signal stands at danger."""
    box(model, DARK_STONE, (0, 0, 0), (14, 7, 14))
    rod(model, IRON, 2, (0, 7, 0), (0, 92, 0))
    box(model, IRON, (0, 54, 3), (13, 22, 5))
    model.ball(RED_GLOW, (0, 70, 6), 4)
    model.ball(SHADOW, (0, 60, 6), 4)
    box(model, RED_PAINT, (0, 82, 3), (36, 6, 1))
    box(model, BONE, (11, 82, 4), (4, 6, 1))


def _book(model: Model, number: int, y: float) -> None:
    cover = replace(CLOTH, colour=(0x7C2018, 0x2C4C30, 0x6C4C28, 0x2C3858)[number % 4])
    with model.joint((0, y, 0), yaw=number * 47 % 70 - 35):
        box(model, cover, (0, 0, 0), (19, 4.6, 13))
        box(model, PAGE, (1, 1, 0.6), (17.6, 2.4, 13))


def books(model: Model) -> None:
    for pile, (x, z, count) in enumerate(((-12, 0, 4), (9, -4, 6), (2, 14, 1))):
        with model.joint((x, 0, z)):
            for number in range(count):
                _book(model, number + 5 * pile, 4.6 * number)


def desk(model: Model) -> None:
    """A reading desk holds books, a skull and a candle."""
    with model.joint((0, 0, 0), yaw=14):
        box(model, WOOD, (0, 25, 0), (58, 4, 28))
        for side in SIDES:
            box(model, WOOD, (side * 21, 0, 0), (10, 25, 22))
            model.pair(BRASS, (21, 13 + side * 6, 11.5), 1.2)
    with model.joint((-15, 29, 0)):
        for number in range(3):
            _book(model, number, 4.6 * number)
    skull(model, (6, 34.5, 4), 4.6, yaw=-20)
    rod(model, BONE, 1.7, (20, 30, 0), (20, 42, 0))
    model.ball(EMBER, (20, 47, 0), (1.8, 3.6, 1.8))


def cask(model: Model) -> None:
    turned(model, WOOD, (0, 12), (10, 15), (18, 16), (26, 15), (36, 12), (36, 0))
    for y, radius in ((3, 14), (11, 16), (23, 16), (31, 14)):
        turned(model, IRON, (y, radius), (y + 2.5, radius))


def sandbags(model: Model) -> None:
    sacking = Skin(0x94805C, gloss=0.0)
    for course, count in enumerate((4, 3, 4, 3)):
        for bag in range(count):
            x = (bag - (count - 1) / 2) * 16
            model.ball(sacking, (x, 4 + 7 * course, -course), (9, 4.4, 7))


def missile(model: Model) -> None:
    turned(model, IRON, (0, 10), (9, 6))
    turned(model, PIPE, (9, 9), (18, 11), (92, 11))
    turned(model, IRON, (92, 11), (106, 8), (122, 0))
    for y in (44, 84):
        turned(model, BRASS, (y, 11.6), (y + 4, 11.6))
    for side in SIDES:
        model.plate(
            IRON, (side * 10, 40, 0), (side * 23, 18, 2), (side * 23, 0, 2), (side * 9, 12, 0)
        )
