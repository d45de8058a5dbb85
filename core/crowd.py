"""Finds the living enemies near a place without looking at all of them."""

from collections.abc import Iterable

from core.enemy import Enemy
from core.geometry import EPSILON, Cell, Point, crosses_square

_BUCKET = 2.0


def _bucket_of(point: Point) -> Cell:
    return int(point[0] // _BUCKET), int(point[1] // _BUCKET)


class Crowd:
    """Order within a bucket depends on history, which a snapshot lacks: never rely on it."""

    def __init__(self, enemies: Iterable[Enemy]) -> None:
        self._buckets: dict[Cell, dict[int, Enemy]] = {}
        self._widest = 0.0
        for enemy in enemies:
            if enemy.alive:
                self.add(enemy)

    def add(self, enemy: Enemy) -> None:
        self._buckets.setdefault(_bucket_of(enemy.at), {})[enemy.id] = enemy
        self._widest = max(self._widest, enemy.radius)

    def remove(self, enemy: Enemy) -> None:
        del self._buckets[_bucket_of(enemy.at)][enemy.id]

    def move(self, enemy: Enemy, to: Point) -> None:
        self.remove(enemy)
        enemy.at = to
        self.add(enemy)

    def touching(self, start: Point, end: Point, radius: float) -> list[Enemy]:
        """Enemies whose footprints overlap the box round a footprint's move from start to end."""
        (left, top), (right, bottom) = start, end
        if left > right:
            left, right = right, left
        if top > bottom:
            top, bottom = bottom, top
        reach = radius + self._widest
        rows = range(int((top - reach) // _BUCKET), int((bottom + reach) // _BUCKET) + 1)
        radius -= EPSILON
        found = []
        for column in range(int((left - reach) // _BUCKET), int((right + reach) // _BUCKET) + 1):
            for row in rows:
                if bucket := self._buckets.get((column, row)):
                    for enemy in bucket.values():
                        x, y = enemy.at
                        gap = radius + enemy.radius
                        if left - gap < x < right + gap and top - gap < y < bottom + gap:
                            found.append(enemy)
        return found

    def is_free(self, point: Point, radius: float, but: Enemy | None = None) -> bool:
        return not any(e is not but and e.solid for e in self.touching(point, point, radius))

    def blocker(self, mover: Enemy, start: Point, end: Point) -> Enemy | None:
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


def stands_in_way(body: Enemy, start: Point, end: Point, radius: float) -> bool:
    gap = radius + body.radius - EPSILON
    away_x, away_y = start[0] - body.at[0], start[1] - body.at[1]
    if abs(away_x) < gap and abs(away_y) < gap:  # already overlapping: only going deeper is barred
        return away_x * (end[0] - start[0]) + away_y * (end[1] - start[1]) < 0
    return crosses_square(start, end, body.at, gap)
