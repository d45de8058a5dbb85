"""Every screen shares what is here: its size classes, the shell, and clicks on hints."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple, cast

from textual import events

from app.runtime.environment import Environment
from app.runtime.live_screen import LiveScreen
from app.runtime.shell import Shell
from app.terminal.reports import Key
from widgets.base.text_panel import TextPanel

Handler = Callable[[], object]
Handlers = Mapping[str, Handler]  # A screen looks up what to do by the name of the action.


class Hint(NamedTuple):
    """A key and its meaning, as the bottom of a screen lists them."""

    key: str
    label: str
    action: str = ""  # A click on the hint asks for this.


ARROW_WORDS = {"↑↓": "Up/Down", "←→": "Left/Right"}


def arrows_in_words(hints: Sequence[tuple[str, str, str]]) -> list[Hint]:
    """Return hints with their arrows spelled out, because in ASCII `<` looks like another key."""
    has_one_use = sum(key in ARROW_WORDS for key, _, _ in hints) == 1
    words = dict.fromkeys(ARROW_WORDS, "Arrows") if has_one_use else ARROW_WORDS
    return [Hint(words.get(key, key), label, action) for key, label, action in hints]


class BaseScreen(LiveScreen, inherit_bindings=False):
    """A screen whose classes tell the style sheet how wide and how tall the window is."""

    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (100, "-medium"), (150, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (38, "-tall")]  # noqa: RUF012

    @cached_property
    def shell(self) -> Shell:
        return cast(Shell, self.app)

    @cached_property
    def environment(self) -> Environment:
        return self.shell.environment

    def legible(self, hints: Sequence[tuple[str, str, str]]) -> list[Hint]:
        """Return hints whose keys can be recognised in the look that is in use."""
        if self.environment.display.ascii:
            return arrows_in_words(hints)
        return [Hint(*hint) for hint in hints]

    def perform(self, action: str) -> None:
        """Do what a key, or a click on its hint, asks for."""

    def leave(self) -> None:
        """Return to the screen beneath, unless this one has already been left or covered."""
        if self.app.screen is self:
            self.app.pop_screen()

    def on_text_panel_clicked(self, message: TextPanel.Clicked) -> None:
        message.stop()
        if self.app.screen is self:
            self.perform(message.action)

    def on_key(self, event: events.Key) -> None:
        """Pass on keys from Textual's test pilot, which do not come through the game's driver."""
        if not self.app.is_headless:
            return
        if event.is_printable and event.character and event.key != "space":
            key = Key(event.character.lower(), text=event.character)
        else:
            key = Key(event.key)
        if self.shell.intercept(key):
            event.stop()
            event.prevent_default()
