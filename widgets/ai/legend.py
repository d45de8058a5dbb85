"""Writes the legend of a map, which lists only what is on it now."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache

from core.base.text import elided
from core.render.image import colours
from core.render.maps.symbols import Symbol
from widgets.base.text_panel import Line, Span, flow

LONGEST_LABEL = 20  # This counts columns.
# A legend has the rows for about this many columns of entries. Its height must not follow what it
# lists, or the map above it would change size as things came and went.
COLUMNS_OF_ENTRIES = 180
PLAYER_COLUMNS_OF_ENTRIES = 150  # The player's map has fewer kinds of thing on it.
FEWEST_ROWS = 2
MOST_ROWS = 4


def entry(symbol: Symbol) -> Line:
    """Return a symbol and its name. A click on one of a layer's turns that layer off."""
    action = f"layer {symbol.layer}" if symbol.layer else ""
    label = elided(symbol.label, LONGEST_LABEL)
    return [
        Span(symbol.sample, symbol.colour, symbol.paper, action),
        Span(f" {label}", colours.WHITE if symbol.layer else colours.GREY, action=action),
    ]


@lru_cache(8)
def legend_lines(symbols: Sequence[Symbol], width: int) -> list[Line]:
    """Return as many symbols as fit, and then a link to the menu that lists all of them."""

    def link(left_out: int) -> list[Line]:
        text = f"{left_out} more…" if left_out else "layers…"
        return [[Span(text, colours.AMBER, action="layers")]]

    return _as_many_as_fit(symbols, link, width, _rows_for(COLUMNS_OF_ENTRIES, width))


@lru_cache(2)
def player_legend_lines(symbols: Sequence[Symbol], width: int) -> list[Line]:
    """Return as many symbols as fit under the player's map, which has no layers to choose."""

    def count(left_out: int) -> list[Line]:
        return [[Span(f"{left_out} more", colours.GREY)]] if left_out else []

    return _as_many_as_fit(symbols, count, width, _rows_for(PLAYER_COLUMNS_OF_ENTRIES, width))


def _as_many_as_fit(
    symbols: Sequence[Symbol], ending: Callable[[int], list[Line]], width: int, rows: int
) -> list[Line]:
    """Fill the rows with the first symbols, and the `ending` for the number that are left out."""
    entries = [entry(symbol) for symbol in symbols]
    while True:
        lines = flow([*entries, *ending(len(symbols) - len(entries))], width)
        if len(lines) <= rows or not entries:
            blank_rows: list[Line] = [[]] * (rows - len(lines))
            return lines + blank_rows
        entries.pop()


def _rows_for(columns_of_entries: int, width: int) -> int:
    return max(FEWEST_ROWS, min(MOST_ROWS, math.ceil(columns_of_entries / max(1, width))))
