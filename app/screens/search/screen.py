"""The screen that steps through searches: `hellcast search`, and an enemy's own from the panel."""

from textual.app import ComposeResult

from app.screens.base import BaseScreen
from app.screens.search import panels
from app.screens.search.keys import ACTION_BY_KEY, COMMANDS, SearchHelp
from app.screens.search.mouse import Pointer
from app.screens.search.stepper import Stepper
from app.searches.race import Race
from app.terminal.reports import Key, Mouse, Report
from widgets.base.picture import Diagram
from widgets.base.text_panel import TextPanel
from widgets.base.too_small import TooSmall


class SearchScreen(BaseScreen):
    AUTO_FOCUS = None
    SUSPENDS = True

    def __init__(self, race: Race) -> None:
        super().__init__()
        self.stepper = Stepper(race)
        self._pointer = Pointer(self.stepper)
        self._title = TextPanel(id="search-title")
        self.picture = Diagram(id="search-maps")
        self._legend = TextPanel(id="search-legend")
        self._sentences = TextPanel(id="search-words")
        self._key_bar = TextPanel(id="key-bar")
        self._too_small = TooSmall().add_class("floating")
        self._drawn: object = None  # This is what the last frame depended on.
        self._faults: dict[str, str] = {}  # This holds each pathfinder's first fault, by name.

    def compose(self) -> ComposeResult:
        yield self._title
        yield self.picture
        yield self._legend
        yield self._sentences
        yield self._key_bar
        yield self._too_small

    def on_resize(self) -> None:
        self._too_small.check(self.app.size)

    def on_screen_resume(self) -> None:
        self.redraw()

    @property
    def _is_root(self) -> bool:
        """Say whether there is no other screen to go back to."""
        return next(one for one in self.app.screen_stack if isinstance(one, BaseScreen)) is self

    def announce(self, news: str) -> None:
        self.stepper.notice = news
        self.redraw()

    def advance(self, ticks: int, now: float) -> None:
        self.stepper.advance(ticks)
        for record in self.stepper.race.records:
            if record.fault and record.name not in self._faults:
                self._faults[record.name] = record.fault
                self.environment.exit_messages.append(record.fault)

    def redraw(self) -> None:
        self._drawn = None

    def draw(self) -> None:
        if self._too_small.is_showing or not self.picture.place.area:
            return
        stepper = self.stepper
        race = stepper.race
        depends_on = (race.position, race.last_position, race.is_complete, stepper.is_playing)
        if depends_on == self._drawn:
            return
        self._drawn = depends_on
        width = self.app.size.width - 2  # The panels have a column of padding on each side.
        self._title.set_lines([panels.title(stepper, width)])
        self.picture.show(panels.maps(stepper, self.picture.place.size))
        self._legend.set_lines([panels.legend(stepper, width)])
        self._sentences.set_lines(panels.sentences(stepper, width, is_tall=self.has_class("-tall")))
        self._key_bar.set_lines([panels.hints(stepper, width, is_root=self._is_root)])

    def perform(self, action: str) -> None:
        self.stepper.notice = ""
        self.redraw()
        if action == "help":
            self.app.push_screen(SearchHelp(can_edit=self.stepper.can_edit))
        elif action == "leave" and self._is_root:
            self.shell.save_and_quit()
        elif action == "leave":
            self.leave()
        elif action.startswith(panels.SEEK):
            self.stepper.go_to(int(action.removeprefix(panels.SEEK)))
        else:
            COMMANDS[action].run(self.stepper)

    def intercept(self, report: Report) -> bool:
        if isinstance(report, Mouse):
            place = self.picture.place
            self.redraw()
            return self._pointer.take(report, report.x - place.x, report.y - place.y)
        if not isinstance(report, Key) or report.name not in ACTION_BY_KEY:
            return False
        action = ACTION_BY_KEY[report.name]
        repeats = action in COMMANDS and COMMANDS[action].repeats
        if report.kind == "press" or (report.kind == "repeat" and repeats):
            self.perform(action)
        return True
