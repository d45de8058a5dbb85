"""Every use of Textual's private parts, each under a test."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from rich.color import ColorSystem
from textual.app import App
from textual.strip import Strip

from core.render.image.frame import Frame
from widgets.paint.encoder import encode
from widgets.paint.palette import Colors
from widgets.paint.segments import row_segments


class CellStrip(Strip):
    """One row of fitted cells. Its Segments and escape codes are made only if asked for."""

    __slots__ = ("_colors", "_row")

    def __init__(self, frame: Frame, y: int, start: int, end: int, colors: Colors) -> None:
        place = slice(y, y + 1), slice(start, end)
        self._row, self._colors = (
            Frame(frame.glyph[place], frame.fg[place], frame.bg[place]),
            colors,
        )
        super().__init__((), self._row.columns)
        del self._segments, self._render_cache  # so that reading them reaches __getattr__

    def __getattr__(self, name: str) -> Any:
        if name == "_segments":
            self._segments = row_segments(self._row, self._colors)
            return self._segments
        if name == "_render_cache":
            everything = np.ones(self._row.glyph.shape, np.bool_)
            self._render_cache = encode(self._row, everything, self._colors, None).decode()
            return self._render_cache
        raise AttributeError(name)

    def crop(self, start: int, end: int | None = None) -> Strip:
        end = self.cell_length if end is None else max(0, end)
        return CellStrip(self._row, 0, max(0, start), end, self._colors)

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        edges = [0, *(cut for cut in cuts if cut <= self.cell_length)]
        return [self.crop(start, end) for start, end in pairwise(edges)]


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
