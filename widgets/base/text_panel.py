"""A panel of coloured text that repaints only the lines that changed. Its text is never markup."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from core.base.text import cell_width, drawable, wrap
from core.render.image import colours
from widgets.display.segments import cell_style

TRACK = 0x4A4656  # rules, and the empty part of a bar


class Span(NamedTuple):
    text: str
    fg: int = colours.WHITE
    bg: int | None = None
    action: str = ""  # what a click on it asks for


Line = Sequence[Span]


class TextPanel(Widget):
    ALLOW_SELECT = False

    class Clicked(Message):
        def __init__(self, action: str) -> None:
            super().__init__()
            self.action = action

    def __init__(self, lines: Sequence[Line] = (), *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.lines = lines

    @property
    def text(self) -> str:
        return "\n".join("".join(span.text for span in line) for line in self.lines)

    def set_lines(self, lines: Sequence[Line]) -> None:
        old, self.lines = self.lines, lines
        if len(old) != len(lines):
            self.refresh(layout=self.styles.height is not None and self.styles.height.is_auto)
            return
        width = self.size.width
        if changed := [Region(0, y, width, 1) for y, line in enumerate(lines) if line != old[y]]:
            self.refresh(*changed)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.lines)

    def render_line(self, y: int) -> Strip:
        red, green, blue = self.background_colors[1].rgb
        paper = red << 16 | green << 8 | blue
        spans = self.lines[y] if y < len(self.lines) else ()
        segments = [
            Segment(drawable(s.text), _style(s.fg, paper if s.bg is None else s.bg)) for s in spans
        ]
        return Strip(segments).adjust_cell_length(self.size.width, _style(colours.WHITE, paper))

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None or offset.y >= len(self.lines):
            return
        x = offset.x
        for span in self.lines[offset.y]:
            if 0 <= x < cell_width(span.text) and span.action:
                event.stop()
                self.post_message(self.Clicked(span.action))
            x -= cell_width(span.text)


def _style(fg: int, bg: int) -> Style:
    return cell_style(fg, bg, "truecolor")


def width_of(line: Line) -> int:
    return sum(cell_width(span.text) for span in line)


def bar(share: float, width: int, colour: int) -> list[Span]:
    full = max(0, min(width, math.ceil(share * width - 1e-9)))
    return [Span("━" * full, colour), Span("╌" * (width - full), TRACK)]


def heading(title: str, width: int, colour: int = colours.GREY) -> list[Span]:
    return [Span(f"{title} ", colour), Span("─" * (width - cell_width(title) - 1), TRACK)]


def paragraph(text: str, width: int, colour: int = colours.WHITE) -> list[Line]:
    return [[Span(line, colour)] for line in wrap(text, max(1, width))]


def flow(items: Sequence[Line], width: int, gap: str = "  ") -> list[Line]:
    """Items side by side, on as many lines as they need."""
    lines: list[list[Span]] = []
    for item in items:
        if lines and width_of(lines[-1]) + len(gap) + width_of(item) <= width:
            lines[-1] += [Span(gap), *item]
        else:
            lines.append(list(item))
    return list(lines)


def key_hints(hints: Sequence[tuple[str, str, str]], width: int) -> list[Line]:
    """Each hint is a key, its label, and the action that a click on it asks for."""
    return flow(
        [
            [
                Span(key, colours.AMBER, action=action),
                Span(f" {label}", colours.GREY, action=action),
            ]
            for key, label, action in hints
        ],
        width,
    )
