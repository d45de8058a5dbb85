"""A menu is a box of text and choices over a picture, for the keyboard and the mouse."""

from collections.abc import Sequence

from msgspec import Struct
from rich.text import Text
from textual.containers import Vertical
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from app.screens.base import Handler, Hint
from app.screens.menus.box_screen import BoxScreen
from app.terminal.reports import Key, Report
from core.base.text import cell_width, drawable, elided, fitted
from core.render.image import colours
from core.render.image.frame import Frame, Raster
from core.render.overlay.backdrops import dimmed
from core.world import World
from widgets.base.text_panel import Line, Span, TextPanel, key_hints, paragraph

MOST_NOTICES = 2  # Only the latest are shown.
FRAME_COLUMNS = 4  # The box's border and padding take these.
FRAME_ROWS = 3  # The box's border and the gap above its hints take these.
ROW_PADDING_COLUMNS = 3  # A row's padding and the scroll bar take these.
FEWEST_LIST_ROWS = 2
NOTE_GAP = "  "
FACT_NAME_COLUMNS = 10
# The arrows move the highlight, and so do the keys that walk, whichever those are.
ROW_STEPS = {"up": -1, "down": 1, "forward": -1, "back": 1}


def do_nothing() -> None:
    """Serve as the action of a choice that only closes its menu."""


class Choice(Struct, frozen=True):
    """One row of a menu."""

    label: str
    act: Handler
    note: str = ""  # This is shown beside the label.
    stays: bool = False  # The menu stays open after this is chosen.
    is_heading: bool = False  # The highlight passes over this row.
    also: str = ""  # A search finds the row by these words too.


