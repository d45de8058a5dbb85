"""These skins and hard-edged shapes are shared by the props. A cell is about 64 units."""

import math
from itertools import pairwise

from tools.myths.solids import SIDES, Model, Skin, Vector

STONE = Skin(0x8C8A80, gloss=0.0)
DARK_STONE = Skin(0x54524E, gloss=0.0)
IRON = Skin(0x54565C, gloss=0.2)
STEEL = Skin(0x8C9298, gloss=0.25)
RUST = Skin(0x7C4A2C, gloss=0.0)
BRASS = Skin(0xA47C34, gloss=0.3)
WOOD = Skin(0x70502C, "fur", gloss=0.0)
BONE = Skin(0xB0A07C, gloss=0.0)
FLESH = Skin(0x843430, "fur", gloss=0.1)
CLOTH = Skin(0x8C1818, "fur", gloss=0.0)
ICE = Skin(0x8CB4D4, gloss=0.4)
SHADOW = Skin(0x100C0C, gloss=0.0)
EMBER = Skin(0xF07818, "scales", glows=True)
RED_GLOW = Skin(0xF02C14, glows=True)
GREEN_GLOW = Skin(0x48D058, glows=True)

ROUND_THE_BACK = -0.35  # A facet is never seen if the cosine of its bearing is less than this.

Ring = tuple[float, float]  # A ring is a height, and the radius there.


def box(model: Model, skin: Skin, foot: Vector, size: Vector) -> None:
    """Add a box of this width, height and depth, standing on a point. It has no back or bottom."""
    x, low, z = foot
    high = low + size[1]
    left = x - size[0] / 2
    right = x + size[0] / 2
    back = z - size[2] / 2
    front = z + size[2] / 2
    model.plate(
        skin, (left, low, front), (right, low, front), (right, high, front), (left, high, front)
    )
    model.plate(
        skin, (left, high, front), (right, high, front), (right, high, back), (left, high, back)
    )
    for edge, near, far in ((left, back, front), (right, front, back)):
        model.plate(
            skin, (edge, low, near), (edge, low, far), (edge, high, far), (edge, high, near)
        )


def turned(model: Model, skin: Skin, *rings: Ring, facets: int = 14) -> None:
    """Add a shape turned on a lathe about the upright axis, from the lowest ring to the highest."""
    angles = [math.tau * (facet + 0.5) / facets for facet in range(facets + 1)]
    for lower, upper in pairwise(rings):
        is_steep = upper[0] - lower[0] > abs(upper[1] - lower[1])
        for one, other in pairwise(angles):
            if is_steep and math.cos((one + other) / 2) < ROUND_THE_BACK:
                continue
            corners = ((lower, one), (lower, other), (upper, other), (upper, one))
            model.plate(skin, *((r * math.sin(a), y, r * math.cos(a)) for (y, r), a in corners))


def rod(model: Model, skin: Skin, girth: float, *points: Vector) -> None:
    model.limb(skin, *((*point, girth) for point in points))


def spike(model: Model, skin: Skin, girth: float, root: Vector, bend: Vector, tip: Vector) -> None:
    """Add a curved horn or tooth."""
    model.limb(skin, (*root, girth), (*bend, girth * 0.7), (*tip, 0.4), bends=True)


def wheel(model: Model, skin: Skin, at: Vector, radius: float, spokes: int) -> None:
    """Add a wheel that faces the viewer."""
    with model.joint(at):
        rod(model, skin, radius * 0.13, *(_on_circle(radius, step / 16) for step in range(17)))
        for spoke in range(spokes):
            rod(model, skin, radius * 0.09, (0, 0, 0), _on_circle(radius, spoke / spokes))
        model.ball(skin, (0, 0, 1), radius * 0.22)


def _on_circle(radius: float, turns: float) -> Vector:
    return radius * math.sin(math.tau * turns), radius * math.cos(math.tau * turns), 0


def skull(model: Model, at: Vector, size: float, yaw: float = 0.0, roll: float = 0.0) -> None:
    with model.joint(at, yaw=yaw, roll=roll):
        model.ball(BONE, (0, 0, 0), (size * 0.9, size * 0.92, size))
        model.ball(BONE, (0, -size * 0.75, size * 0.35), (size * 0.55, size * 0.5, size * 0.55))
        model.pair(SHADOW, (size * 0.38, -size * 0.1, size * 0.72), size * 0.3)
        model.ball(SHADOW, (0, -size * 0.52, size * 0.84), size * 0.15)
        model.ball(SHADOW, (0, -size * 0.9, size * 0.7), (size * 0.36, size * 0.08, size * 0.24))


def long_bone(model: Model, one: Vector, other: Vector) -> None:
    rod(model, BONE, 1.1, one, other)
    for x, y, z in (one, other):
        for side in SIDES:
            model.ball(BONE, (x, y + side * 0.9, z), 1.5)


def plinth(model: Model, skin: Skin, width: float, height: float) -> None:
    """Add a pedestal with a wider foot and cap."""
    with model.joint((0, 0, 0), yaw=14):
        box(model, skin, (0, 0, 0), (width, 4, width))
        box(model, skin, (0, 4, 0), (width - 6, height - 7, width - 6))
        box(model, skin, (0, height - 3, 0), (width - 1, 3, width - 1))
