"""The card of the AI panel's tour floats over the view, and points at one part of the panel."""

from collections.abc import Sequence

from textual.geometry import Region

from core.base.text import cell_width
from core.render.image import colours
from widgets.base.text_panel import Line, Span, TextPanel, key_hints, paragraph

WIDEST = 52
FRAME_COLUMNS = 4  # The card's border and padding take these.
FRAME_ROWS = 2


class TourCard(TextPanel):
    def show(
        self,
        title: str,
        text: str,
        hints: Sequence[tuple[str, str, str]],
        *,
        inside: Region,
        beside: Region,
    ) -> None:
        """Stand inside one region, as near as may be to another that is right of it or below."""
        outer_width = min(WIDEST, inside.width)
        width = outer_width - FRAME_COLUMNS
        points_down = beside.y >= inside.bottom
        shaft = "━" * (width - cell_width(title) - 2)
        arrow = "" if points_down else f" {shaft}▶"
        lines: list[Line] = [
            [Span(title + arrow, colours.AMBER)],
            *paragraph(text, width),
            [],
            *key_hints(hints, width),
        ]
        if points_down:
            lines.append([Span("▼  ▼  ▼".center(width), colours.AMBER)])

        lowest = inside.bottom - len(lines) - FRAME_ROWS
        top = max(inside.y, min(beside.y, lowest))
        self.styles.width = outer_width
        self.styles.offset = (inside.right - outer_width, top)
        self.set_lines(lines)
