"""What the floor of each cell is made of."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from core.render.scene.layout import Layout
from core.space import tiles
from core.space.grid import Grid


class Material(IntEnum):
    FLOOR = 0
    LIQUID = 1
    WATER = 2
    PAD = 3
    PIT = 4


def materials_of(grid: Grid, layout: Layout) -> NDArray[np.uint8]:
    materials = np.where(layout.pads, Material.PAD, Material.FLOOR).astype(np.uint8)
    kinds = {tiles.LIQUID: Material.LIQUID, tiles.WATER: Material.WATER, tiles.PIT: Material.PIT}
    for tile, material in kinds.items():
        materials[grid.where(tile)] = material
    return materials
