"""Finds the living enemies near a place without looking at all of them."""

from collections import defaultdict
from collections.abc import Iterable
from math import trunc  # the same as `int`, in half the time
from typing import Generic, Protocol, TypeVar

from core.geometry import EPSILON, Point, crosses_square

_ROW = 1024  # a cell's key is its row times this, plus its column
_NINE = tuple(down * _ROW + across for down in (-1, 0, 1) for across in (-1, 0, 1))
_FEW = 24  # below this many, looking at all is quicker than looking up several cells


class Footprint(Protocol):
    id: int
    at: Point
    radius: float

    @property
    def alive(self) -> bool: ...

    @property
    def solid(self) -> bool: ...


B = TypeVar("B", bound=Footprint)


def _key(point: Point) -> int:
    return trunc(point[1]) * _ROW + trunc(point[0])


class Crowd(Generic[B]):
    """The order of what it finds depends on history, which a snapshot lacks: never rely on it."""

    def __init__(self, enemies: Iterable[B]) -> None:
        self._all: dict[int, B] = {}
        # Each is listed in its own cell and the eight round it, so most questions need one cell.
        self._around: defaultdict[int, list[B]] = defaultdict(list)
        self._widest = 0.0
        for enemy in enemies:
            if enemy.alive:
                self.add(enemy)

    def __len__(self) -> int:
        return len(self._all)

    def add(self, enemy: B) -> None:
        key = _key(enemy.at)
        for offset in _NINE:
            self._around[key + offset].append(enemy)
        self._all[enemy.id] = enemy
        self._widest = max(self._widest, enemy.radius)

    def remove(self, enemy: B) -> None:
        key = _key(enemy.at)
        for offset in _NINE:
            self._unlist(enemy, key + offset)
        del self._all[enemy.id]

    def _unlist(self, enemy: B, key: int) -> None:
        block = self._around[key]
        for place, other in enumerate(block):  # `remove` would compare them field by field
            if other.id == enemy.id:
                del block[place]
                return

    def move(self, enemy: B, to: Point) -> None:
        old, new, enemy.at = _key(enemy.at), _key(to), to
        if old == new:
            return
        before, after = {old + offset for offset in _NINE}, {new + offset for offset in _NINE}
        for key in before - after:
            self._unlist(enemy, key)
        for key in after - before:
            self._around[key].append(enemy)

    def touching(self, start: Point, end: Point, radius: float) -> list[B]:
        """Enemies whose footprints overlap the box round a footprint's move from start to end."""
        (left, top), (right, bottom) = start, end
        if left > right:
            left, right = right, left
        if top > bottom:
            top, bottom = bottom, top
        radius -= EPSILON
        left, top, right, bottom = left - radius, top - radius, right + radius, bottom + radius
        found = []
        for enemy in self._candidates(left, top, right, bottom):
            x, y = enemy.at
            gap = enemy.radius
            if left - gap < x < right + gap and top - gap < y < bottom + gap:
                found.append(enemy)
        return found

    def _candidates(self, left: float, top: float, right: float, bottom: float) -> Iterable[B]:
        widest = self._widest
        column, row = trunc(left - widest) + 1, trunc(top - widest) + 1
        across, down = trunc(right + widest) - column, trunc(bottom + widest) - row
        if across < 2 and down < 2:
            block = self._around.get(row * _ROW + column)
            return block or ()
        if len(self._all) < _FEW:
            return self._all.values()
        found: list[B] = []
        for y in range(row, row + down + 2, 3):
            for key in range(y * _ROW + column, y * _ROW + column + across + 2, 3):
                if block := self._around.get(key):
                    found += block
        return found

    def beside(self, mover: B, reach: float, column: int, row: int) -> list[B]:
        """The other solid bodies within `reach` on both axes. It is in that cell."""
        (x, y), found = mover.at, []
        if reach + self._widest <= 1.0:
            others: Iterable[B] = self._around[row * _ROW + column]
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
        return not any(e is not but and e.solid for e in self.touching(point, point, radius))

    def blocker(self, mover: B, start: Point, end: Point) -> B | None:
        """The solid body, of lowest id, in the way of the mover's footprint."""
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
    gap = radius + body.radius - EPSILON
    x, y = body.at
    x0, y0, x1, y1 = start[0] - x, start[1] - y, end[0] - x, end[1] - y
    if x0 >= gap <= x1 or y0 >= gap <= y1 or x0 <= -gap >= x1 or y0 <= -gap >= y1:
        return False  # the whole move is to one side of it
    if -gap < x0 < gap and -gap < y0 < gap:  # already overlapping: only going deeper is barred
        return x0 * (x1 - x0) + y0 * (y1 - y0) < 0
    return (-gap < x1 < gap and -gap < y1 < gap) or crosses_square(start, end, body.at, gap)
