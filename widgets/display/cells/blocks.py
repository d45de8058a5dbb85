"""The characters that divide a cell into pixels.

In a mask, bit 0 is the top left pixel, and the bits run along each row in turn.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from core.render.image.frame import Cells
from core.render.image.pixels import Mask

CellKind = Literal["solid", "half", "quadrant", "sextant", "octant"]

_QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"


def _with_gaps(count: int, older: dict[int, str], first: int) -> str:
    """Unicode lists a block in the order of its masks, but for those that older characters draw."""
    fresh = iter(range(first, first + count))
    return "".join(older.get(mask) or chr(next(fresh)) for mask in range(count))


def _octants() -> str:
    older = {3: "\U0001fb82", 63: "\U0001fb85", 192: "▂", 252: "▆"}
    older |= {1: "\U0001cea8", 2: "\U0001ceab", 64: "\U0001cea3", 128: "\U0001cea0"}
    older |= {20: "\U0001fbe6", 40: "\U0001fbe7"}
    for mask, glyph in enumerate(_QUADRANTS):
        older[(mask & 3) * 0b0101 | (mask >> 2) * 0b0101_0000] = glyph
    return _with_gaps(256, older, 0x1CD00)


@dataclass(frozen=True)
class Blocks:
    across: int
    down: int
    characters: str  # by mask
    # Masks that are drawn as their opposites, with the colours swapped: always, and where the
    # colours are far enough apart for a font's gaps to show as seams.
    unsafe: tuple[int, ...] = ()
    seamed: tuple[int, ...] = ()

    @cached_property
    def glyphs(self) -> Cells:
        return np.array(list(map(ord, self.characters)), np.uint32)

    @cached_property
    def swaps(self) -> Mask:
        """By mask, and then again for cells of strong contrast."""
        table = np.zeros((2, len(self.characters)), np.bool_)
        table[:, list(self.unsafe)] = table[1, [*self.seamed, -1]] = True
        return table.ravel()


UPPER_HALVES = Blocks(1, 2, " ▀▄█", seamed=(2,))
# Fonts leave a gap above the upper half block, which xterm does not fill.
LOWER_HALVES = Blocks(1, 2, " ▀▄█", seamed=(1,))
BLOCKS: dict[CellKind, Blocks] = {
    "solid": UPPER_HALVES,
    "half": UPPER_HALVES,
    "quadrant": Blocks(2, 2, _QUADRANTS),
    "sextant": Blocks(2, 3, _with_gaps(64, {0: " ", 21: "▌", 42: "▐", 63: "█"}, 0x1FB00)),
    # Those six lie outside the octants' block, and a terminal may draw the block but not them.
    "octant": Blocks(2, 4, _octants(), unsafe=(1, 2, 20, 40, 64, 128)),
}
