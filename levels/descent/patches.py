"""Sets of cells, each held as the bits of one integer.

Fitting rooms together tries thousands of outlines, and this way each try is a few shifts. `|` is a
union, `&` an intersection and `& ~` a difference. Cells always come out in reading order, so no
choice depends on how Python orders a set.
"""

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import or_

from core.geometry import Cell
from levels.descent.errors import NoFitError

Patch = int

SIDE = 128  # Every cell lies on a square of this side, and well away from its edges.
MIDDLE: Cell = (SIDE // 2, SIDE // 2)


def patch_of(cells: Iterable[Cell]) -> Patch:
    patch = 0
    for x, y in cells:
        patch |= 1 << (y * SIDE + x)
    return patch


def cells_of(patch: Patch) -> list[Cell]:
    """Return the cells in reading order."""
    digits = f"{patch:b}"[::-1]
    cells = []
    index = digits.find("1")
    while index >= 0:
        cells.append((index % SIDE, index // SIDE))
        index = digits.find("1", index + 1)
    return cells


def union(patches: Iterable[Patch]) -> Patch:
    return reduce(or_, patches, 0)


def box(left: int, top: int, width: int, height: int) -> Patch:
    row = ((1 << width) - 1) << left
    return union(row << (y * SIDE) for y in range(top, top + height))


def square(centre: Cell, radius: int) -> Patch:
    x, y = centre
    return box(x - radius, y - radius, 2 * radius + 1, 2 * radius + 1)


def shifted(patch: Patch, dx: int, dy: int) -> Patch:
    bits = dy * SIDE + dx
    return patch << bits if bits >= 0 else patch >> -bits


def grown(patch: Patch, rings: int = 1) -> Patch:
    """Return the patch with the cells round it, those at its corners included."""
    for _ in range(rings):
        patch |= patch << 1 | patch >> 1
        patch |= patch << SIDE | patch >> SIDE
    return patch


def shrunk(patch: Patch, rings: int = 1) -> Patch:
    """Return the cells that have the patch all round them."""
    for _ in range(rings):
        patch &= patch << 1 & patch >> 1
        patch &= patch << SIDE & patch >> SIDE
    return patch


def rim(patch: Patch, depth: int = 1) -> Patch:
    return patch & ~shrunk(patch, depth)


def beside(patch: Patch) -> Patch:
    """Return the cells outside the patch that share a side with it."""
    return (patch << 1 | patch >> 1 | patch << SIDE | patch >> SIDE) & ~patch


def corners_for(patch: Patch, width: int, height: int) -> Patch:
    """Return the top left corner of every box of this size that fits in the patch."""
    for _ in range(width - 1):
        patch &= patch >> 1
    for _ in range(height - 1):
        patch &= patch >> SIDE
    return patch


def broad(patch: Patch, width: int) -> Patch:
    """Return the patch without those parts that are narrower than this."""
    patch = corners_for(patch, width, width)
    for _ in range(width - 1):
        patch |= patch << 1
        patch |= patch << SIDE
    return patch


def joined_to(seed: Patch, patch: Patch) -> Patch:
    """Return the parts of a patch that hold any of the seed's cells."""
    found = seed & patch
    while more := beside(found) & patch:
        found |= more
    return found


def pieces(patch: Patch) -> Iterator[Patch]:
    while patch:
        first_cell = patch & -patch
        piece = joined_to(first_cell, patch)
        yield piece
        patch &= ~piece


def largest_piece(patch: Patch) -> Patch:
    return max(pieces(patch), key=int.bit_count, default=0)


def bounds(patch: Patch) -> tuple[int, int, int, int]:
    """Return the left, top, width and height of the box round a patch."""
    top = ((patch & -patch).bit_length() - 1) // SIDE
    bottom = (patch.bit_length() - 1) // SIDE
    # Folding the square in half again and again lays all of its rows on the first.
    columns = patch
    rows = SIDE
    while rows > 1:
        rows //= 2
        columns = columns >> (rows * SIDE) | columns & ((1 << (rows * SIDE)) - 1)
    left = (columns & -columns).bit_length() - 1
    return left, top, columns.bit_length() - left, bottom - top + 1


def middle_of(patch: Patch) -> Cell:
    """Return the patch's cell that is nearest to its centre of mass."""
    cells = _choices_in(patch)
    centre = (sum(x for x, _ in cells) // len(cells), sum(y for _, y in cells) // len(cells))
    return nearest(patch, centre)


def _choices_in(patch: Patch) -> list[Cell]:
    """Return the cells to choose one of. With none, this try at a level cannot go on."""
    if not patch:
        raise NoFitError
    return cells_of(patch)


def nearest(patch: Patch, cell: Cell) -> Cell:
    return min(_choices_in(patch), key=lambda other: gap_squared(other, cell))


def farthest(patch: Patch, cell: Cell) -> Cell:
    return max(_choices_in(patch), key=lambda other: gap_squared(other, cell))


def rectangles(patch: Patch) -> Iterator[tuple[Cell, Cell]]:
    """Yield the opposite corners of boxes that together make up the patch."""
    while patch:
        top, left = divmod((patch & -patch).bit_length() - 1, SIDE)
        width = height = 1
        while not box(left, top, width + 1, 1) & ~patch:
            width += 1
        while not box(left, top + height, width, 1) & ~patch:
            height += 1
        yield (left, top), (left + width - 1, top + height - 1)
        patch &= ~box(left, top, width, height)


def ahead_of(patch: Patch, eye: Cell, way: Cell, nearest: int, farthest: int) -> Patch:
    """Return the cells within these distances that lie before a player who faces this way."""
    found = []
    for x, y in cells_of(patch & square(eye, farthest)):
        dx, dy = x - eye[0], y - eye[1]
        forward = dx * way[0] + dy * way[1]
        sideways = abs(dx * way[1] - dy * way[0])
        if nearest**2 <= dx * dx + dy * dy <= farthest**2 and 4 * sideways <= 3 * forward:
            found.append((x, y))
    return patch_of(found)


def moved(cell: Cell, way: Cell, steps: int = 1) -> Cell:
    return cell[0] + way[0] * steps, cell[1] + way[1] * steps


def across(way: Cell) -> Cell:
    """Return the way east or south that is at right angles to this one."""
    return abs(way[1]), abs(way[0])


def gap_squared(one: Cell, other: Cell) -> int:
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2
