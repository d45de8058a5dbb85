"""Every use of Textual's private parts, each under a test."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

from rich.color import ColorSystem
from textual.app import App
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from core.render.image.frame import Frame
from widgets.display.canvas import Canvas
from widgets.display.cells.encoder import encode_row, part_of_row
from widgets.display.segments import row_segments


class CellStrip(Strip):
    """One row of fitted cells. Its Segments and escape codes are made only if asked for."""

    __slots__ = ("_canvas", "_span", "_y")

    def __init__(self, canvas: Canvas, y: int, start: int, end: int) -> None:
        self._canvas, self._y = canvas, y
        self._span = range(canvas.shown.columns)[start:end]
        super().__init__((), len(self._span))
        del self._segments, self._render_cache  # so that reading them reaches __getattr__

    def _row(self, frame: Frame) -> Frame:
        return part_of_row(frame, self._y, self._span.start, self._span.stop)

    def __getattr__(self, name: str) -> Any:
        canvas, colors = self._canvas, self._canvas.display.colors
        if name == "_segments":
            self._segments = row_segments(self._row(canvas.as_cells()), colors)
            return self._segments
        if name == "_render_cache":
            canvas.repainted()
            self._render_cache = encode_row(self._row(canvas.shown), colors).decode()
            return self._render_cache
        raise AttributeError(name)

    def crop(self, start: int, end: int | None = None) -> Strip:
        part = self._span[max(0, start) : None if end is None else max(0, end)]
        return CellStrip(self._canvas, self._y, part.start, part.stop)

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        edges = [0, *(cut for cut in cuts if cut <= self.cell_length)]
        return [self.crop(start, end) for start, end in pairwise(edges)]


class SettlingScreen(Screen[None], inherit_bindings=False):
    """A screen that says when its layout has changed, and repaints all that moved.

    Textual works out what moved against its last arrangement, but asking for a widget's size can
    replace that arrangement first. Then nothing seems to have moved, and nothing is painted.
    """

    def __init__(self) -> None:
        super().__init__()
        self.places: dict[Widget, Region] = {}  # of the widgets that show

    def rearranged(self) -> None:
        """`places` has changed."""

    def _refresh_layout(self, size: Size | None = None, scroll: bool = False) -> None:
        with self.app.batch_update():  # nothing is painted until the pictures know their places
            super()._refresh_layout(size, scroll)
            before = self.places
            self.places = {w: region for w, (region, _) in self._compositor.visible_widgets.items()}
            if moved := {region for _, region in before.items() ^ self.places.items()}:
                on_screen = map(self._compositor.size.region.intersection, moved)
                self._compositor._dirty_regions.update(part for part in on_screen if part.area)
                self.rearranged()

    def _compositor_refresh(self) -> None:
        # After a layout it is called a little later, and forgets what has changed since.
        self._compositor.update_widgets(self._dirty_widgets)
        super()._compositor_refresh()


class OpenApp(App[None]):
    """An app that writes colours as they are given, and reports its own crashes."""

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.console._color_system = ColorSystem.TRUECOLOR
        self.console.no_color = False

    @property
    def crash(self) -> Exception | None:
        return self._exception

    def fail(self, error: Exception) -> None:
        """End the app for an exception raised outside Textual's own message handling."""
        self._handle_exception(error)

    def _print_error_renderables(self) -> None:
        self._exit_renderables.clear()

    def _fatal_error(self) -> None:
        self._close_messages_no_wait()  # without the slow traceback, which would never be shown
