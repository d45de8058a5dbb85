"""These are the characters that divide a cell into pixels.

A mask says which pixels a character inks. Bit 0 is the top left pixel, and the bits run along
each row in turn.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from core.render.compiled import Bool1, Word1

CellKind = Literal["solid", "half", "quadrant", "sextant", "octant"]


class Patterns(NamedTuple):
    """This is a set of `Blocks` in the form that kernels take. Each array is indexed by mask."""

    glyphs: Word1
    unsafe: Bool1


@dataclass(frozen=True)
class Blocks:
    """This is one way to divide a cell into pixels."""

    across: int
    down: int
    characters: str  # There is one for each mask.
    unsafe: tuple[int, ...] = ()  # These masks are drawn as their opposites, in swapped colours.

    @cached_property
    def patterns(self) -> Patterns:
        glyphs = np.array([ord(character) for character in self.characters], np.uint32)
        masks = range(len(self.characters))
        unsafe = np.array([mask in self.unsafe for mask in masks])
        return Patterns(glyphs, unsafe)


def _unicode_block(first_code: int, count: int, older: dict[int, str]) -> str:
    """Return the character of each mask.

    Unicode lists a block in the order of its masks, but skips those that older characters draw.
    """
    characters = []
    code = first_code
    for mask in range(count):
        if mask in older:
            characters.append(older[mask])
        else:
            characters.append(chr(code))
            code += 1
    return "".join(characters)


def _quadrants_as_octants() -> dict[int, str]:
    """Return the quadrant characters by their octant masks, in which each row appears twice."""
    characters = {}
    for mask, character in enumerate(_QUADRANTS):
        upper = mask & 0b11
        lower = mask >> 2
        characters[upper | upper << 2 | lower << 4 | lower << 6] = character
    return characters


_QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
_SEXTANTS = _unicode_block(0x1FB00, 64, {0: " ", 21: "▌", 42: "▐", 63: "█"})
_WHOLE_ROW_OCTANTS = {3: "\U0001fb82", 63: "\U0001fb85", 192: "▂", 252: "▆"}
# A terminal may draw the octants' own block, but not these six, which lie outside it.
_STRAY_OCTANTS = {
    1: "\U0001cea8",
    2: "\U0001ceab",
    20: "\U0001fbe6",
    40: "\U0001fbe7",
    64: "\U0001cea3",
    128: "\U0001cea0",
}
_OCTANTS = _unicode_block(
    0x1CD00, 256, _WHOLE_ROW_OCTANTS | _STRAY_OCTANTS | _quadrants_as_octants()
)

HALVES = Blocks(1, 2, " ▀▄█")
BLOCKS: dict[CellKind, Blocks] = {
    "solid": HALVES,
    "half": HALVES,
    "quadrant": Blocks(2, 2, _QUADRANTS),
    "sextant": Blocks(2, 3, _SEXTANTS),
    "octant": Blocks(2, 4, _OCTANTS, unsafe=tuple(_STRAY_OCTANTS)),
}
