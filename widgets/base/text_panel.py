"""A text panel shows coloured lines, never markup, and repaints only those that change."""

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
from widgets.display.cells.colour import colour_of
from widgets.display.segments import cell_style

TRACK = 0x4A4656  # This is the colour of rules, and of the empty part of a bar.


class Span(NamedTuple):
    """A span is a piece of a line in one colour."""

    text: str
    fg: int = colours.WHITE
    bg: int | None = None  # None leaves the panel's own background.
    action: str = ""  # A click on the span asks for this.


Line = Sequence[Span]


class TextPanel(Widget):
    ALLOW_SELECT = False

    class Clicked(Message):
        """A span that has an action was clicked."""

        def __init__(self, action: str) -> None:
            super().__init__()
            self.action = action

    def __init__(self, lines: Sequence[Line] = (), *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.lines = lines

    @property
    def text(self) -> str:
        """Return all the lines as plain text."""
        return "\n".join(_plain_text(line) for line in self.lines)

    def set_lines(self, lines: Sequence[Line]) -> None:
        old_lines = self.lines
        self.lines = lines
        if len(old_lines) != len(lines):
            height = self.styles.height
            self.refresh(layout=height is not None and height.is_auto)
            return
        changed_rows = [y for y, line in enumerate(lines) if line != old_lines[y]]
        if changed_rows:
            width = self.size.width
            self.refresh(*(Region(0, y, width, 1) for y in changed_rows))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.lines)

    def render_line(self, y: int) -> Strip:
        _, background = self.background_colors
        paper = colour_of(*background.rgb)
        spans = self.lines[y] if y < len(self.lines) else ()
        segments = []
        for span in spans:
            bg = paper if span.bg is None else span.bg
            segments.append(Segment(drawable(span.text), _style(span.fg, bg)))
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


def _plain_text(line: Line) -> str:
    return "".join(span.text for span in line)


def width_of(line: Line) -> int:
    """Return how many cells a line takes."""
    return sum(cell_width(span.text) for span in line)


def bar(share: float, width: int, colour: int) -> list[Span]:
    """Return a bar that is filled to a share of its width. Any share above 0 fills one cell."""
    full = math.ceil(share * width - 1e-9)  # A rounding error must not fill one more.
    full = max(0, min(width, full))
    return [Span("━" * full, colour), Span("╌" * (width - full), TRACK)]


def heading(title: str, width: int, colour: int = colours.GREY) -> list[Span]:
    """Return a title with a rule that fills the rest of the width."""
    rule = "─" * (width - cell_width(title) - 1)
    return [Span(f"{title} ", colour), Span(rule, TRACK)]


def paragraph(text: str, width: int, colour: int = colours.WHITE) -> list[Line]:
    """Return a text wrapped into lines of one colour."""
    return [[Span(line, colour)] for line in wrap(text, max(1, width))]


def flow(items: Sequence[Line], width: int, gap: str = "  ") -> list[Line]:
    """Set items side by side, on as many lines as they need."""
    lines: list[list[Span]] = []
    for item in items:
        if lines and width_of(lines[-1]) + len(gap) + width_of(item) <= width:
            lines[-1] += [Span(gap), *item]
        else:
            lines.append(list(item))
    return list(lines)


def key_hints(hints: Sequence[tuple[str, str, str]], width: int) -> list[Line]:
    """Lay out hints, each of which is a key, its label, and the action that a click asks for."""
    items = []
    for key, label, action in hints:
        key_span = Span(key, colours.AMBER, action=action)
        label_span = Span(f" {label}", colours.GREY, action=action)
        items.append([key_span, label_span])
    return flow(items, width)
