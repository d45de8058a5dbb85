"""Allowed ranges, declared once on a field and enforced on level files and snapshots alike."""

from dataclasses import dataclass
from typing import Annotated


@dataclass(frozen=True)
class Between:
    low: float
    high: float


MAX_HEALTH = 100_000
MIN_RADIUS = 0.05

Count = Annotated[int, Between(0, 10**9)]
Fraction = Annotated[float, Between(0, 1)]
Health = Annotated[int, Between(1, MAX_HEALTH)]
Damage = Annotated[int, Between(0, 1000)]
Radius = Annotated[float, Between(MIN_RADIUS, 3)]
