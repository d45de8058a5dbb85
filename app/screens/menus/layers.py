"""This menu turns the AI map's layers on and off, over the map itself, and explains each."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text

from app.play.debugger import Debugger
from app.screens.menus.menu import FRAME_COLUMNS, Choice, Menu
from core.render.image import colours
from core.render.image.frame import Frame, Raster
from core.render.maps.layers import LAYERS
from core.render.maps.symbols import MapPicture, Symbol
from widgets.ai.legend import entry
from widgets.base.text_panel import Line, flow, paragraph

ABOUT_ROWS = 2  # A layer's meaning always takes this many rows, so that the list keeps still.
SAMPLE_COLUMN = len("[x] ")


class LayersMenu(Menu):
    NARROWEST = 44

    def __init__(self, debugger: Debugger, draw_map: Callable[[Raster], MapPicture]) -> None:
        """`draw_map` returns the map as the panel would draw it, at a size."""
        super().__init__("Map layers")
        self._debugger = debugger
        self._draw_map = draw_map
        self._legend: Sequence[Symbol] = ()

    def body(self, width: int) -> Sequence[Line]:
        """Return the symbols that belong to no layer, and what the highlighted layer means."""
        lines = flow([entry(symbol) for symbol in self._legend if not symbol.layer], width)
        about = paragraph(list(LAYERS.values())[self.highlighted_row].about, width, colours.CYAN)
        blank_rows: list[Line] = [[]] * ABOUT_ROWS
        return [*lines, [], *(about + blank_rows)[:ABOUT_ROWS]]

    def choices(self) -> list[Choice]:
        if self.backdrop.place.area:
            self._legend = self._draw_map(self.backdrop.raster).legend
        drawn = {symbol.layer for symbol in self._legend}
        choices = []
        for name, layer in LAYERS.items():
            box = "[x]"
            note = "on the map" if name in drawn else "none now"
            if name not in self._debugger.layers:
                box = "[ ]"
                note = "hidden"
            label = f"{box} {layer.sample_for(as_text=self.environment.maps_as_text)} {layer.label}"
            choices.append(Choice(label, partial(self._toggle, name), note, stays=True))
        return choices

    def row_text(self, number: int, text: str) -> Text:
        """Give the row's sample the colour that it has on the map."""
        colour = list(LAYERS.values())[number].ink.colour
        row = super().row_text(number, text)
        row.stylize(f"#{colour:06x} on #{colours.INK:06x}", SAMPLE_COLUMN, SAMPLE_COLUMN + 1)
        return row

    def on_option_list_option_highlighted(self) -> None:
        self.text.set_lines(self.text_lines(self.NARROWEST - FRAME_COLUMNS))

    def _toggle(self, name: str) -> None:
        self._debugger.layers ^= {name}

    def picture_behind(self, raster: Raster) -> Frame:
        return self._draw_map(raster).frame
