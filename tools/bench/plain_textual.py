"""The yardstick: a scrolling half-block picture, as cached Segments from `render_line`."""

import random
import sys

from rich.segment import Segment
from rich.style import Style
from textual.app import App, ComposeResult
from textual.strip import Strip
from textual.widget import Widget

PERIOD = 512  # The picture repeats after this many columns.
COLOURS = [f"rgb({50 + 3 * step},{35 + 2 * step},{25 + step})" for step in range(48)]


class Scroller(Widget):
    def __init__(self, columns: int, rows: int) -> None:
        super().__init__()
        self.styles.width, self.styles.height = columns, rows
        cells = [
            Segment("▀", Style(color=top, bgcolor=under)) for top in COLOURS for under in COLOURS
        ]
        stream = random.Random(1)
        self._rows = [stream.choices(cells, k=PERIOD) * 2 for _ in range(rows)]
        self._scrolled = 0

    def on_mount(self) -> None:
        self.set_interval(1 / 60, self._scroll)

    def _scroll(self) -> None:
        self._scrolled = (self._scrolled + 1) % PERIOD
        self.refresh()

    def render_line(self, y: int) -> Strip:
        width = self.size.width
        return Strip(self._rows[y][self._scrolled : self._scrolled + width], width)


class PlainApp(App[None]):
    def compose(self) -> ComposeResult:
        yield Scroller(int(sys.argv[1]), int(sys.argv[2]))


if __name__ == "__main__":
    PlainApp().run()
