"""One widget shows every frame: the viewport, the maps and the portraits."""

from typing import Protocol, cast

import numpy as np
from textual.geometry import NULL_REGION, Region
from textual.strip import Strip
from textual.widget import Widget

from core.render.image.frame import Frame, Raster
from core.render.image.pixels import Mask
from widgets.base.textual_internals import CellStrip
from widgets.display.canvas import Canvas, CellCanvas, ExactCanvas, Window
from widgets.display.display import Display
from widgets.display.images.kitty import KittyCanvas
from widgets.display.images.shared_memory import Outbox
from widgets.display.images.sixel import SixelCanvas


class _Host(Protocol):
    """This is what a picture needs of its app."""

    terminal_display: Display
    outbox: Outbox


class Picture(Widget):
    """Textual paints this as rich Segments whenever the layout changes or a screenshot is taken.

    Between those, the frame loop sends `changes` straight to the terminal. Both come from the
    same record of what is shown, so they cannot disagree. It takes no border or padding.
    """

    ALLOW_SELECT = False

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.frame: Frame | None = None
        self.slot = 0  # This is its number among its screen's pictures.
        # This is where Textual last painted it. `region` can run ahead of that.
        self.place: Region = NULL_REGION
        self._has_new_frame = False
        self._canvas: Canvas | None = None
        self._raster: Raster | None = None  # This is kept until the place or the look changes.

    @property
    def raster(self) -> Raster:
        """Return the size that its next frame should be drawn at."""
        if self._raster is None or self._raster[:2] != self.place.size:
            self._raster = self._host.terminal_display.raster(*self.place.size)
        return self._raster

    @property
    def pending(self) -> bool:
        """Say whether `changes` may have something to send."""
        is_unfinished = self._canvas is not None and self._canvas.unfinished
        return (self._has_new_frame or is_unfinished) and self.fits()

    def show(self, frame: Frame) -> None:
        """Show this frame next. It must not be changed once it has been sent."""
        self.frame = frame
        self._has_new_frame = True

    def fits(self) -> bool:
        """Say whether it has a frame, and that frame is of its own size."""
        return self.frame is not None and (self.frame.columns, self.frame.rows) == self.place.size

    def withdraw(self) -> bytes:
        """Return the codes that take any image down. It is sent again with the next changes."""
        return b"" if self._canvas is None else self._canvas.remove()

    def reset(self) -> bytes:
        """Withdraw it, and forget what the terminal shows, so that Textual can paint it afresh."""
        data = self.withdraw()
        self._canvas = None
        self._raster = None
        self._has_new_frame = True
        return data

    def changes(self, budget: float, screen: Region, covered: list[Region]) -> bytes:
        """Return the codes that bring the terminal up to date, in about `budget` bytes."""
        if self.frame is None:
            return b""
        self._has_new_frame = False
        window = Window(
            origin=(self.place.x, self.place.y),
            visible=self._visible_cells(screen, covered),
            rows_below=max(0, screen.bottom - self.place.bottom),
        )
        return self._current_canvas().update(self.frame, window, budget)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.size != self.place.size or not self.place.area:  # It is about to be painted again.
            return [Strip.blank(crop.width)] * crop.height
        canvas = self._current_canvas()
        return [CellStrip(canvas, y, crop.x, crop.right) for y in crop.line_range]

    @property
    def _host(self) -> _Host:
        return cast(_Host, self.app)

    def _visible_cells(self, screen: Region, covered: list[Region]) -> Mask | None:
        """Mark the cells that are on the screen and not covered, or return None if all are."""
        if not covered and screen.contains_region(self.place):
            return None
        visible = np.zeros((self.place.height, self.place.width), np.bool_)
        visible[self._cells_under(screen)] = True
        for area in covered:
            visible[self._cells_under(area)] = False
        return visible

    def _cells_under(self, area: Region) -> tuple[slice, slice]:
        """Return the rows and columns of this picture that lie in an area of the screen."""
        part = area.intersection(self.place).translate(-self.place.offset)
        return slice(part.y, part.bottom), slice(part.x, part.right)

    def _current_canvas(self) -> Canvas:
        if self._canvas is None:
            self._canvas = self._new_canvas()
        return self._canvas

    def _new_canvas(self) -> Canvas:
        display = self._host.terminal_display
        columns, rows = self.place.size
        if display.pixels is None:
            return CellCanvas(display, columns, rows)
        if display.pixels == "sixel":
            return SixelCanvas(display, columns, rows)
        return KittyCanvas(display, columns, rows, self.slot, self._host.outbox)


class Diagram(Picture):
    """A picture that is all text, and is never smoothed, however slow the link."""

    def _new_canvas(self) -> Canvas:
        return ExactCanvas(self._host.terminal_display, *self.place.size)
