"""Says how each cell of a level looks: its theme, its light, and what covers its floor.

How high it is comes from the world's own ground, which the rules ask too.
"""

import numpy as np

from core.catalog.themes import GROUNDS, THEMES, Theme
from core.geometry import Point
from core.level import Area, Level
from core.render.compiled import Long2
from core.render.kernels import terrain as codes
from core.render.scene.tracks import join_tracks
from core.space import tiles
from core.space.grid import Grid
from core.space.relief import Relief

MATERIAL_OF_TILE = {tiles.LIQUID: codes.LIQUID, tiles.WATER: codes.WATER, tiles.PIT: codes.PIT}


class Layout:
    """Holds the look of a level's cells, in arrays that are indexed by `[y, x]`."""

    def __init__(self, level: Level, relief: Relief) -> None:
        self.level = level
        self.relief = relief
        self.first_grid = level.grid()  # This is the grid as the level starts.
        self.has_grates = bool(self.first_grid.where(tiles.GRATE).any())
        names = [level.theme, *(area.theme for area in level.areas if area.theme)]
        self._theme_names = list(dict.fromkeys(names))
        self.themes = [THEMES[name] for name in self._theme_names]

        shape = len(level.rows), len(level.rows[0])
        self.theme = np.zeros(shape, np.int64)  # Each cell holds an index into `themes`.
        self.light = np.ones(shape, np.float32)
        self.flicker = np.zeros(shape, np.bool_)
        self._covering = np.full(shape, codes.GROUND, np.int64)
        for area in level.areas:
            self._lay(area)
        join_tracks(self._covering)
        for area in level.pads:
            self._covering[level.mask_of(area)] = codes.PAD
        for lift in level.lifts:
            for x, y in lift.at:
                self._covering[y, x] = codes.LIFT
        # A level has one sky, or two could meet in a view. It is the one over most open ground.
        outdoors = self.theme[relief.sky & ~self.first_grid.walls.mask]
        self.sky_theme = self.themes[int(np.bincount(outdoors, minlength=1).argmax())]

    def _lay(self, area: Area) -> None:
        """Lay an area over the cells. What it leaves unset stays as it was."""
        cells = self.level.mask_of(area)
        if area.theme:
            self.theme[cells] = self._theme_names.index(area.theme)
        if area.ground:
            self._covering[cells] = codes.FIRST_COVERING + GROUNDS.index(area.ground)
        if area.light is not None:
            self.light[cells] = area.light
        if area.flicker is not None:
            self.flicker[cells] = area.flicker

    def materials(self, grid: Grid) -> Long2:
        """Return what each cell's floor is made of, now that its tiles are these."""
        materials = self._covering.copy()
        for tile, material in MATERIAL_OF_TILE.items():
            materials[grid.where(tile)] = material
        return materials

    def materials_in(self, theme: int) -> list[int]:
        """Return every material that the floors of a theme's cells have, or may come to have."""
        own = self.theme == theme
        found = {*self._covering[own].tolist(), *self.materials(self.first_grid)[own].tolist()}
        if any(move.floods for move in self.level.moves):
            found.add(codes.WATER)
        return sorted(found)

    def light_at(self, at: Point) -> float:
        return self.light.item(self._index(at))

    def theme_at(self, at: Point) -> Theme:
        return self.themes[self.theme.item(self._index(at))]

    def ceiling_at(self, at: Point) -> float:
        return float(self.relief.ceiling.item(self._index(at)))

    def _index(self, at: Point) -> tuple[int, int]:
        """Return the row and column of the cell at a point, or of the nearest on the map."""
        rows, columns = self.light.shape
        x, y = int(at[0]), int(at[1])
        if 0 <= x < columns and 0 <= y < rows:
            return y, x
        return max(0, min(rows - 1, y)), max(0, min(columns - 1, x))
