"""Keeps the kernels' picture of the level in step with the world's doors, switches and walls."""

import numpy as np

from core.geometry import Cell
from core.play.goals import exit_obstacle
from core.render.compiled import Long2
from core.render.kernels import terrain as codes
from core.render.kernels.terrain import Panel, Terrain
from core.render.scene.layout import Layout
from core.render.scene.panels import Panels
from core.space import tiles
from core.space.grid import DOOR_SLIDE_TICKS, Grid
from core.space.obstacles import Obstacles
from core.world import World

PIT_DEPTH = 2.5  # Its sides have faded to black well above this.
FIXTURES = {
    "D": codes.DOOR,
    "B": codes.BLUE_DOOR,
    "R": codes.RED_DOOR,
    "Y": codes.YELLOW_DOOR,
    tiles.EXIT: codes.EXIT,
    tiles.SWITCH: codes.SWITCH_OFF,
    tiles.SECRET: codes.SECRET,
}
MATERIALS = {tiles.LIQUID: codes.LIQUID, tiles.WATER: codes.WATER, tiles.PIT: codes.PIT}
_SLID = Panel._fields.index("slid")

# The terrain is built again when any of these changes: the walls, the doors that are moving,
# and whether the exit is sealed.
State = tuple[Obstacles, list[Cell], bool]


class TerrainKeeper:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._kept: tuple[State, Terrain] | None = None

    def terrain_of(self, world: World) -> Terrain:
        grid = world.grid
        is_sealed = exit_obstacle(world) is not None
        state = grid.walls, [door.cell for door in grid.sliding], is_sealed
        if self._kept is None or self._kept[0] != state:
            self._kept = state, _build(self._layout, grid, is_sealed=is_sealed)
        terrain = self._kept[1]
        for door in grid.sliding:
            x, y = door.cell
            terrain.panels[terrain.first_panel[y, x], _SLID] = door.ticks / DOOR_SLIDE_TICKS
        return terrain


def _build(layout: Layout, grid: Grid, *, is_sealed: bool) -> Terrain:
    doors = grid.walls.mask & grid.where(tiles.DOORS)
    # A secret wall is a whole block until it moves, and then it slides as a door does.
    doors |= grid.marking(door.cell for door in grid.sliding)
    panels = Panels(layout, grid, doors)
    material = np.where(layout.pads, codes.PAD, codes.GROUND).astype(np.int64)
    for tile, code in MATERIALS.items():
        material[grid.where(tile)] = code
    return Terrain(
        solid=grid.walls.mask & ~doors,
        surface=_surfaces(layout, grid, is_sealed=is_sealed),
        floor=np.where(material == codes.PIT, layout.floor - PIT_DEPTH, layout.floor),
        rim=layout.floor,
        ceiling=layout.ceiling,
        sky=layout.sky,
        material=material,
        theme=layout.theme,
        first_panel=panels.first,
        panels=panels.table,
    )


def _surfaces(layout: Layout, grid: Grid, *, is_sealed: bool) -> Long2:
    by_character = np.zeros(256, np.int64)
    for tile in tiles.ALL:
        by_character[ord(tile)] = FIXTURES.get(tile, layout.themes[0].wall_index(tile))
    if is_sealed:
        by_character[ord(tiles.EXIT)] = codes.SEALED_EXIT
    surfaces = by_character[grid.codes]
    for x, y in grid.pressed:
        surfaces[y, x] = codes.SWITCH_ON
    return surfaces
