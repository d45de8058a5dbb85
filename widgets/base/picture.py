"""The widget that shows a frame: the viewport, the maps and the portraits are all one."""

from typing import Protocol, cast

import numpy as np
from textual.geometry import NULL_REGION, Region
from textual.strip import Strip
from textual.widget import Widget

from core.render.image.frame import Frame, Raster
from widgets.base.textual_internals import CellStrip
from widgets.display.canvas import Canvas, CellCanvas, Window
from widgets.display.display import Display
from widgets.display.images.kitty import KittyCanvas
from widgets.display.images.shared_memory import Outbox
from widgets.display.images.sixel import SixelCanvas


class _Host(Protocol):
    terminal_display: Display
    outbox: Outbox


class Picture(Widget):
    """Textual paints it, as rich Segments, whenever the layout changes or a screenshot is taken.

    Between those, the frame loop sends `changes` straight to the terminal. Both come from the
    same record of what is shown, so they cannot disagree. It takes no border or padding.
    """

    ALLOW_SELECT = False

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.frame: Frame | None = None
        self.slot = 0  # its number among its screen's pictures
        # As Textual last painted it. `region` can run ahead of that.
        self.place: Region = NULL_REGION
        self._fresh = False
        self._canvas: Canvas | None = None

    @property
    def raster(self) -> Raster:
        return cast(_Host, self.app).terminal_display.raster(*self.place.size)

    def show(self, frame: Frame) -> None:
        self.frame, self._fresh = frame, True

    def fits(self) -> bool:
        """Whether it has a frame, of the size that it is."""
        return self.frame is not None and (self.frame.columns, self.frame.rows) == self.place.size

    def reset(self) -> bytes:
        """Forget what the terminal shows, for Textual to paint it afresh. Returns what to send."""
        canvas, self._canvas, self._fresh = self._canvas, None, True
        return canvas.remove() if canvas else b""

    def withdraw(self) -> bytes:
        """Any image is taken down, and is sent again when the picture is next asked."""
        return self._canvas.remove() if self._canvas else b""

    @property
    def pending(self) -> bool:
        return self.fits() and (self._fresh or bool(self._canvas and self._canvas.unfinished))

    def changes(self, budget: float, screen: Region, covered: list[Region]) -> bytes:
        if self.frame is None:
            return b""
        place, visible, canvas = self.place, None, self._canvas_now()
        self._fresh = False
        if covered or not screen.contains_region(place):
            visible = np.zeros(self.frame.glyph.shape, np.bool_)
            for area, shows in ((screen, True), *((c, False) for c in covered)):
                part = area.intersection(place).translate(-place.offset)
                visible[part.y : part.bottom, part.x : part.right] = shows
        window = Window((place.x, place.y), visible, max(0, screen.bottom - place.bottom))
        return canvas.update(self.frame, window, budget)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.size != self.place.size or not self.place.area:  # it is about to be painted again
            return [Strip.blank(crop.width)] * crop.height
        canvas = self._canvas_now()
        return [CellStrip(canvas, y, crop.x, crop.right) for y in crop.line_range]

    def _canvas_now(self) -> Canvas:
        if self._canvas is None:
            host = cast(_Host, self.app)
            display, (columns, rows) = host.terminal_display, self.place.size
            if display.pixels is None:
                self._canvas = CellCanvas(display, columns, rows)
            elif display.pixels == "sixel":
                self._canvas = SixelCanvas(display, columns, rows)
            else:
                self._canvas = KittyCanvas(display, columns, rows, self.slot, host.outbox)
        return self._canvas
