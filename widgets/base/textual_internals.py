"""Every use of Textual's private parts is here, and each is under a test."""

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
    """This is one row of fitted cells. Its Segments and escape codes are made only if asked for."""

    __slots__ = ("_canvas", "_span", "_y")

    def __init__(self, canvas: Canvas, y: int, start: int, end: int) -> None:
        self._canvas = canvas
        self._y = y
        self._span = range(canvas.shown.columns)[start:end]
        super().__init__((), len(self._span))
        # Reading either of these now reaches `__getattr__`.
        del self._segments
        del self._render_cache

    def _row(self, frame: Frame) -> Frame:
        return part_of_row(frame, self._y, self._span.start, self._span.stop)

    def __getattr__(self, name: str) -> Any:
        canvas = self._canvas
        colors = canvas.display.colors
        if name == "_segments":
            self._segments = row_segments(self._row(canvas.as_cells()), colors)
            return self._segments
        if name == "_render_cache":  # Textual reads this only to write it to the terminal.
            canvas.repainted()
            self._render_cache = encode_row(self._row(canvas.shown), colors).decode()
            return self._render_cache
        raise AttributeError(name)

    def crop(self, start: int, end: int | None = None) -> Strip:
        if end is None:
            end = self.cell_length
        part = self._span[max(0, start) : max(0, end)]
        return CellStrip(self._canvas, self._y, part.start, part.stop)

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        edges = [0, *(cut for cut in cuts if cut <= self.cell_length)]
        return [self.crop(start, end) for start, end in pairwise(edges)]


class SettlingScreen(Screen[None], inherit_bindings=False):
    """This screen says when its layout has changed, and repaints all that moved.

    Textual works out what moved against its last arrangement, but asking for a widget's size can
    replace that arrangement first. Then nothing seems to have moved, and nothing is painted.
    """

    def __init__(self) -> None:
        super().__init__()
        self.places: dict[Widget, Region] = {}  # It holds only the widgets that show.

    def rearranged(self) -> None:
        """React to a change in `places`."""

    def _refresh_layout(self, size: Size | None = None, scroll: bool = False) -> None:
        with self.app.batch_update():  # Nothing is painted until the pictures know their places.
            super()._refresh_layout(size, scroll)
            old_places = self.places
            visible = self._compositor.visible_widgets
            self.places = {widget: region for widget, (region, _clip) in visible.items()}
            moves = old_places.items() ^ self.places.items()
            for _widget, region in moves:
                on_screen = self._compositor.size.region.intersection(region)
                if on_screen.area:
                    self._compositor._dirty_regions.add(on_screen)
            if moves:
                self.rearranged()

    def _compositor_refresh(self) -> None:
        # After a layout it is called a little later, and forgets what has changed since.
        self._compositor.update_widgets(self._dirty_widgets)
        super()._compositor_refresh()


class OpenApp(App[None]):
    """This app writes colours as they are given, and reports its own crashes."""

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.console._color_system = ColorSystem.TRUECOLOR
        self.console.no_color = False

    @property
    def crash(self) -> Exception | None:
        """Return the exception that ended the app, if one did."""
        return self._exception

    def fail(self, error: Exception) -> None:
        """End the app for an exception raised outside Textual's own message handling."""
        self._handle_exception(error)

    def _print_error_renderables(self) -> None:
        self._exit_renderables.clear()  # The crash is reported later, in a line and a log.

    def _fatal_error(self) -> None:
        self._close_messages_no_wait()  # This skips a slow traceback that would never be shown.
