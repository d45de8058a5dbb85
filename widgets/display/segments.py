"""Between fitted cells and rich: Segments for a picture, and a filter that fits the panels."""

from functools import lru_cache
from itertools import groupby

import numpy as np
from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.color import Color as TextualColor
from textual.filter import LineFilter

from core.render.image.colours import channels
from core.render.image.frame import Frame
from core.render.image.pixels import brightness
from widgets.display.cells.ascii import to_ascii
from widgets.display.cells.palette import BLACK, Colors, palette_indices
from widgets.display.display import HIGHLIGHT_BRIGHTNESS, Display


def _rich_colour(value: int, colors: Colors) -> Color:
    return Color.from_rgb(*channels(value)) if colors == "truecolor" else Color.from_ansi(value)


@lru_cache(4096)
def cell_style(fg: int, bg: int, colors: Colors) -> Style:
    if colors == "none":
        return Style.null()
    return Style.from_color(_rich_colour(fg, colors), _rich_colour(bg, colors))


def row_segments(row: Frame, colors: Colors) -> list[Segment]:
    cells = zip(row.texts(0), row.fg[0].tolist(), row.bg[0].tolist(), strict=True)
    return [
        Segment("".join(cell[0] for cell in run), cell_style(fg, bg, colors))
        for (fg, bg), run in groupby(cells, key=lambda cell: cell[1:])
    ]


class DisplayFilter(LineFilter):
    """Gives text the same colours and characters that `Display.fit` gives pictures."""

    def __init__(self, display: Display) -> None:
        super().__init__()
        self._display = display

    def apply(self, segments: list[Segment], background: TextualColor) -> list[Segment]:
        colors, plain = self._display.colors, self._display.ascii
        return [
            Segment(to_ascii(text) if plain else text, style and _fit_style(style, colors), control)
            for text, style, control in segments
        ]


@lru_cache(1024)
def _fit_style(style: Style, colors: Colors) -> Style:
    if colors == "truecolor":
        return style
    pair = (style.color, style.bgcolor)
    values = np.array([int(c.get_truecolor().hex[1:], 16) if c else 0 for c in pair], np.uint32)
    lit = bool(brightness(values)[1] > HIGHLIGHT_BRIGHTNESS)
    if colors == "none":
        return style.without_color + Style(reverse=lit or None)
    fg, bg = palette_indices(values, colors).tolist()
    if colors == "16":
        fg, bg = (BLACK, bg) if lit else (fg, BLACK)
    return style + cell_style(fg, bg, colors)
