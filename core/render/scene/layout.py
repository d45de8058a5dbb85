"""A level's areas, flattened into each cell's floor, ceiling, theme and light."""

import numpy as np

from core.catalog.themes import THEMES, Theme
from core.geometry import Point
from core.level import Area, Level
from core.render.kernels.terrain import LIQUID, PAD, WALL_HEIGHT, WATER
from core.space import tiles


class Layout:
    """Each array is indexed by a cell's `[y, x]`."""

    def __init__(self, level: Level) -> None:
        self.level = level
        names = [level.theme, *(area.theme for area in level.areas if area.theme)]
        self._theme_names = list(dict.fromkeys(names))
        self.themes = [THEMES[name] for name in self._theme_names]

        shape = len(level.rows), len(level.rows[0])
        self.theme = np.zeros(shape, np.int64)  # a place in `themes`
        self.floor = np.zeros(shape)
        self.ceiling = np.full(shape, WALL_HEIGHT)  # or, under sky, the walls' height
        self.sky = np.full(shape, self.themes[0].ceiling is None or _needs_headroom(level))
        self.light = np.ones(shape, np.float32)
        self.flicker = np.zeros(shape, np.bool_)
        self.pads = np.zeros(shape, np.bool_)
        self.windows = np.zeros(shape, np.bool_)
        self.slants = np.zeros(shape, np.bool_)

        pads = {area.name for area in level.pads}
        for area in level.areas:
            self._lay(area, is_pad=area.name in pads)
        self.first_grid = grid = level.grid()  # as the level starts
        # A door is no taller for being in a tall room, which has wall above it.
        door_tops = self.floor + WALL_HEIGHT
        doorways = grid.where(tiles.DOORS + tiles.SECRET) & (self.ceiling > door_tops)
        self.ceiling[doorways] = door_tops[doorways]
        self.sky[doorways] = False
        # A level has one sky, or two could meet in a view. It is the one over most open ground.
        outdoors = self.theme[self.sky & ~grid.walls.mask]
        self.sky_theme = self.themes[int(np.bincount(outdoors, minlength=1).argmax())]

    def _lay(self, area: Area, *, is_pad: bool) -> None:
        """Lay an area over the cells. What it leaves unset stays as it was."""
        cells = self.level.mask_of(area)
        if area.theme:
            self.theme[cells] = self._theme_names.index(area.theme)
            self.sky[cells] = THEMES[area.theme].ceiling is None
        if area.height is not None:
            self.ceiling[cells] = area.height
        if area.sky is not None:
            self.sky[cells] = area.sky
        if area.light is not None:
            self.light[cells] = area.light
        if area.flicker is not None:
            self.flicker[cells] = area.flicker
        if is_pad:
            self.pads[cells] = True

    def special_floors(self, theme: int) -> list[int]:
        """Return the materials, other than ground and pit, that a theme's cells have."""
        own = self.theme == theme
        where = self.first_grid.where
        places = {LIQUID: where(tiles.LIQUID), WATER: where(tiles.WATER), PAD: self.pads}
        return [material for material, cells in places.items() if (cells & own).any()]

    def floor_at(self, at: Point) -> float:
        return float(self.floor.item(self._index(at)))

    def ceiling_at(self, at: Point) -> float:
        return float(self.ceiling.item(self._index(at)))

    def has_sky_at(self, at: Point) -> bool:
        return bool(self.sky[self._index(at)])

    def light_at(self, at: Point) -> float:
        return self.light.item(self._index(at))

    def theme_at(self, at: Point) -> Theme:
        return self.themes[self.theme.item(self._index(at))]

    def _index(self, at: Point) -> tuple[int, int]:
        """Return the row and column of the cell at a point, or of the nearest on the map."""
        rows, columns = self.light.shape
        x, y = int(at[0]), int(at[1])
        if 0 <= x < columns and 0 <= y < rows:
            return y, x
        return max(0, min(rows - 1, y)), max(0, min(columns - 1, x))


def _needs_headroom(level: Level) -> bool:
    """Say whether an enemy would not fit under a ceiling, in a level that does not set its own."""
    kinds = (level.types[group.type] for group in level.enemies)
    return not level.areas and any(kind.lift + kind.height > WALL_HEIGHT for kind in kinds)
