"""A map's legend owns up to what it has no room for."""

import pytest

from core.render.maps.symbols import Symbol
from widgets.ai.legend import legend_lines, player_legend_lines
from widgets.base.text_panel import TextPanel


@pytest.mark.parametrize("lines_of", [legend_lines, player_legend_lines])
def test_a_legend_counts_the_symbols_that_it_leaves_out(lines_of):
    symbols = tuple(Symbol("*", f"thing {number}", 0) for number in range(40))
    text = TextPanel(lines_of(symbols, 78)).text
    assert f" {40 - text.count('*')} more" in text
    assert "more" not in TextPanel(lines_of(symbols[:3], 78)).text
