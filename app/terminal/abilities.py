"""This is what a terminal has said that it can draw."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from app.terminal.reports import Answer, Report
from widgets.display.cells.blocks import CellKind

Protocol = Literal["kitty", "sixel"]
Version = tuple[int, ...]

# These are the ids of the trial images. Each tries one part of the kitty graphics protocol.
KITTY_DIRECT = 31
KITTY_SHARED = 32
KITTY_TRANSIENT = 33
FEWEST_SIXEL_COLOURS = 64
MOST_SIXEL_COLOURS = 256
_NAME_AND_VERSION = re.compile(r"([a-z][a-z0-9]*)[ (](\d+(?:\.\d+)*)")


class _FirstVersions(NamedTuple):
    """From these versions on, a terminal draws blocks itself, and does not leave it to a font."""

    sextants: Version
    octants: Version | None = None


_DRAWS_BLOCKS = {
    "kitty": _FirstVersions(sextants=(0, 20), octants=(0, 40)),
    "foot": _FirstVersions(sextants=(1, 7), octants=(1, 20)),
    "ghostty": _FirstVersions(sextants=(1, 0), octants=(1, 2)),
    "vte": _FirstVersions(sextants=(6000,), octants=(7800,)),
    "wezterm": _FirstVersions(sextants=(20220101,)),
    "konsole": _FirstVersions(sextants=(22, 12)),
    "iterm2": _FirstVersions(sextants=(3, 6)),
}


@dataclass(frozen=True)
class Abilities:
    name: str = ""  # It includes the version, in the terminal's own words.
    cell_size: tuple[int, int] | None = None  # This is the width and the height, in pixels.
    kitty: bool = False
    shares_memory: bool = False
    transient_images: bool = False  # It can be told to keep a kitty image off the disk.
    sixel: bool = False
    sixel_colours: int = MOST_SIXEL_COLOURS
    sixel_limit: tuple[int, int] | None = None
    windows_input: bool = False  # It knows the input mode of Windows Terminal.

    def told(self, answer: Answer) -> "Abilities":
        """Return these abilities with one more answer taken in. Nonsense changes nothing."""
        match answer.topic, answer.numbers:
            case "name", _:
                return replace(self, name=answer.text)
            case "cell", (height, width) if 2 <= width <= 100 and 2 <= height <= 200:
                return replace(self, cell_size=(width, height))
            case "kitty", (image,) if image == KITTY_DIRECT:
                return replace(self, kitty=True)
            case "kitty", (image,) if image == KITTY_SHARED:
                return replace(self, kitty=True, shares_memory=True)
            case "kitty", (image,) if image == KITTY_TRANSIENT:
                return replace(self, transient_images=True)
            # tmux claims sixel even if the terminal outside it has none, and then shows a label.
            case "sixel", _ if self.program != "tmux":
                return replace(self, sixel=True)
            case "sixel colours", (count,):
                return replace(self, sixel_colours=min(MOST_SIXEL_COLOURS, count))
            case "sixel limit", (width, height) if width and height:
                return replace(self, sixel_limit=(width, height))
            case "windows", _:
                return replace(self, windows_input=True)
        return self

    def told_all(self, reports: Iterable[Report]) -> "Abilities":
        """Return these abilities with every answer among the reports taken in."""
        abilities = self
        for report in reports:
            if isinstance(report, Answer):
                abilities = abilities.told(report)
        return abilities

    @property
    def program(self) -> str:
        """Return the terminal's name in lower case, without its version."""
        return re.split(r"[ (]", self.name.lower())[0]

    @property
    def finest_cells(self) -> CellKind:
        """Return the finest cells that this terminal draws whatever its font."""
        found = _NAME_AND_VERSION.match(self.name.lower())
        if found is None or self.program not in _DRAWS_BLOCKS:
            return "half"
        version = tuple(int(part) for part in found[2].split("."))
        first = _DRAWS_BLOCKS[self.program]
        if first.octants is not None and version >= first.octants:
            return "octant"
        return "sextant" if version >= first.sextants else "half"

    def protocols(self, columns: int, rows: int) -> list[Protocol]:
        """Return the ways to show real pixels in a window of this size, the best first."""
        protocols: list[Protocol] = []
        if self.kitty:
            protocols.append("kitty")
        # Konsole is said to delete a sixel image when text is written on its first row, as the
        # compass is. It has kitty graphics too, so nothing is lost by leaving its sixel alone.
        if self._draws_sixel(columns, rows) and self.program != "konsole":
            protocols.append("sixel")
        return protocols

    def _draws_sixel(self, columns: int, rows: int) -> bool:
        if not self.sixel or self.sixel_colours < FEWEST_SIXEL_COLOURS:
            return False
        if self.cell_size is None:  # A sixel image is not scaled to fit its cells.
            return False
        if self.sixel_limit is None:
            return True
        cell_width, cell_height = self.cell_size
        widest, tallest = self.sixel_limit
        return columns * cell_width <= widest and (rows - 1) * cell_height <= tallest
