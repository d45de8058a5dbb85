"""Finds the living enemies near a place without looking at all of them."""

from collections import defaultdict
from collections.abc import Iterable
from math import trunc  # It gives the same as `int`, in half the time.
from typing import Generic, Protocol, TypeVar

from core.geometry import EPSILON, Point, crosses_square

_ROW_STRIDE = 1024  # A cell's key is its row times this, plus its column.
_BLOCK_OFFSETS = tuple(down * _ROW_STRIDE + across for down in (-1, 0, 1) for across in (-1, 0, 1))
_FEW = 24  # With fewer enemies than this, looking at all of them beats looking up several cells.


class Footprint(Protocol):
    """Holds what the crowd needs to know of a body.

    A footprint is a square of half width `radius`.
    """

    id: int
    at: Point
    radius: float

    @property
    def alive(self) -> bool: ...

    @property
    def solid(self) -> bool: ...


B = TypeVar("B", bound=Footprint)


def _key(point: Point) -> int:
    return trunc(point[1]) * _ROW_STRIDE + trunc(point[0])


class Crowd(Generic[B]):
    """A spatial index of the living enemies.

    The order of what it finds depends on the order of earlier moves, which a snapshot does not
    store. A rule that relied on that order would play differently after a load or a rewind.
    """

    def __init__(self, enemies: Iterable[B]) -> None:
        self._all: dict[int, B] = {}
        # Each enemy is listed under its own cell and the eight round it, so one look-up finds
        # everyone in a block of three cells by three.
        self._around: defaultdict[int, list[B]] = defaultdict(list)
        self._widest = 0.0
        for enemy in enemies:
            if enemy.alive:
                self.add(enemy)

    def __len__(self) -> int:
        return len(self._all)

    def add(self, enemy: B) -> None:
        key = _key(enemy.at)
        for offset in _BLOCK_OFFSETS:
            self._around[key + offset].append(enemy)
        self._all[enemy.id] = enemy
        self._widest = max(self._widest, enemy.radius)

    def remove(self, enemy: B) -> None:
        key = _key(enemy.at)
        for offset in _BLOCK_OFFSETS:
            self._unlist(enemy, key + offset)
        del self._all[enemy.id]

    def _unlist(self, enemy: B, key: int) -> None:
        block = self._around[key]
        for place, other in enumerate(block):  # `list.remove` would compare enemies field by field.
            if other.id == enemy.id:
                del block[place]
                return

    def move(self, enemy: B, to: Point) -> None:
        old = _key(enemy.at)
        new = _key(to)
        enemy.at = to
        if old == new:
            return
        before = {old + offset for offset in _BLOCK_OFFSETS}
        after = {new + offset for offset in _BLOCK_OFFSETS}
        for key in before - after:
            self._unlist(enemy, key)
        for key in after - before:
            self._around[key].append(enemy)

    def touching(self, start: Point, end: Point, radius: float) -> list[B]:
        """Return the enemies that overlap the box round a footprint's move from start to end."""
        left, top = start
        right, bottom = end
        if left > right:
            left, right = right, left
        if top > bottom:
            top, bottom = bottom, top
        radius -= EPSILON
        left -= radius
        top -= radius
        right += radius
        bottom += radius
        found = []
        for enemy in self._candidates(left, top, right, bottom):
            x, y = enemy.at
            gap = enemy.radius
            if left - gap < x < right + gap and top - gap < y < bottom + gap:
                found.append(enemy)
        return found

    def _candidates(self, left: float, top: float, right: float, bottom: float) -> Iterable[B]:
        """Return every enemy that may overlap this box, each once, and perhaps some others."""
        widest = self._widest
        # The first block of three by three is centred on this cell.
        column = trunc(left - widest) + 1
        row = trunc(top - widest) + 1
        # The last cell that matters is this many cells past that centre.
        across = trunc(right + widest) - column
        down = trunc(bottom + widest) - row
        if across < 2 and down < 2:
            return self._around.get(row * _ROW_STRIDE + column) or ()
        if len(self._all) < _FEW:
            return self._all.values()
        found: list[B] = []
        for y in range(row, row + down + 2, 3):
            first_key = y * _ROW_STRIDE + column
            for key in range(first_key, first_key + across + 2, 3):
                if block := self._around.get(key):
                    found += block
        return found

    def beside(self, mover: B, reach: float, column: int, row: int) -> list[B]:
        """Return the other solid bodies that are within `reach` of the mover on both axes.

        The caller has already worked out the `column` and the `row` of the mover's cell.
        """
        x, y = mover.at
        found = []
        if reach + self._widest <= 1.0:
            others: Iterable[B] = self._around[row * _ROW_STRIDE + column]
        else:
            others = self._candidates(x - reach, y - reach, x + reach, y + reach)
        for other in others:
            if other is not mover:
                other_x, other_y = other.at
                gap = reach + other.radius
                if -gap < other_x - x < gap and -gap < other_y - y < gap and other.solid:
                    found.append(other)
        return found

    def is_free(self, point: Point, radius: float, but: B | None = None) -> bool:
        """Return whether a footprint here would overlap no solid body, leaving out `but`."""
        near = self.touching(point, point, radius)
        return not any(other is not but and other.solid for other in near)

    def blocker(self, mover: B, start: Point, end: Point) -> B | None:
        """Return the solid body in the way of the mover's footprint, or None.

        Of several, it is the one of lowest id, so that the answer does not depend on the crowd's
        order.
        """
        if not mover.solid:
            return None
        found = None
        for other in self.touching(start, end, mover.radius):
            if other is mover or (found and found.id < other.id):
                continue
            if other.solid and stands_in_way(other, start, end, mover.radius):
                found = other
        return found


def stands_in_way(body: Footprint, start: Point, end: Point, radius: float) -> bool:
    """Return whether the body bars a footprint of this radius from sliding from start to end."""
    gap = radius + body.radius - EPSILON
    x, y = body.at
    # From here on, the move is measured from the body's centre.
    x0, y0 = start[0] - x, start[1] - y
    x1, y1 = end[0] - x, end[1] - y
    if (x0 >= gap and x1 >= gap) or (x0 <= -gap and x1 <= -gap):
        return False  # The whole move is to the east or the west of the body.
    if (y0 >= gap and y1 >= gap) or (y0 <= -gap and y1 <= -gap):
        return False  # The whole move is to the south or the north of the body.
    if -gap < x0 < gap and -gap < y0 < gap:
        # The two overlap already, so only going deeper is barred.
        return x0 * (x1 - x0) + y0 * (y1 - y0) < 0
    if -gap < x1 < gap and -gap < y1 < gap:
        return True
    return crosses_square(start, end, body.at, gap)
