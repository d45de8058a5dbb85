"""Models Sleipnir: the carcass of a horse, on eight legs that splay like a spider's."""

from tools.myths.parts import BONE, CLAW, DARK, FLAMES, MEAT, RED_EYE, muscle, partway, spike
from tools.myths.solids import SIDES, Knot, Model, Skin
from tools.myths.stance import Stance

COAT = Skin(0x686868, "sinew", gore=0.22)
HAIR = Skin(0x281008, "fur", frayed=0.6, embers=0.45)
HOOF = Skin(0x383028)
SHANK = Skin(0xB8AC90, "sinew", gore=0.25)
SKULL = Skin(0xC4B494, "cracks", gore=0.08)
# Each pair of legs, from the tail, has its place along the body and its hooves' distance out.
LEGS: tuple[tuple[float, float], ...] = ((-5, 13), (9, 28), (27, 21), (41, 7))
REARING_DEGREES = 52


def build(model: Model, stance: Stance) -> None:
    haunches = 0, 42 + 1.5 * stance.swing() - 3 * stance.windup - 24 * stance.buckled, -19
    with model.joint(haunches, pitch=7 * stance.strike - REARING_DEGREES * stance.windup):
        _trunk(model)
        _tail(model, stance)
        for side in SIDES:
            for pair in range(len(LEGS)):
                _leg(model, stance, side, pair)
        bow = 22 * stance.strike + 40 * stance.windup - 22 * stance.hurt + 10 * stance.buckled
        with model.joint((0, 8, 37), pitch=bow):
            _neck(model, stance)
            # The head is turned aside, because a horse's skull is known by its profile.
            with model.joint((0, 25, 16), pitch=32 - 22 * stance.gape, yaw=42):
                _head(model, stance)


def _trunk(model: Model) -> None:
    model.limb(COAT, (0, 5, -6, 7), (0, 5, 1, 10.5), (0, 8, 11, 5))
    model.limb(COAT, (0, 6, 33, 8), (0, 4, 39, 10), (0, 1, 44, 5))
    model.limb(MEAT, (0, 7, 8, 4), (0, 4, 22, 7), (0, 4, 34, 7))
    model.limb(BONE, (0, 14, -2, 1.6), (0, 12.5, 16, 1.6), (0, 15, 34, 1.6))
    for z in range(0, 34, 4):
        spike(model, BONE, (0, 13, z), (0, 6, -3), 1.3)
    for side in SIDES:
        for z, deep in ((13, 0), (17, -4), (21, -7), (25, -8), (29, -8)):
            bow = (side * 8, 10, z - 1, 1.1), (side * 10.5, 2, z - 2, 1.1)
            model.limb(BONE, (0, 13, z, 1), *bow, (side * 4, deep - 1, z, 0.6), bends=True)
        # The breast is torn open, so that ribs show from in front too.
        for y in (7, 3.5, 0, -3.5):
            wide = 8 - abs(y - 4) * 0.35
            front = (side * 4, y, 49, 1), (side, y - 1, 50, 0.6)
            model.limb(BONE, (side * wide, y + 2, 45, 1), *front)
    model.ball(DARK, (0, 2, 45), (6.5, 8, 4))
    model.ball(FLAMES[1], (0, 2, 47.5), (2.4, 4, 2))


def _tail(model: Model, stance: Stance) -> None:
    """Add a plume that is carried high, so that none of it shows between the legs."""
    flick = 3 * stance.swing()
    # It turns against the body as that rears, and so stays up.
    with model.joint((0, 11, -9), pitch=REARING_DEGREES * stance.windup):
        model.limb(COAT, (0, -2, 2, 3), (0, 4, -4, 1.8), (flick, 8, -10, 0.8), bends=True)
        for side in SIDES:
            wide = flick + side * 7
            plume = (flick, 17, -9), (wide, 19, -24), (wide, 9, -34), (flick, 1, -21)
            model.plate(HAIR, (0, 1, 0), *plume)


def _leg(model: Model, stance: Stance, side: int, pair: int) -> None:
    """Add one leg. The front two pairs paw the air in a windup."""
    z, out = LEGS[pair]
    lag = pair * 1.1 + side * 0.9
    fore = pair > 1
    reach = (-7, -2, 2, 7)[pair] + 8 * stance.swing(lag)
    lift = max(0.0, 8 * stance.swing(lag + 1.57)) + 24 * stance.buckled
    out += 8 * stance.buckled
    if fore:
        lift += 14 * stance.windup
        out += 12 * stance.windup
    else:
        # The hind hooves stay on the ground while the body rears.
        reach -= (24 + 8 * pair) * stance.windup
        lift += (10 - 4 * pair) * stance.windup
    bend = 3 + lift * 0.6 if fore else -6
    knee = side * (5 + out * 0.66), -18 + lift + out * 0.1, z + reach * 0.6 + bend
    x = side * out
    y = lift - 37
    z_hoof = z + reach
    muscle(model, COAT, (side * 8, 5, z), knee, 5.8)
    with model.one_piece():
        shin = partway(knee, (x, y, z_hoof), 0.3)
        fetlock = (x, y + 3, z_hoof, 1.4), (x, y + 1, z_hoof, 2.2)
        model.limb(SHANK, (*knee, 2.8), (*shin, 1.5), *fetlock)
        with model.joint((x, y, z_hoof)):
            model.hull(HOOF, (0, 2, 2, 0), (-4.5, 3, 3.4, 1))
    spike(model, BONE, knee, (side * 2, 5, -2), 1.2)


def _neck(model: Model, stance: Stance) -> None:
    neck: list[Knot] = [(0, -1, 0, 9), (0, 12, 4, 6.6), (0, 22, 9, 5), (0, 25, 15, 4)]
    model.limb(COAT, *neck, bends=True)
    for number, (_, y, z, girth) in enumerate(neck):
        toss = 2 * stance.swing(number)
        root = 0, y + 3, z - girth + 2
        mane = (-4, y + 15 + toss, z - 12), (-19, y + 4, z - 15), (-15, y - 12, z - 8)
        model.plate(HAIR, root, *mane)
        spike(model, BONE, root, (0, 7, -8), 1.4)


def _head(model: Model, stance: Stance) -> None:
    with model.one_piece():
        model.limb(SKULL, (0, 0, -1, 4), (0, 0.5, 5, 5.6), (0, 0.5, 12, 3.6), (0, 0, 23, 2.7))
        model.limb(DARK, (0, -3, 5, 3), (0, -2 - 2 * stance.gape, 18, 1.6))
        model.pair(DARK, (3.8, 2.2, 6), (2, 2.8, 3.8))
        model.pair(RED_EYE, (5, 2.6, 6.6), (0.7, 0.5, 1.2))
        model.pair(DARK, (1.4, 1.8, 21), (1.2, 1.2, 3))
        for side in SIDES:
            spike(model, SKULL, (side * 3, 3, 0), (side * 2.5, 5, -9), 1.7)
            for z in (14, 17, 20, 23):
                spike(model, CLAW, (side * 2.3, -1.5, z), (0, -3.2, 0), 0.8)
            with model.joint((side * 3, -3, 2), pitch=6 + 26 * stance.gape):
                jaw = (0, -3, 4, 2.6), (0, -3, 10, 1.2), (-side * 2, -2, 20, 1.2)
                model.limb(SKULL, (0, 0, 0, 1.6), *jaw)
