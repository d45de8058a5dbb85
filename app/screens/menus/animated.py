"""Some menus stand on a picture that plays for a while, and that any key hurries to its end."""

from textual import events

from app.screens.menus.menu import Menu
from app.terminal.key_names import MODIFIERS
from app.terminal.reports import Key, Report


class AnimatedMenu(Menu):
    """A subclass sets `length`, and draws the picture as it is after `ticks_shown`."""

    length = 0
    ticks_shown = 0

    @property
    def is_playing(self) -> bool:
        return self.ticks_shown < self.length

    def advance(self, ticks: int, now: float) -> None:
        if self.is_playing:
            self.play_to(min(self.length, self.ticks_shown + ticks), is_hurried=False)

    def hurry(self) -> None:
        if self.is_playing:
            self.play_to(self.length, is_hurried=True)

    def play_to(self, tick: int, *, is_hurried: bool) -> None:
        """Move the picture on. A subclass adds what happens on the way, such as sounds."""
        self.ticks_shown = tick
        self.redraw()

    def intercept(self, report: Report) -> bool:
        if self.is_playing and isinstance(report, Key) and self._hurries(report):
            self.hurry()
            # The key that hurries must not also choose, or the player would never see the end.
            if report.name == "enter":
                return True
        return super().intercept(report)

    def _hurries(self, key: Key) -> bool:
        if key.kind != "press" or key.name in MODIFIERS:
            return False
        # A key that has been held since the exit is no sign of impatience.
        return key.name == "enter" or not self.shell.key_may_be_held

    def on_click(self, event: events.Click) -> None:
        self.hurry()
