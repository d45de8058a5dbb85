"""Declares a field's allowed range once, for level files and snapshots alike."""

from typing import Annotated

from msgspec import Meta

from core.base.clock import LONG_AGO


def between(low: float, high: float) -> Meta:
    return Meta(ge=low, le=high)


MAX_HEALTH = 100_000
MIN_RADIUS = 0.05

Count = Annotated[int, between(0, 10**9)]
Whole = Annotated[int, between(-(10**6), 10**6)]
Moment = Annotated[int, between(LONG_AGO, 10**9)]  # A moment is the number of a tick.
Real = Annotated[float, between(-1e12, 1e12)]
Coordinate = Annotated[float, between(-1e6, 1e6)]
Fraction = Annotated[float, between(0, 1)]
Health = Annotated[int, between(1, MAX_HEALTH)]
Damage = Annotated[int, between(0, 1000)]
Radius = Annotated[float, between(MIN_RADIUS, 3)]
