"""Holds everything that a painter is asked to draw."""

import numpy as np
from msgspec import Struct

from core.render.compiled import Double2, Float1
from core.render.kernels.cast import cast
from core.render.kernels.spans import SPAN_FIELDS
from core.render.kernels.terrain import Terrain
from core.render.kernels.view import View
from core.render.scene.camera import Camera
from core.render.scene.figure import Figure
from core.render.scene.hand import Hand
from core.render.scene.layout import Layout
from core.render.scene.marks import Mark
from core.render.scene.threads import Thread
from core.world import World

FIRST_ROOM = 4096  # The table starts with room for this many spans.


class Scene(Struct, frozen=True):
    world: World
    layout: Layout
    camera: Camera
    view: View  # This is the camera, in the form that the kernels take.
    terrain: Terrain
    spans: Double2
    marks: list[Mark]
    figures: list[Figure]  # The furthest comes first.
    hand: Hand
    steady: bool  # The player wants no flashes, flicker or sway.
    threads: list[Thread]


class Caster:
    """Runs the cast, in a table of spans that grows to whatever a view needs."""

    def __init__(self) -> None:
        self._table = np.empty((FIRST_ROOM, SPAN_FIELDS), np.float64)

    def cast(self, view: View, terrain: Terrain) -> tuple[Double2, Float1]:
        """Return the spans, which last until the next cast, and how deep each column sees."""
        reach = np.empty(view.width, np.float32)
        while (count := cast(view, terrain, self._table, reach)) < 0:
            self._table = np.empty((2 * len(self._table), SPAN_FIELDS), np.float64)
        return self._table[:count], reach
