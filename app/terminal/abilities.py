"""What a terminal has said that it can draw."""

import re
from dataclasses import dataclass, replace

from app.terminal.reports import Answer
from widgets.display.cells.blocks import CellKind

KITTY_DIRECT, KITTY_SHARED = 31, 32  # the ids of the two trial images
FEWEST_SIXEL_COLOURS = 64

# The first versions that draw sextants, and octants, themselves. Elsewhere it is up to the font.
_DRAWS_BLOCKS: dict[str, tuple[tuple[int, ...], tuple[int, ...] | None]] = {
    "kitty": ((0, 20), (0, 40)),
    "foot": ((1, 7), (1, 20)),
    "ghostty": ((1, 0), (1, 2)),
    "vte": ((6000,), (7800,)),
    "wezterm": ((20220101,), None),
}


@dataclass(frozen=True)
class Abilities:
    name: str = ""  # with its version, as it gives them
    cell_size: tuple[int, int] | None = None
    kitty: bool = False
    shares_memory: bool = False
    sixel: bool = False
    sixel_colours: int = 256
    sixel_limit: tuple[int, int] | None = None

    def told(self, answer: Answer) -> "Abilities":
        match answer.topic, answer.numbers:
            case "name", _:
                return replace(self, name=answer.text)
            case "cell", (height, width) if 2 <= width <= 100 and 2 <= height <= 200:
                return replace(self, cell_size=(width, height))
            case "kitty", (image,) if image in (KITTY_DIRECT, KITTY_SHARED):
                shared = self.shares_memory or image == KITTY_SHARED
                return replace(self, kitty=True, shares_memory=shared)
            case "sixel", _:
                return replace(self, sixel=True)
            case "sixel colours", (count,):
                return replace(self, sixel_colours=min(256, count))
            case "sixel limit", (width, height) if width and height:
                return replace(self, sixel_limit=(width, height))
        return self

    @property
    def finest_cells(self) -> CellKind:
        found = re.match(r"([a-z]+)[ (](\d+(?:\.\d+)*)", self.name.lower())
        if not found or found[1] not in _DRAWS_BLOCKS:
            return "half"
        version, (sextants, octants) = tuple(map(int, found[2].split("."))), _DRAWS_BLOCKS[found[1]]
        if octants and version >= octants:
            return "octant"
        return "sextant" if version >= sextants else "half"

    def draws_sixel(self, columns: int, rows: int) -> bool:
        """Over a window of this size. An image is not scaled, so a cell's size must be known."""
        if not (self.sixel and self.cell_size and self.sixel_colours >= FEWEST_SIXEL_COLOURS):
            return False
        width, height = columns * self.cell_size[0], (rows - 1) * self.cell_size[1]
        return self.sixel_limit is None or (
            width <= self.sixel_limit[0] and height <= self.sixel_limit[1]
        )
