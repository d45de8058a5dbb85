"""Divides a frame among the view, the map and the words."""

from typing import NamedTuple

from core.geometry import Point
from core.level import Level

DESIGN_SIZE = (1280, 720)  # Lengths are given for a frame of this size, and scaled to any other.
HEADING_HEIGHT = 52
CAPTION_HEIGHT = 58
LEGEND_HEIGHT = 70
GAP = 6
MAP_SHARE = 0.46  # The map takes this share of the width.
LEAST_SCALE_FOR_WORDS = 0.4  # In a smaller frame they could not be read, so there are none.
# A level is shown whole if the map's shorter side then spans no more than this many cells.
WIDEST_SPAN = 32
CLOSE_SPAN = 22  # Of any larger level, it spans this many.


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def corner(self) -> tuple[int, int]:
        return self.left, self.top


class Layout(NamedTuple):
    """A part that the frame does not have is a box with no area."""

    scale: float
    heading: Box
    view: Box
    map: Box
    caption: Box
    legend: Box

    @property
    def has_words(self) -> bool:
        return self.heading.height > 0


def layout_of(size: tuple[int, int], *, has_map: bool) -> Layout:
    width, height = size
    scale = min(width / DESIGN_SIZE[0], height / DESIGN_SIZE[1])
    word_scale = scale if scale >= LEAST_SCALE_FOR_WORDS else 0
    heading = round(HEADING_HEIGHT * word_scale)
    caption = round(CAPTION_HEIGHT * word_scale) if has_map else 0
    legend = round(LEGEND_HEIGHT * word_scale) if has_map else 0
    middle = height - heading - caption - legend
    map_width = round(width * MAP_SHARE) if has_map else 0
    gap = round(GAP * scale) if has_map else 0
    return Layout(
        scale,
        heading=Box(0, 0, width, heading),
        view=Box(0, heading, width - map_width - gap, middle),
        map=Box(width - map_width, heading, map_width, middle),
        caption=Box(0, heading + middle, width, caption),
        legend=Box(0, height - legend, width, legend),
    )


def cell_pixels(level: Level, panel: Box) -> int:
    """Return how many pixels wide a cell is on the map."""
    shorter = min(panel.size)
    to_fit = min(panel.width // len(level.rows[0]), panel.height // len(level.rows))
    return max(1, to_fit if to_fit * WIDEST_SPAN >= shorter else shorter // CLOSE_SPAN)


def cells_in_view(level: Level, panel: Box) -> Point:
    """Return how many cells the map spans, across and down."""
    pixels = cell_pixels(level, panel)
    return panel.width / pixels, panel.height / pixels
