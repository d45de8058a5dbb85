"""Shows a level's heights on a map, by lightness and by characters, so that it needs no colour."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.geometry import EPSILON, Cell, Point, centre_of
from core.render.image import colours
from core.render.image.frame import CLEAR, Frame
from core.render.image.pixels import Mask, Pixels, T, pack, paint_of
from core.render.maps.ridges import find_ridges
from core.render.maps.symbols import Symbol
from core.space.grid import flood
from core.space.ground import CLIMB, Ground
from core.space.relief import Heights, Relief

LOWEST_FLOOR = 0x26232E
HIGHEST_FLOOR = 0x3C5A58
STAIR = "▤"
LIFT = "↕"
LEDGE_ACROSS = "─"
LEDGE_DOWN = "│"
LEDGE_CORNER = "┼"
LEDGE_COLOUR = 0xE8DCC0
STAIR_COLOUR = 0xA8B4B0
RIDGE = Symbol("█", "ridge", 0x5C6A46)
LEAST_LABELLED = 6  # A stretch of level floor with this many cells has its height written on it.
MOST_LABELLED = 200
_SYMBOLS = {
    STAIR: Symbol(STAIR, "stairs", STAIR_COLOUR),
    LEDGE_ACROSS + LEDGE_DOWN + LEDGE_CORNER: Symbol(LEDGE_ACROSS, "ledge", LEDGE_COLOUR),
    LIFT: Symbol(LIFT, "lift", colours.AMBER),
}


class Places(NamedTuple):
    """The level's cell under each of a map's columns and rows."""

    xs: NDArray[np.intp]
    ys: NDArray[np.intp]

    def of(self, cells: NDArray[T]) -> NDArray[T]:
        """Return what an array of the level's cells has under each column and row."""
        rows: NDArray[T] = cells.take(self.ys, 0, mode="clip")
        return rows.take(self.xs, 1, mode="clip")


def floor_colours(ground: Ground) -> Pixels:
    """Return a colour for each cell's floor. The higher it is, the lighter."""
    return _floor_colours(ground, ground.revision)


@lru_cache(2)
def _floor_colours(ground: Ground, revision: int) -> Pixels:
    share = (ground.floor / max(float(ground.floor.max()), 1.0)).astype(np.float32)
    low = paint_of(LOWEST_FLOOR)
    floors = pack(low + (paint_of(HIGHEST_FLOOR) - low) * share)
    floors[_standing_ridges(ground, revision)] = RIDGE.colour
    return floors


@lru_cache(2)
def _built_ridges(relief: Relief) -> Mask:
    return find_ridges(relief.floor, relief.fixed_walls) & ~_lifts(relief)


@lru_cache(2)
def _standing_ridges(ground: Ground, _revision: int) -> Mask:
    """Return the ridges that have not sunk. A floor that moves outdates the cache by a revision."""
    standing: Mask = _built_ridges(ground.relief) & (ground.floor >= ground.relief.floor)
    return standing


def draw_edges(frame: Frame, ground: Ground, places: Places, is_floor: Mask) -> list[Symbol]:
    """Mark the top of each step and ledge, and each lift, and return the symbols that were used.

    `is_floor` is by row and column.
    """
    is_ridge = is_floor & places.of(_standing_ridges(ground, ground.revision))
    draw_steps(frame, places.of(ground.floor), is_floor)
    # A ridge is all edge, and marks would break it up. Pixels show it by its colour alone.
    _put(frame, is_ridge, RIDGE.sample if frame.pixels is None else chr(CLEAR), RIDGE.colour)
    _put(frame, is_floor & places.of(_lifts(ground.relief)), LIFT, colours.AMBER)
    symbols = [symbol for glyphs, symbol in _SYMBOLS.items() if _holds_any(frame, glyphs)]
    return [RIDGE, *symbols] if is_ridge.any() else symbols


def _holds_any(frame: Frame, glyphs: str) -> bool:
    return any((frame.glyph == ord(glyph)).any() for glyph in glyphs)


def draw_steps(frame: Frame, floor: Heights, is_floor: Mask) -> None:
    """Mark the top of each step and ledge, given the floor under each row and column."""
    drop_across = _greatest_drop(floor.T, is_floor.T).T
    drop_down = _greatest_drop(floor, is_floor)
    _put(frame, np.maximum(drop_across, drop_down) > 0, STAIR, STAIR_COLOUR)
    ledge_across = drop_across > CLIMB + EPSILON
    ledge_down = drop_down > CLIMB + EPSILON
    _put(frame, ledge_across, LEDGE_DOWN, LEDGE_COLOUR)
    _put(frame, ledge_down, LEDGE_ACROSS, LEDGE_COLOUR)
    _put(frame, ledge_across & ledge_down, LEDGE_CORNER, LEDGE_COLOUR)


def _greatest_drop(floor: Heights, is_floor: Mask) -> Heights:
    """Return how far each floor stands above the lower of the floors in the rows beside it."""
    rise = np.where(is_floor[1:] & is_floor[:-1], floor[1:] - floor[:-1], 0)
    drop = np.zeros_like(floor)
    drop[1:] = np.maximum(rise, 0)
    drop[:-1] = np.maximum(drop[:-1], -rise)
    return drop


def _put(frame: Frame, where: Mask, glyph: str, colour: int) -> None:
    frame.glyph[where] = ord(glyph)
    frame.fg[where] = colour


@lru_cache(2)
def _lifts(relief: Relief) -> Mask:
    lifts = np.zeros(relief.floor.shape, np.bool_)
    for platform in relief.platforms:
        if platform.lift is not None:
            for x, y in platform.cells:
                lifts[y, x] = True
    return lifts


@lru_cache(2)
def height_labels(relief: Relief) -> list[tuple[Point, str]]:
    """Return a place in each large stretch of level floor that never moves, and its height."""
    labels = []
    for cells in sorted(_plateaus(relief), key=len, reverse=True)[:MOST_LABELLED]:
        places = [cell for cell in cells if _has_room_for_label(relief, cell)]
        if len(cells) >= LEAST_LABELLED and places:
            offsets = np.array(places) - np.mean(cells, axis=0)
            x, y = places[int((offsets**2).sum(axis=1).argmin())]
            labels.append((centre_of((x, y)), f"{relief.floor[y, x]:.1f}"))
    return labels


def _has_room_for_label(relief: Relief, cell: Cell) -> bool:
    """Say whether a label, which is wider than its cell, would keep off ridges and ledges."""
    x, y = cell
    span = np.s_[y, max(0, x - 1) : x + 2]
    is_far_below = relief.floor[span] < relief.floor[y, x] - CLIMB - EPSILON
    return not (_built_ridges(relief)[span] | (is_far_below & ~relief.fixed_walls[span])).any()


def _plateaus(relief: Relief) -> Iterator[list[Cell]]:
    """Yield the cells of each connected stretch of floor that is all at one height."""
    floors = relief.floor.tolist()
    heights = {(x, y): floors[y][x] for y, x in np.argwhere(~relief.fixed_walls).tolist()}
    for platform in relief.platforms:
        for cell in platform.cells:
            heights.pop(cell, None)
    while heights:
        start, height = heights.popitem()
        cells = list(flood(start, partial(_is_at, heights, height)))
        for cell in cells[1:]:
            del heights[cell]
        yield cells


def _is_at(heights: dict[Cell, float], height: float, cell: Cell) -> bool:
    return heights.get(cell) == height
