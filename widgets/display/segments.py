"""Fitted cells become rich Segments here, and the panels' Segments are fitted to the display."""

from functools import lru_cache
from itertools import groupby

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.color import Color as TextualColor
from textual.filter import LineFilter

from core.render.image.colours import channels
from core.render.image.frame import Frame
from widgets.display.cells.ascii import to_ascii
from widgets.display.cells.colour import Colors, brightness_of, colour_of
from widgets.display.cells.palette_16 import BLACK, HIGHLIGHT_BRIGHTNESS, number_in_16
from widgets.display.cells.palette_256 import number_in_256
from widgets.display.display import Display


@lru_cache(4096)
def cell_style(fg: int, bg: int, colors: Colors) -> Style:
    """Return the style of a fitted cell, whose colours are RGB or numbers in a palette."""
    if colors == "none":
        return Style.null()
    if colors == "truecolor":
        return Style.from_color(Color.from_rgb(*channels(fg)), Color.from_rgb(*channels(bg)))
    return Style.from_color(Color.from_ansi(fg), Color.from_ansi(bg))


def row_segments(row: Frame, colors: Colors) -> list[Segment]:
    """Return a Segment for each run of cells that have the same colours."""
    texts = row.texts(0)
    colours = list(zip(row.fg[0].tolist(), row.bg[0].tolist(), strict=True))
    segments = []
    for (fg, bg), columns in groupby(range(row.columns), key=colours.__getitem__):
        text = "".join(texts[column] for column in columns)
        segments.append(Segment(text, cell_style(fg, bg, colors)))
    return segments


class DisplayFilter(LineFilter):
    """This gives text the same colours and characters that `Display.fit` gives pictures."""

    def __init__(self, display: Display) -> None:
        super().__init__()
        self._display = display

    def apply(self, segments: list[Segment], background: TextualColor) -> list[Segment]:
        colors = self._display.colors
        if colors == "truecolor" and not self._display.ascii:
            return segments
        fitted = []
        for text, style, control in segments:
            if self._display.ascii:
                text = to_ascii(text)
            if style and colors != "truecolor":
                style = _fit_style(style, colors)
            fitted.append(Segment(text, style, control))
        return fitted


@lru_cache(1024)
def _fit_style(style: Style, colors: Colors) -> Style:
    ink = _rgb_of(style.color)
    paper = _rgb_of(style.bgcolor)
    if colors == "256":
        return style + cell_style(number_in_256(ink), number_in_256(paper), colors)
    is_highlighted = brightness_of(paper) > HIGHLIGHT_BRIGHTNESS
    if colors == "none":
        return style.without_color + Style(reverse=True if is_highlighted else None)
    if is_highlighted:
        return style + cell_style(BLACK, number_in_16(paper), colors)
    return style + cell_style(number_in_16(ink), BLACK, colors)


def _rgb_of(color: Color | None) -> int:
    return 0 if color is None else colour_of(*color.get_truecolor())
