"""The widget that shows a frame: the viewport, the maps and the portraits are all one."""

from typing import Protocol, cast

import numpy as np
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from core.render.image.frame import Frame
from widgets.base.textual_internals import CellStrip
from widgets.paint.canvas import Canvas
from widgets.paint.display import Display


class _HasDisplay(Protocol):
    terminal_display: Display


class Picture(Widget):
    """Textual paints it, as rich Segments, whenever the layout changes or a screenshot is taken.

    Between those, the frame loop sends `changes` straight to the terminal. Both come from the
    same record of what is shown, so they cannot disagree. It takes no border or padding.
    """

    ALLOW_SELECT = False

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.frame: Frame | None = None
        self._fresh = False
        self._canvas: Canvas | None = None

    def show(self, frame: Frame) -> None:
        self.frame, self._fresh = frame, True

    def fits(self) -> bool:
        """Whether its frame is the size that it is."""
        return self.frame is not None and (self.frame.columns, self.frame.rows) == self.size

    @property
    def pending(self) -> bool:
        return self.frame is not None and (
            self._fresh or bool(self._canvas and self._canvas.blurred)
        )

    def changes(self, budget: float, covered: list[Region]) -> bytes:
        if self.frame is None:
            return b""
        region, self._fresh = self.region, False
        if (self.frame.columns, self.frame.rows) != region.size:
            return b""
        canvas = self._canvas_now()
        visible = None
        if covered or not self.screen.size.region.contains_region(region):
            visible = np.zeros(self.frame.glyph.shape, np.bool_)
            for area, shows in ((self.screen.size.region, True), *((c, False) for c in covered)):
                part = area.intersection(region).translate(-region.offset)
                visible[part.y : part.bottom, part.x : part.right] = shows
        return canvas.update(self.frame, (region.x, region.y), budget, visible)

    def render_lines(self, crop: Region) -> list[Strip]:
        canvas = self._canvas_now()
        colors = canvas.display.colors
        return [CellStrip(canvas.shown, y, crop.x, crop.right, colors) for y in crop.line_range]

    def _canvas_now(self) -> Canvas:
        display, canvas = cast(_HasDisplay, self.app).terminal_display, self._canvas
        columns, rows = (max(1, side) for side in self.size)
        if canvas is None or (canvas.display, canvas.shown.glyph.shape) != (
            display,
            (rows, columns),
        ):
            canvas = self._canvas = Canvas(display, columns, rows)
            self._fresh = True
        return canvas
