"""Draws floors and zones on the editor's map, with the signs that the game's maps use."""

import numpy as np
from numpy.typing import NDArray

from core.geometry import EPSILON
from core.level import Level
from core.render.image import colours
from core.render.image.frame import Frame
from core.render.maps import heights
from core.space import tiles
from core.space.ground import CLIMB
from core.space.relief import MAX_FLOOR, UNDRAWN, Heights, height_of_notch
from widgets.editor.map_drawing import (
    AREA_PAPER,
    CELL_COLUMNS,
    FAINT_INK,
    FLOOR_PAPER,
    Viewport,
)

RAISED = ":"  # On the map's own layer, floor that is above 0 has this in place of its dot.
MOST_LIGHTENING = 56  # The highest floor's background gains this much in each of its channels.
_HEIGHT_OF_CODE = np.array([height_of_notch(chr(code)) for code in range(128)])
_WALL_CODES = list(tiles.WALLS.encode())
_NO_FLOOR_CODES = list(f"{tiles.WALLS}{tiles.EXIT}{tiles.SWITCH} ".encode())
_WIDE_SIGNS = [ord(heights.STAIR), ord(heights.LEDGE_ACROSS)]  # These join up across a row.


def _move_west_ledges(signs: Frame, floor: Heights, has_floor: NDArray[np.bool_]) -> None:
    """Give the sign of a ledge that faces west to the cell below it, if that has none of its own.

    A sign is drawn on the right of its cell, so only then does it lie along the ledge's edge.
    """
    rise = np.where(has_floor[:, 1:] & has_floor[:, :-1], np.diff(floor, axis=1), 0)
    is_foot = (rise > CLIMB + EPSILON) & (signs.glyph[:, :-1] == 0)
    faces_east = np.zeros_like(has_floor)
    faces_east[:, :-1] = -rise > CLIMB + EPSILON
    is_relieved = is_foot & ~faces_east[:, 1:]
    tops = signs.glyph[:, 1:]
    tops[is_relieved & (tops == ord(heights.LEDGE_DOWN))] = 0
    tops[is_relieved & (tops == ord(heights.LEDGE_CORNER))] = ord(heights.LEDGE_ACROSS)
    signs.glyph[:, :-1][is_foot] = ord(heights.LEDGE_DOWN)
    signs.fg[:, :-1][is_foot] = heights.LEDGE_COLOUR


class GroundDrawing:
    """The floors and zones that a viewport shows. Its work does not grow with the level."""

    def __init__(self, viewport: Viewport, level: Level) -> None:
        self._viewport = viewport
        # The cells just outside the viewport decide the signs along its edges.
        around_tiles = self._codes_with_border(level.rows, " ")
        around_floors = self._codes_with_border(level.floors, UNDRAWN)
        has_floor = ~np.isin(around_tiles, _NO_FLOOR_CODES)
        around_heights = _HEIGHT_OF_CODE[around_floors]
        signs = Frame.blank(around_tiles.shape[1], around_tiles.shape[0])
        signs.glyph[:] = 0
        heights.draw_steps(signs, around_heights, has_floor)
        _move_west_ledges(signs, around_heights, has_floor)

        inside = np.s_[1:-1, 1:-1]
        self._tiles = around_tiles[inside]
        self._notches = around_floors[inside]
        self._heights = np.where(has_floor, around_heights, 0)[inside]
        self._signs = signs.glyph[inside]
        self._sign_inks = signs.fg[inside]
        self._zones = self._codes_with_border(level.zones, UNDRAWN)[inside]

    def _codes_with_border(self, rows: tuple[str, ...], blank: str) -> NDArray[np.uint8]:
        """Return the codes of the cells that are shown, and of one more on every side."""
        left = self._viewport.left
        top = self._viewport.top
        columns, height = self._viewport.size
        width = columns // CELL_COLUMNS + 2
        parts = []
        for y in range(top - 1, top + height + 1):
            row = blank + rows[y] if 0 <= y < len(rows) else ""
            parts.append(row[left : left + width].ljust(width, blank))
        return np.frombuffer("".join(parts).encode(), np.uint8).reshape(-1, width)

    def _column(self, plane: NDArray[np.uint32], offset: int) -> NDArray[np.uint32]:
        """Return a view of the left (0) or the right (1) column of each cell."""
        return plane[:, offset::CELL_COLUMNS][:, : self._tiles.shape[1]]

    def write(self, frame: Frame, layer: str) -> None:
        """Put the layer's own characters in the cells' left columns, and signs in the right."""

        def put(offset: int, where: NDArray[np.bool_], glyphs: object, inks: object) -> None:
            for plane, values in ((frame.glyph, glyphs), (frame.fg, inks)):
                np.copyto(self._column(plane, offset), np.asarray(values, np.uint32), where=where)

        is_plain = self._tiles == ord(tiles.FLOOR)
        is_raised = self._heights > 0
        is_zoned = self._zones != ord(UNDRAWN)
        put(0, is_plain & is_raised, ord(RAISED), heights.STAIR_COLOUR)
        put(1, self._signs != 0, self._signs, self._sign_inks)
        if layer == "map":
            put(0, is_plain & np.isin(self._signs, _WIDE_SIGNS), self._signs, self._sign_inks)
            put(1, is_plain & is_zoned & (self._signs == 0), self._zones, colours.VIOLET)
            return
        if layer == "floors":
            is_painted = is_raised
            characters = self._notches
            # A numbered wall would look like a height.
            for offset in range(CELL_COLUMNS):
                put(offset, np.isin(self._tiles, _WALL_CODES), ord(tiles.WALL), FAINT_INK)
        else:
            is_painted = is_zoned
            characters = self._zones
        put(0, is_painted & is_plain, characters, colours.WHITE)
        # A door, a window or the start stays in sight, with the layer's character beside it.
        put(1, is_painted & ~is_plain, characters, colours.WHITE)

    def shade(self, frame: Frame) -> None:
        """Tint the zones' floors, and make each floor lighter the higher it is."""
        # The root keeps the first few notches apart, since most levels use no others.
        lightening = (np.sqrt(self._heights / MAX_FLOOR) * MOST_LIGHTENING).astype(np.uint32)
        for offset in range(CELL_COLUMNS):
            paper = self._column(frame.bg, offset)
            paper[(paper == FLOOR_PAPER) & (self._zones != ord(UNDRAWN))] = AREA_PAPER
            is_floor = (paper == FLOOR_PAPER) | (paper == AREA_PAPER)
            paper[is_floor] += lightening[is_floor] * 0x010101
