"""Holds everything that a painter is asked to draw."""

import numpy as np
from msgspec import Struct

from core.render.compiled import Double2, Int2
from core.render.kernels.cast import cast
from core.render.kernels.sight import COLUMNS_IN_A_BAND, SLICES_IN_A_CELL
from core.render.kernels.spans import SPAN_FIELDS
from core.render.kernels.terrain import Terrain
from core.render.kernels.view import FAR, View
from core.render.scene.camera import Camera
from core.render.scene.figure import Figure
from core.render.scene.hand import Hand
from core.render.scene.layout import Layout
from core.render.scene.marks import Mark
from core.render.scene.threads import Thread
from core.world import World

FIRST_ROOM = 4096  # The table starts with room for this many spans.
DEPTH_SLICES = int(FAR + 1) * SLICES_IN_A_CELL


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

    def cast(self, view: View, terrain: Terrain) -> tuple[Double2, Int2]:
        """Return the spans, which last until the next cast, and the rows open at each depth."""
        open_rows = np.zeros((view.width // COLUMNS_IN_A_BAND + 1, DEPTH_SLICES), np.int32)
        while (count := cast(view, terrain, self._table, open_rows)) < 0:
            self._table = np.empty((2 * len(self._table), SPAN_FIELDS), np.float64)
        return self._table[:count], open_rows
