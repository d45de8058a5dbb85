"""The AI panel holds the roster, one enemy's mind, a map, and what a frame costs."""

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

HIDDEN_LAYER_COLOUR = colours.dim(colours.GREY, 0.6)


def layer_legend(shown: Collection[str], width: int) -> list[Line]:
    """Return the legend of the map's layers, in which a click turns a layer on or off."""
    items = []
    for name, layer in LAYERS.items():
        action = f"layer {name}"
        if name in shown:
            span = Span(f"{layer.glyph} {layer.label}", layer.colour, action=action)
        else:
            span = Span(f"- {layer.label}", HIDDEN_LAYER_COLOUR, action=action)
        items.append([span])
    return flow(items, width)


class AiPanel(Vertical):
    """The column beside the view. The style sheet hides its map in a short window."""

    def __init__(self) -> None:
        super().__init__()
        self.roster = Roster()
        self.mind = Mind()
        self.map = Picture(id="panel-map")
        self.legend = TextPanel(id="panel-legend")
        self.cost = TextPanel(id="cost")

    def compose(self) -> ComposeResult:
        yield self.roster
        yield self.mind
        yield self.map
        yield self.legend
        yield self.cost

    def show(
        self, world: World, selected: int | None, layers: Collection[str], costs: list[str]
    ) -> None:
        """Bring the text up to date. The map is drawn separately, and more often."""
        self.roster.show(world, selected)
        self.mind.show(world, selected)
        self.legend.set_lines(layer_legend(layers, self.roster.size.width))
        items = [[Span(cost, colours.GREY)] for cost in costs]
        self.cost.set_lines(flow(items, self.cost.size.width, " "))
