"""What a ray for each column of the view has met."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from core.render.image.pixels import Image, Mask

FAR = 40.0


class Surface(IntEnum):
    """What a wall looks like. 0 to 5 are the theme's walls."""

    DOOR = 6
    BLUE_DOOR = 7
    RED_DOOR = 8
    YELLOW_DOOR = 9
    EXIT = 10
    SEALED_EXIT = 11
    SWITCH_OFF = 12
    SWITCH_ON = 13
    SECRET = 14


class Hits(Struct):
    """One entry per column."""

    dx: Image
    dy: Image
    depth: Image
    surface: NDArray[np.uint8]
    along: Image  # position along the wall, in units, growing to the viewer's right
    faces_x: Mask  # the wall faces east or west
    theme: NDArray[np.uint8]  # of the room that it faces, as a place in the layout's

    def part(self, columns: slice) -> "Hits":
        return Hits(*[getattr(self, name)[columns] for name in self.__struct_fields__])


class Patch(NamedTuple):
    """Some of a picture: a box, and which of its pixels."""

    rows: slice
    columns: slice
    mask: Mask


def patch_between(rows: Image, spans: Sequence[tuple[Image, Image]]) -> Patch | None:
    """What lies between a top and a bottom edge of any of the spans, given each row's middle."""
    shown = [(top, bottom, (bottom > np.maximum(top, 0)).nonzero()[0]) for top, bottom in spans]
    if not (shown := [span for span in shown if span[2].size]):
        return None
    columns = slice(min(at[0] for *_, at in shown), max(at[-1] for *_, at in shown) + 1)
    ends = min(top[at].min() for top, _, at in shown), max(low[at].max() for _, low, at in shown)
    part = slice(*rows.searchsorted(ends))
    down = rows[part, None]
    masks = [(down >= top[columns]) & (down < bottom[columns]) for top, bottom, _ in shown]
    mask = masks[0] if len(masks) == 1 else np.logical_or.reduce(masks)
    return Patch(part, columns, mask) if mask.size else None
