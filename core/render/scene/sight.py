"""Picks out the bodies that could show in one frame."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, TypeVar

import numpy as np

from core.geometry import Point
from core.render.compiled import Double2, Int2
from core.render.kernels.sight import find_showing
from core.render.kernels.view import View

WIDEST_HALF = 1.3  # No figure reaches further than this to either side.
ANY_HEIGHT = 1000.0
ON_THE_FLOOR = -ANY_HEIGHT

# A body's extent is its x and y, the height that it stands at, how far it reaches above that,
# and how far it reaches to either side.
Extent = tuple[float, float, float, float, float]


class _Placed(Protocol):
    @property
    def at(self) -> Point: ...


T = TypeVar("T")
P = TypeVar("P", bound=_Placed)


def table_of(extents: Sequence[Extent]) -> Double2:
    return np.array(extents, np.float64, ndmin=2)


class Sight(NamedTuple):
    view: View
    open_rows: Int2  # This comes from the frame's cast.
    floors: Double2

    def choose(self, bodies: Sequence[T], extents: Double2) -> list[T]:
        """Return the bodies that could show, given a table with a row for each."""
        if not bodies:
            return []
        found = np.empty(len(bodies), np.int32)
        count = find_showing(self.view, self.open_rows, self.floors, extents, found)
        return [bodies[number] for number in found[:count].tolist()]

    def among(self, bodies: Sequence[P]) -> list[P]:
        """Return the bodies that could show, however large they are."""
        if not bodies:
            return []
        extents = [(*body.at, ON_THE_FLOOR, ANY_HEIGHT, WIDEST_HALF) for body in bodies]
        return self.choose(bodies, table_of(extents))
