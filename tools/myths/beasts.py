"""Models the myths that do not stand like people.

Each function adds one figure to a model. The numbers are pixels and degrees.
"""

import math

from tools.myths.parts import (
    BONE,
    DARK,
    GOLD,
    MAW,
    RED_EYE,
    YELLOW_EYE,
    talons,
    womans_face,
)
from tools.myths.solids import SIDES, Knot, Model, Skin, Stance, shifted

# These run from the coolest flame to the hottest.
FLAMES = tuple(Skin(colour, glows=True) for colour in (0xF03808, 0xFF9818, 0xFFF0A0))


def crab(model: Model, stance: Stance) -> None:
    """Add a crab with eight legs, a spiked shell, eyes on stalks and two pincers."""
    shell = Skin(0xE04824, gloss=0.55)
    pale = Skin(0xF0C090, "bands")
    for side in SIDES:
        for leg in range(4):
            z = 7 - leg * 5.5
            step = stance.swing(leg * 3.14 + side * 1.57)
            knee = side * (27 + leg), 21 + 2 * step, z * 1.5, 2.1
            shin_out = 31 if leg == 0 else 33 + leg * 0.7
            shin = side * shin_out, 11 + 2 * step, z * 2 + 2 * step, 1.6
            tip = side * (25 + leg * 3.4), max(0.0, 3 * step), z * 2.3 + 4 * step, 0.5
            model.limb(shell, (side * 14, 17, z, 2.4), knee, shin, tip)
    body = 0, 20 - 3 * stance.windup, 0
    with model.joint(body, pitch=-14 - 16 * stance.hurt, roll=3 * stance.swing()):
        model.ball(shell, (0, 2, 0), (21, 9.5, 15))
        model.ball(pale, (0, -2.5, 2), (17, 7, 13))
        model.ball(DARK, (0, -1.5, 14), (5, 1.2 + 2 * stance.gape, 2))
        for spike in range(-90, 91, 20):
            angle = math.radians(spike)
            x = math.sin(angle)
            z = math.cos(angle)
            model.limb(shell, (x * 18, 3, z * 12.5, 2), (x * 24, 4.5, z * 17, 0.4))
        for side in SIDES:
            with model.joint((side * 5, 7, 9), pitch=80 * stance.fallen):
                model.limb(shell, (0, 0, 0, 1.5), (side, 9, 1, 1.2))
                model.ball(Skin(0x201018, "smooth", 0.9), (side, 10.5, 1), 2.7)
                model.ball(YELLOW_EYE, (side * 0.7, 10.5, 3), (1.4, 1.0, 1.0))
            wrist = stance.between(
                (side * 24, 15 - 16 * stance.fallen, 14), (side * 28, 20, 6), (side * 14, 6, 26)
            )
            model.limb(shell, (side * 15, 0, 7, 3), (side * 27, 4, 10, 3), (*wrist, 3.2))
            droop = 14 + 55 * stance.strike + 85 * stance.fallen
            gap = 3 + 4 * stance.windup + stance.swing() - 3 * stance.strike
            with model.joint(wrist, pitch=droop, roll=side * 8):
                _pincer(model, shell, side, gap)


def _pincer(model: Model, shell: Skin, side: int, gap: float) -> None:
    model.ball(shell, (0, 6, 0), (7.4, 8, 4.8))
    for way, girth in ((side, 4.2), (-side, 3.0)):
        bow = way * (4 + gap * 0.7), 17, 0, girth * 0.75
        model.limb(shell, (way * 3.4, 9, 0, girth), bow, (way * gap * 0.6, 25, 0, 0.5), bends=True)
        for tooth in (15, 19):
            model.ball(BONE, (way * (1.2 + gap * 0.6), tooth, 0.5), 1.1)


