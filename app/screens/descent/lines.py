"""These lines of text are shared by the Descent's screens."""

from collections.abc import Sequence

from core.catalog.descent.boons import Boon
from core.render.image import colours
from levels.descent import LAST_DEPTH
from widgets.base.text_panel import TRACK, Line, Span, flow
from widgets.hud.boons import FAMILY_COLOURS


def depth_track(cleared: int, *, ended: bool = False) -> Line:
    """Return a bead for each depth. If the run has `ended`, it did so on the one after these."""
    spans = []
    for depth in range(1, LAST_DEPTH + 1):
        if depth > 1:
            spans.append(Span("─", colours.AMBER if depth <= cleared + 1 else TRACK))
        if depth <= cleared:
            spans.append(Span("●", colours.AMBER))
        elif depth == cleared + 1 and ended:
            spans.append(Span("✗", colours.RED))
        elif depth == LAST_DEPTH:
            spans.append(Span("★", colours.RED))
        else:
            spans.append(Span("○", colours.GREY))
    return spans


def boon_names(boons: Sequence[Boon], width: int, label: str) -> list[Line]:
    """Return the boons' names, in their colours, on as many lines as they need."""
    if not boons:
        return []
    names = [[Span(boon.name, FAMILY_COLOURS[boon.family])] for boon in boons]
    return flow([[Span(label, colours.GREY)], *names], width, " ")
