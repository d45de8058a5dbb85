"""The AI panel: the roster, one enemy's mind, a map, and what a frame costs."""

from collections.abc import Collection

from textual.app import ComposeResult
from textual.containers import Vertical

from core.render.image import colours
from core.render.maps.ai_map import LAYERS
from core.world import World
from widgets.ai.mind import Mind
from widgets.ai.roster import Roster
from widgets.base.picture import Picture
from widgets.base.text_panel import Line, Span, TextPanel, flow


def layer_legend(shown: Collection[str], width: int) -> list[Line]:
    """A click turns a layer on or off. One that is off has no glyph."""
    items = []
    for name, layer in LAYERS.items():
        glyph, colour = (
            (layer.glyph, layer.colour) if name in shown else ("-", colours.dim(colours.GREY, 0.6))
        )
        items.append([Span(f"{glyph} {layer.label}", colour, action=f"layer {name}")])
    return flow(items, width)


class AiPanel(Vertical):
    def __init__(self) -> None:
        super().__init__()
        self.roster, self.mind = Roster(), Mind()
        self.map, self.legend = Picture(id="panel-map"), TextPanel(id="panel-legend")
        self.cost = TextPanel(id="cost")

    def compose(self) -> ComposeResult:
        yield from (self.roster, self.mind, self.map, self.legend, self.cost)

    def show(
        self, world: World, selected: int | None, layers: Collection[str], costs: list[str]
    ) -> None:
        self.roster.show(world, selected)
        self.mind.show(world, selected)
        self.legend.set_lines(layer_legend(layers, self.roster.size.width))
        items = [[Span(cost, colours.GREY)] for cost in costs]
        self.cost.set_lines(flow(items, self.cost.size.width, " "))