def bomb(model: Model, stance: Stance) -> None:
    """Add a grinning iron ball with a lit fuse, or the fireball that it dies in."""
    if stance.fallen:
        _fireball(model, stance.fallen)
        return
    iron = Skin(0x7C3028 if stance.gape else 0x3A4058, "smooth", 0.85)
    tilt = -14 + 7 * stance.swing() + 20 * stance.strike - 25 * stance.hurt
    with model.joint((0, 17, 0), roll=tilt):
        model.ball(iron, (0, 0, 0), 17 + 2 * stance.gape)
        model.limb(Skin(0xC09040, "bands", 0.6), (0, 15, 0, 4.6), (0, 18.5, 0, 4.2))
        left = 1 - 0.5 * stance.gape
        x, y = 11 * left, 22 + 10 * left
        fuse = (0, 20, 0, 1.4), (2 * left, 21 + 7 * left, 0, 1.4), (x, y, 0, 1.3)
        model.limb(Skin(0xE8D8A8, "bands"), *fuse, bends=True)
        model.ball(FLAMES[2], (x, y, 2), 2.8)
        model.ball(FLAMES[1], (x, y, 0), 4)
        for ray in range(8):
            angle = ray * 0.785 + (stance.gait or 0) * 0.3
            long = 6 + 3 * (ray % 2) + 3 * stance.gape
            tip = x + long * math.sin(angle), y + long * math.cos(angle), ray % 3 * 3 - 3, 0.4
            model.limb(FLAMES[ray % 2], (x, y, 0, 1.3), tip)
    front = 15 + 2 * stance.gape
    for side in SIDES:
        with model.joint((side * 6, 21, front), yaw=side * 20, roll=side * 24):
            model.ball(FLAMES[1], (0, 0, 0), (4, 2.1 + stance.gape, 1.6))
    for tooth in range(-3, 4):
        place = tooth * 2.7, 11 + tooth**2 * 0.3, front + 0.3 - tooth**2 * 0.2
        model.ball(FLAMES[1], place, (1.2, 1.6 + stance.gape + tooth % 2, 1.2))


