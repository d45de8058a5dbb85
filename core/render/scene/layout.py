"""A level's areas, flattened into what each cell has overhead, and how it is lit."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.catalog.themes import THEMES
from core.geometry import Point
from core.level import Level
from core.render.scene.camera import WALL_HEIGHT
from core.space import tiles


class Zone(NamedTuple):
    height: float  # of its walls, and of its ceiling if it has one
    sky: bool
    theme: int  # a place in `Layout.themes`


class ZoneTable(NamedTuple):
    """The zones as arrays. Skies of one theme are one roof, however high their walls."""

    heights: NDArray[np.float32]
    skies: NDArray[np.bool_]
    themes: NDArray[np.uint8]
    roof_of: NDArray[np.intp]
    roofs: list[Zone]


class Layout:
    def __init__(self, level: Level) -> None:
        shape = len(level.rows), len(level.rows[0])
        names = [*dict.fromkeys([level.theme, *(a.theme for a in level.areas if a.theme)])]
        self.level, self.themes = level, [THEMES[name] for name in names]
        self.theme_of, self.light = np.zeros(shape, np.uint8), np.ones(shape, np.float32)
        self.flicker, self.pads = np.zeros(shape, np.bool_), np.zeros(shape, np.bool_)
        height = np.full(shape, WALL_HEIGHT)
        sky = np.full(shape, self.themes[0].ceiling is None or _needs_headroom(level))
        pads = {area.name for area in level.pads}
        for area in level.areas:
            xs, ys = area.spans
            part = slice(ys.start, ys.stop), slice(xs.start, xs.stop)
            if area.theme:
                self.theme_of[part] = names.index(area.theme)
                sky[part] = THEMES[area.theme].ceiling is None
            for plane, value in (
                (height, area.height),
                (sky, area.sky),
                (self.light, area.light),
                (self.flicker, area.flicker),
                (self.pads, area.name in pads or None),
            ):
                if value is not None:
                    plane[part] = value
        if not level.areas:
            self.zones = [Zone(WALL_HEIGHT, bool(sky[0, 0]), 0)]
            self.zone_of = np.zeros(shape, np.intp)
            return
        # A door is no taller for being in a tall room, which has wall above it.
        doors = level.grid().where(tiles.DOORS + tiles.SECRET) & (height > WALL_HEIGHT)
        height[doors], sky[doors] = WALL_HEIGHT, False
        keys = (np.round(height * 100).astype(np.intp) * 2 + sky) * len(names) + self.theme_of
        _, firsts, zone_of = np.unique(keys, return_index=True, return_inverse=True)
        self.zone_of = zone_of.reshape(shape)
        self.zones = [
            Zone(float(height.flat[at]), bool(sky.flat[at]), int(self.theme_of.flat[at]))
            for at in firsts
        ]

    @property
    def is_flat(self) -> bool:
        return not self.level.areas

    @cached_property
    def zone_table(self) -> ZoneTable:
        heights, skies, themes = np.array(self.zones, np.float32).T
        own = [zone._replace(height=0.0) if zone.sky else zone for zone in self.zones]
        places = {roof: place for place, roof in enumerate(dict.fromkeys(own))}
        roof_of = np.array([places[roof] for roof in own])
        return ZoneTable(heights, skies > 0, themes.astype(np.uint8), roof_of, [*places])

    def zone_number(self, at: Point) -> int:
        return int(self.zone_of[self._clipped(at)])

    def zone_at(self, at: Point) -> Zone:
        return self.zones[self.zone_number(at)]

    def light_at(self, at: Point) -> float:
        return float(self.light[self._clipped(at)])

    def _clipped(self, at: Point) -> tuple[int, int]:
        rows, columns = self.light.shape
        return max(0, min(rows - 1, int(at[1]))), max(0, min(columns - 1, int(at[0])))


def _needs_headroom(level: Level) -> bool:
    """Something would not fit under a ceiling, and the level does not set its own."""
    kinds = (level.types[group.type] for group in level.enemies)
    return not level.areas and any(kind.lift + kind.height > WALL_HEIGHT for kind in kinds)
