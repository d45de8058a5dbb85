"""The AI panel holds one enemy's summary, state and details and, given room, a roster and a map."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Vertical

from core.render.maps.symbols import Symbol
from core.world import World
from widgets.ai.details import Details
from widgets.ai.diagram import StateDiagram
from widgets.ai.legend import legend_lines
from widgets.ai.roster import Roster
from widgets.ai.summary import Summary
from widgets.base.picture import Picture
from widgets.base.text_panel import TextPanel


class AiPanel(Vertical):
    """The column beside the view. The style sheet hides its roster and map in a short window."""

    def __init__(self) -> None:
        super().__init__()
        self.summary = Summary()
        self.diagram = StateDiagram()
        self.details = Details()
        self.roster = Roster()
        self.map = Picture(id="panel-map")
        self.legend = TextPanel(id="panel-legend")

    def compose(self) -> ComposeResult:
        yield self.summary
        yield self.diagram
        yield self.details
        yield self.roster
        yield self.map
        yield self.legend

    def show(
        self,
        world: World,
        selected: int | None,
        legend: Sequence[Symbol],
        costs: Sequence[tuple[str, str]],
    ) -> None:
        """Bring the text up to date. The map is drawn separately, and more often."""
        enemy = None if selected is None else world.enemies[selected]
        self.summary.show(world, enemy)
        self.diagram.show(world, enemy)
        self.details.show(world, enemy, costs)
        if self.roster.size.area:
            self.roster.show(world, selected)
        self.legend.set_lines(legend_lines(legend, self.summary.size.width))

    def open_page(self, page: str) -> None:
        self.details.open(page)
        self._make_room()

    def turn_page(self, direction: int) -> None:
        self.details.turn(direction)
        self._make_room()

    def _make_room(self) -> None:
        """Let the page that lists the enemies take the rows of the roster, which it repeats."""
        self.set_class(self.details.page == "enemies", "-listing")
