"""What every screen has in common: its size classes, the shell, and clicks on hints."""

from typing import cast

from textual import events

from app.runtime.environment import Environment
from app.runtime.live_screen import LiveScreen
from app.runtime.shell import Shell
from app.terminal.reports import Key
from widgets.base.text_panel import TextPanel


class BaseScreen(LiveScreen, inherit_bindings=False):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (100, "-medium"), (150, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (38, "-tall")]  # noqa: RUF012

    @property
    def shell(self) -> Shell:
        return cast(Shell, self.app)

    @property
    def environment(self) -> Environment:
        return self.shell.environment

    def perform(self, action: str) -> None:
        """Do what a key, or a click on its hint, asks for."""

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
