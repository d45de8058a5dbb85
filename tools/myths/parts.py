"""What several of the myths are made of."""

from tools.myths.solids import SIDES, Model, Skin, Stance, Vector

BONE = Skin(0xF0E4C0, "smooth", 0.35)
DARK = Skin(0x140C0C, "smooth", 0.0)
GOLD = Skin(0xF0B030, "smooth", 0.8)
MAW = Skin(0x901420, "smooth", 0.3)
BLOOD = Skin(0x700C0C, gloss=0.3)
RED_EYE, YELLOW_EYE = Skin(0xFF3018, "smooth", glows=True), Skin(0xFFF040, "smooth", glows=True)


def walk(model: Model, at: Stance, skin: Skin, foot: Skin, hip: Vector, girth: float) -> None:
    """Two legs, from hips either side."""
    apart, height, _ = hip
    for side in SIDES:
        reach = side * at.swing() * height * 0.36 + side * at.strike * height * 0.25
        lift = max(0.0, side * at.swing(1.57)) * height * 0.18 * (at.gait is not None)
        x, knee = (
            side * apart,
            (side * apart * 1.3, height * 0.52 + lift, reach * 0.6 + girth * 0.7),
        )
        calf = x * 1.35, height * 0.3 + lift, reach * 0.8 - girth * 0.1, girth * 0.78
        model.limb(skin, (x, height, 0, girth), (*knee, girth * 0.72))
        ankle = x * 1.4, girth * 0.6 + lift, reach, girth * 0.5
        model.limb(skin, (*knee, girth * 0.66), calf, ankle, bends=True)
        sole = girth * 0.72, girth * 0.48, girth * 1.05
        model.ball(foot, (x * 1.45, sole[1] + lift, reach + girth * 0.4), sole)


def arm(model: Model, skin: Skin, shoulder: Vector, hand: Vector, girth: float) -> None:
    """The elbow sticks out, and back."""
    out = girth * (0.9 if shoulder[0] > 0 else -0.9)
    x, y, z = ((a + b) / 2 for a, b in zip(shoulder, hand, strict=True))
    elbow = x + out, y - girth * 0.4, z - girth * 0.7
    model.ball(skin, shoulder, girth * 1.25)
    model.limb(skin, (*shoulder, girth * 1.05), (*elbow, girth * 0.85), (*hand, girth * 0.62))
    model.ball(skin, hand, girth * 0.85)


def chest(model: Model, skin: Skin, width: float, height: float) -> None:
    """A heavy one, upward from the hips."""
    model.limb(skin, (0, 0, 0, width * 0.62), (0, height * 0.5, 0, width * 0.66))
    model.ball(skin, (0, height * 0.7, -1), (width, height * 0.36, width * 0.66))
    breast = width * 0.46, height * 0.19, width * 0.32
    model.pair(skin, (width * 0.42, height * 0.7, width * 0.38), breast)
    for row in (0.16, 0.3, 0.44):
        model.pair(skin, (width * 0.19, height * row, width * 0.52), (width * 0.2, 2.4, 2.2))


def talons(model: Model, at: Vector, way: Vector, spread: float, girth: float) -> None:
    (x, y, z), (dx, dy, dz) = at, way
    for claw in (-spread, 0, spread):
        bend = x + claw * 0.8 + dx * 0.6, y + dy * 0.45, z + dz * 0.75, girth * 0.8
        tip = x + claw + dx, y + dy, z + dz, 0.35
        model.limb(BONE, (x + claw * 0.3, y, z, girth), bend, tip, bends=True)


def womans_face(model: Model, at: Stance, skin: Skin, size: float) -> None:
    model.ball(skin, (0, 0, 0), (size * 0.86, size, size * 0.88))
    model.ball(skin, (0, -size * 0.6, size * 0.25), (size * 0.52, size * 0.55, size * 0.55))
    model.ball(skin, (0, -size * 0.18, size * 0.88), (0.8, 1.4, 1.0))
    model.pair(DARK, (size * 0.38, size * 0.14, size * 0.68), (size * 0.3, size * 0.22, 1.2))
    model.pair(YELLOW_EYE, (size * 0.38, size * 0.1, size * 0.78), (size * 0.2, 0.8, 1.0))
    model.ball(MAW, (0, -size * 0.6, size * 0.72), (size * 0.3, 0.8 + 1.5 * at.gape, 1.1))
