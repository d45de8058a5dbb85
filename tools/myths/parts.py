"""These skins and body parts are shared by several of the myths."""

from tools.myths.solids import SIDES, Model, Skin, Stance, Vector

BONE = Skin(0xF0E4C0, "smooth", 0.35)
DARK = Skin(0x140C0C, "smooth", 0.0)
GOLD = Skin(0xF0B030, "smooth", 0.8)
MAW = Skin(0x901420, "smooth", 0.3)
BLOOD = Skin(0x700C0C, gloss=0.3)
RED_EYE = Skin(0xFF3018, "smooth", glows=True)
YELLOW_EYE = Skin(0xFFF040, "smooth", glows=True)


def legs(model: Model, stance: Stance, skin: Skin, foot: Skin, hip: Vector, girth: float) -> None:
    """Add two legs in mid-stride, from this hip and from its mirror image."""
    apart, height, _ = hip
    for side in SIDES:
        x = side * apart
        reach = side * stance.swing() * height * 0.36 + side * stance.strike * height * 0.25
        lift = max(0.0, side * stance.swing(1.57)) * height * 0.18
        knee = x * 1.3, height * 0.52 + lift, reach * 0.6 + girth * 0.7
        calf = x * 1.35, height * 0.3 + lift, reach * 0.8 - girth * 0.1, girth * 0.78
        ankle = x * 1.4, girth * 0.6 + lift, reach, girth * 0.5
        sole = girth * 0.72, girth * 0.48, girth * 1.05
        model.limb(skin, (x, height, 0, girth), (*knee, girth * 0.72))
        model.limb(skin, (*knee, girth * 0.66), calf, ankle, bends=True)
        model.ball(foot, (x * 1.45, sole[1] + lift, reach + girth * 0.4), sole)


def arm(model: Model, skin: Skin, shoulder: Vector, hand: Vector, girth: float) -> None:
    """Add an arm from a shoulder to a hand, with its elbow sticking out and back."""
    out = girth * (0.9 if shoulder[0] > 0 else -0.9)
    x, y, z = ((a + b) / 2 for a, b in zip(shoulder, hand, strict=True))
    elbow = x + out, y - girth * 0.4, z - girth * 0.7
    model.ball(skin, shoulder, girth * 1.25)
    model.limb(skin, (*shoulder, girth * 1.05), (*elbow, girth * 0.85), (*hand, girth * 0.62))
    model.ball(skin, hand, girth * 0.85)


def chest(model: Model, skin: Skin, width: float, height: float) -> None:
    """Add a heavy chest and belly, upward from the hips."""
    model.limb(skin, (0, 0, 0, width * 0.62), (0, height * 0.5, 0, width * 0.66))
    model.ball(skin, (0, height * 0.7, -1), (width, height * 0.36, width * 0.66))
    breast = width * 0.46, height * 0.19, width * 0.32
    model.pair(skin, (width * 0.42, height * 0.7, width * 0.38), breast)
    for row in (0.16, 0.3, 0.44):
        model.pair(skin, (width * 0.19, height * row, width * 0.52), (width * 0.2, 2.4, 2.2))


def talons(model: Model, root: Vector, way: Vector, spread: float, girth: float) -> None:
    """Add three claws, `spread` apart, that grow from `root` along the vector `way`."""
    x, y, z = root
    dx, dy, dz = way
    for claw in (-spread, 0, spread):
        bend = x + claw * 0.8 + dx * 0.6, y + dy * 0.45, z + dz * 0.75, girth * 0.8
        tip = x + claw + dx, y + dy, z + dz, 0.35
        model.limb(BONE, (x + claw * 0.3, y, z, girth), bend, tip, bends=True)


def womans_face(model: Model, stance: Stance, skin: Skin, size: float) -> None:
    """Add a head of this radius, with its chin, nose, eyes and mouth."""
    model.ball(skin, (0, 0, 0), (size * 0.86, size, size * 0.88))
    model.ball(skin, (0, -size * 0.6, size * 0.25), (size * 0.52, size * 0.55, size * 0.55))
    model.ball(skin, (0, -size * 0.18, size * 0.88), (0.8, 1.4, 1.0))
    model.pair(DARK, (size * 0.38, size * 0.14, size * 0.68), (size * 0.3, size * 0.22, 1.2))
    model.pair(YELLOW_EYE, (size * 0.38, size * 0.1, size * 0.78), (size * 0.2, 0.8, 1.0))
    model.ball(MAW, (0, -size * 0.6, size * 0.72), (size * 0.3, 0.8 + 1.5 * stance.gape, 1.1))
