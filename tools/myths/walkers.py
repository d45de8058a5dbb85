"""Models the myths that stand like people.

Each function adds one figure to a model, from the ground up. The numbers are pixels and degrees.
"""

import math

from tools.myths.parts import (
    BONE,
    DARK,
    GOLD,
    MAW,
    RED_EYE,
    YELLOW_EYE,
    arm,
    chest,
    legs,
    talons,
    womans_face,
)
from tools.myths.solids import SIDES, Model, Skin, Stance

WOOD = Skin(0x7A5230, "fur")
STEEL = Skin(0xC8D0DC, "smooth", 0.7)


def stalker(model: Model, stance: Stance) -> None:
    """Add a gaunt figure in a ragged, hooded cloak, with long claws."""
    flesh = Skin(0xA8B488)
    cloak = Skin(0x3E6A48, "fur", 0.05)
    legs(model, stance, flesh, flesh, (4.5, 31, 0), 3.2)
    lean = 22 + 14 * stance.windup + 18 * stance.strike - 45 * stance.hurt
    with model.joint((0, 30, -1), pitch=lean):
        model.limb(flesh, (0, 0, 0, 4.2), (0, 8, 0, 3.2), (0, 18, 0, 6.5))
        for rib in (12, 15, 18):
            model.pair(BONE, (2.8, rib, 4.2 + rib / 12), (2.8, 0.8, 1.2))
        model.ball(cloak, (0, 22, -2), (11.5, 6, 7))
        for rag in range(-4, 5):
            x = rag * 2.6
            hem = -12 + 7 * (rag % 2) + 2 * stance.swing(rag)
            back = -7 + abs(rag) * 0.9
            model.limb(
                cloak, (x, 21, back + 1, 2.8), (x * 1.3, 4, back, 2.6), (x * 1.4, hem, back, 0.5)
            )
        for side in SIDES:
            resting = side * 16, 3, 12 - 5 * side * stance.swing()
            hand = stance.between(resting, (side * 22, 32, 0), (side * 8, 24, 24))
            arm(model, flesh, (side * 10.5, 20, 1), hand, 2.3)
            way = stance.between((side * 1, -16, 5), (side * 3, 14, 8), (-side * 3, 3, 16))
            talons(model, hand, way, 4.2, 1.3)
        with model.joint((0, 29, 4), pitch=-24 - 14 * stance.gape):
            model.ball(cloak, (0, 1, -1), (8, 8.5, 7.5))
            model.limb(cloak, (0, 4, -1, 6), (0, 10, -4, 3), (0, 13, -9, 0.6), bends=True)
            model.ball(DARK, (0, 0, 3.6), (5.6, 6.2, 4))
            model.pair(YELLOW_EYE, (2.5, 1.4, 7), (1.6, 1.0, 1))
            for tooth in (-3, -1, 1, 3):
                model.ball(BONE, (tooth, -3 + abs(tooth) * 0.3, 6.8), (0.6, 1.1 + stance.gape, 0.8))


def medusa(model: Model, stance: Stance) -> None:
    """Add a woman in a gown, with snakes for hair."""
    flesh = Skin(0x8CC890, "smooth")
    gown = Skin(0xE8E0D0, "fur", 0.05)
    sway = 2 * stance.swing()
    for fold in range(12):
        x = math.sin(fold * math.tau / 12)
        z = math.cos(fold * math.tau / 12)
        hem = x * 10 + sway, 2.5, z * (8 + 2 * abs(stance.swing())), 2.8
        model.limb(gown, (x * 2, 40, z * 1.5, 2.6), (x * 5, 30, z * 3.6, 3), hem, bends=True)
    lean = 25 * stance.strike - 10 * stance.windup - 25 * stance.hurt
    with model.joint((0, 40, 0), pitch=lean, roll=sway):
        model.ball(GOLD, (0, 0.5, 0), (5.4, 1.8, 4.6))
        model.limb(gown, (0, 2, 0, 3.8), (0, 10, 0, 5.4))
        model.pair(gown, (3, 9.5, 3.6), 3.1)
        model.limb(flesh, (-6.5, 14.5, 0, 2.2), (6.5, 14.5, 0, 2.2))
        model.limb(flesh, (0, 13, 0, 3.4), (0, 20, 0.5, 1.9))
        for side in SIDES:
            hand = stance.between((side * 16, 2, 6), (side * 21, 22, 3), (side * 6, 15, 21))
            arm(model, flesh, (side * 7.5, 14, 0), hand, 1.9)
            talons(model, hand, stance.between((side * 2, -4, 3), (0, 5, 2), (0, 0, 6)), 1.8, 0.7)
        with model.joint((0, 25, 1), pitch=-12 * stance.hurt):
            womans_face(model, stance, flesh, 6.6)
            model.ball(GOLD, (0, 4, 0.4), (5.6, 1.0, 5.6))
            for number in range(13):
                _hair_snake(model, stance, number)