def _fireball(model: Model, age: float) -> None:
    """Add a spiral of flames, which spread, shrink and cool as `age` goes from 0 to 1."""
    for number in range(22):
        x, y = math.sin(number * 2.4), math.cos(number * 2.4)
        far = (4 + number) * (0.4 + 0.7 * age)
        size = (15 - number / 2.5) * (1.5 - age)
        heat = max(0, 2 - number // 8 - int(2.4 * age))
        model.ball(FLAMES[heat], (x * far, 26 + y * far, -number), size)


def harpy(model: Model, stance: Stance) -> None:
    """Add a woman with a bird's wings, tail and talons."""
    flesh = Skin(0xE8C0A8, "smooth")
    plumes = Skin(0x8858B8, "fur", 0.2)
    leg = Skin(0xE8B838, "bands")
    hair = Skin(0x40204C, "fur")
    with model.joint((0, 24, 0), pitch=8 + 18 * stance.strike - 30 * stance.hurt):
        model.limb(plumes, (0, 0, -1, 6), (0, 6, 0, 4.4))
        model.limb(flesh, (0, 8, 0.5, 3.8), (0, 16, 0.5, 5.2), (0, 24, 1, 1.9))
        model.pair(plumes, (2.9, 15, 3.6), 3.1)
        for feather in range(-2, 3):
            model.limb(plumes, (0, 0, -4, 2.4), (feather * 3.6, -17, -12, 1.5))
        for side in SIDES:
            foot = side * 7, -18 + 7 * stance.strike, 4 + 9 * stance.strike
            model.limb(plumes, (side * 3.6, -1, 0, 4.2), (side * 6.5, -8, 4, 2.6))
            model.limb(leg, (side * 6.5, -8, 4, 1.6), (side * 6.5, -13, 0, 1.3), (*foot, 1.5))
            talons(model, foot, (0, -6, 4), 4, 1.3)
            beat = (
                20 * stance.swing() + 26 * stance.windup - 30 * stance.strike - 50 * stance.fallen
            )
            sweep = 22 - 48 * stance.strike
            with model.joint((side * 4.5, 18, -2), yaw=side * sweep, roll=side * beat):
                _wing(model, side, plumes)
        with model.joint((0, 29, 2), pitch=-10):
            womans_face(model, stance, flesh, 5.6)
            model.ball(hair, (0, 2.4, -2), (6.2, 5.4, 5.4))
            for side in SIDES:
                model.limb(hair, (side * 4.6, 2, -1, 2.4), (side * 6.6, -8, -1, 1.0))


def _wing(model: Model, side: int, plumes: Skin) -> None:
    bones: list[Knot] = [(0, 0, 0, 2.8), (side * 11, 8, 0, 2.4), (side * 21, 19, 0, 1.7)]
    model.limb(plumes, *bones, bends=True)
    layers = (
        (Skin(0xD8C0F0, "smooth"), 1.0, -1.5),
        (Skin(0xA878D8, "smooth"), 0.62, 0),
        (plumes, 0.34, 1.2),
    )
    for skin, share, z in layers:
        for feather in range(9):
            along = feather / 8
            length = (17 + 7 * math.sin(along * 2.4)) * share
            root = side * (2 + 19 * along), 1 + 18 * along**1.2, z + feather % 2 * 0.8
            with model.joint(root, roll=side * (6 + 100 * along**1.7)):
                model.ball(skin, (0, -length / 2, 0), (2.1, length / 2 + 1, 0.8))


def sleipnir(model: Model, stance: Stance) -> None:
    """Add a grey horse with eight legs and a blue mane."""
    coat = Skin(0xC8D0DC, gloss=0.3)
    mane = Skin(0x4890E0, "fur", 0.3)
    haunches = 0, 40 + 1.5 * stance.swing(), -20
    with model.joint(haunches, pitch=7 * stance.strike - 34 * stance.windup):
        model.limb(coat, (0, 5, 0, 13), (0, 3.5, 19, 11.5), (0, 5, 38, 13), bends=True)
        model.ball(Skin(0xB02828, "fur"), (0, 7, 20), (12.4, 10, 9))
        model.ball(GOLD, (0, 4, 20), (12.4, 12.8, 1.6))
        for hair in (-2, 0, 2):
            tail = (
                (hair, 12, -19, 3.2),
                (hair * 2, -2, -25 - 2 * stance.swing(), 3),
                (hair * 3, -18, -26, 0.6),
            )
            model.limb(mane, (0, 12, -11, 2), *tail, bends=True)
        for side in SIDES:
            for pair, z in enumerate((-6, 10, 28, 44)):
                _horse_leg(model, stance, coat, mane, side, pair, z)
        with model.joint((0, 8, 40), pitch=20 * stance.strike - 18 * stance.hurt, yaw=12):
            neck: list[Knot] = [(0, -1, 0, 10), (0, 14, 6, 7), (0, 27, 12, 5)]
            model.limb(coat, *neck, bends=True)
            for lock in range(9):
                y = 6 + lock * 3.1
                back = -6 + lock * 1.75
                tip = 2 - lock % 2 * 4, y + 1 + stance.swing(lock), back - 10, 0.6
                model.limb(mane, (0, y, back, 2.8), tip)
            with model.joint((0, 29, 13), pitch=42 - 25 * stance.gape, yaw=14):
                _horses_head(model, stance, coat, mane)


def _horse_leg(
    model: Model, stance: Stance, coat: Skin, feather: Skin, side: int, pair: int, z: float
) -> None:
    """Add one leg. The pairs are numbered from the tail, and the front two lift in a windup."""
    lag = pair * 1.9 + side * 0.8
    fore = pair > 1
    splay = (-6, -1, 1, 6)[pair] + side * 3 + 5 * stance.swing(lag)
    lift = max(0.0, 7 * stance.swing(lag + 1.57))
    bend = -4.0
    if fore:
        lift += 14 * stance.windup
        bend = 2 + lift * 0.8
    x = side * (6 if pair in (0, 3) else 12)
    knee = x * 1.15, -21 + lift, z + splay * 0.7 + bend, 2.5
    hoof = x * 1.35, -37.5 + lift, z + splay * 1.4
    model.limb(coat, (side * 7, -1, z, 5.2), knee, (hoof[0], hoof[1] + 3, hoof[2], 1.7))
    model.ball(feather, (hoof[0], hoof[1] + 3, hoof[2]), 2.4)
    model.ball(Skin(0x404048, "smooth", 0.5), hoof, (2.8, 2.4, 3.1))


def _horses_head(model: Model, stance: Stance, coat: Skin, mane: Skin) -> None:
    model.ball(coat, (0, -1, 2), (5.2, 6.4, 6.6))
    model.limb(coat, (0, 0.5, 3, 4.8), (0, 0.5, 17, 3.1))
    model.ball(Skin(0x707480, "smooth"), (0, 0.2, 18.5), (3.5, 3.5, 3.4))
    model.limb(coat, (0, -4, 4, 2.8), (0, -3 - 4 * stance.gape, 17, 1.7))
    model.pair(DARK, (1.9, 2, 20.4), 1.0)
    model.pair(RED_EYE, (4.2, 2.4, 5), (1.2, 1.3, 1.7))
    model.ball(GOLD, (0, 0, 13), (4.1, 4.6, 0.9))
    model.limb(mane, (0, 5, -1, 2.2), (0, 5.6, 7, 0.6))
    for side in SIDES:
        model.limb(coat, (side * 3, 4, -1.5, 1.9), (side * 4.2, 10, -6, 0.4))


def snake(model: Model, stance: Stance) -> None:
    """Add a coiled cobra, with its hood spread."""
    scales = Skin(0x50A830, "scales", 0.5)
    belly = Skin(0xF0DC88, "bands", 0.3)
    coil: list[Knot] = []
    for step in range(15):
        angle = 0.5 + step * 0.8
        wide = 29 - step * 1.15
        girth = min(7.4, 1 + step * 1.3)
        height = girth + max(0, step - 6) * 1.3
        coil.append((wide * math.sin(angle), height, wide * math.cos(angle), girth))
    sway = 3 * stance.swing()
    tall = 1 - 0.85 * stance.fallen
    _, y, z = stance.between((0, 90, 6), (0, 96, -10), (0, 66, 32))
    x = sway + 34 * stance.fallen
    y *= tall
    z -= 14 * stance.hurt
    neck: list[Knot] = [
        (0, 24 * tall + 4, 0, 7.4),
        (10 - sway, y * 0.44, 3, 7),
        (x * 0.6 - 6, y * 0.64, z * 0.3 - 3, 6.4),
        (x * 0.8, y * 0.84, z * 0.6 - 6, 5.8),
        (x, y, z - 3, 5.2),
    ]
    model.limb(scales, *coil, *neck, bends=True)
    model.limb(belly, *shifted(neck, 0, 0.42, 0.74), bends=True)
    with model.joint((x * 0.85, y * 0.86, z * 0.65 - 8), pitch=z * 0.9, roll=-80 * stance.fallen):
        model.ball(scales, (0, 0, 0), (17 + 3 * stance.gape, 18, 3.4))
        model.pair(Skin(0xC8C850, "bands"), (8, 0, 1.6), (6, 12, 2.2))
    with model.joint((x, y + 1, z), yaw=10, pitch=6):
        _snakes_head(model, stance, scales, belly)


def _snakes_head(model: Model, stance: Stance, scales: Skin, belly: Skin) -> None:
    gape = 20 + 22 * stance.gape
    with model.joint((0, 0, 0), pitch=-gape * 0.6):
        model.ball(scales, (0, 2, 4), (8.4, 4.8, 9))
        model.ball(scales, (0, 1.6, 11), (5.4, 3.2, 6))
        model.ball(MAW, (0, -0.8, 7.5), (5.4, 2, 8))
        model.pair(YELLOW_EYE, (5.6, 4.4, 8.6), (2, 1.8, 2.4))
        model.pair(DARK, (6, 4.6, 10.4), (0.7, 1.7, 0.9))
        for side in SIDES:
            model.limb(BONE, (side * 3.6, 0, 14, 1.3), (side * 3.4, -8, 13.5, 0.3))
    with model.joint((0, -2, 0), pitch=gape):
        model.ball(belly, (0, -1, 7), (5.8, 2.2, 9))
        model.ball(MAW, (0, 0.4, 7), (4.6, 1.6, 7.6))
        for side in SIDES:
            fork = (0, 1, 20, 0.8), (side * 2.8, -1, 26, 0.5)
            model.limb(RED_EYE, (0, 2, 8, 0.9), *fork)
