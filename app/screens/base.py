"""What every screen has in common: a beat, raw input, and pictures."""

from typing import TYPE_CHECKING, cast

from textual import events
from textual.screen import Screen
from textual.widget import Widget

from app.runtime.environment import Environment
from app.terminal.reports import Key, Report
from widgets.base.picture import Picture
from widgets.base.text_panel import TextPanel

if TYPE_CHECKING:
    from app.runtime.shell import HellcastApp


class BaseScreen(Screen[None], inherit_bindings=False):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (100, "-medium"), (150, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (38, "-tall")]  # noqa: RUF012

    def __init__(self) -> None:
        super().__init__()
        self.ready = False
        self._pictures: list[Picture] = []
        self._floating: list[Widget] = []

    @property
    def shell(self) -> "HellcastApp":
        return cast("HellcastApp", self.app)

    @property
    def environment(self) -> Environment:
        return self.shell.environment

    def on_mount(self) -> None:
        self._pictures, self._floating = list(self.query(Picture)), list(self.query(".floating"))
        self.ready = True

    def advance(self, ticks: int, now: float) -> None:
        """Time has passed."""

    def draw(self) -> None:
        """Give the pictures and panels what they should show now."""

    def picture_changes(self, budget: float) -> bytes:
        pending = [picture for picture in self._pictures if picture.pending]
        covered = [widget.region for widget in self._floating if pending and widget.display]
        return b"".join(picture.changes(budget, covered) for picture in pending)

    def intercept(self, report: Report) -> bool:
        """True if it has been dealt with."""
        return False

    def perform(self, action: str) -> None:
        """Do what a key, or a click on its hint, asks for."""

    def close(self) -> None:
        """The player is leaving this screen, or the game: keep what should be kept."""

    def leave(self) -> None:
        if self.app.screen is self:
            self.app.pop_screen()

    def on_text_panel_clicked(self, message: TextPanel.Clicked) -> None:
        message.stop()
        if self.app.screen is self:
            self.perform(message.action)

    def on_key(self, event: events.Key) -> None:
        """Keys that came through Textual, as a pilot's do, get the same hearing as raw ones."""
        if self.app.is_headless:
            typed = event.character if event.is_printable and event.key != "space" else None
            if self.shell.intercept(Key(typed.lower() if typed else event.key, text=typed or "")):
                event.stop()
                event.prevent_default()