def _hair_snake(model: Model, stance: Stance, number: int) -> None:
    """Add one of the medusa's snakes. The first nine fan over her head, and four hang behind."""
    behind = number >= 9
    fan = (number - 10.5) * 42 if behind else (number - 4) * 29
    skin = Skin(0x30A040 if number % 2 else 0x78B828, "bands", 0.4)
    wave = 2.4 * math.cos(number * 2.4 + (stance.gait or 0))
    length = 19 + 3 * stance.gape - number % 2 * 3
    wave += math.copysign(1, wave)
    with model.joint((0, 1, -1), pitch=-65 if behind else -8, roll=fan):
        coils = (wave, 9, 0, 1.5), (-wave, length - 5, 0, 1.3), (wave * 0.4, length, 1, 1.2)
        model.limb(skin, (0, 4, 0, 1.9), *coils, bends=True)
        model.ball(skin, (wave * 0.4, length + 1, 2), (2.2, 3, 2.4))
        model.limb(RED_EYE, (wave * 0.4, length + 3, 3, 0.6), (wave * 0.2, length + 6, 3, 0.4))


def minotaur(model: Model, stance: Stance) -> None:
    """Add a man with a bull's head, who holds a double axe."""
    hide = Skin(0xB06C38, gloss=0.3)
    fur = Skin(0x6A3C20, "fur", 0.05)
    legs(model, stance, fur, Skin(0x383030, "smooth", 0.4), (7, 34, 0), 6.4)
    model.ball(Skin(0xB02420, "fur"), (0, 29, 5), (6, 10, 4))
    model.ball(GOLD, (0, 37, 0), (11, 2, 10.4))
    lean = 6 + 20 * stance.strike - 12 * stance.windup - 26 * stance.hurt
    with model.joint((0, 36, 0), pitch=lean, yaw=5 * stance.swing()):
        chest(model, hide, 15, 30)
        model.ball(fur, (0, 29, -2), (11, 8, 9))
        grip = stance.between((-25, 8, 10), (-19, 44, 0), (-6, 13, 24))
        arm(model, hide, (-16, 25, 0), grip, 4.6)
        free = stance.between((23, 1, 5 + 7 * stance.swing()), (27, 22, 8), (24, 6, -6))
        arm(model, hide, (16, 25, 0), free, 4.6)
        pitch, yaw, roll = stance.between((8, 20, 12), (-35, 20, -40), (65, 30, -50))
        with model.joint(grip, pitch, yaw, roll):
            _axe(model)
        with model.joint((0, 36, 6), pitch=8 - 20 * stance.hurt):
            _bulls_head(model, stance, fur)


def _axe(model: Model) -> None:
    model.limb(WOOD, (0, -16, 0, 1.4), (0, 33, 0, 1.4))
    arc = [math.radians(degrees) for degrees in range(-48, 49, 16)]
    for side in SIDES:
        edge = [(side * 14 * math.cos(a), 24 + 14 * math.sin(a), -2.5 * math.cos(a)) for a in arc]
        model.plate(STEEL, (-side * 2, 24, 0), *edge)
        model.limb(Skin(0xFFFFFF, "smooth", 0.8), *((*point, 0.7) for point in edge), bends=True)
    model.ball(GOLD, (0, 24, 0), (2.4, 3.4, 2.4))


