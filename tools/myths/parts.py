"""These skins and body parts are shared by several of the myths."""

import math
from dataclasses import replace

from tools.myths.solids import SIDES, Knot, Model, Skin, Vector
from tools.myths.stance import Stance

BONE = Skin(0xA89070)
CLAW = Skin(0xB8A480, "smooth", gore=0.2)
DARK = Skin(0x0C0404, "smooth")
IRON = Skin(0x444444, gloss=0.15)
BLOOD = Skin(0x500402)
GUTS = Skin(0x601410, "bands", 0.2)
MEAT = Skin(0x501008, "sinew")
RED_EYE = Skin(0xFF1800, "smooth", glows=True)
YELLOW_EYE = Skin(0xFFB010, "smooth", glows=True)
# These run from the coolest flame to the hottest.
FLAMES = tuple(Skin(colour, glows=True) for colour in (0x882400, 0xE05800, 0xFFB828))


def partway(start: Vector, end: Vector, share: float) -> Vector:
    x, y, z = (a + (b - a) * share for a, b in zip(start, end, strict=True))
    return x, y, z


def mirrored(side: int, place: Vector) -> Vector:
    """Return a place on the viewer's right as it is, or on the left if `side` is -1."""
    return side * place[0], place[1], place[2]


def muscle(model: Model, skin: Skin, start: Vector, end: Vector, girth: float) -> None:
    """Add one length of a limb, which swells near its start and wastes to the bone at its end."""
    model.limb(
        skin,
        (*start, girth * 0.62),
        (*partway(start, end, 0.3), girth),
        (*partway(start, end, 0.82), girth * 0.48),
        (*end, girth * 0.62),
    )


def spike(model: Model, skin: Skin, root: Vector, way: Vector, girth: float) -> None:
    """Add a cone that grows from `root` along the vector `way`."""
    x, y, z = root
    model.limb(skin, (x, y, z, girth), (x + way[0], y + way[1], z + way[2], 0.2))


def talons(model: Model, skin: Skin, length: float, spread: float, girth: float) -> None:
    """Add three hooked claws, which hang from the open joint with their tips `spread` apart."""
    for way, share in ((-1, 0.72), (0, 1), (1, 0.88)):
        long = length * share
        knuckle = way * spread * 0.6, -long * 0.3, long * 0.12, girth
        hook = way * spread * 1.05, -long * 0.68, long * 0.16, girth * 0.7
        tip = way * spread * 0.9, -long, -long * 0.06, 0.15
        model.limb(skin, (way * 0.6, 0, 0, girth), knuckle, hook, tip)


def ribcage(model: Model, skin: Skin, top: float, *ribs: tuple[float, float]) -> None:
    """Add ribs, each of a half width and a half depth, down from `top` round a dark hollow."""
    gap = 3.2
    with model.one_piece():
        hollow = [(top - gap * n, wide - 1.4, deep - 1.4, 0) for n, (wide, deep) in enumerate(ribs)]
        model.hull(Skin(0x380C08), *hollow)
        for number, (wide, deep) in enumerate(ribs):
            y = top - gap * number
            parted = 0.11 * wide * number
            for side in SIDES:
                rib: list[Knot] = [
                    (0, y + 1, -deep, 0.9),
                    (side * wide * 0.85, y, -deep * 0.5, 0.9),
                    (side * wide * 0.9, y - 0.8 - wide * 0.16, deep * 0.45, 1.0),
                    (side * parted, y + 1, deep, 0.8),
                ]
                model.limb(skin, *rib, bends=True)
        spike(model, skin, (0, top + 1, ribs[0][1]), (0, -gap * 3, 2), 1.4)


def hocked_legs(
    model: Model, stance: Stance, skin: Skin, hip: Vector, girth: float
) -> list[Vector]:
    """Add two legs that bend as a beast's do, and return where their feet are."""
    apart, height, _ = hip
    feet = []
    for side in SIDES:
        reach = side * (10 * stance.swing() + 7 * stance.strike)
        lift = 6 * max(0.0, side * stance.swing(1.57))
        knee = side * (apart + 0.9 * girth + 2), height * 0.62 + lift, 8 + reach * 0.6
        hock = side * (apart + girth), height * 0.3 + lift, reach * 0.9 - 4
        foot = side * (apart + girth + 2), 2.5 + lift, reach + 1
        muscle(model, skin, mirrored(side, hip), knee, girth)
        muscle(model, skin, knee, hock, girth * 0.72)
        model.limb(skin, (*hock, girth * 0.45), (*foot, girth * 0.36))
        feet.append(foot)
    return feet


def chain(model: Model, start: Vector, end: Vector) -> None:
    """Add a chain, whose links lie by turns flat and edge on."""
    count = round(math.dist(start, end) / 3.2)
    for link in range(count + 1):
        with model.joint(partway(start, end, link / count), yaw=90 * link):
            model.pair(IRON, (1.1, 0, 0), (0.8, 2.2, 0.8))


def fanged_jaw(model: Model, skin: Skin, width: float, drop: float) -> None:
    """Add a lower jaw and the throat behind it, hanging this far below the open joint."""
    model.hull(DARK, (1, width * 0.95, 2.5, 0), (-drop, width * 0.8, 2.5, 0.5))
    chin = [(-width, 2, -3, 1), (-width * 0.7, -drop, 1, 1), (0, -drop - 1.6, 3, 1.3)]
    model.limb(replace(skin, gore=0), *chin, (width * 0.7, -drop, 1, 1), (width, 2, -3, 1))
    for side in SIDES:
        spike(model, BONE, (side * width * 0.6, -drop, 3), (0, 2, 0.6), 0.5)
