"""The outlines that rooms start from, before their neighbours take bites out of them.

Each is drawn round the middle of the square, and has about the number of cells that is asked for.
"""

from collections.abc import Callable
from math import isqrt

from core.base.rng import Rng
from core.geometry import SIDES
from levels.descent.patches import MIDDLE, Patch, box, broad, largest_piece, patch_of, shifted

Outline = Callable[[Rng, int], Patch]


def built(rng: Rng, size: int) -> Patch:
    """Return a hall with a bay or two, and with some of its corners cut off."""
    width, height = _sides(rng, size * 9 // 10)
    deepest_cut = min(width, height) // 3
    patch = _cut_box(width, height, [rng.choice((0, 0, 2, deepest_cut)) for _ in range(4)])
    for _ in range(rng.between(1, 2)):
        dx, dy = rng.choice(SIDES)
        bay_width = rng.between(4, max(4, width * 2 // 3))
        bay_height = rng.between(4, max(4, height * 2 // 3))
        bay = _cut_box(bay_width, bay_height, [rng.choice((0, 1))] * 4)
        east = dx * (width - bay_width + 6) // 2 + dy * rng.between(1, width // 3)
        south = dy * (height - bay_height + 6) // 2 + dx * rng.between(1, height // 3)
        patch |= shifted(bay, east, south)
    return _whole(patch)


def cave(rng: Rng, size: int) -> Patch:
    """Return a few rounded hollows that run into one another."""
    width, height = _sides(rng, size * 3 // 4)
    patch = _rounded(width, height)
    for _ in range(3):
        lobe = _rounded(*_sides(rng, max(25, size // 3)))
        east = rng.between(-width // 2, width // 2)
        south = rng.between(-height // 2, height // 2)
        patch |= shifted(lobe, east, south)
    return _whole(patch)


def skewed(rng: Rng, size: int) -> Patch:
    """Return a room that lies at an angle, because two opposite corners are cut deep."""
    width, height = _sides(rng, size * 4 // 3)
    short = min(width, height)
    cuts = [short * 2 // 3, rng.between(0, 2), short // 2, rng.between(0, 2)]
    turn = rng.between(0, 3)
    return _whole(_cut_box(width, height, cuts[turn:] + cuts[:turn]))


def bent(rng: Rng, size: int) -> Patch:
    """Return a passage that turns a corner."""
    breadth = rng.between(3, 4)
    length = size // breadth + breadth
    width = rng.between(length // 3, length * 2 // 3)
    height = length - width
    cuts = [0, 0, 0, 0]
    elbow = rng.between(0, 3)
    cuts[elbow] = 2
    outer = _cut_box(width, height, cuts)
    east = breadth if elbow in (0, 3) else -breadth
    south = breadth if elbow in (0, 1) else -breadth
    return _whole(outer & ~shifted(_cut_box(width, height, [0] * 4), east, south))


def closet(rng: Rng, size: int) -> Patch:
    return _cut_box(*_sides(rng, size), [0] * 4)


def _sides(rng: Rng, size: int) -> tuple[int, int]:
    long = isqrt(size * rng.between(11, 19) // 10)
    short = max(3, size // long)
    return (long, short) if rng.chance(0.5) else (short, long)


def _rounded(width: int, height: int) -> Patch:
    return _cut_box(width, height, [min(width, height) // 3] * 4)


def _cut_box(width: int, height: int, cuts: list[int]) -> Patch:
    """Return a box whose corners are cut this deep, clockwise from the top left."""
    left = MIDDLE[0] - width // 2
    top = MIDDLE[1] - height // 2
    right = left + width - 1
    bottom = top + height - 1
    corners = (
        (left, top, 1, 1),
        (right, top, -1, 1),
        (right, bottom, -1, -1),
        (left, bottom, 1, -1),
    )
    patch = box(left, top, width, height)
    for (x, y, dx, dy), cut in zip(corners, cuts, strict=True):
        triangle = ((x + dx * i, y + dy * j) for i in range(cut) for j in range(cut - i))
        patch &= ~patch_of(triangle)
    return patch


def _whole(patch: Patch) -> Patch:
    return largest_piece(broad(patch, 3))