def _bulls_head(model: Model, stance: Stance, fur: Skin) -> None:
    muzzle = Skin(0xD8A888, "smooth", 0.3)
    model.ball(fur, (0, 1, 0), (8, 8.5, 7.5))
    model.limb(fur, (0, 0, 3, 6), (0, -5, 9, 4.6))
    model.ball(muzzle, (0, -6.5, 11), (5.4, 4, 3.8))
    model.pair(DARK, (2.4, -5.6, 14), 1.3)
    model.ball(MAW, (0, -10 - stance.gape, 10), (3.6, 0.8 + 2 * stance.gape, 3))
    model.pair(RED_EYE, (4.4, 2, 6.2), (1.7, 1.2, 1.3))
    model.pair(fur, (10.5, 1, -1), (4, 1.9, 1.5))
    ring = [(2.8 * math.sin(n * 0.7), -9.6 + 2.8 * math.cos(n * 0.7), 15, 0.7) for n in range(10)]
    model.limb(GOLD, *ring, bends=True)
    for side in SIDES:
        tip = (side * 18, 10, 3, 1.9), (side * 16, 18, 5, 0.4)
        model.limb(BONE, (side * 5, 6, 0, 3), (side * 13, 6, 1, 2.7), *tip, bends=True)


def giant(model: Model, stance: Stance) -> None:
    """Add a bearded giant in a pelt, who holds a spiked club."""
    flesh = Skin(0xE0A478)
    pelt = Skin(0x6C5438, "fur", 0.0)
    hair = Skin(0xB8501C, "fur", 0.05)
    legs(model, stance, flesh, flesh, (10, 42, 0), 9.4)
    model.ball(pelt, (0, 42, 0), (20, 11, 15.5))
    for rag in range(10):
        x = 17 * math.sin(rag * 0.628)
        z = 13 * math.cos(rag * 0.628)
        model.limb(pelt, (x * 0.85, 42, z * 0.85, 5.5), (x * 1.1, 27 + rag % 2 * 3, z * 1.1, 1.2))
    lean = 6 + 18 * stance.strike - 18 * stance.hurt
    with model.joint((0, 46, 0), pitch=lean, roll=3 * stance.swing()):
        chest(model, flesh, 23, 44)
        model.ball(flesh, (0, 12, 5), (17.5, 15, 15))
        model.ball(DARK, (0, 8, 19.2), 1.1)
        for number in range(-4, 5):
            model.ball(BONE, (number * 3.6, 25 + number**2 * 0.75, 17 - number**2 * 0.3), 1.9)
        grip = stance.between((34, 8, 16), (26, 62, 2), (12, 16, 34))
        arm(model, flesh, (24, 36, 0), grip, 7)
        arm(model, flesh, (-24, 36, 0), (-33, -3 + 30 * stance.hurt, 6 + 8 * stance.swing()), 7)
        with model.joint(grip, *stance.between((-12, 0, -10), (-30, 0, 55), (70, 0, 20))):
            _club(model)
        with model.joint((0, 51, 6)):
            _giants_head(model, stance, flesh, hair)


def _club(model: Model) -> None:
    model.limb(WOOD, (0, -9, 0, 2.6), (0, 18, 0, 3.8), (0, 46, 0, 8), bends=True)
    for spike in range(7):
        x = math.sin(spike * 2.4)
        y = 31 + spike * 3
        z = math.cos(spike * 2.4)
        model.limb(STEEL, (x * 5, y, z * 5, 1.8), (x * 11.5, y + 1, z * 11.5, 0.4))


def _giants_head(model: Model, stance: Stance, flesh: Skin, hair: Skin) -> None:
    model.ball(flesh, (0, 1, 0), (8, 9, 8))
    model.pair(flesh, (8.2, 0, -1), (1.6, 2.6, 1.5))
    model.ball(flesh, (0, -0.5, 8), (2.2, 2.6, 2.2))
    model.pair(Skin(0xFFFFF0, glows=True), (3.4, 2.4, 6.6), (1.8, 1.2, 1.2))
    model.pair(DARK, (3.2, 2.3, 7.7), 0.8)
    model.pair(hair, (3.8, 4.6, 6.6), (3.2, 1.1, 1.6))
    model.ball(hair, (0, 6, -2), (8.4, 6, 8))
    model.limb(hair, (0, -6, 3, 7), (0, -12, 7, 5.4), (0, -19, 11, 1.5), bends=True)
    model.ball(MAW, (0, -5, 9), (3.2, 0.9 + 2 * stance.gape, 1.6))
