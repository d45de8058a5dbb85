"""A level's floors side by side in one texture, with its liquids flowing."""

import numpy as np

from core.catalog.themes import WATER
from core.render.image.pixels import Pixels
from core.render.paint.atlas import Atlas
from core.render.scene.floors import Material, materials_of
from core.render.scene.layout import Layout
from core.space.grid import Grid

FRAME_TICKS, FLOW_TICKS = 16, 4  # between a liquid's frames, and its steps of a texel


class Ground:
    """Holds one state of a grid."""

    def __init__(self, grid: Grid, layout: Layout, atlases: list[Atlas]) -> None:
        self.walls = grid.walls
        # Pits sort last, so that one comparison finds them.
        keys = materials_of(grid, layout).astype(np.intp) * len(atlases) + layout.theme_of
        kinds, slots = np.unique(keys, return_inverse=True)
        self.slots = slots.reshape(keys.shape).astype(np.uint8)  # each cell's place in `flats`
        self.first_pit = int((kinds < Material.PIT * len(atlases)).sum())
        self._liquids: dict[int, list[Pixels]] = {}
        flats = []
        for slot, key in enumerate(kinds.tolist()):
            material, theme = divmod(key, len(atlases))
            atlas = atlases[theme]
            flats.append(atlas.pad if material == Material.PAD else atlas.floor)
            if material in (Material.LIQUID, Material.WATER):
                liquid = WATER if material == Material.WATER else layout.themes[theme].liquid
                self._liquids[slot] = atlas.liquid(liquid)
        self.flats, self._flowed = np.stack(flats), -1

    def flow(self, tick: int) -> None:
        if tick // FLOW_TICKS != self._flowed:
            self._flowed = tick // FLOW_TICKS
            for slot, frames in self._liquids.items():
                frame = frames[tick // FRAME_TICKS % len(frames)]
                self.flats[slot] = np.roll(frame, self._flowed, axis=1)
