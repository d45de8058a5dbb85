"""A box of text and choices over a picture, for keyboard and mouse."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import OptionList

from app.screens.base import BaseScreen
from app.terminal.reports import Key, Report
from core.render.image import colours
from core.render.image.frame import Frame, Raster
from core.render.overlay.backdrops import dimmed
from core.world import World
from widgets.base.picture import Picture
from widgets.base.text_panel import Line, Span, TextPanel, key_hints, paragraph
from widgets.base.too_small import TooSmall

MOST_NOTICES = 2
FRAME_COLUMNS, ROW_PADDING = 4, 3  # the box's border and padding; a row's, and the scroll bar
_MOVES = {"up": -1, "down": 1, "forward": -1, "back": 1}


class Choice(Struct, frozen=True):
    label: str
    act: Callable[[], object]
    note: str = ""  # beside the label
    stays: bool = False  # the menu is still there afterwards


class Menu(BaseScreen):
    """Subclasses may work `body` and `choices` out afresh: `rebuild` asks again."""

    DIMS = True  # the picture behind it
    EXTRA_ROWS = 0  # that a subclass puts in the box
    NARROWEST = 50  # its box grows to fit its longest row

    def __init__(
        self,
        heading: str,
        choices: Sequence[Choice] = (),
        *,
        body: Sequence[Line] = (),
        behind: World | None = None,
        escapes: bool = True,
        first: int = 0,
    ) -> None:
        super().__init__()
        self.behind, self.escapes, self._first = behind, escapes, first
        self._given_choices, self._given_body = choices, body
        self._listed: Sequence[Choice] = ()
        self.notices: list[str] = []
        self._fresh_key_seen, self._news = False, ""
        self.backdrop, self.options = Picture(id="backdrop"), OptionList(compact=True)
        self.text, self._hints = TextPanel(id="menu-text"), TextPanel(id="menu-hints")
        self.box = Vertical(self.text, self.options, self._hints, id="box", classes="floating")
        self.box.border_title = Text(heading)
        self._too_small = TooSmall().add_class("floating")

    def body(self, width: int) -> Sequence[Line]:
        return self._given_body

    def choices(self) -> Sequence[Choice]:
        return self._given_choices

    def hints(self) -> list[tuple[str, str, str]]:
        return [
            ("↑↓", "move", ""),
            ("Enter", "choose", "choose"),
            *[("Esc", "back", "back")] * self.escapes,
        ]

    def compose(self) -> ComposeResult:
        yield self.backdrop
        yield self.box
        yield self._too_small

    def on_mount(self) -> None:
        self.rebuild()

    def on_resize(self) -> None:
        self.call_after_refresh(self.rebuild)

    def redraw(self) -> None:
        self.backdrop.frame = None

    def announce(self, news: str) -> None:
        self._news = news
        self.rebuild()

    def on_screen_resume(self) -> None:
        self.rebuild()

    def rebuild(self) -> None:
        self._too_small.check(self.app.size)
        self.notices += self.environment.take_notices()
        had_choices, self._listed = bool(self._listed), self.choices()
        column = max((cell_len(choice.label) for choice in self._listed if choice.note), default=0)
        rows = [
            f"{c.label}{' ' * (column - cell_len(c.label))}  {c.note}".rstrip()
            for c in self._listed
        ]
        needed = max(self.NARROWEST, max(map(cell_len, rows)) + FRAME_COLUMNS + ROW_PADDING)
        self.box.styles.width = outer = min(self.app.size.width, needed)
        width = outer - FRAME_COLUMNS
        notices = [
            line
            for n in self.notices[-MOST_NOTICES:]
            for line in paragraph(n, width, colours.AMBER)
        ]
        lines = [*self.body(width), *notices, *paragraph(self._news, width, colours.CYAN)]
        self.text.set_lines([*lines, []] if lines else [])
        self._hints.set_lines(key_hints(self.hints(), width))
        taken = len(self.text.lines) + len(self._hints.lines) + 3 + self.EXTRA_ROWS
        highlighted = (self.options.highlighted or 0) if had_choices else self._first
        self.options.set_options(Text(row, no_wrap=True) for row in rows)
        self.options.highlighted = min(highlighted, len(self._listed) - 1)
        # The list scrolls rather than push the box off a short screen.
        self.options.styles.max_height = max(2, self.app.size.height - taken)
        self.redraw()

    def draw(self) -> None:
        if self.backdrop.frame is None and self.backdrop.place.area:
            self.backdrop.show(self.picture_behind(self.backdrop.raster))

    def picture_behind(self, raster: Raster) -> Frame:
        if self.behind is None:
            return Frame.blank(raster.columns, raster.rows)
        frame = self.environment.renderer.view(self.behind, raster, bare=True)
        return dimmed(frame) if self.DIMS else frame

    def intercept(self, report: Report) -> bool:
        if not isinstance(report, Key) or report.kind == "release":
            return False
        action = self.environment.keymap.action_for(report) or ""
        self._fresh_key_seen |= not self.shell.key_may_be_held
        if report.name in ("enter", "escape") or action == "pause":
            if report.kind == "press":
                self.perform("choose" if report.name == "enter" else "back")
        elif move := _MOVES.get(report.name) or _MOVES.get(action):
            if self._fresh_key_seen:  # not the walk key that was held through the exit
                row = (self.options.highlighted or 0) + move
                self.options.highlighted = row % len(self._listed)
        else:
            return False
        return True

    def perform(self, action: str) -> None:
        if action == "back" and self.escapes:
            self.leave()
        elif action == "choose" and self.options.highlighted is not None:
            choice = self._listed[self.options.highlighted]
            if not choice.stays:
                self.leave()
            choice.act()
            if self.app.screen is self:
                self.rebuild()

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        message.stop()
        if self.app.screen is self:
            self.perform("choose")


class Question(Menu):
    """It asks before something is thrown away. Enter alone keeps it."""

    def __init__(
        self,
        question: str,
        yes: str,
        act: Callable[[], object],
        behind: World | None,
        otherwise: Callable[[], object] = lambda: None,
    ) -> None:
        choices = [Choice("No, go back", otherwise), Choice(yes, act)]
        super().__init__("Are you sure?", choices, behind=behind)
        self._question = question

    def body(self, width: int) -> Sequence[Line]:
        return paragraph(self._question, width)

    def perform(self, action: str) -> None:
        if action == "back":
            self.options.highlighted = 0
        super().perform("choose")


def fact(name: str, value: str, colour: int = colours.WHITE) -> Line:
    return [Span(f"{name:<10}", colours.GREY), Span(value, colour)]
