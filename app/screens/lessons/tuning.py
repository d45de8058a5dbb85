"""This is the tuning form as a lesson opens it."""

from collections.abc import Sequence

from app.lessons.lesson import Step
from app.play.viewer import Viewer
from app.screens.base import Handlers, Hint
from app.screens.lessons.card import text_lines
from app.screens.play.tuning import TuningMenu
from widgets.base.text_panel import Line

# A lesson always goes on from the latest moment, so it has no inputs to run again.
LEFT_OUT = ("rerun",)
ROWS_ABOVE = 4  # The form opens with this many rows above the step's own.


class LessonTuningMenu(TuningMenu):
    """The form covers the card, so it repeats the step's advice, and opens at the step's row."""

    def __init__(self, viewer: Viewer, step: Step) -> None:
        super().__init__(viewer, 0)
        self._advice = step.advice
        self.followed_key = step.knob

    def on_mount(self) -> None:
        self.call_after_refresh(self._show_rows_below)

    def _show_rows_below(self) -> None:
        """Scroll the step's row from the foot of the list, so that its neighbours are seen too."""
        self.options.scroll_to(y=max(0, self.highlighted_row - ROWS_ABOVE), animate=False)

    def body(self, width: int) -> Sequence[Line]:
        return [*text_lines(self._advice, self.environment.keymap, width), *super().body(width)]

    def more_hints(self) -> list[Hint]:
        return [hint for hint in super().more_hints() if hint.action not in LEFT_OUT]

    def handlers(self) -> Handlers:
        return {name: act for name, act in super().handlers().items() if name not in LEFT_OUT}