class Menu(BoxScreen):
    """A menu shows the body and the choices that it was given.

    A subclass may instead override `body` and `choices`, which `rebuild` calls each time.
    """

    DIMS = True  # The picture behind the box is darkened.
    EXTRA_ROWS = 0  # A subclass's own widgets take this many rows of the box.
    NARROWEST = 50  # The box is at least this wide, and grows to fit its longest row.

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
        """Show the world `behind` as the picture, and highlight row `first`.

        Esc closes the menu only if it `escapes`.
        """
        super().__init__()
        self.behind = behind
        self.escapes = escapes
        self.notices: list[str] = []
        self._first = first
        self._given_choices = choices
        self._given_body = body
        self._listed: Sequence[Choice] = ()
        self._announcement = ""
        self._fresh_key_seen = False

        self.text = TextPanel(id="menu-text")
        self.options = OptionList(compact=True)
        self._hints = TextPanel(id="menu-hints")
        self.box = Vertical(self.text, self.options, self._hints, id="box", classes="floating")
        self.set_heading(heading)

    def body(self, width: int) -> Sequence[Line]:
        """Return the text that stands above the choices."""
        return self._given_body

    def choices(self) -> Sequence[Choice]:
        return self._given_choices

    def hints(self) -> list[Hint]:
        hints = [Hint("↑↓", "move"), Hint("Enter", "choose", "choose")]
        if self.escapes:
            hints.append(Hint("Esc", "back", "back"))
        return hints

    def footnote(self, width: int) -> Sequence[Line]:
        """Return the text that stands under the choices. It may depend on the highlighted one."""
        return ()

    def show_footer(self, width: int) -> None:
        hints = key_hints(self.legible(self.hints()), width)
        self._hints.set_lines([*self.footnote(width), *hints])

    def row_text(self, number: int, text: str) -> Text:
        """Return one row as the list shows it. A subclass may give it a style."""
        return Text(text, no_wrap=True)

    @property
    def highlighted_row(self) -> int:
        return self.options.highlighted or 0

    def set_heading(self, heading: str) -> None:
        # Textual would read a plain string as markup.
        self.box.border_title = Text(drawable(heading))

    def announce(self, news: str) -> None:
        self._announcement = news
        self.rebuild()

    def rebuild(self) -> None:
        """Ask again for the body, the choices and the hints, and fit the box round them."""
        window = self.app.size
        self._too_small.check(window)
        self.notices += self.environment.take_notices()
        highlighted = self.highlighted_row if self._listed else self._first
        self._listed = self.choices()

        margins = FRAME_COLUMNS + ROW_PADDING_COLUMNS
        rows = _aligned_rows(self._listed, window.width - margins)
        longest_row = max(map(cell_width, rows), default=0)
        box_width = min(window.width, max(self.NARROWEST, longest_row + margins))
        self.box.styles.width = box_width

        text_width = box_width - FRAME_COLUMNS
        self.text.set_lines(self.text_lines(text_width))
        self.options.set_options(
            Option(self.row_text(number, row), disabled=self._listed[number].is_heading)
            for number, row in enumerate(rows)
        )
        self.options.highlighted = min(highlighted, len(rows) - 1)
        self.show_footer(text_width)

        # In a short window the list scrolls, so that the box stays on the screen.
        other_rows = len(self.text.lines) + len(self._hints.lines) + FRAME_ROWS + self.EXTRA_ROWS
        self.options.styles.max_height = max(FEWEST_LIST_ROWS, window.height - other_rows)
        self.redraw()

    def text_lines(self, width: int) -> list[Line]:
        """Return all that stands above the choices: the body, notices and any announcement."""
        lines = list(self.body(width))
        for notice in self.notices[-MOST_NOTICES:]:
            lines += paragraph(notice, width, colours.AMBER)
        lines += paragraph(self._announcement, width, colours.CYAN)
        if lines:
            lines.append([])
        return lines

    def draw(self) -> None:
        if self.backdrop.frame is None and self.backdrop.place.area:
            self.backdrop.show(self.picture_behind(self.backdrop.raster))

    def picture_behind(self, raster: Raster) -> Frame:
        """Return the still picture that the box stands on."""
        if self.behind is None:
            return Frame.blank(raster.columns, raster.rows)
        frame = self.environment.renderer.view(self.behind, raster, bare=True)
        return dimmed(frame) if self.DIMS else frame

    def intercept(self, report: Report) -> bool:
        if not isinstance(report, Key) or report.kind == "release":
            return False
        if not self.shell.key_may_be_held:
            self._fresh_key_seen = True
        action = self.environment.keymap.action_for(report) or ""

        if report.name in ("enter", "escape") or action == "pause":
            if report.kind == "press":
                self.perform("choose" if report.name == "enter" else "back")
            return True
        step = ROW_STEPS.get(report.name) or ROW_STEPS.get(action)
        if step is None:
            return False
        # A walk key that was held through the exit must not scroll the menu that then opens.
        if self._fresh_key_seen:
            row = (self.highlighted_row + step) % len(self._listed)
            if self._listed[row].is_heading:
                row = (row + step) % len(self._listed)
            self.options.highlighted = row
        return True

    def perform(self, action: str) -> None:
        if action == "back" and self.escapes:
            self.leave()
        elif action == "choose" and self.options.highlighted is not None:
            self._choose(self._listed[self.options.highlighted])

    def _choose(self, choice: Choice) -> None:
        if not choice.stays:
            self.leave()
        choice.act()
        if self.app.screen is self:
            self.rebuild()

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        message.stop()
        if self.app.screen is self:
            self.perform("choose")


def _aligned_rows(choices: Sequence[Choice], width: int) -> list[str]:
    """Return each choice as one line of at most this width, with the notes in a column."""
    noted = [choice for choice in choices if choice.note]
    longest_label = max((cell_width(choice.label) for choice in noted), default=0)
    longest_note = max((cell_width(choice.note) for choice in noted), default=0)
    # Long labels give way to the notes, but may always keep half of the row.
    room_for_labels = max(width // 2, width - len(NOTE_GAP) - longest_note)
    label_width = min(longest_label, room_for_labels)

    rows = []
    for choice in choices:
        row = choice.label
        if choice.note:
            row = fitted(elided(row, label_width), label_width) + NOTE_GAP + choice.note
        rows.append(drawable(elided(row.rstrip(), width)))
    return rows


class Question(Menu):
    """A menu that asks before something is thrown away. Enter alone, or Esc, answers no."""

    def __init__(
        self,
        question: str,
        yes: str,
        act: Handler,
        behind: World | None,
        otherwise: Handler = do_nothing,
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
    """Return one row of a table of results."""
    label = f"{name} ".ljust(FACT_NAME_COLUMNS)
    return [Span(label, colours.GREY), Span(value, colour)]
