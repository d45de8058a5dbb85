"""Keeps the kernels' picture of the level in step with the world's doors, switches and walls."""

import numpy as np

from core.geometry import Cell
from core.play.goals import exit_obstacle
from core.render.compiled import Double2, Long2
from core.render.kernels import terrain as codes
from core.render.kernels.terrain import Panel, Terrain
from core.render.scene.layout import Layout
from core.render.scene.panels import Panels
from core.space import tiles
from core.space.grid import DOOR_SLIDE_TICKS, Grid
from core.space.ground import Ground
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
_SLID = Panel._fields.index("slid")

# The terrain is built again when any of these changes: the ground, the walls, the doors that are
# moving, and whether the exit is sealed.
State = tuple[Ground, Obstacles, list[Cell], bool]


class TerrainKeeper:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._kept: tuple[State, Terrain] | None = None
        self._ground_revision = 0

    def terrain_of(self, world: World) -> Terrain:
        grid = world.grid
        ground = world.ground
        is_sealed = exit_obstacle(world) is not None
        state = ground, grid.walls, [door.cell for door in grid.sliding], is_sealed
        if self._kept is None or self._kept[0] != state:
            self._kept = state, _build(self._layout, grid, ground, is_sealed=is_sealed)
        terrain = self._kept[1]
        if self._ground_revision != ground.revision:
            self._ground_revision = ground.revision
            terrain.floor[:] = _floors(ground, terrain.material)
        for door in grid.sliding:
            x, y = door.cell
            terrain.panels[terrain.first_panel[y, x], _SLID] = door.ticks / DOOR_SLIDE_TICKS
        return terrain


def _build(layout: Layout, grid: Grid, ground: Ground, *, is_sealed: bool) -> Terrain:
    doors = grid.walls.mask & grid.where(tiles.DOORS)
    # A secret wall is a whole block until it moves, and then it slides as a door does.
    doors |= grid.marking(door.cell for door in grid.sliding)
    panels = Panels(ground.relief, grid, doors)
    material = layout.materials(grid)
    return Terrain(
        solid=grid.walls.mask & ~doors,
        surface=_surfaces(layout, grid, is_sealed=is_sealed),
        floor=_floors(ground, material),
        rim=ground.floor,
        ceiling=ground.ceiling,
        sky=ground.sky,
        material=material,
        theme=layout.theme,
        first_panel=panels.first,
        panels=panels.table,
    )


def _floors(ground: Ground, material: Long2) -> Double2:
    """Return the floors as they are drawn. To the rules a pit has no depth, but here it has."""
    return np.where(material == codes.PIT, ground.floor - PIT_DEPTH, ground.floor)


def _surfaces(layout: Layout, grid: Grid, *, is_sealed: bool) -> Long2:
    by_character = np.zeros(256, np.int64)
    for tile in tiles.ALL:
        by_character[ord(tile)] = FIXTURES.get(tile, layout.themes[0].wall_index(tile))
    if is_sealed:
        by_character[ord(tiles.EXIT)] = codes.SEALED_EXIT
    surfaces = by_character[grid.codes]
    # A slant is faced as the wall behind it is, unless that is a fixture.
    for (x, y), (east, _) in layout.relief.slants.items():
        behind = by_character[ord(grid.tile((x + east, y)))]
        surfaces[y, x] = codes.PLAIN_WALL if codes.is_fixture(behind) else behind
    for x, y in grid.pressed:
        surfaces[y, x] = codes.SWITCH_ON
    return surfaces
