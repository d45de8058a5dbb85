"""Says what a figure is doing in one frame."""

import math
from dataclasses import dataclass

from tools.myths.surfaces import Vector


@dataclass(frozen=True)
class Stance:
    """Holds what a figure is doing in one frame. All but the gait run from 0 to 1."""

    # This is how many radians it is through a stride, or None if it is not walking.
    gait: float | None = None
    windup: float = 0.0
    strike: float = 0.0
    hurt: float = 0.0
    fallen: float = 0.0

    def swing(self, lag: float = 0.0) -> float:
        """Return how far a limb has swung, from -1 to 1, if it is `lag` radians into the stride."""
        return 0.0 if self.gait is None else math.sin(self.gait + lag)

    @property
    def gape(self) -> float:
        """How wide the mouth is open, from 0 to 1."""
        return max(self.windup, self.strike, self.hurt)

    @property
    def buckled(self) -> float:
        """How far its legs have given way, from 0 to 1. They do so before the rest falls apart."""
        return min(1.0, max(0.0, 2.6 * self.fallen - 0.45))

    def between(self, resting: Vector, wound_up: Vector, striking: Vector) -> Vector:
        """Return the blend of three positions that this stance calls for."""
        x, y, z = (
            rest + (up - rest) * self.windup + (out - rest) * self.strike
            for rest, up, out in zip(resting, wound_up, striking, strict=True)
        )
        return x, y, z
